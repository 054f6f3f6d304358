// Two small charts, drawn here so that a table never has to load plotly.
import { h } from "../drawing/dom.js";

const [WIDTH, LEFT, TOP] = [280, 38, 8];

function chart(height, label, caption, draw) {
  const x = (share) => LEFT + share * (WIDTH - LEFT - 16);
  const y = (share) => TOP + (1 - share) * (height - TOP - 22);
  const level = (share) => [
    h("line", { class: "cm-grid", x1: x(0), x2: x(1), y1: y(share), y2: y(share) }),
    h("text", { x: LEFT - 5, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
  ];
  return h(
    "svg",
    { key: "chart", class: "cm-chart", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
    [0, 0.5, 1].map(level),
    h("text", { x: x(0.5), y: height - 4, "text-anchor": "middle" }, caption),
    draw(x, y),
  );
}

export function reviewChart({ curve, band, mistakes, summary }, at, moves, words) {
  const outline = [...band.map(([move, low]) => [move, low]), ...band.map(([move, , high]) => [move, high]).reverse()];
  return chart(120, summary, words.chance_and_band, (x, y) => [
    h("path", { class: "cm-band", d: `M${outline.map(([move, chance]) => `${x(move / moves)},${y(chance)}`).join(" ")}z` }),
    h("line", { class: "cm-marker", x1: x(at / moves), x2: x(at / moves), y1: y(0), y2: y(1) }),
    h("polyline", { points: curve.map(([move, chance]) => `${x(move / moves)},${y(chance)}`).join(" ") }),
    mistakes.map(([move, chance]) => h("path", { class: "cm-slip", d: `M${x(move / moves) - 4} ${y(chance) - 4}l8 8m0-8l-8 8` })),
  ]);
}

export function calibrationChart({ points, label }, words) {
  return chart(170, label, words.you_said, (x, y) => [
    [0, 1].map((end) => h("text", { x: x(end), y: y(0) + 15, "text-anchor": "middle" }, `${end * 100}%`)),
    h("line", { class: "cm-marker", x1: x(0), y1: y(0), x2: x(1), y2: y(1) }),
    points.map(([said, happened, count]) => h("circle", { cx: x(said), cy: y(happened), r: Math.min(10, 3 + Math.sqrt(count)) })),
  ]);
}
