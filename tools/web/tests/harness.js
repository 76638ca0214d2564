// Exports games with the real program, and plays their pages in Chromium on a clock of the test's own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PROGRAM = process.env.MODE13 ?? path.join(ROOT, "target/debug/mode13");
const SCREENSHOTS = path.join(ROOT, "target/web-screenshots");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mode13-web-"));

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** @param {string[]} words */
export function mode13(...words) {
  return execFileSync(PROGRAM, words, { encoding: "utf8" }).trim();
}

/**
 * The path of the page of a source, or of the built-in game.
 * @param {string[]} source
 */
export function exported(...source) {
  const folder = fs.mkdtempSync(path.join(scratch, "page-"));
  mode13("export", ...source, "--to", "web", "-o", folder);
  return path.join(folder, "index.html");
}

/**
 * The folder of a game that has these levels, by their files' names.
 * @param {string} title
 * @param {Record<string, string>} levels
 */
export function gameFolder(title, levels) {
  const folder = fs.mkdtempSync(path.join(scratch, "game-"));
  const [name, list] = [title, Object.keys(levels)].map((value) => JSON.stringify(value));
  fs.writeFileSync(path.join(folder, "game.toml"), `name = ${name}\nlevels = ${list}\n`);
  fs.mkdirSync(path.join(folder, "levels"));
  for (const [file, text] of Object.entries(levels)) {
    fs.writeFileSync(path.join(folder, "levels", file), text);
  }
  return folder;
}

/** The text of a level that is one empty room, so many cells long. */
export function room(name = "Hall", length = 20) {
  const [wall, floor] = ["#", "."].map((cell) => cell.repeat(length));
  const map = [`##${wall}#`, `#.${floor}#`, `#>${floor}#`, `#.${floor}#`, `##${wall}#`];
  return `[level]\nname = ${name}\nintro = Walk.\n[map]\n${map.join("\n")}\n`;
}

/** The page of a game of one such room. */
export function roomPage(title = "Rooms", level = room()) {
  return exported(gameFolder(title, { "first.lvl": level }));
}

/**
 * The tics that a saved game has been played for, where `docs/saves.md` says that they are.
 * @param {Buffer} save
 */
export function ticsOf(save) {
  return save.readUInt32LE(18);
}

/** Runs in the page: frames come only from `showFrames`. */
function takeTheClock() {
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  /** @type {(count: number, hertz: number) => Promise<void>} */
  const showFrames = async (count, hertz) => {
    while (waiting.length === 0) await new Promise((resolve) => setTimeout(resolve, 5));
    const start = now;
    for (let frame = 1; frame <= count; frame++) {
      now = start + (1000 * frame) / hertz;
      for (const callback of waiting.splice(0)) callback(now);
      await new Promise((resolve) => queueMicrotask(() => resolve(undefined)));
    }
  };
  Object.assign(window, { showFrames });
}

/**
 * A browser's profile, with storage of its own. The test fails on any uncaught error in it, and on
 * any request but for a page.
 * @param {TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function profile(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (it) => it.isNavigationRequest() || faults.push(`asked for ${it.url()}`));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export class Player {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Opens a page, by its path or its address, at its title.
   * @param {BrowserContext} context
   * @param {string} place
   */
  static async open(context, place) {
    const player = new Player(await context.newPage());
    await player.page.addInitScript(takeTheClock);
    await player.page.goto(place.startsWith("http") ? place : pathToFileURL(place).href);
    await player.wait(0.2);
    return player;
  }

  /**
   * Opens a page and begins its first level.
   * @param {BrowserContext} context
   * @param {string} place
   */
  static async begin(context, place) {
    const player = await Player.open(context, place);
    await player.newGame();
    return player;
  }

  async newGame() {
    await this.press("Enter", "Enter", "Enter");
    await this.wait(1);
    await this.press("Enter");
    assert.ok(await this.isInPlay());
  }

  /** Waits for a saved game to begin to fade in, so that it is caught before it moves. */
  async finishLoading() {
    for (let tics = 0; !(await this.isInPlay()); tics++) {
      assert.ok(tics < 70, "the game does not load");
      await this.wait(1 / 70, 70);
    }
    await this.wait(2 / 70, 70);
  }

  async reload() {
    await this.page.reload();
    await this.wait(0.2);
  }

  /**
   * Lets time pass, on a monitor of some rate.
   * @param {number} seconds
   */
  async wait(seconds, hertz = 10) {
    await this.page.evaluate(`showFrames(${Math.round(seconds * hertz)}, ${hertz})`);
  }

  /**
   * Presses keys in turn, with a tenth of a second after each.
   * @param {string[]} keys
   */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait(0.1);
    }
  }

  /**
   * @param {string[]} keys
   * @param {number} seconds
   */
  async hold(keys, seconds) {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.wait(seconds);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  isInPlay() {
    return this.page.evaluate(() => document.body.classList.contains("playing"));
  }

  notice() {
    return this.page.locator("#notice").innerText();
  }

  /** What the canvas shows, as a PNG in a URL. */
  picture() {
    return this.page.evaluate(() => document.querySelector("canvas")?.toDataURL());
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
  }

  /**
   * The bytes of the first file of this name in the browser's storage.
   * @param {string} name
   */
  async stored(name) {
    const entries = await this.page.evaluate(() => Object.entries(localStorage));
    return Buffer.from(entries.find(([key]) => key.endsWith(`/${name}`))?.[1] ?? "", "latin1");
  }

  /** The whole state of the game, by a quick save that takes no time. */
  async state() {
    await this.page.keyboard.press("Backspace+KeyK");
    return this.stored("QUICK.SAV");
  }

  /**
   * The row of a file in the dialog, which it opens.
   * @param {string} name
   */
  async #row(name) {
    if (!(await this.page.locator("#files").isVisible())) {
      await this.page.locator("#open-files").dispatchEvent("click");
    }
    return this.page.locator("tr", { hasText: name });
  }

  /** @param {string} name */
  async download(name) {
    const arriving = this.page.waitForEvent("download");
    await (await this.#row(name)).locator(".download").dispatchEvent("click");
    const download = await arriving;
    assert.equal(download.suggestedFilename(), name);
    await this.page.keyboard.press("Escape");
    return fs.readFileSync(await download.path());
  }

  /**
   * Gives the dialog a file called `mine`, and returns what it says to that.
   * @param {string} name
   * @param {Buffer | string} contents
   */
  async upload(name, contents) {
    const file = { name: "mine", mimeType: "", buffer: Buffer.from(contents) };
    await (await this.#row(name)).locator("input").setInputFiles(file);
    const outcome = await this.page.locator("#outcome", { hasText: "mine" }).innerText();
    await this.page.keyboard.press("Escape");
    return outcome;
  }
}
