// @ts-check
// A form in the page: it draws the activity's blocks, and keeps what is being typed.
import { h, patch } from "../drawing/dom.js";
import { keepKeys } from "../drawing/keys.js";
import { Banners } from "./banners.js";
import { drawBlock } from "./blocks.js";
import { followSteps } from "./projector.js";
import { Values } from "./values.js";

/** @import { Line, View } from "../types.js" */
/** @import { Block, FormScene } from "../scenes/activity_form.js" */
/** @import { Form, Shown } from "./types.js" */

const DRAFT_DELAY_MS = 250;

/** @param {Block[]} blocks @returns {Block[]} */
const everyBlock = (blocks) =>
  blocks.flatMap((block) => [block, ...everyBlock("blocks" in block ? block.blocks : [])]);

/** @param {FormScene} scene */
const fieldsOf = (scene) => everyBlock(scene.blocks).filter((block) => "is_field" in block);

/** @param {Element} parent @param {Line} line @returns {View<Shown>} */
export function openForm(parent, line) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "cm-root cardmath-form";
  const values = new Values();
  const banners = new Banners(line, draw);
  /** @type {Shown} */
  let state;
  /** @type {number | undefined} */
  let draftTimer;
  /** @type {number | undefined} */
  let lastFile;
  let hasAsked = false; // a second view of the same form must not download its file too
  let isMoving = false;
  let hasMovedAgain = false;

  /** @type {Form} */
  const form = {
    id: `cm-${Math.random().toString(36).slice(2)}`,
    root,
    values: values.now,
    draw,
    drawBlock: (block) => drawBlock(form, block),
    send(type, details) {
      clearTimeout(draftTimer);
      hasAsked ||= type !== "draft";
      const { version, stamp } = state;
      const fields = { ...values.toSend(fieldsOf(state)), ahead: ahead() };
      line.send({ type, version, stamp, ...fields, ...details });
    },
    // A scene with a `stamp` keeps what is typed but not yet sent, so a reload loses none of it.
    edit(name, value) {
      values.now[name] = value;
      values.edited.add(name);
      if (banners.closeRefusal(state)) draw(); // it was about what the fields held before
      markIfAhead();
      clearTimeout(draftTimer);
      if (state.stamp) draftTimer = setTimeout(() => form.send("draft"), DRAFT_DELAY_MS);
    },
    move(name, value) {
      values.now[name] = value;
      draw();
      sendMove();
    },
  };

  // One move is on its way at a time, so a drag never builds a queue.
  function sendMove() {
    hasMovedAgain = isMoving;
    isMoving = true;
    if (!hasMovedAgain) form.send("move");
  }

  // A draft also brings in what was done in another tab.
  function catchUp() {
    if (state.stamp && (values.edited.size || !document.hidden)) form.send("draft");
  }

  // The drafts that differ from what the activity last said, even if a message was lost.
  function ahead() {
    const drafts = fieldsOf(state).filter((field) => field.is_draft);
    return drafts.filter(({ name, value }) => values.now[name] !== value).map(({ name }) => name);
  }

  // What the activity made of the fields is out of date until it has heard of the last key.
  function markIfAhead() {
    root.toggleAttribute("data-ahead", ahead().length + values.edited.size > 0);
  }

  function draw() {
    markIfAhead();
    const hadFocus = root.contains(document.activeElement);
    Object.assign(root, { dir: state.direction, lang: state.language });
    root.dataset.version = String(state.version);
    patch(root, [
      h("div", { key: "bar", class: "cm-bar" }, h("span", { class: "cm-title" }, state.title)),
      h("div", { key: "content", class: "cm-inside" }, state.blocks.map(form.drawBlock)),
      ...banners.draw(state),
    ]);
    // The focus must never fall out to the notebook, where keys are commands.
    if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
  }

  function startDownload() {
    const file = everyBlock(state.blocks).find((block) => block.kind === "download")?.stamp;
    if (file !== undefined && file !== lastFile && hasAsked) {
      /** @type {HTMLElement} */ (root.querySelector(".cm-download")).click();
      hasAsked = false;
    }
    lastFile = file ?? lastFile;
  }

  // A change of student in one notebook is followed by the others that are open.
  const lessons = new BroadcastChannel("cardmath-student");
  lessons.onmessage = () => state.student && !state.is_early && form.send("draft");

  keepKeys(root, () => {});
  document.addEventListener("visibilitychange", catchUp);
  // Hand in is another form, and must know of an answer that was typed a moment before.
  root.addEventListener("focusout", ({ relatedTarget }) => {
    const hasLeft = !(relatedTarget instanceof Node && root.contains(relatedTarget));
    if (hasLeft && state.stamp && values.edited.size) form.send("draft");
  });
  return {
    show(scene) {
      const last = /** @type {Shown | undefined} */ (state);
      state = scene;
      // An early scene cannot know the student's stamp, and what was typed on it is kept.
      const wasEarly = last?.is_early && !scene.is_early;
      if (last?.stamp !== scene.stamp && !wasEarly) values.reset();
      values.receive(fieldsOf(scene), isMoving);
      const follow = followSteps(root);
      draw();
      follow();
      startDownload();
      if (last && !last.is_early && last.whose !== scene.whose) lessons.postMessage("");
      // The site answers this by putting the notebook's code back as it was published.
      if (last?.student && last.student !== scene.student && hasAsked && !wasEarly) {
        root.dispatchEvent(new Event("cardmath-student", { bubbles: true }));
      }
    },
    redraw: draw,
    answered() {
      isMoving = false;
      if (hasMovedAgain) sendMove();
    },
    close() {
      if (state.stamp && values.edited.size) form.send("draft"); // the class may move on mid-word
      lessons.close();
      clearTimeout(draftTimer);
      document.removeEventListener("visibilitychange", catchUp);
      root.remove();
    },
  };
}
