// The service worker, by which the site plays offline. build.py puts its BUILD and FILES above.

const HOME = registration.scope;
const CACHE = `${HOME} ${BUILD}`;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(HOME, { cache: "no-cache" }), ...FILES.map((name) => `${BUILD}/${name}`)]);
  await skipWaiting();
}

async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`${HOME} `) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** The page is asked for afresh, since it names the build. A build's files never change. */
function respond(event) {
  const address = event.request.url.split(/[?#]/)[0];
  if ([HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(fetch(event.request, { cache: "no-cache" }).catch(() => kept(HOME)));
  } else if (address.startsWith(`${HOME}${BUILD}/`)) {
    event.respondWith(kept(address).then((response) => response ?? fetch(event.request)));
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", respond);
