// @ts-check
// The site's service worker. It serves from the browser's own copy when there is no network.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = scope.registration.scope;
// The site may share its folder with a school's other pages, which are none of its business.
const OURS = /^(index\.html)?$|^(static|pages|lite)\//;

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
  const cache = await caches.open(`cardmath ${root}`);
  const copy = await cache.match(root + name, { ignoreVary: true });
  if (copy && name.startsWith("static/")) return copy;
  try {
    const response = await fetch(event.request);
    if (response.status === 200)
      event.waitUntil(cache.put(root + name, response.clone()).catch(console.warn));
    return response;
  } catch {
    // A browser shows no page that came through a redirect, as it does on hosts that drop ".html".
    return copy ? new Response(copy.body, copy) : Response.error();
  }
}
