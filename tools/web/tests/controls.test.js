// The keyboard, the mouse, the touch screen and gamepads. Each is compared with the arrow keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Player, exported, profile, roomPage } from "./harness.js";

/** @import { TestContext } from "node:test" */

const rooms = roomPage();
/** From the title. */
const TO_THE_OPTIONS = ["Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"];
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

/**
 * The state of a new game after a second with these keys down.
 * @param {TestContext} t
 * @param {string[]} keys
 */
async function afterHolding(t, ...keys) {
  const player = await Player.begin(await profile(t), rooms);
  await player.hold(keys, 1);
  return player.state();
}

/**
 * Sends a key that goes down, and says whether the page kept it from the browser.
 * @param {Player} player
 * @param {Record<string, string | boolean | undefined>} key
 */
function isTaken({ page }, key) {
  return page.evaluate(
    (key) => !dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })),
    key,
  );
}

/**
 * Where on the screen a pixel of the game is.
 * @param {Player} player
 * @param {number} x
 * @param {number} y
 * @returns {Promise<[number, number]>}
 */
async function placeOf({ page }, x, y) {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  return [box.x + (box.width * x) / 320, box.y + (box.height * y) / 200];
}

test("keys go by their place", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  assert.ok(await isTaken(player, { code: "KeyW", key: "z" }));
  await player.wait(1);
  const walked = await player.state();
  assert.deepEqual(walked, await afterHolding(t, "ArrowUp"));
  assert.notDeepEqual(walked, await afterHolding(t));
});

test("the browser keeps its shortcuts, and Ctrl and Alt do nothing", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  for (const key of [
    { code: "ControlLeft", ctrlKey: true },
    { code: "KeyW", ctrlKey: true },
    { code: "AltLeft", altKey: true },
    { code: "ArrowLeft", altKey: true },
    { code: "KeyS", metaKey: true },
    ...["F5", "F9", "F11", "F12"].map((code) => ({ code })),
  ]) {
    assert.ok(!(await isTaken(player, key)), key.code);
  }
  await player.wait(1);
  assert.deepEqual(await player.state(), await afterHolding(t));
  assert.ok(await isTaken(player, { code: "Tab" }));
  await player.press("Escape");
  assert.ok(!(await isTaken(player, { code: "Tab" })));
});

test("a plain letter saves nothing and changes no setting", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  const settings = await player.stored("SETTINGS.TOML");
  await player.press("KeyK", "KeyL", "KeyV", "KeyO", "KeyY", "KeyP", "KeyH");
  assert.ok(await player.isInPlay());
  assert.deepEqual(await player.stored("SETTINGS.TOML"), settings);
  assert.equal((await player.stored("QUICK.SAV")).length, 0);
});

test("with the toggle set, one press sneaks for good", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  await player.upload("settings.toml", "toggle_sneak = true");
  await player.newGame();
  await player.page.keyboard.press("KeyC");
  await player.hold(["ArrowUp"], 1);
  assert.deepEqual(await player.state(), await afterHolding(t, "KeyC", "ArrowUp"));
});

test("the options fill the screen, and give it back", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  await player.press(...TO_THE_OPTIONS);
  await player.press(...Array.from({ length: 5 }, () => "ArrowDown"));
  for (const isFull of [true, false]) {
    await player.page.evaluate(`window.changed = new Promise((resolve) =>
      document.addEventListener("fullscreenchange", () => resolve(!!document.fullscreenElement))), 0`);
    await player.press("Enter");
    assert.equal(await player.page.evaluate("window.changed"), isFull);
  }
});

test("Shift is down while either of its keys is", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  await player.page.keyboard.down("ShiftLeft");
  await player.page.keyboard.press("ShiftRight");
  await player.hold(["ArrowUp"], 1);
  assert.deepEqual(await player.state(), await afterHolding(t, "ShiftLeft", "ArrowUp"));
});

test("a key can be rebound, and the usual keys come back without Ctrl", async (t) => {
  const player = await Player.open(await profile(t), rooms);
  await player.press(...TO_THE_OPTIONS, "ArrowUp", "Enter");
  await player.screenshot("keys");
  const usual = await player.picture();
  await player.press("Enter", "Comma");
  assert.match(String(await player.stored("SETTINGS.TOML")), /^forward = \["Comma", "Up", "W"\]$/m);
  await player.press("ArrowUp", "Enter", "ArrowDown");
  assert.ok((await player.picture()) === usual);
});

