// The mouse: locked while the game is played with it, and free in the menus.

import { element } from "./document.js";

/** @import { Engine } from "./engine.js" */
/** @import { Picture } from "./picture.js" */

/** Pixels of scrolling that count as a notch of a wheel. */
const NOTCH_PIXELS = 60;

export class Mouse {
  #stage = element("#stage", HTMLElement);
  /** Whether the player has clicked in play, and so means to turn with the mouse. */
  #wantsLock = false;
  /** @type {boolean | undefined} Unknown until it is tried. Some frames and tablets allow no lock. */
  #canLock = "requestPointerLock" in this.#stage ? undefined : false;
  #scrolled = 0;

  /**
   * @param {Engine} engine
   * @param {Picture} picture
   */
  constructor({ call }, picture) {
    const stage = this.#stage;
    stage.addEventListener("mousedown", (event) => {
      if (call.is_in_play() && !document.pointerLockElement) {
        this.#wantsLock = true;
        this.#lock();
        // The click that takes the mouse fires no shot.
        if (this.#canLock !== false) return;
      }
      call.press_button(event.button, ...picture.pixelAt(event));
    });
    addEventListener("mouseup", (event) => call.release_button(event.button));
    stage.addEventListener("mousemove", (event) => {
      if (document.pointerLockElement) call.move_mouse(event.movementX);
      else if (event.movementX || event.movementY) call.point(...picture.pixelAt(event));
    });
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("wheel", (event) => this.#isANotch(event) && call.turn_wheel(), {
      passive: false,
    });
    document.addEventListener("pointerlockerror", () => (this.#canLock ??= false));
    document.addEventListener("pointerlockchange", () => {
      this.#canLock = true;
      // The browser takes Escape to free the mouse, and the page never sees that key.
      if (!document.pointerLockElement && call.is_in_play()) call.escape();
    });
  }

  /** @param {boolean} isInPlay It has just changed. */
  follow(isInPlay) {
    if (isInPlay && this.#wantsLock) this.#lock();
    if (!isInPlay && document.pointerLockElement) document.exitPointerLock();
  }

  #lock() {
    // Some browsers give no promise. All send `pointerlockerror`.
    Promise.resolve(this.#stage.requestPointerLock?.()).catch(() => {});
  }

  /** @param {WheelEvent} event */
  #isANotch(event) {
    // With Ctrl it zooms.
    if (event.ctrlKey) return false;
    event.preventDefault();
    // With Shift, which runs, a wheel scrolls sideways.
    const distance = event.shiftKey ? event.deltaX || event.deltaY : event.deltaY;
    this.#scrolled +=
      event.deltaMode === event.DOM_DELTA_PIXEL ? distance : distance * NOTCH_PIXELS;
    const isWhole = Math.abs(this.#scrolled) >= NOTCH_PIXELS;
    this.#scrolled %= NOTCH_PIXELS;
    return isWhole;
  }
}
