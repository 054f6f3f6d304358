// @ts-check
// Buttons. One that cannot be used now stays in the page, so that it keeps the focus.
import { classes, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Drawing } from "../types.js" */
/** @import { Props } from "./dom.js" */

/** @typedef {(() => unknown) | false | null | undefined | "" | 0} Press A false one disables. */
/** @typedef {Props & { class?: string, isMove?: boolean }} ControlProps */
/**
 * @typedef {object} Player What a move's button needs of a table.
 * @property {{ legal: string[], hint?: { action: string } | null }} state
 * @property {(action: string) => void} play
 */

/** @type {EventTarget | null} */
let lastClicked = null;

/**
 * Quick clicks on one button all count. But a double click makes one move, and its second click
 * must not land on whatever the first one brought up.
 * @param {MouseEvent} event @param {boolean} isMove
 */
function counts(event, isMove) {
  const isSameButton = event.currentTarget === lastClicked;
  if (event.detail < 2) lastClicked = isMove ? null : event.currentTarget;
  return event.detail < 2 || (isSameButton && !isMove);
}

/**
 * @param {ControlProps} props
 * @param {Press | true} press true if `props` has an `onclick` of its own
 * @param {Drawing[]} children
 */
export function control(props, press, ...children) {
  const { class: look = "", isMove = Boolean(props["data-action"]), ...rest } = props;
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (counts(event, isMove) && typeof press === "function") press();
  }
  const state = { "aria-disabled": !press && "true", tabindex: press ? 0 : -1, onclick };
  const named = { type: "button", class: classes(look, { "cm-ready": press }) };
  return h("button", { ...named, ...state, ...rest }, children);
}

/**
 * A calculator sends every tap, even on what looks dead: its screen may be a few taps behind.
 * @param {{ state: { kind: string }, send(type: string, details?: object): void }} ui
 * @param {string} type @param {object} details
 */
export function sendsAlways(ui, type, details) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    const hasGone = lastClicked instanceof Node && !lastClicked.isConnected;
    if (event.detail > 1 && hasGone) return; // a double click on Follow
    lastClicked = null;
    ui.send(type, details);
  }
  return ui.state.kind === "calculator" ? { onclick } : {};
}

/** @param {string} label @param {Press} press */
export function button(label, press, look = "") {
  return control({ key: label, class: `cm-button ${look}` }, press, label);
}

/** @param {Parameters<typeof icon>[0]} picture @param {string} label @param {Press} press */
export function tool(picture, label, press) {
  const props = { key: picture, class: "cm-tool", "aria-label": label, title: label };
  return control(props, press, icon(picture), h("span", { key: "label" }, label));
}

/**
 * @param {Player} ui @param {string | undefined} action
 * @param {ControlProps} props @param {Drawing[]} children
 */
export function actionControl(ui, action, props, ...children) {
  const legal = action !== undefined && ui.state.legal.includes(action) && action;
  const look = classes(props.class, { "cm-advised": legal && ui.state.hint?.action === legal });
  const press = legal && (() => ui.play(legal));
  return control({ ...props, class: look, "data-action": legal }, press, children);
}

/** @param {Player} ui @param {string} action @param {string} label */
export function actionButton(ui, action, label, look = "") {
  if (!ui.state.legal.includes(action)) return null;
  return actionControl(ui, action, { key: action, class: `cm-button ${look}` }, label);
}
