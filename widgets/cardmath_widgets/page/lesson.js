// @ts-check
// A whole lesson on one page: each part is drawn as it is in a notebook's cell.

/** @import { Line, OpenView, Scene, View } from "./types.js" */
/** @import { PartScene, PartsScene } from "./scenes/lesson.js" */
/** @typedef {Scene & PartsScene} LessonScene */

/**
 * @param {Element} parent
 * @param {Line} line
 * @param {OpenView} openView
 * @returns {View<LessonScene>}
 */
export function openLesson(parent, line, openView) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "cardmath-lesson";
  /** @type {Map<PartScene["part"], { box: HTMLElement, view: View, drawn?: string }>} */
  const opened = new Map();

  /** @param {PartScene} scene */
  function open({ part, kind }) {
    const box = document.createElement("section");
    box.dataset.part = part;
    /** @type {Line} */
    const partsLine = { ...line, send: (message) => line.send({ ...message, part }) };
    return { box, view: openView(box, partsLine, kind) };
  }

  /** @param {(view: View) => void} act */
  function everyView(act) {
    for (const { view } of opened.values()) act(view);
  }

  return {
    show(lesson) {
      root.classList.toggle("cm-one-question", Boolean(lesson.part));
      for (const [name, { box, view }] of opened) {
        if (lesson.parts.some(({ part }) => part === name)) continue;
        view.close();
        box.remove();
        opened.delete(name);
      }
      lesson.parts.forEach((part, place) => {
        const entry = opened.get(part.part) ?? { ...open(part), drawn: "" };
        opened.set(part.part, entry);
        const standing = root.children[place] ?? null;
        if (standing !== entry.box) root.insertBefore(entry.box, standing);
        // A press in one part changes few others, and a table must not play its last move again.
        const scene = sceneOf(part, lesson);
        const drawn = JSON.stringify({ ...scene, version: 0 });
        if (drawn !== entry.drawn) entry.view.show(scene);
        entry.drawn = drawn;
      });
    },
    redraw: () => everyView((view) => view.redraw()),
    answered: () => everyView((view) => view.answered()),
    close() {
      everyView((view) => view.close());
      root.remove();
    },
  };
}

/**
 * A refusal or a notice belongs beside the part that was pressed.
 * @param {PartScene} part
 * @param {LessonScene} lesson
 * @returns {Scene}
 */
function sceneOf(part, lesson) {
  const { version, language, direction, is_early, error, notice, notices, unsaved } = lesson;
  const pressed = lesson.parts.find((each) => each.part === lesson.pressed) ?? lesson.parts[0];
  const isPressed = part === pressed;
  const news = isPressed ? { error, notice, notices, unsaved, working: lesson.working } : {};
  return { ...part, version, language, direction, is_early, working: {}, ...news };
}
