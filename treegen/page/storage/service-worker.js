// Keeps the site for use offline. Each version has a cache of its own, and replaces the last.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const { scope } = worker.registration;
const FAMILY = `treegen ${scope} `; // Other sites may share this host.
const CACHE = FAMILY + SITE.version;
const PAGE = "index.html";
const FILES = [PAGE, ...SITE.assets];

// The query gets past caches on the way, which `reload` alone does not bind.
async function download(file) {
  const response = await fetch(`${file}?${SITE.version}`, { cache: "reload" });
  if (!response.ok) throw new Error(`${file} is missing.`);
  return response;
}

// A host may serve the page under only one of its two addresses, or still have the old one.
async function downloadPage() {
  const html = await (await download(PAGE).catch(() => download("./"))).text();
  if (!html.includes(SITE.version)) throw new Error("The page is of another version.");
  // A new response, since one that was redirected may not answer a navigation.
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// If this fails, so does the install: the last version carries on, and the next visit tries again.
async function fillCache() {
  const responses = await Promise.all([downloadPage(), ...SITE.assets.map(download)]);
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file, i) => cache.put(file, responses[i])));
}

async function takeOver() {
  const old = (await caches.keys()).filter((key) => key.startsWith(FAMILY) && key !== CACHE);
  await Promise.all(old.map((key) => caches.delete(key)));
  await worker.clients.claim();
}

// A browser that is short of space may empty the cache and keep the worker.
async function cached(file) {
  const find = () => caches.match(file, { cacheName: CACHE, ignoreVary: true });
  return (await find()) ?? fillCache().then(find);
}

async function answer(file, request) {
  return (await cached(file).catch(() => null)) ?? fetch(request);
}

worker.addEventListener("install", (event) =>
  event.waitUntil(fillCache().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const file = address === scope ? PAGE : FILES.find((each) => address === scope + each);
  if (file && event.request.method === "GET") event.respondWith(answer(file, event.request));
});
