// @ts-check
// A page of the site: it joins each box to Python in the worker, and to the browser's saved files.
import { openBar, part } from "./bar.js";
import { openBox } from "./box.js";
import { isEdited, openFolder, putAside, ROSTER } from "./drive.js";
import { hasBegun, openEarlyPresses, studentIn } from "./early.js";
import { keep, keepForOffline } from "./keeping.js";
import { openPython } from "./python.js";
import { openSaving } from "./saving.js";
import { openSteps } from "./steps.js";

/**
 * @import { PlaceScene } from "./page/scenes/lesson.js"
 * @import { Scene } from "./page/types.js"
 * @typedef {import("./worker.js").Change} Change
 * @typedef {import("./early.js").Message} Message
 *
 * @typedef {object} Details What `pages.py` has written into the page.
 * @property {string} root
 * @property {{kind: string, notebook: string, pictures: Record<string, string>}} plan
 * @property {import("./runtime.js").Runtime} runtime
 * @property {import("./keeping.js").Listing} offline
 * @property {{scene: Scene & {blocks?: import("./early.js").Block[]}, place?: PlaceScene, work: string | null} | null} early
 * @property {Record<string, string>} words
 * @property {Record<string, string>} box_words
 */

/** @type {Details} */
const details = JSON.parse(part("details").textContent ?? "");
const { plan, runtime, words } = details;
const root = new URL(details.root, location.href).href;
const bar = openBar(words);
/** @param {unknown} error */
const warnNotSaved = (error) =>
  bar.notify("not_saved", Object.assign(document.createElement("bdi"), { textContent: error }));
const saving = openSaving((trouble) =>
  trouble ? warnNotSaved(trouble) : bar.withdraw("not_saved"),
);

/** @type {Change[]} What other tabs write while this one is still reading. */
const meanwhile = [];
let takeChange = (/** @type {Change} */ change) => void meanwhile.push(change);
const folder = openFolder(plan.notebook, (change) => takeChange(change));
let store = folder.keep;
const saved = await folder.read().catch((error) => {
  warnNotSaved(error);
  store = () => Promise.reject(error); // a fresh start must not replace work that could not be read
  return [];
});
const python = openPython(
  { runtime, folder: `${root}static/`, plan },
  [...saved, ...meanwhile],
  hear,
);
const student = studentIn(new Map([...saved, ...meanwhile]).get(ROSTER));
takeChange = (change) => {
  // What is on show before Python has started was meant for the last student.
  const isNewStudent = change[0] === ROSTER && studentIn(change[1])?.seed !== student?.seed;
  if (isNewStudent && steps && !hasStarted) location.reload();
  saving.drop(change[0]);
  python.take(change);
  if (change[0] === ROSTER && steps) python.press(0, { type: "draft", id: `s${Math.random()}` });
};
// A page that Back has brought out of the browser's memory may have missed what others wrote.
addEventListener("pageshow", async ({ persisted }) => {
  if (persisted) (await folder.read()).forEach(takeChange);
});
part("stop").onclick = python.stop;

const early = openEarlyPresses(plan.notebook, plan.kind === "lesson" ? student : undefined);
let hasStarted = false;
let isReady = false;
const places = [...document.querySelectorAll(".cm-place")];
const steps =
  plan.kind === "lesson" &&
  openSteps(part("steps"), part("student"), details.box_words, (message) =>
    python.press(0, message),
  );
const firstBox = steps ? 1 : 0;
const boxes = places.map((place, number) =>
  openBox(place, details.box_words, (message) => press(firstBox + number, message), plan.pictures),
);
const views = steps ? [steps, ...boxes] : boxes;
showEarlyScene();
offerOwnCode().catch(console.warn);
addEventListener("hashchange", () => isReady && openLinkedPosition());
// Each of these is about one moment, so it goes when the student goes on.
for (const type of ["click", "keydown"])
  document
    .querySelector("main")
    ?.addEventListener(type, () => bar.withdraw("stopped", "went_wrong"), true);

/**
 * @param {number} place
 * @param {Message} message
 */
function press(place, message) {
  if (!hasStarted) {
    early.add(message);
    if (message.type !== "draft") bar.notify("kept_early");
  }
  python.press(place, message);
}

function showEarlyScene() {
  if (!details.early) return;
  const { scene, place, work } = details.early;
  if (work && hasBegun(student, saved, work)) return early.forget();
  if (steps && place) steps.show(place);
  scene.blocks &&= early.filledIn(scene.blocks);
  boxes[0].show(scene);
  for (const message of early.all()) python.press(firstBox, message);
  if (early.all().some(({ type }) => type !== "draft")) bar.notify("kept_early");
}

/** @param {Parameters<Parameters<typeof openPython>[2]>[0]} news */
function hear({ share, failed, fetched, scene, change, answered, ready, restarted, isBusy }) {
  if (share) bar.loading(share);
  if (failed) bar.fail(failed);
  if (fetched) keep(root, [fetched]).catch(console.warn);
  if (change) saving.save(change[0], () => store(change));
  if (scene) {
    hasStarted = true;
    views[scene[0]].show(JSON.parse(scene[1]));
  }
  if (answered) views[answered[0]].answered();
  if (restarted) bar.restarting();
  isReady = ready ?? (isReady && !restarted);
  bar.busy(isReady && Boolean(isBusy));
  if (ready) whenReady();
}

function whenReady() {
  bar.withdraw("kept_early");
  bar.ready();
  saving.settled().then(early.forget);
  keepForOffline(root, details.offline).catch(console.warn);
  openLinkedPosition();
}

// The position then leaves the address, so that a reload keeps what has been tapped since.
function openLinkedPosition() {
  const text = location.hash.slice(1);
  if (plan.kind !== "calculator" || !text || document.getElementById(text)) return;
  const message = { type: "open", text, id: `link-${performance.now()}` };
  python.press(0, message);
  history.replaceState(null, "", location.pathname + location.search);
}

// This page does not run a student's changes to its code, so it leads to the notebook that does.
async function offerOwnCode() {
  if (!(await isEdited(plan.notebook, student?.seed))) return;
  const link = Object.assign(document.createElement("a"), {
    href: part("code").getAttribute("href"),
  });
  link.textContent = words.open_own_code;
  bar.notify("own_code", link);
  // A new student gets the code as it was published. The last one's changes are kept in a copy.
  const putCodeAside = () =>
    putAside(plan.notebook, words.my_copy).then(() => bar.withdraw("own_code"), warnNotSaved);
  document.addEventListener("cardmath-student", putCodeAside, { once: true });
}
