// The service worker. It keeps each release whole, in a cache of its own, and answers only for
// the page, the manual and their assets. Pages are asked of the network first, so a new release shows at once.
//
// A new worker takes over only when the old one's tabs have closed. Until then they may still
// need their own engine, so their cache stays.

export interface Release {
  id: string;
  /** The page's script, which tells this release's page from another's. */
  script: string;
  files: string[];
  /** The manual's pages. Unlike assets, they keep their names when they change. */
  manual: string[];
}

/** What TypeScript's DOM library lacks of a service worker. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare function addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
declare const clients: { claim(): Promise<void> };
/** Put in by web/build.ts. */
declare const release: Release;

/** A network this slow to give the page counts as absent. */
const timeoutMs = 3000;

const folder = new URL(".", location.href).href;
const page = `${folder}index.html`;
/** Copies of the site in other folders of the host share its caches. */
const family = `gramfold ${folder} `;
const ownCache = family + release.id;

/** Oldest first. */
async function releases(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(family));
}

/** A file from the newest release that has it. */
async function kept(url: string): Promise<Response | undefined> {
  for (const cacheName of (await releases()).reverse()) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

async function download(url: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache });
  // The browser's copy may be of an error.
  if (!response.ok && cache === "force-cache") return download(url, "reload");
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  // A copy forgets any redirect, which a navigation would refuse.
  return new Response(await response.blob(), { headers: response.headers });
}

async function install(): Promise<void> {
  const html = await download(page, "no-cache");
  if (!(await html.clone().text()).includes(release.script)) throw new Error("the page is another release's");
  // An asset never changes, so what the page has just fetched is not fetched again.
  const files = await Promise.all([
    ...release.files.map(async (name) => {
      const url = folder + name;
      return { url, response: (await kept(url)) ?? (await download(url, "force-cache")) };
    }),
    ...release.manual.map(async (name) => {
      const url = folder + name;
      return { url, response: await download(url, "no-cache") };
    }),
  ]);
  // A release that is brought back becomes the newest.
  await caches.delete(ownCache);
  const cache = await caches.open(ownCache);
  await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
  // Last, so that a release with its page is whole.
  await cache.put(page, html);
}

async function activate(): Promise<void> {
  const names = await releases();
  for (const older of names.slice(0, Math.max(names.indexOf(ownCache), 0))) await caches.delete(older);
  await clients.claim();
}

async function open(request: Request, url: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, timeoutMs));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
  return (await kept(url)) ?? fresh;
}

async function asset(request: Request): Promise<Response> {
  return (await kept(request.url).catch(() => undefined)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const address = request.url.replace(/[?#].*/, "");
  if (address === folder || address === page) event.respondWith(open(request, page));
  else if (address.startsWith(`${folder}manual/`))
    event.respondWith(open(request, address.replace(/\/$/, "/index.html")));
  else if (address.startsWith(`${folder}assets/`)) event.respondWith(asset(request));
});
