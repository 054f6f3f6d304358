// @ts-check
// A table as rows of cells, whose first row and first column are headings. It knows no page.

/** @typedef {string[][]} Rows */

/** @param {Rows} rows */
export const asText = (rows) => rows.map((row) => row.join("\t")).join("\n");

/** Rows of one length, and at least this many each way.
 * @param {Rows} rows @param {number} down @param {number} across @returns {Rows} */
export function padded(rows, down, across) {
  const width = rows.reduce((most, row) => Math.max(most, row.length), across);
  return Array.from({ length: Math.max(down, rows.length) }, (_, row) =>
    Array.from({ length: width }, (_, column) => rows[row]?.[column] ?? ""),
  );
}

/** @param {string} text */
export const fromText = (text) => text.split("\n").map((line) => line.split("\t"));

/** @param {string} cell */
export const tidy = (cell) => cell.replace(/\s+/g, " ").trim();

/**
 * A word processor's plain text may put each cell on a line, so its HTML comes first.
 * There are none for lines of numbers with no tabs between them: the activity divides those.
 * @param {DataTransfer} clipboard @returns {Rows | null}
 */
export function copiedCells(clipboard) {
  const copied = new DOMParser().parseFromString(clipboard.getData("text/html"), "text/html");
  const table = copied.querySelector("table");
  const text = clipboard.getData("text/plain").replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  if (!table && !text.includes("\t") && isUndivided(text)) return null;
  const rows = table ? cellsOfTable(table) : fromText(text);
  return rows.map((row) => row.map(tidy));
}

/** @param {string} text */
const isUndivided = (text) => text.includes("\n") && /[ ,;|][\d.%/]+[ ,;|]+\d/.test(text);

/** A merged cell leaves blanks, so that its neighbours stay in their columns.
 * @param {HTMLTableElement} table */
function cellsOfTable(table) {
  for (const end of table.querySelectorAll("br, p, div")) end.after(" ");
  /** @type {Rows} */
  const rows = Array.from(table.rows, () => []);
  for (const [down, { cells }] of [...table.rows].entries()) {
    let across = 0;
    for (const { textContent, rowSpan, colSpan } of cells) {
      while (rows[down][across] !== undefined) across++;
      for (const row of rows.slice(down, down + rowSpan)) {
        for (let more = 0; more < colSpan; more++) row[across + more] = "";
      }
      rows[down][across] = textContent;
    }
  }
  return padded(rows, 0, 0);
}

/**
 * A table that brings its own headings takes the place of the whole grid, wherever it is pasted.
 * Other cells go in from this one on, and the grid grows to hold them.
 * @param {Rows} rows @param {Rows} cells @param {number} down @param {number} across
 */
export function pasted(rows, cells, down, across) {
  const [top, ...body] = cells;
  const hasWord = (/** @type {string[]} */ line) => line.some((cell) => /\p{L}{2}/u.test(cell));
  if (body.length && body[0].length > 1) {
    // Copying often drops an empty corner.
    const headings = top.length === body[0].length - 1 ? ["", ...top] : top;
    const sides = [headings.slice(1), body.map((row) => row[0])];
    const hasLetters = sides.flat().every((cell) => /\p{L}/u.test(cell));
    const hasHeadings = sides.every(hasWord) || (!headings[0] && hasLetters);
    if (hasHeadings || down + across === 0) return [headings, ...body];
  }
  const block = padded(cells, 0, 0);
  return padded(rows, down + block.length, across + block[0].length).map((row, y) =>
    row.map((cell, x) => cells[y - down]?.[x - across] ?? cell),
  );
}
