// @ts-check
export { cambioFace as face } from "../../table/cards.js";
export { cambioTable as felt } from "./cambio.js";