test("a click locks the pointer, the mouse turns, and losing the lock opens the menu", async (t) => {
  const player = await Player.begin(await profile(t), rooms);
  const { page } = player;
  await page.mouse.click(400, 300);
  await page.locator("#stage").evaluate(async (stage) => {
    while (document.pointerLockElement !== stage) await new Promise((it) => setTimeout(it, 10));
  });
  await player.wait(1);
  assert.deepEqual(await player.state(), await afterHolding(t));

  await player.wait(5);
  const ahead = await player.picture();
  // At the middle speed, a full turn is 4,096 counts.
  for (const movementX of [1024, 3072]) {
    await page.locator("#stage").evaluate((stage, movementX) => {
      stage.dispatchEvent(new MouseEvent("mousemove", { movementX }));
    }, movementX);
    await player.wait(0.1);
    assert.equal((await player.picture()) === ahead, movementX === 3072);
  }
  await page.evaluate(() => {
    document.exitPointerLock();
    return new Promise((resolve) => document.addEventListener("pointerlockchange", resolve));
  });
  await player.wait(0.1);
  assert.ok(!(await player.isInPlay()));
});

test("a phone plays from the title with touches alone", async (t) => {
  const context = await profile(t, PHONE);
  const player = await Player.open(context, rooms);
  const { page } = player;
  /** @type {(x: number, y: number, seconds: number) => Promise<void>} */
  const tap = async (x, y, seconds) => {
    await page.touchscreen.tap(...(await placeOf(player, x, y)));
    await player.wait(seconds);
  };
  // The title, "New game", the second skill and the story.
  await tap(160, 100, 0.1);
  await tap(160, 82, 0.1);
  await tap(160, 92, 1.1);
  await tap(160, 100, 0.1);
  assert.ok(await player.isInPlay());

  const devTools = await context.newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...at: {x: number, y: number}[]) => Promise<void>} */
  const fingers = async (type, ...at) => {
    const touchPoints = at.map((point, id) => ({ ...point, id }));
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  const fire = await page.locator("#fire").boundingBox();
  assert.ok(fire);
  const onFire = { x: fire.x + 40, y: fire.y + 40 };
  await fingers("touchStart", { x: 100, y: 300 }, onFire);
  await fingers("touchMove", { x: 100, y: 220 }, onFire);
  await player.wait(1);
  await fingers("touchEnd");
  assert.deepEqual(await player.state(), await afterHolding(t, "ShiftLeft", "ArrowUp", "KeyF"));

  await player.wait(5);
  const ahead = await player.picture();
  await page.touchscreen.tap(500, 100);
  await fingers("touchStart", { x: 500, y: 100 });
  await fingers("touchMove", { x: 600, y: 100 });
  await player.wait(0.1);
  assert.ok((await player.picture()) !== ahead);
  await fingers("touchEnd");
  await page.touchscreen.tap(810, 22);
  await player.wait(0.1);
  assert.ok(!(await player.isInPlay()));
});

test("the touch controls are all on the screen, whichever way a phone is held", async (t) => {
  const builtIn = exported();
  for (const [name, width, height] of /** @type {const} */ ([
    ["phone-wide", 844, 390],
    ["phone-upright", 360, 700],
  ])) {
    const context = await profile(t, { ...PHONE, viewport: { width, height } });
    const player = await Player.begin(context, builtIn);
    await player.page.touchscreen.tap(width / 2, 100);
    await player.wait(0.5);
    await player.screenshot(name);
    for (const id of ["stick", "fire", "use", "sneak", "throw", "weapon", "map", "menu"]) {
      const box = await player.page.locator(`#${id}`).boundingBox();
      assert.ok(box && box.x >= 0 && box.y >= 0, id);
      assert.ok(box.x + box.width <= width && box.y + box.height <= height, id);
    }
  }
});

test("a gamepad works the menus and plays, can be rebound, and pauses when it goes", async (t) => {
  const [A, B, RT, START, UP] = [0, 1, 7, 9, 12];
  const player = await Player.open(await profile(t), rooms);
  /** @type {(down: number[], axes?: number[]) => Promise<void>} */
  const set = (down, axes = [0, 0, 0, 0]) =>
    player.page.evaluate(
      ({ down, axes }) => {
        const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: down.includes(at) }));
        const gamepad = { connected: true, mapping: "standard", buttons, axes };
        Object.assign(navigator, { getGamepads: () => [null, gamepad] });
      },
      { down, axes },
    );
  /** @param {number[]} buttons */
  const press = async (...buttons) => {
    for (const down of buttons.flatMap((button) => [[], [button]])) {
      await set(down);
      await player.wait(0.1);
    }
  };
  await press(A, A, A);
  await player.wait(1);
  await press(A);
  await set([RT], [0, -1, 0, 0]);
  await player.wait(1);
  assert.deepEqual(await player.state(), await afterHolding(t, "ArrowUp", "KeyF"));

  // The options, the buttons, and the first action.
  await press(START, UP, UP, UP, A, UP, A, A, RT);
  await player.screenshot("buttons");
  const settings = String(await player.stored("SETTINGS.TOML"));
  assert.match(settings, /\[buttons\]\nforward = \["LS up", "Up", "RT"\]\nfire = \["X"\]\n/);
  await press(B, B, B);
  assert.ok(await player.isInPlay());
  await player.page.evaluate(() => void Object.assign(navigator, { getGamepads: () => [] }));
  await player.wait(0.1);
  assert.ok(!(await player.isInPlay()));
});
