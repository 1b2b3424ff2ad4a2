// A service worker for Write alone. The network comes first, so that an update is seen at once.
// Without a network, the page comes from its last visit. workshop.mjs keeps the compiler itself.
"use strict";

const SHELF = `snake-suite-write ${location.pathname}`;
const PAGE_FILES = [
  "write.html", "site.css", "frame.js", "view.js", "icon.svg", "write/write.css", "write/data.js", "write/page.js", "write/worker.js",
  "write/stepper.js", "write-play.html", "play.css", "play.js", "wasm.js", "write/engine.js",
].map((file) => new URL(file, location.href).href);

addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(caches.open(SHELF).then((cache) => cache.addAll(PAGE_FILES)));
});

addEventListener("fetch", (/** @type {any} */ event) => {
  const file = event.request.url.replace(/[?#].*/, "");
  if (!PAGE_FILES.includes(file)) return;
  const fresh = fetch(event.request).then((response) => {
    const copy = response.clone();
    if (response.ok) event.waitUntil(caches.open(SHELF).then((cache) => cache.put(file, copy)));
    return response;
  });
  event.respondWith(fresh.catch(async () => (await caches.match(file, { cacheName: SHELF })) ?? Response.error()));
});
