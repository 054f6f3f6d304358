// @ts-check
// The teacher's page for one class: the board, the pace, the students and the tables.
import { classes, fill, h } from "../shared/drawing/dom.js";
import { copyText, saveFile } from "../shared/drawing/transfer.js";
import { code, openProjector, teachersPage } from "./address.js";
import { board, mistakeList, reasonList } from "./board.js";
import { marksPanel } from "./marks.js";
import { reach } from "./office.js";
import {
  button,
  damagedPanel,
  grave,
  meter,
  names,
  oneField,
  panel,
  seatingForm,
  toggle,
  typed,
} from "./parts.js";

/** @import { Reason, StaffScene, Student, Ui } from "./types.js" */

const USUAL_SEATS = 4;
let isAwaitingFile = false; // another of the teacher's tabs must not download it too

/** @param {Ui} ui @param {StaffScene} scene */
export function teachersConsole(ui, scene) {
  const { words } = ui;
  const network = ui.scenes.office?.network;
  const isAlone = network?.can_choose && !network.shared;
  takeFile(ui, scene);
  return h(
    "div",
    { key: "console" },
    topBar(ui, scene),
    h(
      "main",
      { class: "rm-console" },
      h(
        "div",
        {},
        isAlone &&
          panel(words.network, reach(ui), h("p", { role: "alert" }, ui.scenes.office?.error)),
        panel(words.board, boardPicker(ui, scene), board(ui, scene), boardControls(ui, scene)),
        scene.marks && panel(words.marks, marksPanel(ui, scene, scene.marks)),
        scene.steps && panel(words.pace, pace(ui, scene.steps, scene.first)),
        panel(words.tables, tables(ui, scene)),
      ),
      h(
        "div",
        {},
        scene.doubts && h("p", { class: "rm-notice" }, scene.doubts),
        damagedPanel(ui, "room", scene.damaged),
        panel(scene.is_lesson ? words.students : words.players, roster(ui, scene)),
        scene.mistakes && panel(words.board_mistakes, mistakeList(ui, scene.mistakes)),
        scene.reasons && panel(words.board_reasons, reasons(ui, scene.reasons)),
        panel(words.finishing, finishing(ui, scene)),
      ),
    ),
  );
}

/** @param {Ui} ui @param {string} type @param {string} label @param {boolean | undefined} isOn */
const setting = (ui, type, label, isOn) =>
  toggle(label, isOn, () => ui.send("room", type, { on: !isOn }));

/** @param {Ui} ui @param {string} suffix */
const askForReport = (ui, suffix) => () => {
  isAwaitingFile = true;
  ui.send("room", "report", { suffix });
};

/** @param {Ui} ui @param {StaffScene} scene */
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

/** @param {Ui} ui @param {StaffScene} scene */
function topBar(ui, scene) {
  const { words } = ui;
  const state = scene.is_ended ? words.is_ended : fill(words.is_open, { code });
  return h(
    "header",
    { class: "rm-top" },
    h(
      "div",
      { class: "rm-titles" },
      h("h1", {}, scene.title),
      h("span", {}, h("a", { href: teachersPage() }, words.all_classes), " · ", state),
    ),
    scene.is_lesson && setting(ui, "pause", words.pause, scene.is_paused),
    setting(ui, "hide_names", words.hide_names, scene.hides_names),
    button(words.projector, openProjector),
    scene.is_lesson && button(words.report, askForReport(ui, ".xlsx"), { look: "rm-main" }),
  );
}

/** @param {Ui} ui @param {StaffScene} scene */
function boardPicker(ui, { boards = ["invite"], showing }) {
  const pick = (/** @type {string} */ what) =>
    toggle(ui.words[`board_${what}`], what === showing, () => ui.send("room", "show", { what }));
  return h("div", { class: "rm-row rm-tabs" }, boards.map(pick));
}

/** @param {Ui} ui @param {StaffScene} scene */
function boardControls(ui, scene) {
  const { words } = ui;
  const link = ui.spoken.invite?.link ?? "";
  const copy = async () => ui.change({ copied: String(await copyText(link, document.body)) });
  const stages = [
    words.reveal_nothing,
    scene.has_prediction && words.reveal_predictions,
    words.reveal_trials,
    words.reveal_exact,
  ];
  const playing = scene.working?.tournament;
  const controls = {
    invite: !scene.is_ended && [
      button(ui.local.copied === "true" ? words.copied : words.copy_link, copy),
      h(
        "a",
        { href: link, target: "_blank", rel: "noopener", class: "rm-button" },
        words.join_here,
      ),
    ],
    results: stages.map(
      (label, stage) =>
        label &&
        toggle(label, stage === scene.revealed, () => ui.send("room", "reveal", { stage })),
    ),
    tournament:
      playing === undefined
        ? scene.games.map(({ game, name }) =>
            button(
              fill(words.hold_tournament, { name }),
              () => ui.send("room", "tournament", { game }),
              { look: "rm-main" },
            ),
          )
        : [
            meter(playing),
            button(words.stop, () => ui.send("room", "stop", { name: "tournament" })),
          ],
  };
  return h(
    "div",
    { key: scene.showing, class: "rm-row" },
    Object.entries(controls).find(([name]) => name === scene.showing)?.[1],
  );
}

