// The built page, played as a person would. Places are those of a window of 1280×720.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Game, codeOf, eventually, launch, read, serve, terminal, terminalJson } from "./support.js";

const [address, browser] = await Promise.all([serve(), launch()]);
after(() => browser.close());

const [NAME, SEED, FIGHT, SHARE, IMPORT] = [[130, 78], [100, 652], [130, 690], [988, 22], [1040, 70]];
const SETTINGS = { exhaustion: 31, damage: { advantage: 20, disadvantage: 20, crit_multiplier: 2, least_damage: 0 } };

/** Runs `play` in a fresh profile. The page must report no error, and ask for nothing but its own files. */
async function inFreshProfile({ link = "", before, within = browser, ...options }, play) {
  const profile = await Game.profile(within, options);
  try {
    if (before) await profile.addInitScript(before);
    const game = await new Game(await profile.newPage()).open(address + link);
    const result = await play(game, profile);
    assert.deepEqual(game.errors, []);
    assert.deepEqual(game.requests.filter((request) => !request.startsWith(`GET ${address}`)), []);
    return result;
  } finally {
    await profile.close();
  }
}

/** `row` counts from 0. The last two of the menu are under a line. */
async function share(game, row, isUnderTheLine = false) {
  await game.click(...SHARE);
  await game.click(1050, 62 + 31 * row + (isUnderTheLine ? 11 : 0));
}

const follow = (game, contents) => game.page.evaluate((code) => (location.hash = code), codeOf(contents));
const withThreeCores = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
const workersThat = async (game, kind, word) => (await game.questions(kind)).filter((it) => it.heard.includes(word)).length;
const storageProblem = (game) =>
  game.page.evaluate(async () => {
    const files = await import(new URL("files.js", document.querySelector("script").src));
    return files.storageProblem();
  });

test("a duel is the terminal's, survives a reload, and is the same from its link in a fresh profile", async () => {
  const expected = terminal("duel", "Ada:10:1:5", "Trogdar:10:1:5", "--seed", "7");
  const link = await inFreshProfile({}, async (game) => {
    await game.fill(...NAME, "Ada");
    await game.fill(...SEED, "7");
    await game.click(...FIGHT);
    assert.equal(await game.finishedLog(), expected);
    await share(game, 0);
    const link = await game.clipboard();
    const picture = readFileSync(await game.download(() => share(game, 2)));
    assert.equal(picture.toString("latin1", 1, 4), "PNG");

    await game.open();
    await game.click(...FIGHT);
    assert.equal(await game.finishedLog(), expected);
    return link;
  });
  assert.ok(link.startsWith(`${address}#ir1.`) && link.length < 200, link);
  await inFreshProfile({ link: link.slice(address.length) }, async (game) => {
    assert.equal(await game.finishedLog(), expected);
    assert.deepEqual(await game.files(), {});
    assert.equal(game.page.url(), address);
  });
});

test("a party verdict and what stats are worth are the terminal's, and come from several workers", async () => {
  const expected = terminalJson("odds", "--party", "Trio", "Razor Gang", "--details");
  const checkVerdict = async (game, workers) => {
    await game.press(".");
    const { series } = (await game.answer("::Contest")).answer.odds;
    assert.deepEqual(series.wins.map((wins) => wins / series.battles), [expected.first, expected.second]);
    assert.equal(await workersThat(game, "::Contest", "progress"), workers);
  };
  await inFreshProfile({ before: () => delete WebAssembly.Suspending }, (game) => checkVerdict(game, 1));
  await inFreshProfile({ before: withThreeCores }, async (game) => {
    await checkVerdict(game, 3);

    await game.press(".", ".", ".");
    const [, { stats }] = (await game.answer("WorthOf>")).answer.Classic;
    const gains = expected.characters.flat().flatMap((character) => character.worth.map((it) => it.gain));
    assert.deepEqual(stats.map((it) => it.gain).sort(), gains.sort());
    assert.equal(await workersThat(game, "WorthOf>", "part"), 3);
  });
});

