// Starts the game, and gives it the time at each of the monitor's frames.

import { Archive, unpack } from "./archive.js";
import { announce, element, toggleFullScreen } from "./document.js";
import { loadEngine } from "./engine.js";
import { reportGamepads } from "./gamepads.js";
import { listenToKeyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Picture } from "./picture.js";
import { Speaker } from "./sound.js";
import { PlayerFiles } from "./storage.js";
import { TouchControls } from "./touch.js";
import { offerFiles } from "./transfer.js";

/** @import { Engine } from "./engine.js" */

/** @param {unknown} error */
function stop(error) {
  announce(`The game cannot run: ${error instanceof Error ? error.message : String(error)}`);
  if (document.pointerLockElement) document.exitPointerLock();
}

/** @param {Engine} engine */
function offerButtons(engine) {
  const fullScreen = element("#full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", toggleFullScreen);
  document.addEventListener("fullscreenchange", () => engine.call.follow_full_screen());
  // While another finger is down, a tap makes no click.
  element("#menu", HTMLButtonElement).addEventListener("pointerdown", () => engine.call.escape());
  // A button that kept the focus would take Enter and Space from the game.
  element("#buttons", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement) target.blur();
  });
}

/**
 * Runs the game for good, or until it fails.
 * @param {Engine} engine
 * @param {Speaker} speaker
 * @param {{follow(isInPlay: boolean): void}[]} followers
 */
async function run(engine, speaker, followers) {
  /** @type {number | undefined} The last frame's time in microseconds, unless the page was hidden. */
  let then;
  let wasInPlay = false;
  addEventListener("blur", () => engine.call.set_focus(false));
  addEventListener("focus", () => engine.call.set_focus(true));
  // A touch does not always bring the focus to a page that is in a frame.
  addEventListener("pointerdown", () => window.focus(), { capture: true });
  document.addEventListener("visibilitychange", () => {
    engine.call.set_focus(!document.hidden);
    then = undefined;
  });

  for (;;) {
    const now = Math.round(1000 * (await new Promise(requestAnimationFrame)));
    if (document.hidden) continue;
    const elapsed = Math.min(Math.max(now - (then ?? now), 0), 2 ** 31);
    then = now;
    reportGamepads(engine, speaker);
    if (!engine.call.advance(elapsed)) throw new Error(engine.takeAnswer());

    const isInPlay = Boolean(engine.call.is_in_play());
    if (isInPlay !== wasInPlay) {
      wasInPlay = isInPlay;
      document.body.classList.toggle("playing", isInPlay);
      for (const follower of followers) follower.follow(isInPlay);
    }
  }
}

async function main() {
  if (!("WebAssembly" in window && "DecompressionStream" in window)) {
    throw new Error("it needs a browser of 2023 or later, with WebAssembly turned on.");
  }
  const [wasm, index, pool] = await Promise.all([
    unpack("#engine").arrayBuffer(),
    unpack("#index").json(),
    unpack("#pool").arrayBuffer(),
  ]);
  const archive = new Archive(index, pool);
  const files = new PlayerFiles(archive.index.title, archive.index.maps);
  const picture = new Picture();
  const speaker = new Speaker();
  const engine = await loadEngine(wasm, { archive, files, picture, speaker });

  const demo = /^#replay=([1-9]\d*)$/.exec(location.hash)?.[1];
  if (demo) {
    engine.call.replay(Number(demo) - 1);
    return announce(engine.takeAnswer());
  }
  if (!engine.call.start()) throw new Error(engine.takeAnswer());
  listenToKeyboard(engine);
  offerButtons(engine);
  offerFiles(engine, files);
  await run(engine, speaker, [new Mouse(engine, picture), new TouchControls(engine, picture)]);
}

main().catch(stop);