/** @param {Ui} ui @param {NonNullable<StaffScene["steps"]>} steps */
function pace(ui, steps, first = 1) {
  const { words } = ui;
  const lastOpen = steps.findIndex((_, step) => !steps[step + 1]?.is_open);
  const isInOnePiece = !steps.slice(lastOpen + 1).some((each) => each.is_open);
  const rows = steps.map(({ title, students, is_open: isOpen, gives_value: givesValue }, step) =>
    h(
      "li",
      { class: classes("", { "rm-shut": !isOpen }) },
      h(
        "b",
        { class: classes("rm-count", { "rm-none": !students }), title: words.students },
        students,
      ),
      h("span", { class: "rm-grow" }, `${step + first}. `, title),
      givesValue && h("small", { class: "rm-fine" }, words.gives_value),
      toggle(words.open_to, step === lastOpen && isInOnePiece, () =>
        ui.send("room", "open_to", { step }),
      ),
      button(words.gather, () => ui.send("room", "gather", { step })),
    ),
  );
  return h("ol", { class: "rm-list rm-pace" }, rows);
}

/** @param {Ui} ui @param {StaffScene} scene */
function roster(ui, scene) {
  const urgency = (/** @type {Student} */ each) =>
    Number(Boolean(each.has_hand_up || each.is_stuck));
  const students = scene.students.toSorted((one, other) => urgency(other) - urgency(one));
  const picked = students.find((each) => each.id === ui.local.student);
  return [
    h("p", { class: "rm-fine" }, scene.head_count),
    h(
      "ul",
      { class: "rm-students" },
      students.map((each) => tile(ui, each)),
    ),
    picked && manage(ui, picked),
  ];
}

/** @param {Ui} ui @param {Student} student */
function tile(ui, student) {
  const { words } = ui;
  const isPicked = ui.local.student === student.id;
  const flags = [
    student.has_hand_up && words.has_hand_up,
    student.stuck_on && fill(words.is_stuck, { title: student.stuck_on }),
    !student.is_here && words.is_away,
    student.is_damaged && words.is_damaged,
  ];
  const solved = student.solved?.map((isSolved) => (isSolved ? "●" : "○")).join("");
  const content = [
    h("strong", {}, typed(student.name)),
    h("span", {}, student.place),
    h("span", {}, student.trials, " ", h("i", { title: words.solved }, solved)),
    h("em", {}, flags.filter(Boolean).join(" · ")),
  ];
  const look = classes("rm-student", {
    "rm-needs-help": flags[0] || flags[1],
    "rm-away": flags[2],
  });
  const pick = () => ui.change({ student: isPicked ? "" : student.id, new_name: "" });
  return h(
    "li",
    { key: student.id },
    button(content, pick, { look, "aria-expanded": String(isPicked) }),
  );
}

/** @param {Ui} ui @param {Student} picked */
function manage(ui, { id: student, name, has_hand_up: hasHandUp }) {
  const { words } = ui;
  const about = {
    name: "new_name",
    label: fill(words.new_name, { name }),
    action: words.rename,
    input: { maxlength: 24 },
  };
  return h(
    "div",
    { class: "rm-manage" },
    oneField(ui, about, (name) => ui.send("room", "rename", { student, name })),
    h(
      "div",
      { class: "rm-row" },
      hasHandUp && button(words.lower_hand, () => ui.send("room", "hand", { student, on: false })),
      button(words.move_device, () => ui.send("room", "move_device", { student })),
      grave(words.remove, fill(words.sure_remove, { name }), () =>
        ui.send("room", "remove", { student }),
      ),
    ),
  );
}

/** @param {Ui} ui @param {Reason[]} written */
function reasons(ui, written) {
  return reasonList(
    written,
    ui.words.no_reasons,
    ({ student, exercise, text, is_quoted: isQuoted }) =>
      toggle(ui.words.quote, isQuoted, () =>
        ui.send("room", "quote", { student, exercise, text, on: !isQuoted }),
      ),
  );
}

/** @param {Ui} ui @param {StaffScene} scene */
function tables(ui, scene) {
  const { words } = ui;
  const rows = scene.tables.map(({ what, title, people, state }) =>
    h(
      "li",
      { key: what },
      h(
        "div",
        { class: "rm-grow" },
        h("strong", {}, title),
        " · ",
        state,
        h("p", { class: "rm-fine" }, names(people)),
      ),
      toggle(words.project, what === scene.showing, () => ui.send("room", "show", { what })),
    ),
  );
  const action = scene.is_lesson ? words.seat_class : words.deal;
  return [
    seatingForm(ui, scene, { action, fewest: 2, usual: USUAL_SEATS }),
    h("ul", { class: "rm-list" }, rows),
    rows.length > 0 &&
      grave(words.clear_tables, words.sure_clear_tables, () => ui.send("room", "clear_tables")),
  ];
}

/** @param {Ui} ui @param {StaffScene} scene */
function finishing(ui, scene) {
  const { words } = ui;
  return h(
    "div",
    { class: "rm-row" },
    setting(ui, "lock", words.lock, scene.is_locked),
    button(scene.is_ended ? words.reopen : words.end, () =>
      ui.send("room", "end", { on: !scene.is_ended }),
    ),
    scene.is_lesson && button(words.report_csv, askForReport(ui, ".csv")),
  );
}
