// Cards fly from where they were to where they are, so that the eye can follow a move.

const FLIGHT_MS = 480;

export function anchors(root) {
  const origin = root.getBoundingClientRect();
  const places = new Map();
  for (const node of root.querySelectorAll("[data-anchor]")) {
    const box = node.getBoundingClientRect();
    const centre = { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
    places.set(node.dataset.anchor, { node, ...centre });
  }
  return places;
}

export function fly(root, before, flights) {
  if (!flights.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = anchors(root);
  for (const [source, target] of flights) {
    const from = before.get(source) ?? after.get(source);
    const to = after.get(target);
    const card = to && [...to.node.querySelectorAll(".cm-card")].at(-1);
    if (!from || !card) continue;
    const [x, y] = [from.x - to.x, from.y - to.y];
    // Each path bows to its own side, so two traded cards pass each other in plain sight.
    const halfway = `${x / 2 - y / 7}px ${y / 2 + x / 7}px`;
    card.animate(
      [
        { translate: `${x}px ${y}px`, zIndex: 5 },
        { translate: halfway, scale: 1.12, zIndex: 5 },
        { translate: "0 0", zIndex: 5 },
      ],
      { duration: FLIGHT_MS * (flights.length > 1 ? 1.4 : 1), easing: "ease-in-out" },
    );
  }
}
