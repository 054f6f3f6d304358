// Buttons. One that cannot be used now stays in the page, so that it keeps the focus.
import { classes, h } from "./dom.js";
import { icon } from "./icons.js";

let lastClicked = null;

// Quick clicks on one button all count. But a double click makes one move, and its second click
// must not land on whatever the first one brought up.
function counts(event, isMove) {
  const isSameButton = event.currentTarget === lastClicked;
  if (event.detail < 2) lastClicked = isMove ? null : event.currentTarget;
  return event.detail < 2 || (isSameButton && !isMove);
}

export function control(props, press, ...children) {
  const { class: look = "", isMove = Boolean(props["data-action"]), ...rest } = props;
  return h(
    "button",
    {
      type: "button",
      class: classes(look, { "cm-ready": press }),
      "aria-disabled": !press && "true",
      tabindex: press ? 0 : -1,
      onclick: (event) => counts(event, isMove) && press && press(),
      ...rest,
    },
    children,
  );
}

// A calculator sends every tap, even on what looks dead: its screen may be a few taps behind.
export function sendsAlways(ui, type, details) {
  function onclick(event) {
    if (event.detail > 1 && lastClicked?.isConnected === false) return; // a double click on Follow
    lastClicked = null;
    ui.send(type, details);
  }
  return ui.state.kind === "calculator" ? { onclick } : {};
}

export function button(label, press, look = "") {
  return control({ key: label, class: `cm-button ${look}` }, press, label);
}

export function tool(picture, label, press) {
  const props = { key: picture, class: "cm-tool", "aria-label": label, title: label };
  return control(props, press, icon(picture), h("span", { key: "label" }, label));
}

export function actionControl(ui, action, props, ...children) {
  const isLegal = ui.state.legal.includes(action);
  const press = isLegal && (() => ui.play(action));
  const look = classes(props.class, { "cm-advised": isLegal && ui.state.hint?.action === action });
  return control({ ...props, class: look, "data-action": isLegal && action }, press, children);
}

export function actionButton(ui, action, label, look = "") {
  if (!ui.state.legal.includes(action)) return null;
  return actionControl(ui, action, { key: action, class: `cm-button ${look}` }, label);
}
