// @ts-check
// A calculator's position as one line of text: to copy, to send as a link, and to paste in.
import { button } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";
import { copyText } from "../drawing/transfer.js";
import { panel } from "./odds.js";

/** @import { Drawing } from "../types.js" */
/** @import { CalculatorState, Ui } from "./types.js" */

/** @param {Ui<CalculatorState>} ui @returns {Drawing} */
export function positionPanel(ui) {
  const { state, words } = ui;
  /** @param {string} text */
  async function copy(text) {
    const isCopied = await copyText(text, document.body);
    ui.change({ copied: isCopied ? words.text_copied : words.text_not_copied });
  }
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function open(event) {
    event.preventDefault();
    ui.send("open", { text: new FormData(event.currentTarget).get("position") });
  }
  const link = `${location.href.split("#")[0]}#${state.text.replaceAll(" ", "_")}`;
  const label = words.paste_position;
  const box = { name: "position", dir: "auto", autocomplete: "off", required: "" };
  return panel(
    "position",
    words.position_text,
    h("code", { key: "text", dir: "ltr", tabindex: 0 }, state.text),
    h(
      "div",
      { key: "copy", class: "cm-copy" },
      button(words.copy_text, () => copy(state.text)),
      state.has_links && button(words.copy_link, () => copy(link)),
      h("span", { key: "copied", role: "status" }, ui.local.copied),
    ),
    h(
      "form",
      { key: "paste", onsubmit: open },
      h("input", { ...box, placeholder: label, "aria-label": label }),
      h("button", { type: "submit", class: "cm-button cm-ready" }, words.open_position),
    ),
  );
}
