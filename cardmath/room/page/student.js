// @ts-check
// What a student or a friend sees: the code to type, and then their lesson or their table.
import { fill, h } from "../shared/drawing/dom.js";
import { stepper } from "../shared/stepper.js";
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
import { ownPlace } from "./tournament.js";

/** @import { Status } from "../shared/scenes/activity.js" */
/** @import { Steps } from "../shared/scenes/lesson.js" */
/** @import { Friend, Heading, Student } from "../shared/scenes/room_group.js" */
/** @import { Ui } from "./types.js" */
/** @typedef {Status & Heading & (Student | Friend)} Member */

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

/** @param {Ui} ui @param {Member} scene */
export function member(ui, scene) {
  const { words, scenes } = ui;
  const title = h("h1", {}, scene.title);
  if (scene.is_ended) return card(ui, title, h("p", {}, words.ended));
  if (scene.kind === "friends" && !scenes.table) return lobby(ui, scene);
  const student = scene.kind === "student" ? scene : undefined;
  return h(
    "div",
    { key: "desk", class: "rm-desk" },
    topBar(ui, scene),
    student?.is_paused &&
      h("p", { key: "paused", class: "rm-paused", role: "status" }, words.paused),
    h(
      "main",
      { key: "main", inert: student?.is_paused && "" },
      scenes.table && slot("table"), // first, so that nothing pushes its cards off the screen
      student?.result && h("p", { key: "result", class: "rm-notice" }, student.result),
      student?.tournament && ownPlace(ui, student.tournament),
      scene.kind === "friends" &&
        !scene.is_seated &&
        h("p", { class: "rm-notice" }, words.watching),
      !scenes.table && scenes.lesson && lesson(ui, scenes.lesson),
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

/** @param {Ui} ui @param {Member} scene */
function topBar(ui, scene) {
  const { words } = ui;
  const isUp = scene.kind === "student" && scene.has_hand_up;
  const hand = () => ui.send("room", "hand", { on: !isUp });
  return h(
    "header",
    { key: "header", class: "rm-top" },
    h("div", { class: "rm-titles" }, h("h1", {}, scene.title), typed(scene.name ?? "")),
    scene.kind === "friends"
      ? grave(words.new_table, words.sure_new_table, () => ui.send("room", "clear_tables"))
      : toggle(isUp ? words.hand_down : words.hand_up, isUp, hand),
  );
}

/** @param {Ui} ui @param {Heading & Friend} scene */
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

/** @param {Ui} ui @param {Steps} place */
function lesson(ui, place) {
  const go = (/** @type {string} */ part) => ui.send("lesson", "go", { part });
  return stepper(place, { words: ui.spoken.shared_words, go }, slot("lesson"));
}
