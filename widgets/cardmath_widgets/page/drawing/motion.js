// @ts-check
// Cards fly from where they were to where they are, so that the eye can follow a move.

const FLIGHT_MS = 480;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} root @param {string} name */
const anchor = (root, name) => root.querySelector(`[data-anchor="${CSS.escape(name)}"]`);

/** It is measured from the root's corner, since the page may scroll between two measurings.
 * @param {Element} root @param {Element | null | undefined} node */
function centre(root, node) {
  if (!node) return undefined;
  const [origin, box] = [root.getBoundingClientRect(), node.getBoundingClientRect()];
  return { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
}

/**
 * Call this before the move is drawn, and call what it gives afterwards.
 * @param {Element} root @param {[from: string, to: string][]} flights
 */
export function prepareFlights(root, flights) {
  if (!flights.length || prefersStillness()) return undefined;
  const starts = flights.map(([from]) => centre(root, anchor(root, from)));
  const duration = FLIGHT_MS * (flights.length > 1 ? 1.4 : 1);
  return () => {
    // All are measured before any takes off, so that the page is laid out only once.
    const routes = flights.flatMap(([from, to], index) => {
      const card = [...(anchor(root, to)?.querySelectorAll(".cm-card") ?? [])].at(-1);
      const [start, end] = [starts[index] ?? centre(root, anchor(root, from)), centre(root, card)];
      return card && start && end ? [{ card, x: start.x - end.x, y: start.y - end.y }] : [];
    });
    for (const { card, x, y } of routes) {
      // Each path bows to its own side, so two traded cards pass each other in plain sight.
      const halfway = `${x / 2 - y / 7}px ${y / 2 + x / 7}px`;
      const path = [
        { translate: `${x}px ${y}px`, zIndex: 5 },
        { translate: halfway, scale: 1.12, zIndex: 5 },
        { translate: "0 0", zIndex: 5 },
      ];
      card.animate(path, { duration, easing: "ease-in-out" });
    }
  };
}
