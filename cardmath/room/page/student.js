// @ts-check
// What a student or a friend sees: the door, and then their lesson or their table.
import { classes, fill, h } from "../shared/drawing/dom.js";
import { addressWith, becomeSomeoneElse } from "./address.js";
import {
  button,
  card,
  chips,
  grave,
  oneField,
  otherLanguage,
  seatingForm,
  toggle,
  typed,
} from "./parts.js";
import { slot } from "./slots.js";

/** @import { LessonScene, MemberScene, Ui } from "./types.js" */

/** @param {Ui} ui @param {string} refusal */
export function codeForm(ui, refusal) {
  const input = { inputmode: "numeric", dir: "ltr", maxlength: 12, class: "rm-code-field" };
  const about = { name: "code", label: ui.words.code, action: ui.words.go_on, input };
  return card(
    ui,
    h("h1", {}, ui.words.join_title),
    refusal && h("p", { role: "alert", class: "rm-trouble" }, refusal),
    oneField(ui, about, (code) =>
      location.assign(addressWith({ code: code.replace(/\D/g, ""), key: "" })),
    ),
  );
}

/** @param {Ui} ui @param {MemberScene} scene */
export function member(ui, scene) {
  const { words, scenes } = ui;
  const title = h("h1", {}, scene.title);
  if (scene.is_ended) return card(ui, title, h("p", {}, words.ended));
  if (scene.kind === "door") {
    const about = {
      name: "name",
      label: words.your_name,
      action: words.join,
      input: { maxlength: 24 },
    };
    return card(
      ui,
      title,
      scene.is_removed && h("p", { class: "rm-notice" }, words.removed),
      oneField(ui, about, (name) => ui.send("room", "join", { name })),
    );
  }
  ui.local.name = ""; // the door must be blank if it comes back, for whoever is here by then
  if (scene.kind === "friends" && !scenes.table) return lobby(ui, scene);
  return h(
    "div",
    { key: "desk", class: classes("rm-desk", { "rm-at-table": scenes.table }) },
    topBar(ui, scene),
    scene.is_paused && h("p", { key: "paused", class: "rm-paused", role: "status" }, words.paused),
    h(
      "main",
      { key: "main", inert: scene.is_paused && "" },
      scene.result && h("p", { key: "result", class: "rm-notice" }, scene.result),
      scene.kind === "friends" &&
        !scene.is_seated &&
        h("p", { class: "rm-notice" }, words.watching),
      scenes.table ? slot("table") : scenes.lesson && lesson(ui, scenes.lesson),
    ),
    h(
      "footer",
      { key: "footer" },
      otherLanguage(ui),
      button(
        fill(words.not_you, { name: scene.name }),
        () => confirm(words.sure_not_you) && becomeSomeoneElse(),
        { look: "rm-link" },
      ),
    ),
  );
}

/** @param {Ui} ui @param {MemberScene} scene */
function topBar(ui, scene) {
  const { words } = ui;
  const hand = () => ui.send("room", "hand", { on: !scene.has_hand_up });
  return h(
    "header",
    { key: "header", class: "rm-top" },
    h("div", { class: "rm-titles" }, h("h1", {}, scene.title), typed(scene.name ?? "")),
    scene.kind === "friends"
      ? grave(words.new_table, words.sure_new_table, () => ui.send("room", "clear_tables"))
      : toggle(scene.has_hand_up ? words.hand_down : words.hand_up, scene.has_hand_up, hand),
  );
}

/** @param {Ui} ui @param {MemberScene} scene */
function lobby(ui, scene) {
  const fewest = Math.max(2, scene.people.length);
  return card(
    ui,
    h("h1", {}, scene.title),
    chips(scene.people.map((name) => ({ name }))),
    h("p", {}, ui.words.lobby),
    seatingForm(ui, scene, { action: ui.words.deal, fewest, usual: fewest }),
  );
}

/** @param {Ui} ui @param {LessonScene} scene */
function lesson(ui, { steps, step, first, may_go_on: mayGoOn }) {
  const { words } = ui;
  /** @param {number} to */
  const go = (to) => () => ui.send("lesson", "go", { part: steps[to].part }, () => scrollTo(0, 0));
  const next = steps[step + 1];
  const back = steps.findLastIndex((each, number) => each.is_open && number < step);
  const onward = steps.findIndex((each, number) => each.is_open && number > step);
  const dots = steps.map(({ title, is_open: isOpen }, number) =>
    button(String(number + first), go(number), {
      look: "rm-step",
      title,
      disabled: !isOpen && "",
      "aria-label": `${number + first}. ${title}`,
      "aria-current": number === step && "step",
    }),
  );
  return [
    h("nav", { key: "steps", class: "rm-steps", "aria-label": words.steps }, dots),
    slot("lesson"),
    h(
      "div",
      { key: "turn", class: "rm-turn" },
      step > 0 && button(words.back, go(back), { key: "back" }),
      next?.is_open &&
        button(fill(words.next, { title: next.title }), go(step + 1), {
          key: "next",
          look: "rm-main",
        }),
      mayGoOn && next && !next.is_open && h("p", { key: "shut" }, words.next_is_shut),
      onward > step + 1 &&
        button(fill(words.meanwhile, { title: steps[onward].title }), go(onward), { key: "on" }),
      !next && h("p", { key: "last" }, words.last_step),
    ),
  ];
}
