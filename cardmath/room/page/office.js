// @ts-check
// The teacher's first page: open a class, go back to one, and choose who can reach the room.
import { fill, h } from "../shared/drawing/dom.js";
import { readFiles } from "../shared/drawing/transfer.js";
import { forgetSecret, teachersPage } from "./address.js";
import { button, damagedPanel, grave, otherLanguage, panel, typed } from "./parts.js";

/** @import { Status } from "../shared/scenes/activity.js" */
/** @import { ListedGroup, OfficeScene } from "../shared/scenes/room_unit.js" */
/** @import { Ui } from "./types.js" */

/** @param {Ui} ui @param {OfficeScene & Status} scene */
export function office(ui, scene) {
  const { words } = ui;
  followOpening(ui, scene);
  const lessons = scene.lessons.map(({ lesson, title, idea }) =>
    button(
      [h("b", {}, lesson), h("strong", {}, title), h("span", {}, idea)],
      () => open(ui, "open", { lesson }),
      {
        look: "rm-lesson",
        "data-lesson": lesson,
      },
    ),
  );
  return h(
    "div",
    { key: "office" },
    h(
      "header",
      { class: "rm-top" },
      h("div", { class: "rm-titles" }, h("h1", {}, words.office)),
      button(words.forget_link, forgetSecret),
      otherLanguage(ui),
    ),
    h(
      "main",
      { class: "rm-office" },
      scene.damaged_files.map((line) => h("p", { class: "rm-trouble" }, line)),
      damagedPanel(ui, "office", scene.damaged),
      panel(words.network, reach(ui)),
      scene.groups.length > 0 &&
        panel(
          words.classes,
          h("p", { class: "rm-fine" }, words.for_next_lesson),
          h(
            "ul",
            { class: "rm-list" },
            scene.groups.map((each) => group(ui, each)),
          ),
        ),
      panel(
        words.pick_lesson,
        h("div", { class: "rm-lessons" }, lessons),
        h(
          "div",
          { class: "rm-row" },
          ownLesson(ui, scene, (files) => open(ui, "upload", { files })),
        ),
      ),
      panel(
        words.no_lesson,
        h("p", {}, words.about_friends),
        button(words.open_friends, () => open(ui, "friends"), { look: "rm-main" }),
      ),
    ),
  );
}

/** @param {Ui} ui @param {string} type @param {object} [details] */
function open(ui, type, details) {
  if (ui.local.opening) return; // a double click opens one class
  ui.change({ opening: "sent" });
  ui.send("office", type, details, () => ui.change({ opening: "answered" }));
}

/** Go to the new class, once it is ready. @param {Ui} ui @param {OfficeScene & Status} scene */
function followOpening(ui, { opened, error, working }) {
  if (ui.local.opening !== "answered" || working.upload !== undefined) return;
  if (opened && !error) location.hash = teachersPage(opened);
  else ui.local.opening = "";
}

/** @param {Ui} ui @param {OfficeScene} scene @param {(files: object[]) => unknown} take */
export function ownLesson(ui, scene, take) {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    const files = await readFiles([...(target.files ?? [])], scene.most_bytes);
    target.value = ""; // so that the same file, corrected, can be chosen again
    if (files.length) take(files);
  }
  const input = h("input", { type: "file", multiple: "", accept: scene.suffixes, onchange });
  return [
    h("label", { class: "rm-button rm-upload" }, ui.words.own_lesson, input),
    h("p", { class: "rm-fine" }, ui.words.with_pictures),
  ];
}

/** Who can reach the room, and the choice to change that. @param {Ui} ui */
export function reach(ui) {
  const { words } = ui;
  const network = ui.scenes.office?.network;
  if (!network) return null;
  /** @param {string} address */
  const share = (address) => () => ui.send("office", "share", { address });
  const where = h("p", {}, fill(words.reachable, { url: network.url }));
  const others = network.other_links.map((each) => button(each.label, share(each.address)));
  if (others.length) return [where, h("div", { class: "rm-row" }, others)];
  if (!network.can_choose) return where;
  if (network.shared) return [where, button(words.unshare, share(""))];
  const choices = network.choices.map((each) =>
    button(fill(words.share, each), share(each.address), { look: "rm-main" }),
  );
  return [
    h("p", {}, choices.length ? words.alone : words.no_network),
    h("div", { class: "rm-row" }, choices),
  ];
}

/** @param {Ui} ui @param {ListedGroup} listed */
function group(ui, { code, title, about, damaged }) {
  const { words } = ui;
  return h(
    "li",
    { key: code },
    h(
      "a",
      { href: teachersPage(code) },
      h("strong", {}, typed(title)),
      h(
        "span",
        {},
        about.map((each, place) => [place > 0 && " · ", typed(each)]),
      ),
      damaged.map((line) => h("span", { class: "rm-grave" }, line)),
    ),
    grave(words.delete, fill(words.sure_delete, { title }), () =>
      ui.send("office", "delete", { code }),
    ),
  );
}
