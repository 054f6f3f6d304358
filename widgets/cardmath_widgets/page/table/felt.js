// @ts-check
// What every game's felt shares: the seats round the table, the piles and the prompt.
import { classes, h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";

/** @import { Plate } from "../scenes/felt.js" */
/** @import { Drawing } from "../types.js" */
/** @import { Keypad, Ui } from "./types.js" */

const MOST_ACROSS = 3;

/**
 * A player's name, and the room for their cards, which shrink to fit it.
 * @param {Ui} ui @param {Plate & { is_out?: boolean }} seat
 * @param {Drawing} besideName @param {Drawing} cards
 */
export function seatBox({ moments }, seat, besideName, cards) {
  const { now, isCounting } = moments;
  const isWinner = seat.is_winner && !isCounting;
  const look = classes("cm-seat", {
    "cm-turn": now?.kind === "turn" ? now.seat === seat.seat : seat.is_turn,
    "cm-winner": isWinner,
    "cm-bot": seat.is_bot,
    "cm-mine": seat.is_mine,
    "cm-out": seat.is_out,
  });
  const sign = isWinner ? icon("crown") : seat.is_bot && icon("bot");
  const name = h("bdi", { key: "name", class: "cm-name", title: seat.name }, seat.name);
  return h(
    "div",
    { key: seat.seat, class: look, role: "group", "aria-label": seat.label },
    h("div", { class: "cm-plate" }, sign, name, besideName),
    h("div", { class: "cm-holder" }, cards),
  );
}

/** @param {string} name @param {Drawing} caption @param {Drawing} content */
export const pileBox = (name, caption, content) =>
  h("div", { key: name, class: "cm-pile" }, content, h("span", { class: "cm-note" }, caption));

/**
 * @param {Ui} ui
 * @param {object} parts
 * @param {Drawing[]} parts.others the opponents' seats, clockwise from the player's own
 * @param {Drawing} parts.middle
 * @param {Drawing} parts.mine
 * @param {Drawing} parts.buttons
 * @param {Keypad} [parts.keypad]
 * @param {string} [parts.prompt]
 */
export function felt(ui, { others, middle, mine, buttons, keypad, prompt = ui.state.prompt }) {
  const hasSides = others.length > MOST_ACROSS - (ui.isWide ? 1 : 0);
  const across = hasSides ? others.slice(1, -1) : others;
  const look = classes("cm-felt cm-seated", {
    "cm-crowded": hasSides,
    "cm-overfull": across.length > MOST_ACROSS,
  });
  /** @param {string} name @param {Drawing} content @param {boolean} [isCovered] by an open tab */
  const part = (name, content, isCovered = ui.tab !== null) =>
    h("div", { key: name, class: `cm-${name}`, inert: isCovered && "" }, content);
  return h(
    "div",
    { key: "felt", class: look, onpointerdown: ui.moments.skipCounting },
    keypad?.(prompt),
    hasSides && part("left", others[0]),
    part("across", across),
    hasSides && part("right", others.at(-1)),
    part("middle", middle),
    !keypad && promptBox(ui, prompt),
    part("own", mine, false),
    part("buttons", buttons, false),
  );
}

/** What has just happened, and what to do now. @param {Ui} ui @param {string} prompt */
function promptBox({ state, moments }, prompt) {
  const { tip, race, replay } = "race" in state ? state : {};
  const { now, isCounting } = moments;
  const turned = now?.kind === "turn" ? now : null;
  const look = classes("cm-prompt", {
    "cm-yours": state.legal.length > 0,
    "cm-tip": Boolean(tip) && !isCounting,
    "cm-result": (state.over && !replay) || isCounting,
  });
  const clock = { class: "cm-clock", style: `animation-duration:${race?.length}ms` };
  return h(
    "div",
    { key: "prompt", class: look },
    h("span", { class: "cm-latest" }, turned ? state.names[turned.seat] : state.latest),
    h("strong", { dir: turned && "ltr" }, isCounting ? turned?.sum : (tip ?? prompt)),
    race?.length ? h("span", { key: `race ${race.id}`, ...clock }) : null,
  );
}
