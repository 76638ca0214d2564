// The WebAssembly: the functions of `src/exports.rs`, and those that `src/browser.rs` needs.

import { joined } from "./archive.js";
import { toggleFullScreen, warn } from "./document.js";
import { HEIGHT, WIDTH } from "./picture.js";

/** @import { Archive } from "./archive.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Speaker } from "./sound.js" */
/** @import { PlayerFiles } from "./storage.js" */

/**
 * @typedef {0 | 1} Flag
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => Flag} start
 * @property {(index: number) => Flag} replay
 * @property {(microseconds: number) => Flag} advance
 * @property {() => Flag} is_in_play
 * @property {(hasFocus: boolean) => void} set_focus
 * @property {(typed: number, isRepeat: boolean, ctrl: boolean, alt: boolean) => Flag} press_key
 * @property {() => void} release_key
 * @property {(typed: number) => void} label_key
 * @property {() => void} escape
 * @property {(button: number, x: number, y: number) => void} press_button
 * @property {(button: number) => void} release_button
 * @property {() => void} turn_wheel
 * @property {(rightward: number) => void} move_mouse
 * @property {(x: number, y: number) => void} point
 * @property {(buttons: number, ...axes: number[]) => void} add_gamepad
 * @property {(isTouched: boolean) => void} set_touched
 * @property {() => void} follow_full_screen
 * @property {(isDown: boolean) => void} touch
 * @property {(slot: number) => Flag} check_slot
 * @property {() => Flag} reload_settings
 *
 * @typedef {object} Engine
 * @property {Exports} call
 * @property {(text: string) => Exports} about The functions, for one call that takes a text.
 * @property {() => string} takeAnswer The text that the last call gave back, if any.
 */

const WASM_PAGE_BYTES = 0x10000;
/** The files that the game writes unasked. The player is not troubled if the storage refuses them. */
const AUTOMATIC_FILES = ["AUTO.SAV", "RANKS.DAT"];

/**
 * @param {ArrayBuffer} wasm
 * @param {{archive: Archive, files: PlayerFiles, picture: Picture, speaker: Speaker}} devices
 * @returns {Promise<Engine>}
 */
export async function loadEngine(wasm, { archive, files, picture, speaker }) {
  let argument = "";
  let answer = "";
  /** @type {Uint8Array[]} */
  const pieces = [];
  /** @type {{name: string, bytes: Uint8Array | undefined}} A save is read a little at a time. */
  let open = { name: "", bytes: undefined };

  /** @type {(address: number, length: number) => Uint8Array} */
  const bytesAt = (address, length) => new Uint8Array(call.memory.buffer, address, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

  /** @type {Record<string, (...numbers: number[]) => number | boolean | void>} */
  const page = {
    allocate: (bytes) => call.memory.grow(Math.ceil(bytes / WASM_PAGE_BYTES)) * WASM_PAGE_BYTES,
    argument: (buffer, capacity) =>
      new TextEncoder().encodeInto(argument, bytesAt(buffer, capacity)).written,
    answer(text, length) {
      answer = textAt(text, length);
    },
    file_length(address, length) {
      const name = textAt(address, length);
      const own = archive.length(name);
      if (own !== undefined) return own;
      // The game asks for a file's length before it reads it.
      open = { name, bytes: files.read(name) };
      return open.bytes?.length ?? -1;
    },
    read_file(address, nameLength, offset, buffer, length) {
      const name = textAt(address, nameLength);
      const file = name === open.name ? open.bytes : (archive.read(name) ?? files.read(name));
      if (!file || offset + length > file.length) return false;
      bytesAt(buffer, length).set(file.subarray(offset, offset + length));
      return true;
    },
    file_date(name, length, rest) {
      const date = files.date(textAt(name, length));
      if (!date) return 0;
      bytesAt(rest, 4).set([
        date.getMonth() + 1,
        date.getDate(),
        date.getHours(),
        date.getMinutes(),
      ]);
      return date.getFullYear();
    },
    append(bytes, length) {
      pieces.push(bytesAt(bytes, length).slice());
    },
    write_file(address, length) {
      const name = textAt(address, length);
      const fault = files.write(name, joined(pieces.splice(0)));
      if (fault && !AUTOMATIC_FILES.includes(name)) warn(fault);
    },
    has_full_screen: () => Boolean(document.fullscreenEnabled),
    is_full_screen: () => Boolean(document.fullscreenElement),
    toggle_full_screen: toggleFullScreen,
    show(pixels, colours) {
      const words = new Uint32Array(bytesAt(colours, 4 * 256).slice().buffer);
      picture.show(bytesAt(pixels, WIDTH * HEIGHT), words);
    },
    play: (frames, count) => speaker.play(new Int16Array(call.memory.buffer, frames, 2 * count)),
    abort() {
      throw new Error("the engine panicked");
    },
  };
  const { instance } = await WebAssembly.instantiate(wasm, { page });
  const call = /** @type {Exports} */ (instance.exports);

  return {
    call,
    about(text) {
      argument = text;
      return call;
    },
    takeAnswer() {
      const taken = answer;
      answer = "";
      return taken;
    },
  };
}
