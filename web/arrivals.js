// Files, folders, text and links on their way into the game. src/game/panels/file_dialog/browser.rs calls this.

import { isFirstTab, receive } from "./files.js";
import { showVeil, wake } from "./page.js";

/** A larger file is past every limit of the game's, which refuses it by its size alone. */
const MOST_BYTES = 500 << 20;
const MOST_FILES = 20_000;
/** Most of an RPG Maker project is in these, and none of it bears on a battle. */
const PASSED_OVER = /^(img|audio|movies|effects|fonts|graphics|icon|save|node_modules|\..*)$/i;

const arrivals = [];

function arrive(kind, text) {
  arrivals.push([kind, text]);
  wake();
}

export function nextArrival() {
  if (arrivals.length > 1) wake();
  return arrivals.shift();
}

async function frames(count) {
  while (count-- > 0) await new Promise(requestAnimationFrame);
}

/** `list` gives pairs of a path and a `File`. */
async function open(name, list) {
  showVeil(`Reading ${name}…`);
  try {
    const files = new Map();
    for await (const [path, file] of list) {
      if (files.size === MOST_FILES) throw new Error(`it has more than ${MOST_FILES.toLocaleString("en")} files`);
      const isWanted = file.size <= MOST_BYTES && (path === name || /\.(json|js)$/i.test(path));
      const bytes = new Uint8Array(isWanted ? await file.arrayBuffer() : 0);
      files.set(path, { bytes, size: file.size, modified: file.lastModified });
    }
    if (files.size === 0) throw new Error("it is empty");
    // The game reads it between two frames, so the veil must be up before then and stay until after.
    await frames(2);
    arrive("file", receive(name, files));
    await frames(2);
  } catch (error) {
    arrive("problem", `"${name}" cannot be read: ${error.message}`);
  }
  showVeil();
}

function openFile(file) {
  if (/\.(rpgproject|rmmzproject)$|^System\.json$/i.test(file.name)) {
    arrive("problem", `A page cannot see the files beside "${file.name}". Drop the project's whole folder instead.`);
  } else {
    open(file.name, [[file.name, file]]);
  }
}

async function* filesIn(folder) {
  const reader = folder.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await more(); entries.length > 0; entries = await more()) {
    for (const entry of entries) {
      if (entry.isFile) yield [entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))];
      else if (!PASSED_OVER.test(entry.name)) yield* filesIn(entry);
    }
  }
}

/** Opens the first file or folder that was dropped or pasted. Returns whether there was any. */
function openTransferred(transfer) {
  const [item, another] = [...transfer.items].filter((item) => item.kind === "file");
  const entry = item?.webkitGetAsEntry();
  if (entry?.isDirectory) open(entry.name, filesIn(entry));
  else if (item) openFile(item.getAsFile());
  if (another) arrive("problem", "Only the first file was opened. Give them one at a time.");
  return Boolean(item);
}

function pick(options, take) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.onchange = () => input.files.length > 0 && take([...input.files]);
  input.click();
}

export function pickFile(extensions) {
  pick({ accept: extensions.replace(/\S+\s*/g, (it) => `.${it.trim()},`) }, ([file]) => openFile(file));
}

export function pickFolder() {
  pick({ webkitdirectory: true }, (files) => {
    const isWanted = ([path]) => !path.split("/").slice(1, -1).some((folder) => PASSED_OVER.test(folder));
    open(files[0].webkitRelativePath.split("/")[0], files.map((file) => [file.webkitRelativePath, file]).filter(isWanted));
  });
}

export async function readClipboard() {
  try {
    arrive("text", await navigator.clipboard.readText());
  } catch {
    arrive("problem", "The browser does not let this button read the clipboard. Press Ctrl+V, or Cmd+V on a Mac.");
  }
}

/** The address is left without it, so that a reload does not open it over whatever has been done since. */
function openLink() {
  if (location.hash === "") return;
  arrive("text", location.href);
  // A second tab saves none of it, and may be reloaded so that it does.
  if (isFirstTab()) history.replaceState(null, "", location.pathname + location.search);
}

export function listenForArrivals() {
  openLink();
  addEventListener("hashchange", openLink);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showVeil("Drop a spreadsheet, a rulebook, a replay or an RPG Maker project");
  });
  addEventListener("dragleave", () => showVeil());
  addEventListener("drop", (event) => {
    event.preventDefault();
    showVeil();
    if (!openTransferred(event.dataTransfer)) arrive("text", event.dataTransfer.getData("text/plain"));
  });
  // Copied cells come with a picture of themselves, and it is their text that is wanted.
  const pasteFile = (event) => {
    const [file] = event.clipboardData.files;
    if (file && !file.type.startsWith("image/") && openTransferred(event.clipboardData)) event.stopPropagation();
  };
  addEventListener("paste", pasteFile, { capture: true });
}
