// Keys stay inside the table: in JupyterLab, "d d" would delete the cell.

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function keepKeys(root, escape) {
  root.dataset.lmSuppressShortcuts = "true";
  root.tabIndex = -1;
  for (const type of ["keydown", "keyup", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  root.addEventListener("pointerdown", () => (root.usesKeys = false));
  root.addEventListener("keydown", (event) => {
    root.usesKeys = true;
    if (event.key === "Escape") escape();
    if (event.target.matches("input, select, textarea")) return;
    // A held key would play move after move, and a bare space would scroll the notebook.
    const isPress = event.key === " " || event.key === "Enter";
    if (isPress && (event.repeat || event.target === root)) event.preventDefault();
    if (event.key in STEPS) step(root, event);
  });
}

function step(root, event) {
  const ready = [...root.querySelectorAll(".cm-felt .cm-ready")];
  if (!ready.length || event.target.closest(".cm-sheet, .cm-log")) return;
  const isMirrored = /Left|Right/.test(event.key) && getComputedStyle(event.target).direction === "rtl";
  const move = STEPS[event.key] * (isMirrored ? -1 : 1);
  const at = ready.indexOf(event.target);
  ready.at(at < 0 && move < 0 ? -1 : (at + move) % ready.length).focus();
  event.preventDefault();
}

// The focus must never fall out to the notebook, and at the keyboard it follows the play.
export function placeFocus(root, before) {
  if (!before) return;
  const now = document.activeElement;
  const dialog = root.querySelector(".cm-sheet");
  const isLost = !root.contains(now) || now.closest("[inert]");
  const isIdle = now === root || now.matches(".cm-felt button:not(.cm-ready)");
  let target = isLost && root;
  if (dialog) {
    target = !dialog.contains(now) && dialog.querySelector("button");
  } else if (root.usesKeys && (isLost || isIdle)) {
    // The safest action first, so that one Enter too many never sticks or calls.
    const safest = ["pass", "draw", "discard"].map((action) => `.cm-buttons [data-action=${action}], .cm-middle [data-action=${action}]`);
    const choices = [...safest, ".cm-felt .cm-ready"].map((choice) => root.querySelector(choice));
    target = choices.find(Boolean) ?? target;
  }
  if (target) target.focus({ preventScroll: true });
}
