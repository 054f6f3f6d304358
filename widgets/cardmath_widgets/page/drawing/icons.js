// @ts-check
// Every picture is drawn here, on a 24 by 24 grid, so nothing depends on fonts or the network.
import { h } from "./dom.js";

const SOLID = {
  S: "M12 2C9 7 3 10 3 14.5a4.5 4.5 0 0 0 7.9 2.9C10.7 19.5 10 21 8.5 22h7c-1.5-1-2.2-2.5-2.4-4.6A4.5 4.5 0 0 0 21 14.5C21 10 15 7 12 2z",
  H: "M12 21.5C9 17 2.5 13.5 2.5 8a4.9 4.9 0 0 1 9.5-1.7A4.9 4.9 0 0 1 21.5 8c0 5.5-6.5 9-9.5 13.5z",
  D: "M12 1.5Q15.5 7.5 20 12q-4.5 4.5-8 10.5Q8.5 16.5 4 12q4.5-4.5 8-10.5z",
  C: "M12 2a4.5 4.5 0 0 0-3.4 7.5 4.6 4.6 0 1 0 2.4 7c-.2 2.5-1 4.3-2.5 5.5h7c-1.5-1.2-2.3-3-2.5-5.5a4.6 4.6 0 1 0 2.4-7A4.5 4.5 0 0 0 12 2z",
  star: "M12 2l3 6.6 7 .8-5.2 4.9 1.4 7.2L12 18l-6.2 3.5 1.4-7.2L2 9.4l7-.8z",
  crown: "M3 18L2 6l6 5 4-7 4 7 6-5-1 12zM3 19.5h18V22H3z",
  broken:
    "M11 20C8 16.5 1.5 13 1.5 8A4.9 4.9 0 0 1 10.5 5.5L8.5 10l3 3-2 3.5zM13.5 21l-1.3-4 2.2-4.2-3-3 2-4.3A4.9 4.9 0 0 1 22.5 8c0 5.5-6 9-9 13z",
  bomb: "M10 8a7.2 7.2 0 1 0 .1 0zM13 8l2.5-2.5 3 3L16 11zM17 5l2-2 1 1-2 2zM21 0l.7 1.6L23.5 2l-1.8.7L21 4.5l-.7-1.8L18.5 2l1.8-.4z",
};

const OUTLINED = {
  eye: "M2 12s3.5-6.5 10-6.5S22 12 22 12s-3.5 6.5-10 6.5S2 12 2 12zM12 9.5a2.5 2.5 0 1 0 .01 0z",
  trade: "M4 8h15l-4-4M20 16H5l4 4",
  pass: "M3 12h17M14 6l6 6-6 6",
  reverse: "M5 9h10a5 5 0 0 1 0 10H8M9 4L4 9l5 5",
  skip: "M3 16C5 5 17 5 20 15M15.5 13l4.5 3 2-5M12 17a1.5 1.5 0 1 0 .01 0z",
  redeal: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  clockwise: "M20 12a8 8 0 1 1-3-6.2M18 2v4.5h-4.5",
  anticlockwise: "M4 12a8 8 0 1 0 3-6.2M6 2v4.5h4.5",
  bot: "M5 9h14v10H5zM12 9V5M9 13v1.5M15 13v1.5M12 4v.1",
  bulb: "M9 18h6M10 21.5h4M12 2.5a6.5 6.5 0 0 0-3.5 12v1h7v-1A6.5 6.5 0 0 0 12 2.5z",
  undo: "M5 9h10a5 5 0 0 1 0 10H8M9 4L4 9l5 5",
  replay: "M11 6l-8 6 8 6zM21 6l-8 6 8 6z",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zM12 6v14",
  sliders: "M3 7h18M3 17h18M8 4v6M16 14v6",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  plus: "M12 5v14M5 12h14",
  cross: "M6 6l12 12M18 6L6 18",
  chart: "M5 20v-7M12 20V4M19 20V9",
  list: "M9 6h12M9 12h12M9 18h12M4 6h.1M4 12h.1M4 18h.1",
};

const PATHS = { ...SOLID, ...OUTLINED };

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string | null} name @returns {name is IconName} */
export const isIcon = (name) => name !== null && name in PATHS;

/** @param {IconName} name */
export function icon(name) {
  const paint = name in SOLID ? { fill: "currentColor" } : { class: "cm-stroke" };
  const props = { key: name, class: "cm-icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return h("svg", props, h("path", { d: PATHS[name], ...paint }));
}
