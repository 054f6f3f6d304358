// @ts-check
// The door: a name for a newcomer, and the way back to their work for everyone else.
import { fill, h } from "../shared/drawing/dom.js";
import { becomeSomeoneElse } from "./address.js";
import { button, card, oneField } from "./parts.js";

/** @import { Door, Heading, Returning } from "../shared/scenes/room_group.js" */
/** @import { Ui } from "./types.js" */

/** @param {Ui} ui @param {Heading & (Door | Returning)} scene */
export function door(ui, scene) {
  const inside = scene.is_ended
    ? h("p", {}, ui.words.ended)
    : scene.kind === "returning"
      ? returning(ui, scene)
      : stranger(ui, scene);
  return card(ui, h("h1", {}, scene.title), inside);
}

/** @param {Ui} ui @param {Returning} scene */
function returning({ words, send }, { name }) {
  return [
    question(fill(words.are_you, { name })),
    button(words.it_is_me, () => send("room", "confirm"), { look: "rm-main" }),
    button(words.it_is_not_me, becomeSomeoneElse),
  ];
}

/** @param {Ui} ui @param {Door} scene */
function stranger(ui, scene) {
  const { words } = ui;
  const claim = (name = "") => ui.send("room", "claim", { name });
  const back = button(words.cancel, () => claim(), { key: "back", look: "rm-link" });
  if (scene.waits_as) return [question(fill(words.waits_as, { name: scene.waits_as })), back];
  if (scene.namesakes?.length) {
    const join = () => ui.send("room", "join", { name: scene.free_name, is_new: true });
    return [
      question(words.which_are_you),
      scene.namesakes.map((name) =>
        button(fill(words.i_am, { name }), () => claim(name), { key: name, look: "rm-main" }),
      ),
      button(words.i_am_new, scene.free_name ? join : () => claim(), { key: "new" }),
      scene.free_name ? back : h("p", { class: "rm-fine" }, words.add_initial),
    ];
  }
  const field = { label: words.your_name, action: words.join, input: { maxlength: 24 } };
  return [
    scene.is_removed && h("p", { class: "rm-notice" }, words.removed),
    oneField(ui, { name: "name", ...field }, (name) => ui.send("room", "join", { name })),
    scene.namesakes && h("p", { class: "rm-fine" }, words.been_here),
  ];
}

/** @param {string} text */
const question = (text) => h("p", { key: "question", class: "rm-question", role: "status" }, text);
