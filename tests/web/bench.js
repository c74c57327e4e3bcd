// The page beside the desktop's release build. scripts/bench-web runs it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { Game, PROGRAM, SITE, codeOf, launch, read, scratch, serve, terminal } from "./support.js";

const TRIES = 3;

async function median(measure) {
  const results = [];
  for (let tried = 0; tried < TRIES; tried++) results.push(await measure());
  return results.sort((one, other) => one - other)[TRIES >> 1];
}

async function timed(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function compare(what, page, desktop) {
  console.log(`${what}: ${page.toFixed(2)} s, against ${desktop.toFixed(2)} s: ${(page / desktop).toFixed(2)}×`);
}

function size() {
  const app = path.join(SITE, readdirSync(SITE).find((name) => name.startsWith("app")));
  const names = readdirSync(app).filter((name) => !name.endsWith(".br"));
  const files = [path.join(SITE, "index.html"), ...names.map((name) => path.join(app, name))];
  const megabytes = (sent) => (files.reduce((sum, file) => sum + sent(file).length, 0) / 1e6).toFixed(2);
  const gzip = (file) => gzipSync(readFileSync(file));
  const brotli = (file) => readFileSync(existsSync(`${file}.br`) ? `${file}.br` : file);
  console.log(`Download: ${megabytes(readFileSync)} MB; ${megabytes(gzip)} with gzip; ${megabytes(brotli)} with brotli`);
}

/** From starting the program until the arena's sand is on the screen. */
async function desktopStart() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", scratch]);
  const DISPLAY = `:${(await once(screen.stdout, "data")).toString().trim()}`;
  const hasSand = () => {
    const pixels = readFileSync(path.join(scratch, "Xvfb_screen0")).subarray(-1280 * 720 * 4);
    const [blue, , red] = pixels.subarray((520 * 1280 + 620) * 4);
    return red > 60 && red > blue;
  };
  const env = { PATH: process.env.PATH, DISPLAY, IRONROLL_HOME: scratch, XDG_RUNTIME_DIR: scratch, WINIT_X11_SCALE_FACTOR: "1" };
  const game = spawn(PROGRAM, { env });
  const seconds = await timed(async () => {
    while (game.exitCode === null && !hasSand()) await sleep(20);
  });
  if (game.exitCode !== null) throw new Error("the desktop's window did not open");
  for (const child of [game, screen]) await (child.kill(), once(child, "exit"));
  return seconds;
}

/** In a browser that is running, but has never seen the page. */
async function inBrowser(measure) {
  const browser = await launch();
  const game = new Game(await (await Game.profile(browser)).newPage());
  await sleep(1500);
  return measure(game).finally(() => browser.close());
}

const address = await serve();

async function pageStart(game) {
  await game.open(address);
  return game.page.evaluate(() => performance.getEntriesByName("first screen")[0].startTime / 1000);
}

/** Reduced motion keeps the software renderer, which a real GPU would relieve, from taking a core. */
async function pageVerdict(game, kind, ask) {
  await game.open(address);
  await game.press("F2");
  await game.click(435, 465);
  await game.saved("settings.json", (settings) => settings.reduced_motion);
  await game.press("Escape");
  await sleep(1500);
  await ask();
  await sleep(1000);
  return (await game.answer(kind)).seconds;
}

/** The longest that the page's own thread is busy at one go. */
async function pageStall(game, file) {
  await game.open(address);
  await game.press(",");
  await game.page.evaluate(() => {
    window.longest = 0;
    const note = (tasks) => (longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await game.pick(file, () => game.click(1040, 70));
  return game.page.evaluate(() => longest / 1000);
}

compare("To the first screen", await median(() => inBrowser(pageStart)), await median(desktopStart));
const emberRoad = "tests/cases/rulebooks/ember-road.toml";
for (const [teams, file] of [[["Trio", "Razor Gang"]], [["Heroes", "Boss"], emberRoad]]) {
  const link = file && codeOf({ rulebook: { text: read(file), sides: teams.map((team) => ({ team })) } });
  const ask = (game) => (link ? game.page.evaluate((code) => (location.hash = code), link) : game.page.keyboard.press("."));
  const inPage = (game) => pageVerdict(game, file ? "verdict::OddsOf" : "::Contest", () => ask(game));
  const onDesktop = () => timed(() => terminal("odds", "--party", ...teams, ...(file ? ["--rulebook", file] : [])));
  compare(`A verdict on ${teams.join(" against ")}`, await median(() => inBrowser(inPage)), await median(onDesktop));
}
for (const rows of [1000, 10_000, 100_000]) {
  const file = path.join(scratch, "enemies.csv");
  const row = (_, at) => `Enemy ${at},${10 + (at % 90)},${5 + (at % 20)},${at % 4},${at % 12}\n`;
  writeFileSync(file, `name,hp,atk,def,speed\n${Array.from({ length: rows }, row).join("")}`);
  const seconds = await median(() => inBrowser((game) => pageStall(game, file)));
  console.log(`Standing still for a sheet of ${rows} rows: ${seconds.toFixed(2)} s`);
}
size();
