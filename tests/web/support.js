// The built page on a plain server, a browser to open it in, and the terminal's program to compare it with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { deflateRawSync, gzipSync, inflateRawSync } from "node:zlib";

import { Decoder } from "cbor-x";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = path.join(TARGET, "web/site");
export const PROGRAM = process.env.IRONROLL ?? path.join(TARGET, "cli/release/ironroll");
export const scratch = mkdtempSync(path.join(tmpdir(), "ironroll-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

/** What the terminal's program prints. */
export function terminal(...words) {
  const env = { ...process.env, IRONROLL_HOME: path.join(scratch, "home") };
  return execFileSync(PROGRAM, words, { env, cwd: ROOT, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export const terminalJson = (...words) => JSON.parse(terminal(...words, "--json"));

/** A link's code, made as docs/sharing.md says and without the game's help. */
export function codeOf(contents) {
  const json = Buffer.from(JSON.stringify(contents));
  const checksum = gzipSync(json).subarray(-8, -4).reverse();
  const data = deflateRawSync(json, { dictionary: Buffer.from(read("assets/link-dictionary-1.txt")) });
  return `ir1.${Buffer.concat([checksum, data]).toString("base64url")}`;
}

/** Tries until `check` gives something. */
export async function eventually(what, check, seconds = 90) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(100)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Serves the site from a sub-path, with no header but the type that scripts and styles must have. */
export async function serve() {
  const [folder, types] = ["/games/ironroll/", { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" }];
  const server = createServer(async ({ url }, response) => {
    const file = path.join(SITE, url.slice(folder.length) || "index.html");
    const body = url.startsWith(folder) && (await readFile(file).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "Content-Type": types[path.extname(file)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}${folder}`;
}

export function launch(...flags) {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags] });
}

/** Some of an answer's maps have keys that are not text. */
function decode(bytes) {
  const plain = (it) => {
    if (it instanceof Map) return Object.fromEntries([...it].map(([key, value]) => [key, plain(value)]));
    return Array.isArray(it) ? it.map(plain) : it;
  };
  return plain(new Decoder({ mapsAsObjects: false }).decode(bytes));
}

/** Runs in the page, and notes all that passes between it and its workers. */
function watchWorkers() {
  window.questions = [];
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data: { name, value } }) => {
        this.question.heard.add(name);
        if (name === "answer") Object.assign(this.question, { answer: [...value], end: performance.now() });
      });
    }

    postMessage(message, transferred) {
      const { kind, place } = message;
      if (kind) questions.push((this.question = { kind, place, start: performance.now(), heard: new Set() }));
      super.postMessage(message, transferred);
    }

    terminate() {
      this.question?.heard.add("ended");
      super.terminate();
    }
  };
}

/** The game in one tab. */
export class Game {
  /** A browser profile that has never seen the page. */
  static async profile(browser, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const profile = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
    await profile.addInitScript(watchWorkers);
    return profile;
  }

  constructor(page) {
    Object.assign(this, { page, errors: [], requests: [] });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("request", (request) => this.requests.push(`${request.method()} ${request.url()}`));
  }

  async open(address) {
    await (address ? this.page.goto(address) : this.page.reload());
    await this.page.waitForSelector("#cover", { state: "hidden", timeout: 90_000 });
    await this.frames();
    return this;
  }

  /** The game draws in the browser's frames, so this keeps pace with a slow machine. */
  frames(count = 6) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Replaces the text of the field at this place. */
  async fill(x, y, text) {
    await this.click(x, y);
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.frames();
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Skips to the end of the battle, and copies its log. */
  finishedLog() {
    return eventually("the whole log", async () => {
      await this.press("End", "c");
      const log = await this.clipboard();
      return / wins? /.test(log) && log;
    });
  }

  /** Each saved file's text, by its path in the data folder. */
  async files() {
    const entries = await this.page.evaluate(() => Object.entries(localStorage));
    const unpacked = (entry) => inflateRawSync(Buffer.from(entry.split(" ")[1], "base64")).toString();
    const ours = entries.filter(([key]) => key.startsWith("ironroll/"));
    return Object.fromEntries(ours.map(([key, entry]) => [key.replace("ironroll/browser storage/", ""), unpacked(entry)]));
  }

  /** Waits for a saved JSON file whose path begins so, and that `isReady`. */
  saved(start, isReady = () => true) {
    return eventually(start, async () => {
      const texts = Object.entries(await this.files()).filter(([path]) => path.startsWith(start));
      return texts.map(([, text]) => JSON.parse(text)).find(isReady);
    });
  }

  /** What workers have been asked, of a kind that ends so. */
  questions(kind) {
    const ofKind = (kind) => questions.filter((it) => it.kind.endsWith(kind)).map((it) => ({ ...it, heard: [...it.heard] }));
    return this.page.evaluate(ofKind, kind);
  }

  /** Waits for the latest such question's answer, from any of its workers. */
  async answer(kind) {
    const latest = (asked) => asked.slice(asked.findLastIndex((it) => it.place === 0));
    const answered = async () => latest(await this.questions(kind)).findLast((it) => it.answer);
    const { answer, start, end } = await eventually(`an answer to ${kind}`, answered);
    return { answer: decode(Buffer.from(answer)), seconds: (end - start) / 1000 };
  }

  /** Does `ask`, and gives this file or folder to the picker that opens. */
  async pick(file, ask) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    await picker.setFiles(path.resolve(ROOT, file));
    await this.page.waitForSelector("#veil", { state: "hidden" });
    await this.frames(20);
  }

  /** Does `ask`, and returns the file that is downloaded. */
  async download(ask) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    const file = path.join(scratch, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }
}
