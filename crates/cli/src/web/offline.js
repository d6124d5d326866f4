// A service worker: it keeps one whole build, and serves that when the network fails. `BUILD` has its version and its files.

/** Other games may share the origin, as on itch.io. */
const PREFIX = `truetick ${registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** @param {string} file */
const pathOf = (file) => new URL(file, registration.scope).pathname;

async function keep() {
  // With the version, these are the addresses that the page has just downloaded.
  const requests = BUILD.files.map((file) => new Request(`${file}?${BUILD.version}`, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await skipWaiting();
}

async function forgetOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {string} path @returns {Promise<Response>} */
async function kept(path) {
  return (await caches.match(path, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? Response.error();
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(forgetOlder()));
addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  const path = address.pathname === pathOf("./") ? pathOf("index.html") : address.pathname;
  if (address.origin === location.origin && BUILD.files.some((file) => pathOf(file) === path)) {
    event.respondWith(fetch(event.request).catch(() => kept(path)));
  }
});
