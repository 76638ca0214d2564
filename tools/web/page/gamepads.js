// Tells the game which buttons are down and where the sticks are. The shell does the rest.

/** @import { Engine } from "./engine.js" */
/** @import { Speaker } from "./sound.js" */

const GAMEPAD_BUTTONS = 16;
const FULL_TILT = 0x7fff;

function connectedGamepads() {
  try {
    return navigator.getGamepads().flatMap((gamepad) => (gamepad?.connected ? [gamepad] : []));
  } catch {
    // A frame may be forbidden them, and so may a page from plain HTTP.
    return [];
  }
}

/**
 * @param {Engine} engine
 * @param {Speaker} speaker Some browsers allow sound after a button, as after a click.
 */
export function reportGamepads(engine, speaker) {
  if (document.querySelector("dialog[open]")) return;
  for (const { buttons, axes, mapping } of connectedGamepads()) {
    const bits = buttons
      .slice(0, GAMEPAD_BUTTONS)
      .reduce((bits, { pressed }, number) => bits | (Number(pressed) << number), 0);
    if (bits) speaker.wake();
    // Of a pad that the browser does not know, the third axis may be a trigger that rests at -1.
    const known = axes.slice(0, mapping === "standard" ? 4 : 2);
    const tilts = [0, 1, 2, 3].map((axis) => Math.max(-1, Math.min(known[axis] ?? 0, 1)));
    engine.call.add_gamepad(bits, ...tilts.map((tilt) => Math.round(tilt * FULL_TILT)));
  }
}
