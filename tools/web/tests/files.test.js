// Saves and settings: where they are kept, and their way to and from the desktop program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as harness from "./harness.js";

const { Player, ROOT, exported, gameFolder, profile, room, roomPage, ticsOf } = harness;
const rooms = roomPage();

/**
 * Says whether the quick save loads.
 * @param {harness.Player} player
 */
async function loadsQuickly(player) {
  await player.press("Backspace+KeyL");
  await player.wait(1);
  return player.isInPlay();
}

/**
 * The settings that the page has, as it writes them after a change that is undone.
 * @param {harness.Player} player
 */
async function settingsOf(player) {
  await player.page.keyboard.press("Backspace+KeyY");
  await player.page.keyboard.press("Backspace+KeyY");
  return String(await player.stored("SETTINGS.TOML"));
}

test("each game has its own saves and settings, and a later export finds them", async (t) => {
  const context = await profile(t);
  const first = await Player.begin(context, rooms);
  await first.wait(10);
  await first.press("Backspace+KeyK", "Backspace+KeyO");

  for (const other of [roomPage("Other"), roomPage("Rooms", room("Yard"))]) {
    const player = await Player.begin(context, other);
    await player.press("Backspace+KeyL");
    assert.ok(!(await player.isInPlay()));
    await player.press("Enter", "Backspace+KeyK", "Backspace+KeyV");
  }
  const levels = { "new.lvl": room("Porch"), "first.lvl": room() };
  const later = await Player.open(context, exported(gameFolder("Rooms", levels)));
  assert.ok(await loadsQuickly(later));
  await later.press("Backspace+KeyK", "Backspace+KeyY", "Escape");
  assert.ok(ticsOf(await later.download("quick.sav")) > 700);
  assert.match(String(await later.download("settings.toml")), /"half"\n.*"fast"\n.*"textured"/);
});

test("a level begins with a dated save, and ranks go out and in", async (t) => {
  const context = await profile(t);
  const player = await Player.begin(context, rooms);
  assert.equal(ticsOf(await player.download("auto.sav")), 0);
  const age = Date.now() - Number(String(await player.stored("AUTO.SAV/date")));
  assert.ok(age >= 0 && age < 600_000, `${age}`);
  await player.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await player.screenshot("slots");

  const ranks = await player.download("ranks.dat");
  assert.match(await player.upload("ranks.dat", "words"), /not a file of ranks/);
  assert.equal(await player.upload("ranks.dat", ranks), "mine was taken as ranks.dat.");
});

test("a save goes on in its own version of a level that has been edited", async (t) => {
  const context = await profile(t);
  const first = await Player.begin(context, rooms);
  const saved = await first.state();
  await first.wait(10);

  const edited = `${room("Hall", 9).replace("#>.", "#>o")}[legend]\no = thing barrel\n`;
  const later = await Player.open(context, roomPage("Rooms", edited));
  await later.page.keyboard.press("Backspace+KeyL");
  await later.finishLoading();
  assert.deepEqual(await later.state(), saved);
  await later.wait(10);
  assert.ok((await later.picture()) === (await first.picture()));
});

test("a save that needs art which its level has lost is kept, and leads to the start", async (t) => {
  const context = await profile(t);
  const furnished = `${room().replace("#>.", "#>o")}[legend]\no = thing barrel\n`;
  const saved = await (await Player.begin(context, roomPage("Rooms", furnished))).state();
  const later = await Player.open(context, rooms);
  assert.ok(!(await loadsQuickly(later)));
  await later.screenshot("outdated");
  await later.press("Enter");
  await later.wait(1);
  await later.press("Enter");
  assert.ok(await later.isInPlay());
  assert.deepEqual(await later.stored("QUICK.SAV"), saved);
});

test("the desktop's save goes in, and comes out with the same bytes", async (t) => {
  // A demo is a save that the desktop's engine wrote, with its inputs before the checksum.
  const demo = fs.readFileSync(path.join(ROOT, "assets/demos/2.demo"));
  const player = await Player.open(await profile(t), exported());
  assert.equal(await player.upload("quick.sav", demo), "mine was taken as quick.sav.");
  await player.reload();
  await player.page.keyboard.press("Backspace+KeyL");
  await player.finishLoading();
  await player.press("Backspace+KeyK", "Escape");
  const save = await player.download("quick.sav");
  assert.ok(save.length > 10_000 && save.length < demo.length);
  assert.deepEqual(save.subarray(0, -4), demo.subarray(0, save.length - 4));

  const file = path.join(harness.scratch, "quick.sav");
  fs.writeFileSync(file, save);
  const { stderr } = spawnSync(harness.PROGRAM, ["replay", file, "--headless"]);
  assert.match(String(stderr), /this is a saved game, not a demo/);
  await player.page.locator("#open-files").dispatchEvent("click");
  await player.screenshot("files");
});

test("a file that is no save of this game is refused with the cause, and replaces none", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  const saved = await player.state();
  for (const [contents, cause] of /** @type {[Buffer | string, string][]} */ ([
    ["", "the file is empty"],
    ["<b>words</b>", "this is not a mode13 save"],
    [saved.subarray(0, -9), "damaged or cut short"],
    [fs.readFileSync(path.join(ROOT, "assets/demos/1.demo")), "a level that is not here"],
  ])) {
    const outcome = await player.upload("quick.sav", contents);
    assert.ok(outcome.startsWith("mine was not taken: ") && outcome.includes(cause), outcome);
    assert.deepEqual(await player.download("quick.sav"), saved);
  }
});

