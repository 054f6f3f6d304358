// @ts-check
export { face } from "./face.js";
export { fiveAliveFelt as felt } from "./five_alive.js";
