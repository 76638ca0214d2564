// The page as a whole: its size, its picture, its clock, its sound and its hashes.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as harness from "./harness.js";

/** @import { AddressInfo } from "node:net" */

const { Player, ROOT, exported, profile, roomPage, ticsOf } = harness;
const builtIn = exported();
const rooms = roomPage();

test("the title, a level, a save, a reload and a load", async (t) => {
  const player = await Player.open(await profile(t), builtIn);
  assert.equal(await player.page.title(), "Lantern Keep");
  await player.screenshot("title");
  await player.newGame();
  await player.hold(["KeyW"], 1);
  await player.screenshot("level");
  await player.press("Escape", "ArrowDown", "ArrowDown", "Enter");
  await player.screenshot("save");
  await player.page.keyboard.press("Enter");
  const saved = await player.stored("1.SAV");
  assert.ok(ticsOf(saved) >= 70);

  await player.reload();
  await player.press("Enter", "ArrowDown", "Enter");
  await player.screenshot("load");
  await player.page.keyboard.press("Enter");
  await player.finishLoading();
  assert.deepEqual(await player.state(), saved);
  await player.wait(0.5);
  await player.screenshot("loaded");
});

test("every built-in demo gives the desktop program's hashes", async (t) => {
  const context = await profile(t);
  const demos = fs.readdirSync(path.join(ROOT, "assets/demos"));
  assert.ok(demos.length >= 5);
  for (const demo of demos) {
    const page = await context.newPage();
    await page.goto(`${pathToFileURL(builtIn)}#replay=${parseInt(demo)}`);
    const desktop = harness.mode13("replay", path.join(ROOT, "assets/demos", demo), "--headless");
    assert.equal(await page.locator("#notice:not(:empty)").innerText(), desktop);
    await page.close();
  }
});

test("a game of eight levels is under 3 MB", (t) => {
  const folder = path.join(ROOT, "assets/levels");
  const files = fs.readdirSync(folder).sort().reverse();
  const levels = [...files, ...files].slice(0, 8).map((file, index) => {
    return [`${index}-${file}`, fs.readFileSync(path.join(folder, file), "utf8")];
  });
  const { size } = fs.statSync(exported(harness.gameFolder("Eight", Object.fromEntries(levels))));
  t.diagnostic(`${size} bytes; the built-in game has ${fs.statSync(builtIn).size}`);
  assert.ok(size < 3_000_000);
});

test("a static host serves the page with one request, and it runs on the real clock", async (t) => {
  /** @type {(string | undefined)[]} */
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.setHeader("Content-Type", "text/html").end(fs.readFileSync(builtIn));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  t.after(() => server.close());
  const page = await (await profile(t)).newPage();
  await page.goto(`http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`);
  const shown = await page.waitForFunction(() => {
    const row = document.querySelector("canvas")?.getContext("2d", { alpha: false });
    const isLit = row?.getImageData(0, 100, 300, 1).data.some((it, at) => at % 4 < 3 && it > 0);
    return isLit && performance.now();
  });
  t.diagnostic(`the title showed after ${Math.round(Number(await shown.jsonValue()))} ms`);
  assert.deepEqual(requests, ["/"]);
});

test("a second has 70 tics on a monitor of any rate", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  for (const hertz of [24, 60, 75, 144, 360]) {
    const before = ticsOf(await player.state());
    await player.wait(1, hertz);
    assert.equal(ticsOf(await player.state()) - before, 70, `${hertz} Hz`);
  }
});

test("a hidden tab pauses, lets go of its keys, and makes up no time", async (t) => {
  const context = await profile(t);
  const player = await Player.begin(context, rooms);
  /** @param {boolean} value */
  const hide = (value) =>
    player.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await player.page.keyboard.down("KeyW");
  await hide(true);
  await player.wait(5);
  await hide(false);
  await player.wait(1);
  assert.ok(!(await player.isInPlay()));
  await player.press("Enter");
  const after = await player.state();

  const idle = await Player.begin(context, rooms);
  await idle.wait(0.1);
  assert.deepEqual(after, await idle.state());
});

test("the picture is 4:3 with sharp pixels at any size", async (t) => {
  for (const [width, height, deviceScaleFactor, expected] of /** @type {const} */ ([
    [1280, 720, 1, [960, 720]],
    [500, 900, 2, [500, 375]],
    [203, 400, 1, [200, 150]],
  ])) {
    const context = await profile(t, { viewport: { width, height }, deviceScaleFactor });
    const { page } = await Player.open(context, builtIn);
    const box = await page.locator("canvas").boundingBox();
    assert.deepEqual([box?.width, box?.height], expected);
    const isInBlocks = await page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const { width, height } = canvas;
      const bytes = canvas.getContext("2d")?.getImageData(0, 0, width, height).data.buffer;
      const pixels = new Uint32Array(bytes ?? new ArrayBuffer(0));
      const isLikeItsCorner = (/** @type {number} */ pixel, /** @type {number} */ at) => {
        const [x, y] = [at % width, Math.floor(at / width)];
        return pixel === pixels[(y - (y % (height / 200))) * width + x - (x % (width / 320))];
      };
      const isFineEnough = width >= canvas.clientWidth * devicePixelRatio;
      return isFineEnough && new Set(pixels).size > 16 && pixels.every(isLikeItsCorner);
    });
    assert.ok(isInBlocks, `${width}×${height}`);
  }
});

test("the button and Alt+Enter give full screen", async (t) => {
  const page = await (await profile(t)).newPage();
  await page.goto(pathToFileURL(rooms).href);
  await page.locator("tr").first().waitFor({ state: "attached" });
  await page.getByText("Full screen", { exact: true }).click();
  await page.waitForFunction(() => document.fullscreenElement === document.documentElement);
  assert.ok(await page.evaluate(() => document.activeElement === document.body));
  await page.keyboard.press("Alt+Enter");
  await page.waitForFunction(() => document.fullscreenElement === null);
});

test("sound begins with the first click", async (t) => {
  const player = await Player.open(await profile(t), builtIn);
  await player.page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) {
        document.body.dataset.heard = `${this.buffer.length} at ${this.buffer.sampleRate}`;
      }
      start.call(this, when);
    };
  });
  const heard = () => player.page.evaluate(() => document.body.dataset.heard);
  await player.wait(1);
  assert.equal(await heard(), undefined);
  await player.page.mouse.click(20, 300);
  for (let tries = 0; tries < 200 && !(await heard()); tries++) {
    await player.page.waitForTimeout(100);
    await player.wait(0.1);
  }
  assert.equal(await heard(), "315 at 22050");
});

test("quitting leads to the title", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  await player.press("Escape", "KeyQ", "Enter");
  await player.wait(1);
  await player.newGame();
  assert.equal(ticsOf(await player.state()), 7);
});

test("a game's title and texts stay text", async (t) => {
  const title = `</title></script><img src=x onerror="alert(1)"> {{pool}} &amp; 'é'`;
  const place = roomPage(title, harness.room("</script><b>Hall"));
  const player = await Player.begin(await profile(t), place);
  assert.equal(await player.page.title(), title);
  assert.equal(await player.page.locator("canvas").getAttribute("aria-label"), title);
  assert.equal(await player.page.locator("img, b").count(), 0);
  assert.ok((await player.state()).includes("</script><b>Hall"));
});
