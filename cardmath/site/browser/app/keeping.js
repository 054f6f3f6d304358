// @ts-check
// Keep the site's files in the browser, for `offline.js` to serve when there is no network.

/**
 * @typedef {object} Listing Addresses inside the site.
 * @property {string} edition It changes when any file of the site's pages does.
 * @property {string[]} pages What to keep at the first visit, with `start`.
 * @property {string[]} start
 * @property {string[]} current Everything in the static folder. The rest is from older builds.
 */

/**
 * Browsers allow this on https and on localhost only. Elsewhere it does nothing.
 * @param {string} root The site's address.
 * @param {Listing} listing
 */
export async function keepForOffline(root, { edition, pages, start, current }) {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register(`${root}offline.js`);
  const cache = await openCache(root);
  const mark = `${root}?edition=${edition}`;
  if (!(await cache.match(mark))) {
    const isCurrent = (/** @type {string} */ url) =>
      current.some((name) => url.startsWith(root + name));
    for (const { url } of await cache.keys()) if (!isCurrent(url)) await cache.delete(url);
    await cache.put(mark, new Response());
  }
  await keep(root, [
    location.href.split(/[?#]/)[0],
    ...[...start, ...pages].map((name) => root + name),
  ]);
  await navigator.serviceWorker.ready;
  document.body.dataset.offline = "true";
}

/**
 * What has only just been downloaded comes from the browser's ordinary cache.
 * @param {string} root
 * @param {string[]} urls
 */
export async function keep(root, urls) {
  if (!navigator.serviceWorker) return;
  const cache = await openCache(root);
  for (const url of urls) {
    if (!(await cache.match(url)))
      await cache.add(
        new Request(url, { cache: url.startsWith(`${root}static/`) ? "force-cache" : "no-cache" }),
      );
  }
}

/** @param {string} root */
const openCache = (root) => caches.open(`cardmath ${root}`);
