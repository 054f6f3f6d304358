// @ts-check
// What a student does in the first box while Python loads. It is kept through a reload too.

/**
 * @typedef {{id?: unknown, type?: unknown, values?: Record<string, unknown>}} Message
 * @typedef {{name?: string, value?: unknown, is_field?: boolean, blocks?: Block[]}} Block
 */

const MOST_KEPT = 200;

/** @param {string} notebook */
export function openEarlyPresses(notebook) {
  const key = `cardmath-early ${notebook}`;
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
      const values = presses.at(-1)?.values ?? {};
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