test("files come in by picker, paste and drop, go out as downloads, and are there after a reload", async () => {
  await inFreshProfile({}, async (game) => {
    const accept = async (isThere) => {
      await game.frames(20);
      await game.press("Enter");
      await game.saved("roster.json", isThere);
      await game.press("Escape");
    };
    const has = (name) => (roster) => roster.fighters.some((fighter) => fighter.name === name);
    await game.press(",");
    await game.pick("assets/templates/teams.csv", () => game.click(...IMPORT));
    await accept((roster) => roster.teams[0]?.name === "My Team");
    await game.paste("Name\tCR\tArmor\tDice\nPasted\t12\t2\t5\n");
    await accept(has("Pasted"));
    await game.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["Name,CR,Armor,Dice\nDropped,9,0,4\n"], "more.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await accept(has("Dropped"));

    await game.open();
    await game.press(",");
    await game.click(1222, 70);
    await game.click(1150, 108);
    const workbook = await game.download(() => game.press("Enter"));
    assert.deepEqual(terminalJson("roster", "show", workbook).fighters.map((it) => it.name), ["Pasted", "Dropped"]);
  });
});

test("an RPG Maker folder's curve shows progress and can be cancelled, and a reload keeps the project", async () => {
  const project = "tests/cases/rpg-maker/lantern-mv";
  const expected = terminalJson("odds", "--party", "Party", "#1", "--rulebook", project);
  await inFreshProfile({ before: withThreeCores }, async (game) => {
    await game.press(".");
    await game.click(150, 68);
    await game.pick(project, () => game.click(170, 364));
    await eventually("three workers' progress", async () => (await workersThat(game, "CurveOf", "progress")) === 3);
    await game.press(".");
    await eventually("the workers to be ended", async () => (await workersThat(game, "CurveOf", "ended")) === 3);
    await game.saved("rules.json", (rules) => rules.open?.project === "lantern-mv");
    await game.open();
    await game.press(".");
    const { series } = (await game.answer("verdict::OddsOf")).answer.Ok.findings.odds;
    assert.equal(series.wins[0] / series.battles, expected.first);
  });
});

test("a seed gives the terminal's melee and party battles, at every level", async () => {
  await inFreshProfile({}, async (game) => {
    const melee = ["duel", "The Troll's Bridge", "--seed", "3"];
    const { rules, seed, sides, then } = terminalJson(...melee);
    await follow(game, { encounter: { rules, seed, sides, then } });
    assert.equal(await game.finishedLog(), terminal(...melee));

    for (const [seed, levels, ...words] of [
      [11, "tactical,hard", "Bulwark", "Trio"],
      [12, "easy,normal", "Rabble", "Scriptorium"],
      [13, "tactical,script", "Party", "Ambush", "--rulebook", "console-rpg"],
      [14, "hard,script", "Heroes", "Pack", "--rulebook", "tests/cases/rulebooks/ember-road.toml"],
    ]) {
      const expected = terminalJson("party", ...words, "--ai", levels, "--seed", `${seed}`);
      const { rulebook: text, teams } = expected;
      const rules = text ? { rulebook: { text, teams } } : { classic: { teams, settings: SETTINGS } };
      const players = levels.split(",").map((computer) => ({ computer }));
      await follow(game, { battle: { seed, players, ...rules, orders: [] } });
      await game.frames(20);
      // The key saves nothing until the battle is over.
      let download;
      game.page.once("download", (offered) => (download = offered));
      await eventually("the replay", () => game.press("End", "s").then(() => download));
      assert.deepEqual(JSON.parse(readFileSync(await download.path())), expected);
    }
    assert.deepEqual(await game.files(), {});
  });
});

