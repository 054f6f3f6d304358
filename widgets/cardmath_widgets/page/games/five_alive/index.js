// @ts-check
export { fiveAliveFace as face } from "../../table/cards.js";
export { fiveAliveTable as felt } from "./five_alive.js";
