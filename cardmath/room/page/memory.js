// @ts-check
// What the page remembers. A browser may block its storage, or have none left. The tab's own
// history entry then holds it, which outlasts a reload but not the tab.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @type {Record<string, string | null>} */
const inTheTab = { ...history.state };

/** @param {Place} place @param {string} key @returns {string | null} */
export function recall(place, key) {
  if (`${place} ${key}` in inTheTab) return inTheTab[`${place} ${key}`];
  try {
    return window[place].getItem(key);
  } catch {
    return null;
  }
}

/** With null, it forgets. @param {Place} place @param {string} key @param {string | null} value */
export function remember(place, key, value) {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, value);
    if (!(`${place} ${key}` in inTheTab)) return;
    delete inTheTab[`${place} ${key}`];
  } catch {
    inTheTab[`${place} ${key}`] = value;
  }
  replaceAddress(location.href);
}

/** Change the address bar, and keep what the tab remembers. @param {string} address */
export function replaceAddress(address) {
  try {
    history.replaceState(inTheTab, "", address);
  } catch {} // Safari refuses more than a hundred in ten seconds, and the next one catches up
}

/** Load the page again, as the same person. */
export function reload(address = location.href) {
  replaceAddress(address);
  location.reload();
}
