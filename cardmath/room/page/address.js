// @ts-check
// Who this page is for, which its address and the browser's storage say between them.

const query = new URLSearchParams(location.search);
const fragment = new URLSearchParams(location.hash.slice(1));
const SECRET = `cardmath-room teacher ${location.pathname}`;

export const isStaff = fragment.has("teacher");
export const code = (isStaff ? fragment.get("class") : query.get("code")) ?? "";
const DEVICE = `cardmath-room device ${location.pathname} ${code}`;

// The address bar may be on the projector, so the secret leaves it at once.
if (fragment.get("teacher")) {
  sessionStorage.setItem(SECRET, fragment.get("teacher") ?? "");
  fragment.set("teacher", "");
  history.replaceState(null, "", `#${fragment}`);
}

/** The first message on a socket. */
export function hello() {
  const common = { code, language: query.get("language") };
  if (!isStaff) return { ...common, key: query.get("key"), device: deviceSecret() };
  const secret = sessionStorage.getItem(SECRET) ?? "";
  return { ...common, secret, is_projector: fragment.has("projector") };
}

function deviceSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const secret = localStorage.getItem(DEVICE) ?? fresh;
  localStorage.setItem(DEVICE, secret);
  return secret;
}

export function becomeSomeoneElse() {
  localStorage.removeItem(DEVICE);
  location.reload();
}

/** The teacher's page for a class, or with no code their first page. */
export const teachersPage = (classCode = "") => `#teacher=${classCode && `&class=${classCode}`}`;

export function openProjector() {
  open(`#teacher=${sessionStorage.getItem(SECRET)}&class=${code}&projector`, "_blank");
}

/** @param {Record<string, string>} changes to the query */
export function addressWith(changes) {
  return `?${new URLSearchParams({ ...Object.fromEntries(query), ...changes })}${location.hash}`;
}
