// @ts-check
// Who this page is for, which its address and the browser's storage say between them.
import { recall, reload, remember, replaceAddress } from "./memory.js";

const query = new URLSearchParams(location.search);
const fragment = new URLSearchParams(location.hash.slice(1));
const SECRET = `cardmath-room teacher ${location.pathname}`;
const SECRET_LASTS_MS = 12 * 3600 * 1000; // a school day, since the computer may be a shared one

export const isStaff = fragment.has("teacher");
export const code = (isStaff ? fragment.get("class") : query.get("code")) ?? "";
const DEVICE = `cardmath-room device ${location.pathname} ${code}`;

const secret = fragment.get("teacher") || secretOfOtherTabs() || recall("sessionStorage", SECRET);

// The address bar may be on the projector, so the secret leaves it at once.
if (fragment.get("teacher")) {
  remember("sessionStorage", SECRET, secret);
  fragment.set("teacher", "");
  replaceAddress(`#${fragment}`);
}

function secretOfOtherTabs() {
  const [kept, since] = recall("localStorage", SECRET)?.split(" ") ?? [];
  if (Date.now() - Number(since) < SECRET_LASTS_MS) return kept;
  if (kept) remember("localStorage", SECRET, null);
  return null;
}

/** Call it once the room has accepted the secret, so that a wrong link replaces nothing. */
export function shareSecretWithOtherTabs() {
  remember("sessionStorage", SECRET, secret);
  remember("localStorage", SECRET, `${secret} ${Date.now()}`);
}

export function forgetSecret() {
  remember("localStorage", SECRET, null);
  remember("sessionStorage", SECRET, null);
  reload();
}

/** The first message on a socket. */
export function hello() {
  const common = { code, language: query.get("language") };
  if (!isStaff) return { ...common, key: query.get("key"), device: deviceSecret() };
  return { ...common, secret: secret ?? "", is_projector: fragment.has("projector") };
}

function deviceSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const kept = recall("localStorage", DEVICE) ?? fresh;
  remember("localStorage", DEVICE, kept);
  return kept;
}

export function becomeSomeoneElse() {
  remember("localStorage", DEVICE, null);
  reload();
}

/** The teacher's page for a class, or with no code their first page. */
export const teachersPage = (classCode = "") => `#teacher=${classCode && `&class=${classCode}`}`;

export function openProjector() {
  open(`#teacher=${secret}&class=${code}&projector`, "_blank");
}

/** @param {Record<string, string>} changes to the query */
export function addressWith(changes) {
  return `?${new URLSearchParams({ ...Object.fromEntries(query), ...changes })}${location.hash}`;
}
