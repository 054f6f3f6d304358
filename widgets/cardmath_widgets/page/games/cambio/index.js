// @ts-check
export { cambioFelt as felt } from "./cambio.js";
export { face } from "./face.js";
