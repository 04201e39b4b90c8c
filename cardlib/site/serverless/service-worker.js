// Serves the course with no network. The build fills in SITE: its version, pages and files.
// A file's address changes with its content, and a page names its own files, so none can be mixed.
const { version, pages, files } = SITE;
const ROOT = self.registration.scope;
const FILES = `cardlib ${ROOT} files`;
const PAGES_OF = `cardlib ${ROOT} pages `;
const PAGES = PAGES_OF + version;
const FILE_LIST = `${ROOT}files.json`;
const AT_ONCE = 4;

// A page's name may be spelt in an address in more than one way.
const addressOf = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");

async function keepFile([path, integrity]) {
  const cache = await caches.open(FILES);
  if (!(await cache.match(ROOT + path))) await cache.add(new Request(ROOT + path, { integrity }));
}

// A host that is halfway through an update fails the install, and the old course stays whole.
async function keepPage(path) {
  const response = await fetch(addressOf(path), { cache: "no-cache" });
  const html = await response.text();
  if (!response.ok || !html.includes(version)) throw new Error(`${path} is not of version ${version}`);
  await (await caches.open(PAGES)).put(addressOf(path), new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function install() {
  const jobs = [...Object.entries(files).map((file) => () => keepFile(file)), ...pages.map((page) => () => keepPage(page))].values();
  const work = async () => {
    for (const job of jobs) await job();
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await (await caches.open(PAGES)).put(FILE_LIST, new Response(JSON.stringify(Object.keys(files))));
  await self.skipWaiting();
}

// The files of the version before stay, for a page of it that is still starting.
async function activate() {
  const needed = new Set();
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PAGES_OF))) {
    const list = await caches.match(FILE_LIST, { cacheName: name });
    for (const path of (await list?.json()) ?? []) needed.add(ROOT + path);
    if (name !== PAGES) await caches.delete(name);
  }
  const cache = await caches.open(FILES);
  for (const request of await cache.keys()) if (!needed.has(request.url)) await cache.delete(request);
  await self.clients.claim();
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.mode !== "navigate") return (await caches.match(address, { cacheName: FILES })) ?? fetch(request);
  // Some hosts drop the ending from a page's address.
  const path = decodeURIComponent(address.slice(ROOT.length));
  const page = address.endsWith("/") ? `${path}index.html` : `${path.replace(/\.html$/, "")}.html`;
  return (await caches.match(addressOf(page), { cacheName: PAGES })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.request.url.startsWith(ROOT) && event.respondWith(answer(event.request)));
