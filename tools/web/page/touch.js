// Controls for a touch screen: a stick under the left thumb, and under the right a drag that turns.

import { element } from "./document.js";

/** @import { Engine } from "./engine.js" */
/** @import { Picture } from "./picture.js" */

/** How far the thumb goes before the stick walks, and before it runs, in CSS pixels. */
const WALK_PIXELS = 12;
const RUN_PIXELS = 60;
/** The sine of 22.5°, which gives each of eight directions the same arc. */
const DIAGONAL = 0.383;
/** Counts of the mouse for a CSS pixel. At the middle speed, 340 pixels are half a turn. */
const COUNTS_PER_PIXEL = 6;

export class TouchControls {
  #engine;
  #stick = element("#stick", HTMLElement);
  #knob = element("#knob", HTMLElement);
  #sneak = element("#sneak", HTMLElement);
  /** @type {Set<string>} The actions that are held, by their names in `settings.toml`. */
  #held = new Set();
  /** @type {{id: number, x: number, y: number} | undefined} The stick's finger, where it began. */
  #origin;
  /** @type {Map<number, {x: number, button: HTMLElement}>} The fingers on the right. */
  #fingers = new Map();

  /**
   * @param {Engine} engine
   * @param {Picture} picture
   */
  constructor(engine, picture) {
    this.#engine = engine;
    const stage = element("#stage", HTMLElement);
    const overlay = element("#touch", HTMLElement);

    this.#show(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => this.#show(event.pointerType !== "mouse"), true);
    addEventListener("keydown", () => this.#show(false));
    // This keeps the browser from making up a mouse's events as well.
    stage.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse") return;
      event.preventDefault();
      if (engine.call.is_in_play()) return;
      engine.call.press_button(0, ...picture.pixelAt(event));
      engine.call.release_button(0);
    });

    overlay.addEventListener("contextmenu", (event) => event.preventDefault());
    element("#walk", HTMLElement).addEventListener("pointerdown", (event) =>
      this.#takeStick(event),
    );
    element("#look", HTMLElement).addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#lift(event.pointerId));
    addEventListener("pointercancel", (event) => this.#lift(event.pointerId));
  }

  /** @param {boolean} isInPlay It has just changed. */
  follow(isInPlay) {
    if (this.#origin) this.#lift(this.#origin.id);
    for (const id of this.#fingers.keys()) this.#lift(id);
    this.#hold("sneak", isInPlay && this.#sneak.classList.contains("held"));
  }

  /** @param {boolean} isTouched */
  #show(isTouched) {
    if (document.body.classList.contains("touched") === isTouched) return;
    document.body.classList.toggle("touched", isTouched);
    this.#engine.call.set_touched(isTouched);
    this.#sneak.classList.remove("held");
    this.follow(false);
  }

  /**
   * @param {string} action
   * @param {boolean} isDown
   */
  #hold(action, isDown) {
    if (this.#held.has(action) === isDown) return;
    if (isDown) this.#held.add(action);
    else this.#held.delete(action);
    this.#engine.about(action).touch(isDown);
  }

  /**
   * The stick comes to the thumb.
   * @param {PointerEvent} event
   */
  #takeStick({ pointerId: id, clientX: x, clientY: y }) {
    if (this.#origin) return;
    this.#origin = { id, x, y };
    const box = this.#stick.getBoundingClientRect();
    const [right, down] = [x - box.left - box.width / 2, y - box.top - box.height / 2];
    this.#stick.style.translate = `${right}px ${down}px`;
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #tilt(right, down) {
    const distance = Math.hypot(right, down);
    const least = distance < WALK_PIXELS ? Infinity : DIAGONAL * distance;
    this.#hold("forward", -down > least);
    this.#hold("back", down > least);
    this.#hold("step_left", -right > least);
    this.#hold("step_right", right > least);
    this.#hold("run", distance > RUN_PIXELS);
    const scale = Math.min(1, RUN_PIXELS / distance);
    this.#knob.style.translate = `${right * scale}px ${down * scale}px`;
  }

  /**
   * A finger on a button can still turn, so that the player can aim and fire.
   * @param {PointerEvent} event
   */
  #press({ pointerId, clientX, target }) {
    if (!(target instanceof HTMLElement)) return;
    this.#fingers.set(pointerId, { x: clientX, button: target });
    const action = target.dataset.action;
    if (target === this.#sneak) this.#hold("sneak", target.classList.toggle("held"));
    else if (action) this.#hold(action, target.classList.toggle("held", true));
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX, clientY }) {
    const finger = this.#fingers.get(pointerId);
    if (finger) {
      this.#engine.call.move_mouse(Math.round((clientX - finger.x) * COUNTS_PER_PIXEL));
      finger.x = clientX;
    } else if (pointerId === this.#origin?.id) {
      this.#tilt(clientX - this.#origin.x, clientY - this.#origin.y);
    }
  }

  /** @param {number} id */
  #lift(id) {
    const button = this.#fingers.get(id)?.button;
    this.#fingers.delete(id);
    if (button?.dataset.action) {
      this.#hold(button.dataset.action, button.classList.toggle("held", false));
    }
    if (id === this.#origin?.id) {
      this.#origin = undefined;
      this.#stick.style.translate = "";
      this.#tilt(0, 0);
    }
  }
}
