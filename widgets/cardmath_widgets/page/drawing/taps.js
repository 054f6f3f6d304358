// @ts-check
// No control changes its meaning under the finger. One that takes the place of another is out of
// use for a moment, since a tap there was aimed at the other. All the rest answer at once.

/** @typedef {{ node: HTMLElement, meaning: string, x: number, y: number, width: number, height: number }} Control */

const SETTLING_MS = 700; // to notice a change, and to stop a finger that is already on its way
const SLACK = 8; // pixels, by which a card may rise or two controls may touch
const GUARDED = ".cm-felt button, .cm-button"; // the others only show something

/** @param {HTMLElement} node */
function meaningOf(node) {
  const { action = "" } = node.dataset;
  return action && node.matches(".cm-button") ? `${action} ${node.textContent}` : action;
}

/** What has been scrolled out of a panel lies over the felt, and cannot be tapped there.
 * @param {HTMLElement} node */
function boxInSight(node) {
  const box = node.getBoundingClientRect();
  const { top, bottom } = node.closest(".cm-side, .cm-inside")?.getBoundingClientRect() ?? box;
  const y = Math.max(box.top, top);
  return { x: box.x, y, width: box.width, height: Math.min(box.bottom, bottom) - y };
}

/** @param {Control} a @param {Control} b */
const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > SLACK &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > SLACK;

/**
 * Call what this gives just before each drawing, and call what that gives just after it.
 * @param {HTMLElement} root
 */
export function guardTaps(root) {
  /** @type {Set<{ place: Control, movedAway?: Node }>} Where a late tap may still land. */
  const vacated = new Set();
  /** @type {Element | null | undefined} */
  let tapped;
  /** @type {{ node: HTMLElement, meaning: string | null } | undefined} */
  let touched;

  /** @returns {Control[]} */
  function usable() {
    const origin = root.getBoundingClientRect();
    const nodes = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".cm-ready")]);
    return nodes
      .filter((node) => !node.closest("[inert]"))
      .map((node) => {
        const { x, y, width, height } = boxInSight(node);
        return { node, meaning: meaningOf(node), x: x - origin.x, y: y - origin.y, width, height };
      });
  }

  // The attribute dims the control, and tells a screen reader too.
  /** @param {Control[]} controls */
  function mark(controls) {
    for (const covered of root.querySelectorAll("[inert] .cm-ready")) {
      covered.removeAttribute("aria-disabled");
    }
    for (const control of controls.filter(({ node }) => node.matches(GUARDED))) {
      const isSettling = [...vacated].some(
        ({ place, movedAway }) => movedAway !== control.node && overlap(place, control),
      );
      if (isSettling) control.node.setAttribute("aria-disabled", "true");
      else control.node.removeAttribute("aria-disabled");
    }
  }

  /** @param {Control} place @param {Node} [movedAway] */
  function vacate(place, movedAway) {
    const entry = { place, movedAway };
    vacated.add(entry);
    setTimeout(() => {
      vacated.delete(entry);
      mark(usable());
    }, SETTLING_MS);
  }

  /** @param {Event} event @returns {HTMLElement | null} */
  const controlOf = (event) => /** @type {Element} */ (event.target).closest(".cm-ready");

  /** @param {PointerEvent} event */
  function noteTouch(event) {
    const node = controlOf(event);
    touched = node ? { node, meaning: node.ariaDisabled ? null : meaningOf(node) } : undefined;
  }

  /** @param {MouseEvent} event */
  function judgeClick(event) {
    const node = controlOf(event);
    if (!node || !event.isTrusted) return; // a script has no finger
    const hasChanged =
      event.detail && touched?.node === node && touched.meaning !== meaningOf(node);
    if (node.ariaDisabled || hasChanged) event.stopPropagation();
    else tapped = node;
  }

  root.addEventListener("pointerdown", noteTouch, true);
  root.addEventListener("click", judgeClick, true);

  /** @param {boolean} isExpected After the player's own press, only a second tap on it is late. */
  return (isExpected) => {
    const before = usable().filter(({ node }) => !isExpected || node === tapped);
    return () => {
      const after = usable();
      for (const old of before) {
        const now = after.find(({ node, meaning }) => node === old.node && meaning === old.meaning);
        if (!now || (isExpected && old.meaning)) vacate(old);
        else if (Math.hypot(now.x - old.x, now.y - old.y) > SLACK) vacate(old, old.node);
      }
      if (isExpected && before.some(({ meaning }) => meaning)) tapped = undefined;
      mark(after);
    };
  };
}
