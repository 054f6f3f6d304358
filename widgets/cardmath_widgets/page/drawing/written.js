// @ts-check
// A teacher's words. With mathematics, emphasis or pictures, they come as HTML that is already safe.
import { h } from "./dom.js";

/** @param {string} text @param {string | null | undefined} html */
export const written = (text, html) =>
  html ? h("div", { key: "written", class: "cm-written", markup: html }) : text;

/**
 * A scene only names its pictures, since it is sent again on every press.
 * @param {Element} element @param {(name: string) => string | undefined} addressOf
 */
export function showPictures(element, addressOf) {
  for (const picture of element.querySelectorAll("img[data-picture]:not([src])")) {
    const address = addressOf(picture.getAttribute("data-picture") ?? "");
    if (address) picture.setAttribute("src", address);
  }
}
