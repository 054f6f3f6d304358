// @ts-check
// The teacher's screen for one class: Pause and the pace above, the grid, and a pane beside it.
import { classes, fill, h } from "../shared/drawing/dom.js";
import { saveFile } from "../shared/drawing/transfer.js";
import { code, openProjector, teachersPage } from "./address.js";
import { cellPane, close, playerPane, previewPane } from "./closeup.js";
import { grid, pace, players } from "./grid.js";
import { boardPane, mistakesPane, reasonsPane, tablesPane } from "./panes.js";
import { button, openPane, panel, toggle, typed } from "./parts.js";
import { unitPanel } from "./unit.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import { ClassConsole } from "../shared/scenes/room_console.js" */
/** @import { Console, Ui } from "./types.js" */

let isAwaitingFile = false; // another of the teacher's tabs must not download it too

/** @param {Ui} ui @param {Console} scene */
export function teachersConsole(ui, scene) {
  const { words, local } = ui;
  const lesson = "steps" in scene ? scene : undefined;
  if (lesson) takeFile(ui, lesson);
  /** @type {Record<string, (() => Drawing) | undefined>} */
  const tabs = {
    students: () => boardPane(ui, scene), // a phone shows the grid here, and a laptop shows both
    board: () => boardPane(ui, scene),
    mistakes: lesson && (() => mistakesPane(ui, lesson)),
    reasons: lesson && (() => reasonsPane(ui, lesson)),
    tables: () => tablesPane(ui, scene),
    class: () => classPane(ui, scene),
  };
  const closeup = lesson ? cellPane(ui, lesson) || previewPane(ui, lesson) : playerPane(ui, scene);
  const tab = local.tab || (scene.students.length ? "students" : "board");
  const choices = Object.keys(tabs).filter((name) => tabs[name]);
  /** @type {Record<string, string>} */
  const forFriends = { students: words.players, class: words.finishing };
  const tabButton = (/** @type {string} */ name) =>
    button(
      (!lesson && forFriends[name]) || words[`tab_${name}`],
      () => openPane(ui, { tab: name }),
      { "aria-current": !closeup && name === tab && "true", "data-pane": name },
    );
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => key === "Escape" && closeup && close(ui);
  const pane = {
    key: `${local.student} ${local.step} ${local.tab}`,
    class: "rm-pane",
    tabindex: 0,
  };
  return h(
    "div",
    { key: "console", class: "rm-console", "data-open": closeup ? "closeup" : tab, onkeydown },
    topBar(ui, scene),
    lesson && pace(ui, lesson),
    h(
      "main",
      { key: "main" },
      h("div", { class: "rm-class" }, lesson ? grid(ui, lesson) : players(ui, scene)),
      h("nav", { class: "rm-tabs", "aria-label": words.panes }, choices.map(tabButton)),
      h("div", pane, closeup || tabs[tab]?.()),
    ),
  );
}

/** @param {Ui} ui @param {string} type @param {string} label @param {boolean} isOn */
const setting = (ui, type, label, isOn) =>
  toggle(label, isOn, () => ui.send("room", type, { on: !isOn }));

/** @param {Ui} ui @param {object} details */
function askForReport(ui, details) {
  isAwaitingFile = true;
  ui.send("room", "report", details);
}

/** @param {Ui} ui @param {ClassConsole} scene */
function takeFile(ui, { file }) {
  if (!file || !isAwaitingFile || ui.local.file === String(file.stamp)) return;
  isAwaitingFile = false;
  ui.local.file = String(file.stamp);
  saveFile(
    file.name,
    Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0)),
  );
  ui.send("room", "downloaded");
}

/** A phone has no room for these at the top. @param {Ui} ui @param {Console} scene */
function tools(ui, scene) {
  return h(
    "div",
    { class: "rm-tools" },
    setting(ui, "hide_names", ui.words.hide_names, scene.hides_names),
    button(ui.words.projector, openProjector),
    "steps" in scene && button(ui.words.report, () => askForReport(ui, { suffix: ".xlsx" })),
  );
}

/** @param {Ui} ui @param {Console} scene */
function topBar(ui, scene) {
  const { words } = ui;
  const state = scene.is_ended ? words.is_ended : fill(words.is_open, { code });
  const name = scene.unit?.name;
  const pause = () => ui.send("room", "pause", { on: !scene.is_paused });
  return h(
    "header",
    { class: classes("rm-top", { "rm-is-paused": scene.is_paused }) },
    h(
      "div",
      { class: "rm-titles" },
      h("h1", {}, name && [typed(name), " · "], scene.title),
      h("span", {}, h("a", { href: teachersPage() }, words.all_classes), " · ", state),
    ),
    tools(ui, scene),
    "steps" in scene &&
      button(scene.is_paused ? words.resume : words.pause, pause, { look: "rm-main" }),
  );
}

/** @param {Ui} ui @param {Console} scene */
function classPane(ui, scene) {
  const { words } = ui;
  const end = () => ui.send("room", "end", { on: !scene.is_ended });
  return [
    tools(ui, scene),
    scene.unit && unitPanel(ui, scene.unit, (what) => askForReport(ui, what)),
    panel(
      words.finishing,
      h(
        "div",
        { class: "rm-row" },
        setting(ui, "lock", words.lock, scene.is_locked),
        button(scene.is_ended ? words.reopen : words.end, end),
        "steps" in scene && button(words.report_csv, () => askForReport(ui, { suffix: ".csv" })),
      ),
    ),
  ];
}
