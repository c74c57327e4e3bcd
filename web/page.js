// The page around the game: its cover, its keys and its focus. src/game/platform/browser.rs calls this.

const element = (id) => document.getElementById(id);
const canvas = element("game");

let hasStopped = false;
let wakeGame = () => {};

export function onWake(wake) {
  wakeGame = wake;
}

/** Asks for a frame. The game draws none while nothing is happening. */
export function wake() {
  // It may be the game itself that has called.
  if (!hasStopped) queueMicrotask(wakeGame);
}

/** Returns whether there is any. The game is given this same context, which is made while it loads. */
export function openWebGl2() {
  return Boolean(canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "low-power" }));
}

export function showLoaded(bytes) {
  element("loaded").value += bytes;
}

export function started() {
  element("cover").hidden = !hasStopped;
  requestAnimationFrame(() => performance.mark("first screen"));
  canvas.focus();
}

/** Only the first problem is shown, since any others follow from it. */
export function showProblem(message, details = "") {
  if (hasStopped) return;
  hasStopped = true;
  element("message").textContent = message;
  element("details").textContent = details;
  element("loaded").hidden = true;
  element("reload").onclick = () => location.reload();
  element("reload").hidden = element("cover").hidden = false;
}

export function stop(reason) {
  showProblem("Ironroll had to stop. Reload the page to go on from your saved work.", reason);
}

/** Shows a line over the game, or with no text takes it away. */
export function showVeil(text) {
  element("veil").textContent = text ?? "";
  element("veil").hidden = !text;
}

export function ownAddress() {
  return location.origin + location.pathname;
}

/** The game would otherwise take every key, and the browser could not reload, paste or switch tabs. */
function isForBrowser({ key, ctrlKey, metaKey, altKey }) {
  if (/^F([3-9]|1[0-2])$/.test(key)) return true;
  // Windows reports AltGr as Ctrl with Alt.
  if (altKey) return !ctrlKey && /^(ArrowLeft|ArrowRight|Home|[0-9d])$/.test(key);
  return (ctrlKey || metaKey) && !/^([azy]|Enter|Arrow.*|Backspace|Delete|Home|End|Control|Meta|Shift)$/i.test(key);
}

/** A page that is not served securely has no clipboard of the newer kind. */
async function copyTheOldWay(text) {
  const copy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", copy, { capture: true, once: true });
  document.execCommand("copy");
}

/** After a touch, bevy_egui gives the focus to a hidden field, which it reads only on the devices that it lists. */
function passOnKeys(event) {
  const isReadAlready = /Android|iPhone|iPad|iPod|webOS|BlackBerry/.test(navigator.userAgent);
  if (event.target.id === "egui_text_agent" && !isReadAlready && !isForBrowser(event)) {
    event.preventDefault();
    canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  }
}

export function listenToBrowser() {
  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), { capture: true });
  for (const type of ["keydown", "keyup"]) addEventListener(type, passOnKeys);
  for (const type of ["copy", "cut", "paste", "input", "compositionend"]) addEventListener(type, wake);
  if (!navigator.clipboard) navigator.clipboard = { writeText: copyTheOldWay };
  canvas.addEventListener("webglcontextlost", () =>
    showProblem("The browser has taken away WebGL2, which Ironroll draws with. Reload the page to go on from your saved work."),
  );
}