test("a seed gives the terminal's bracket", async () => {
  const file = "assets/templates/fighters.csv";
  const expected = terminalJson("tournament", file, "--seed", "5");
  const entrants = { kind: "fighters", fighters: terminalJson("roster", "show", file).fighters, rules: ["fatigue"] };
  const entries = { for_teams: false, fighters: [], teams: [], rules: [], seeding: "in-order", seed: "" };
  const latest = { seed: 5, entrants, people: [], battles: [], orders_so_far: [] };
  await inFreshProfile({ link: `#${codeOf({ tournament: { format: 3, entries, latest } })}` }, async (game) => {
    const battles = expected.matches.flatMap((match) => match.battles).map(({ outcome, rounds }) => ({ outcome, rounds }));
    await game.press("z");
    const saved = await game.saved("tournament.json", ({ latest }) => latest.battles.length >= battles.length);
    assert.deepEqual(saved.latest.battles, battles);
  });
});

test("a seed gives the desktop's runs, on both roads", async () => {
  const [classic, adventure] = [1, 2].map((format) => JSON.parse(read(`tests/saved/gauntlet-${format}.json`)));
  await inFreshProfile({ link: `#${codeOf({ run: adventure })}` }, async (game) => {
    // Its decisions alone are in the link, so this length comes from fighting every round of it again.
    await game.frames(20);
    await game.press("c");
    assert.match(await game.clipboard(), new RegExp(`in ${adventure.best.find((it) => it.edition).rounds} rounds`));

    await follow(game, { run: classic });
    await game.frames(20);
    await game.click(1080, 60);
    const { road } = (await game.saved("gauntlet.json", (career) => career.run)).run;
    const healths = road.map(({ team }) => [team.name, team.characters.map((it) => it.max_health)]);
    assert.deepEqual(healths, JSON.parse(read("tests/cases/classic-road-7.json")));
  });
});

test("a second tab leaves the first one's work alone", async () => {
  await inFreshProfile({}, async (first, profile) => {
    await first.fill(...NAME, "First");
    const second = await new Game(await profile.newPage()).open(address);
    await second.press("Escape");
    await second.fill(...NAME, "Second");
    await second.click(...FIGHT);
    assert.match(await second.finishedLog(), /Second/);
    assert.match((await first.files())["forms.json"], /"First"/);
  });
});

for (const [cause, before] of Object.entries({
  "is full": () => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
    }
  },
  "does not let": () => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  },
})) {
  test(`work that storage refuses ("${cause}") is explained, and one file carries it elsewhere`, async () => {
    const file = await inFreshProfile({ before }, async (game) => {
      await game.press("Escape");
      await game.fill(...NAME, "K");
      assert.match(await storageProblem(game), new RegExp(cause));
      return game.download(() => share(game, 2, true));
    });
    await inFreshProfile({}, async (game) => {
      await game.pick(file, () => share(game, 3, true));
      await game.press("Enter");
      assert.equal((await game.saved("forms.json")).duel.groups[0][0].fighter.name, "K");
      assert.equal(await storageProblem(game), undefined);
    });
  });
}

test("a tablet's touch starts a fight with sound, on a canvas that follows its size and density", async (context) => {
  // Without this flag, Chromium tells a page of the higher density but goes on sizing its canvas at the lower.
  const dense = await launch("--force-device-scale-factor=2");
  context.after(() => dense.close());
  const before = () => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      window.wasHeard ||= this.buffer.getChannelData(0).some((sample) => sample !== 0);
      start.call(this);
    };
  };
  await inFreshProfile({ hasTouch: true, deviceScaleFactor: 2, within: dense, before }, async (game) => {
    await game.page.touchscreen.tap(...FIGHT);
    await eventually("a sound", () => game.page.evaluate(() => window.wasHeard));
    await game.page.setViewportSize({ width: 1024, height: 768 });
    await eventually("the new size", () => game.page.evaluate(() => game.width === 2048));
  });
});

test("it says so when WebGL2 is missing or lost", async () => {
  const profile = await Game.profile(browser);
  const game = await new Game(await profile.newPage()).open(address);
  const says = (words) => game.page.getByText(words).waitFor();
  await game.page.evaluate(() => game.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await says("has taken away WebGL2");
  await profile.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await game.page.getByRole("button", { name: "Reload" }).click();
  await says("which this browser does not have");
  await profile.close();
});
