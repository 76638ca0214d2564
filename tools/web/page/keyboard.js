// Gives the game the keys, by their places, and tells it what is printed on them.

import { toggleFullScreen } from "./document.js";

/** @import { Engine } from "./engine.js" */

/** @param {string} key A `KeyboardEvent.key`, which is a word for a key that types nothing. */
function codePointOf(key) {
  return [...key].length === 1 ? (key.codePointAt(0) ?? 0) : 0;
}

/**
 * Whether a key belongs to one of the page's own controls.
 * @param {KeyboardEvent} event
 */
function isForThePage(event) {
  const pressesAButton =
    document.querySelector("#buttons :focus") !== null && /^(Enter| )$/.test(event.key);
  return pressesAButton || event.metaKey || document.querySelector("dialog[open]") !== null;
}

/** @param {Engine} engine */
export function listenToKeyboard(engine) {
  /** @type {Set<string>} */
  const down = new Set();

  addEventListener("keydown", (event) => {
    if (isForThePage(event)) return;
    const { code, repeat, ctrlKey, altKey } = event;
    if (code === "Enter" && altKey) {
      if (!repeat) toggleFullScreen();
      return;
    }
    const typed = codePointOf(event.key);
    if (!ctrlKey && !altKey && !event.shiftKey) engine.about(code).label_key(typed);
    down.add(code);
    if (engine.about(code).press_key(typed, repeat, ctrlKey, altKey)) event.preventDefault();
  });

  addEventListener("keyup", ({ code, key }) => {
    // On a Mac, keys that go up while Command is down send no event.
    const released = key === "Meta" ? [...down] : [code];
    for (const code of released) {
      down.delete(code);
      // The two Shift keys are one, and likewise Ctrl and Alt.
      const pair = /^(Shift|Control|Alt)/.exec(code)?.[0];
      if (!pair || !(down.has(`${pair}Left`) || down.has(`${pair}Right`))) {
        engine.about(code).release_key();
      }
    }
  });
  addEventListener("blur", () => down.clear());

  // Where the browser does not tell the whole layout, each key is learned as it is pressed.
  /** @type {Navigator & {keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((key, code) => engine.about(code).label_key(codePointOf(key))),
    () => {},
  );
}
