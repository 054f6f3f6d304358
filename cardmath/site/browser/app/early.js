// @ts-check
// What a student does in the first box while Python loads. It is kept through a reload too.

/**
 * @typedef {{id?: unknown, type?: unknown, values?: Record<string, unknown>}} Message
 * @typedef {{name?: string, value?: unknown, is_field?: boolean, blocks?: Block[]}} Block
 * @typedef {{seed: string, name: string, card: string, is_here: boolean}} Student
 */

const MOST_KEPT = 200;

/**
 * Who is at the computer. If the file is missing or damaged, that is nobody yet.
 * @param {Uint8Array | undefined} roster
 * @returns {Student | undefined}
 */
export const studentIn = (roster) =>
  orNothing(() => parsed(roster).students.find((/** @type {Student} */ each) => each.is_here));

/**
 * Whether the student is past a lesson's first box. Python has the last word.
 * @param {Student | undefined} student
 * @param {import("./worker.js").Change[]} saved
 * @param {string} current The key of the work that was last on show.
 */
export function hasBegun(student, saved, current) {
  const putAway = current.replace("work.json", "student-");
  return saved.some(([key, content]) => {
    if (key !== current && !(student && key.startsWith(putAway))) return false;
    const { prediction, name, card = "" } = orNothing(() => parsed(content)) ?? {};
    return prediction && (!student || (name === student.name && card === student.card));
  });
}

/** @param {Uint8Array | undefined} content */
const parsed = (content) => JSON.parse(new TextDecoder().decode(content));

/**
 * Each student has their own, so that what one pressed is never sent for another.
 * @param {string} notebook
 * @param {Student | undefined} student
 */
export function openEarlyPresses(notebook, student) {
  const key = `cardmath-early ${notebook}${student ? ` ${student.seed}` : ""}`;
  /** @type {Message[]} */
  let presses = orNothing(() => [...JSON.parse(localStorage.getItem(key) ?? "[]")]) ?? [];
  return {
    all: () => presses,
    /** @param {Message} message */
    add(message) {
      presses = [...presses, message].slice(-MOST_KEPT);
      orNothing(() => localStorage.setItem(key, JSON.stringify(presses)));
    },
    forget() {
      presses = [];
      orNothing(() => localStorage.removeItem(key));
    },
    /**
     * A form's blocks, with what was last typed into them.
     * @param {Block[]} blocks
     * @returns {Block[]}
     */
    filledIn(blocks) {
      const values = presses.at(-1)?.values ?? { name: student?.name };
      return blocks.map((block) => {
        if (block.blocks) return { ...block, blocks: this.filledIn(block.blocks) };
        return block.is_field && block.name
          ? { ...block, value: values[block.name] ?? block.value }
          : block;
      });
    },
  };
}

/**
 * A browser may refuse to store anything. Then the presses last as long as the page.
 * @template Result
 * @param {() => Result} use
 */
function orNothing(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
