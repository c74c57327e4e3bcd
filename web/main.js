// Loads the game and starts it.

import { listenForArrivals } from "./arrivals.js";
import { openFiles } from "./files.js";
import startGame from "./game.js";
import { listenToBrowser, openWebGl2, showLoaded, showProblem } from "./page.js";
import { prepareWorkers } from "./workers.js";

/** It is compiled as it arrives, whatever type the server says that it has. */
async function compile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      showLoaded(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

async function start() {
  const loading = Promise.all([compile("game_bg.wasm"), compile("solver_bg.wasm").then(prepareWorkers), openFiles()]);
  if (!openWebGl2()) {
    return showProblem(
      "Ironroll draws with WebGL2, which this browser does not have or has switched off. " +
        "Turn on its hardware acceleration, or try another browser.",
    );
  }
  const [game] = await loading;
  listenToBrowser();
  listenForArrivals();
  await startGame({ module_or_path: game });
}

start().catch((error) => showProblem("Ironroll could not be loaded.", error.message));
