// @ts-check
// Keys stay inside the table: in JupyterLab, "d d" would delete the cell.

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const READY = ".cm-felt > :not([inert]) .cm-ready";
// The focus goes to the safest action, so that one Enter too many never sticks or calls.
const SAFEST = ["pass", "draw", "discard"].map(
  (action) => `:is(.cm-buttons, .cm-middle):not([inert]) [data-action=${action}]`,
);

/** @type {WeakSet<Element>} The roots that were last used by keyboard. */
const usingKeys = new WeakSet();

/** @param {HTMLElement} root @param {() => void} onEscape */
export function keepKeys(root, onEscape) {
  root.dataset.lmSuppressShortcuts = "true";
  root.tabIndex = -1;
  for (const type of ["keydown", "keyup", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  root.addEventListener("pointerdown", () => usingKeys.delete(root));
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    usingKeys.add(root);
    if (key === "Escape") onEscape();
    if (!(target instanceof HTMLElement) || target.matches("input, select, textarea")) return;
    // A held key would play move after move, and a bare space would scroll the notebook.
    const isPress = key === " " || key === "Enter";
    if (isPress && (event.repeat || target === root)) event.preventDefault();
    if (key in STEPS && step(root, target, key)) event.preventDefault();
  });
}

/**
 * Move the focus to the next card or button on the felt, and say whether it moved.
 * @param {HTMLElement} root @param {HTMLElement} from @param {string} key
 */
function step(root, from, key) {
  const ready = [...root.querySelectorAll(READY)].filter((node) => node instanceof HTMLElement);
  if (!ready.length || from.closest(".cm-sheet, .cm-side")) return false;
  const isMirrored = /Left|Right/.test(key) && getComputedStyle(from).direction === "rtl";
  const move = STEPS[key] * (isMirrored ? -1 : 1);
  const at = ready.indexOf(from);
  ready.at(at < 0 && move < 0 ? -1 : (at + move) % ready.length)?.focus();
  return true;
}

/**
 * The focus must never fall out to the notebook, and at the keyboard it follows the play.
 * @param {HTMLElement} root @param {unknown} hadFocus whether it was in `root` before the drawing
 */
export function placeFocus(root, hadFocus) {
  const target = hadFocus && nextFocus(root, document.activeElement ?? document.body);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @param {HTMLElement} root @param {Element} now */
function nextFocus(root, now) {
  const dialog = root.querySelector(".cm-sheet");
  if (dialog) return !dialog.contains(now) && dialog.querySelector("button");
  const isLost = !root.contains(now) || now.closest("[inert]");
  const isIdle = now === root || now.matches(".cm-felt button:not(.cm-ready)");
  const choices = usingKeys.has(root) && (isLost || isIdle) ? [...SAFEST, READY] : [];
  return choices.map((choice) => root.querySelector(choice)).find(Boolean) ?? (isLost && root);
}
