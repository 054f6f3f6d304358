// The charts come from Python as SVG.
import { h } from "../drawing/dom.js";

export const reviewChart = ({ chart }) => h("div", { key: "chart", markup: chart });
export const calibrationChart = reviewChart;
