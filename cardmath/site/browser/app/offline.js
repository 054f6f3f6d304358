// @ts-check
// The site's service worker. It serves from the browser's own copy when the host is out of reach.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = scope.registration.scope;
// The site may share its folder with a school's other pages, which are none of its business.
const OURS = /^(index\.html)?$|^(static|pages|lite|teacher-[\w-]{20,})\//;
const STALL_MS = 3000; // with not a byte from the host

let isStalled = false; // then a page's other files do not each wait their turn

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address.slice(root.length);
  if (event.request.method !== "GET" || !address.startsWith(root) || !OURS.test(name)) return;
  event.respondWith(answer(event, name || "index.html"));
});

/**
 * A file in the static folder never changes. For any other, the network goes first.
 * @param {FetchEvent} event
 * @param {string} name
 */
async function answer(event, name) {
  const cache = await caches.open(`cardmath ${root}`).catch(() => undefined);
  const copy = await cache?.match(root + name, { ignoreVary: true }).catch(() => undefined);
  if (copy && name.startsWith("static/")) return copy;
  const coming = fetch(event.request).then((response) => {
    if (cache) event.waitUntil(remember(cache, name, response.clone()).catch(console.warn));
    return response;
  });
  if (!copy) return coming;
  const patience = isStalled && event.request.mode !== "navigate" ? 0 : STALL_MS;
  const response = await unlessStalled(coming, patience);
  if (response && response.status < 500 && response.status !== 429) return response;
  event.waitUntil(coming.catch(() => {})); // if it comes late, it is there for the next visit
  // A browser shows no page that came through a redirect, as it does on hosts that drop ".html".
  return new Response(copy.body, copy);
}

/**
 * What has been taken off the site goes from the browser too.
 * @param {Cache} cache
 * @param {string} name
 * @param {Response} response
 */
async function remember(cache, name, response) {
  if (response.status === 200) await cache.put(root + name, response);
  if (response.status === 404) await cache.delete(root + name);
}

/**
 * The response once all of it is here. A slow line is waited for, but a silent or broken one is not.
 * @param {Promise<Response>} coming
 * @param {number} patience
 * @returns {Promise<Response | undefined>}
 */
function unlessStalled(coming, patience) {
  return new Promise((resolve) => {
    let timer = 0;
    function waitAfresh() {
      clearTimeout(timer);
      timer = setTimeout(() => {
        isStalled = true;
        resolve(undefined);
      }, patience);
    }
    async function whole() {
      const response = await coming;
      const reader = response.clone().body?.getReader();
      do waitAfresh();
      while (reader && !(await reader.read()).done);
      isStalled = false;
      return response;
    }
    waitAfresh();
    whole()
      .then(resolve, () => resolve(undefined))
      .finally(() => clearTimeout(timer));
  });
}
