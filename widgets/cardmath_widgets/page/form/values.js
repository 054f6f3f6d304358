// @ts-check
// What is in a form's fields. The activity's word counts, unless the user has typed since.

/** @import { Field, Value } from "../scenes/activity_form.js" */

export class Values {
  /** @type {Record<string, Value>} */
  now = {};
  /** The fields typed in since the activity last heard of them. @type {Set<string>} */
  edited = new Set();
  /** What the activity last put in each field. @type {Record<string, string>} */
  #given = {};
  /** Each field's drafts, as they were sent. @type {Record<string, Set<Value>>} */
  #sent = {};

  /** What a message says of these fields. @param {Field[]} fields */
  toSend(fields) {
    const values = Object.fromEntries(fields.map(({ name }) => [name, this.now[name]]));
    const edited = [...this.edited];
    for (const name of edited) {
      this.#sent[name] ??= new Set();
      this.#sent[name].add(values[name]);
    }
    this.edited.clear();
    return { values, edited };
  }

  /** Forget all that was typed. */
  reset() {
    this.#given = {};
    this.#sent = {};
    this.edited.clear();
  }

  /** @param {Field[]} fields @param {boolean} isMoving whether a slider's move is on its way */
  receive(fields, isMoving) {
    for (const { kind, name, value, stamp, is_draft: isDraft } of fields) {
      const given = JSON.stringify([value, stamp]);
      // A draft comes back late, and must not undo what has been typed since.
      const isEcho = isDraft && (this.edited.has(name) || this.#sent[name]?.has(value));
      const isAhead = name in this.#given && (kind === "slider" ? isMoving : isEcho);
      if (this.#given[name] !== given && !isAhead) this.now[name] = value;
      this.#given[name] = given;
    }
  }
}
