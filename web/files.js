// The game's files. src/files/disk/browser.rs calls this.
//
// The data folder is in localStorage, which saves at once, so that closing the tab loses nothing. The files that were
// given to the page are in memory. Folders are in IndexedDB too, so that an open project is still there after a reload.

const DATA_FOLDER = "browser storage";
const PREFIX = "ironroll/";
/** How many of the latest files, and of the latest folders, are remembered. */
const MOST_GIVEN = 5;

/** By path, what the browser has refused to save. It is undefined for a file that is removed. */
const unsaved = new Map();
let refusal;
/** By the name of a file or a folder, its files by their paths. The latest is last. */
let gifts = new Map();
let database;
let isFirst = true;

const isSaved = (path) => path.startsWith(DATA_FOLDER);
const givenFile = (path) => gifts.get(path.split("/")[0])?.get(path);

/** Even reading throws where a site's storage is blocked. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    refusal = error;
  }
}

/** An entry is its time of saving, a space and its text. */
function entry(path) {
  return unsaved.has(path) ? unsaved.get(path) : (withStorage((it) => it.getItem(PREFIX + path)) ?? undefined);
}

export function stored(path) {
  return entry(path)?.split(" ")[1];
}

export function store(path, text) {
  unsaved.set(path, text === undefined ? undefined : `${Date.now()} ${text}`);
  refusal = undefined;
  // Removals come first, since they may make room.
  for (const [path, entry] of [...unsaved].sort(([, one], [, other]) => Boolean(one) - Boolean(other))) {
    withStorage((storage) => {
      if (entry === undefined) storage.removeItem(PREFIX + path);
      else storage.setItem(PREFIX + path, entry);
      unsaved.delete(path);
    });
  }
}

/** At every moment, whatever the browser has saved of the file is under one name or the other. */
export function moveStored(from, to) {
  const saved = withStorage((storage) => storage.getItem(PREFIX + from));
  if (saved) {
    localStorage.removeItem(PREFIX + from);
    try {
      localStorage.setItem(PREFIX + to, saved);
    } catch {
      localStorage.setItem(PREFIX + from, saved);
      return false;
    }
  }
  unsaved.delete(to);
  if (unsaved.has(from)) unsaved.set(to, unsaved.get(from));
  unsaved.delete(from);
  return true;
}

export function storageProblem() {
  if (!refusal) return undefined;
  const cause =
    refusal.name === "QuotaExceededError"
      ? "This browser's storage for the page is full, so your latest changes last"
      : "This browser does not let the page save, so your work lasts";
  return `${cause} only until the tab is closed or reloaded. To keep everything, choose Share and save all your work as a file.`;
}

export function given(path) {
  return givenFile(path)?.bytes;
}

export function stamp(path) {
  if (isSaved(path)) {
    const saved = entry(path);
    return saved === undefined ? undefined : [parseInt(saved), saved.length];
  }
  const file = givenFile(path);
  return file && [file.modified, file.size];
}

export function children(folder) {
  const start = folder.replace(/\/?$/, "/");
  const keys = () => (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const paths = isSaved(folder)
    ? [...keys().map((key) => key.slice(PREFIX.length)), ...unsaved.keys()].filter(entry)
    : [...(gifts.get(folder.split("/")[0])?.keys() ?? [])];
  return [...new Set(paths.filter((path) => path.startsWith(start)).map((path) => path.slice(start.length).split("/")[0]))];
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Takes a file or a folder, as a map of paths to `{ bytes, size, modified }`. Returns the path to open it by. */
export function receive(name, files) {
  const top = isSaved(name) ? `_${name}` : name;
  gifts.delete(top);
  gifts.set(top, new Map([...files].map(([path, file]) => [top + path.slice(name.length), file])));
  // A run of spreadsheets must not push out the project that is open.
  const isFolder = (name) => !gifts.get(name).has(name);
  const alike = [...gifts.keys()].filter((other) => isFolder(other) === isFolder(top));
  const dropped = alike.slice(0, -MOST_GIVEN);
  dropped.forEach((old) => gifts.delete(old));
  if (isFolder(top)) {
    const folders = database?.transaction("folders", "readwrite").objectStore("folders");
    folders?.put({ name: top, files: gifts.get(top), time: Date.now() });
    dropped.forEach((old) => folders?.delete(old));
  }
  return top;
}

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function recallFolders() {
  const opening = indexedDB.open("ironroll");
  opening.onupgradeneeded = () => opening.result.createObjectStore("folders", { keyPath: "name" });
  database = await settled(opening);
  const folders = await settled(database.transaction("folders").objectStore("folders").getAll());
  gifts = new Map(folders.sort((one, other) => one.time - other.time).map(({ name, files }) => [name, files]));
}

/** In milliseconds. */
const PATIENCE = 700;

/** The lock is held until the tab closes. */
function takeLock() {
  return new Promise((resolve) => {
    const hold = (lock) => (lock ? new Promise(() => resolve(true)) : resolve(false));
    // Where storage is blocked so are locks, and there is then no saved work to guard.
    navigator.locks.request("ironroll", { ifAvailable: true }, hold).catch(() => resolve(true));
  });
}

async function claimByLock() {
  if (await takeLock()) return true;
  // The page that a reload replaces may hold it a moment longer.
  await new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return takeLock();
}

/** A page that is not served securely has no locks. */
async function claimByAsking() {
  const channel = new BroadcastChannel("ironroll");
  const isUnanswered = await new Promise((resolve) => {
    channel.onmessage = ({ data }) => data === "mine" && resolve(false);
    channel.postMessage("whose?");
    setTimeout(resolve, PATIENCE, true);
  });
  channel.onmessage = ({ data }) => isUnanswered && data === "whose?" && channel.postMessage("mine");
  return isUnanswered;
}

export function isFirstTab() {
  return isFirst;
}

export async function openFiles() {
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
  // Without its folder, a project is only asked for again.
  const recalled = recallFolders().catch(() => {});
  isFirst = await (navigator.locks ? claimByLock() : claimByAsking());
  await recalled;
}
