// The game's own files, which the page holds. `src/bin/mode13/export/web.rs` writes them.

import { element } from "./document.js";

/**
 * @typedef {object} Index
 * @property {string} title
 * @property {string[]} maps The names of the game's maps.
 * @property {Record<string, [number, number][]>} files The ranges of the pool that make up each.
 */

/**
 * The bytes of an element that holds gzip in base64.
 * @param {string} selector
 */
export function unpack(selector) {
  const holder = element(selector, HTMLScriptElement);
  const packed = bytesOf(atob(holder.text));
  holder.remove();
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream);
}

/**
 * The bytes of a string that has one in each character.
 * @param {string} text
 */
export function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {Uint8Array[]} pieces */
export function joined(pieces) {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

export class Archive {
  #pool;
  /** @type {Map<string, Uint8Array>} A demo is read a little at a time, so the last file is kept. */
  #last = new Map();

  /**
   * @param {Index} index
   * @param {ArrayBuffer} pool
   */
  constructor(index, pool) {
    this.index = index;
    this.#pool = new Uint8Array(pool);
  }

  /** @param {string} name */
  length(name) {
    return this.index.files[name]?.reduce((sum, [start, end]) => sum + end - start, 0);
  }

  /** @param {string} name */
  read(name) {
    const ranges = this.index.files[name];
    if (ranges && !this.#last.has(name)) {
      const pieces = ranges.map(([start, end]) => this.#pool.subarray(start, end));
      this.#last = new Map([[name, joined(pieces)]]);
    }
    return this.#last.get(name);
  }
}