test("the desktop's settings go in, and the desktop reads those that come out", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  const desktops = fs.readFileSync(path.join(ROOT, "tests/fixtures/1/settings.toml"));
  assert.equal(await player.upload("settings.toml", desktops), "mine was taken as settings.toml.");
  await player.reload();
  const settings = await settingsOf(player);
  const lines = ["skill = 3", "mouse_speed = 7", "effects_volume = 4", "music_volume = 2"];
  for (const line of [...lines, 'fire = ["J", "Mouse 2"]']) {
    assert.ok(settings.includes(`${line}\n`), line);
  }

  const places = ["Comma", "Pad 4", "CapsLock", "Pad Add", "BracketLeft", "Wheel"];
  const keys = `keys.use = ${JSON.stringify(places.slice(0, 3))}\nkeys.map = ${JSON.stringify(places.slice(3))}`;
  await player.upload("settings.toml", `${keys}\nbuttons.use = ["RS up"]`);
  const written = await settingsOf(player);
  assert.ok([...places, "RS up"].every((place) => written.includes(`"${place}"`)));
  const home = path.join(harness.scratch, "home");
  fs.mkdirSync(path.join(home, "mode13"), { recursive: true });
  fs.writeFileSync(path.join(home, "mode13/settings.toml"), await player.download("settings.toml"));
  // With no display it reads the settings, warns of any fault, and stops.
  const env = { HOME: home, XDG_CONFIG_HOME: home };
  const { stderr } = spawnSync(harness.PROGRAM, ["--mute"], { env });
  assert.match(String(stderr), /^error: there is no display/);
});

test("settings are read however they were typed or saved", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  const clean = 'music_volume = 10\n[keys]\nuse = ["J"]\n[detail.turbo]\nview = "160x80"\n';
  await player.upload("settings.toml", clean);
  const expected = await settingsOf(player);
  assert.match(expected, /music_volume = 10\n[^]*view = "160x80"[^]*use = \["J"\]/);
  for (const variant of [
    `\ufeff${clean.replaceAll("\n", " # a note\r\n")}`,
    Buffer.from(`\ufeff${clean}`, "utf16le"),
    Buffer.from(`# café\n${clean}`, "latin1"),
    clean.toUpperCase(),
    "keys = { use = ' j ' }\ndetail = { turbo.view = '160×80' }\n'music_volume' = 0xa",
  ]) {
    assert.equal(await player.upload("settings.toml", variant), "mine was taken as settings.toml.");
    assert.equal(await settingsOf(player), expected);
  }
});

test("a fault in the settings is named with its line", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  for (const [line, outcome] of /** @type {const} */ ([
    ["skill = 9", /taken as .* on line 2, the setting cannot have that value/],
    ["sky = 1", /taken as .* on line 2, there is no such setting/],
    ["keys.use = ['Banana']", /taken as .* on line 2, there is a key or a button/],
    ["skill = 1 2", /not taken: on line 2, this is not TOML/],
    [`a = ${"[".repeat(8000)}`, /not taken: on line 2, this is not TOML/],
    ["#".repeat(16 << 10), /not taken: settings can have at most 16 KiB/],
  ])) {
    assert.match(await player.upload("settings.toml", `music_volume = 1\n${line}`), outcome);
    assert.match(await settingsOf(player), /^skill = 2\n[^]*music_volume = 1\n/);
  }
});

test("no mutation of the settings stops the game", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  const seed = `${await settingsOf(player)}use = ["A", 'B']\nx = { y = [1, { z = "\\u00e9" }] }\n[[w]]`;
  const outcomes = await player.page.evaluate(async (seed) => {
    const chooser = /** @type {HTMLInputElement} */ (document.querySelector("tr:last-child input"));
    const outcomes = [];
    for (let at = 0; at < 4 * seed.length; at++) {
      const [place, mark] = [at >> 2, `[]{}"'.=,\n\\é9`[at % 13]];
      const files = new DataTransfer();
      const mutant = seed.slice(0, place) + mark + seed.slice(place + (at % 2));
      files.items.add(new File([mutant], "mine"));
      chooser.files = files.files;
      chooser.dispatchEvent(new Event("change"));
      while (chooser.value) await new Promise((resolve) => setTimeout(resolve));
      outcomes.push(document.querySelector("#outcome")?.textContent?.split(" ")[2]);
    }
    return outcomes;
  }, seed);
  assert.deepEqual(new Set(outcomes), new Set(["not", "taken"]));
  await player.upload("settings.toml", "");
  await player.newGame();
});

test("with storage full it says so, keeps the stored save, and plays on", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  const stored = await player.state();
  await player.page.evaluate(() => {
    for (let size = 1 << 23, number = 0; size > 0;) {
      try {
        localStorage.setItem(`${number++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await player.press("Escape", "ArrowDown", "ArrowDown", "Enter", "Enter");
  assert.match(await player.notice(), /storage is full/);
  await player.screenshot("storage-full");
  assert.ok(await player.isInPlay());
  assert.deepEqual(await player.download("1.sav"), stored);
  assert.deepEqual(await player.stored("QUICK.SAV"), stored);
});

test("with storage forbidden it says so, and saves last until the page is left", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  const player = await Player.open(context, rooms);
  assert.match(await player.notice(), /forbids storage/);
  await player.newGame();
  await player.press("Backspace+KeyK", "Escape", "KeyQ", "Enter");
  await player.wait(1);
  assert.ok(await loadsQuickly(player));
});
