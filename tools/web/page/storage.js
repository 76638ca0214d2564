// The player's saves and settings, in `localStorage`. `docs/web.md` has the keys.

import { bytesOf } from "./archive.js";
import { warn } from "./document.js";

/** @param {unknown} error */
function storageFault(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "The browser's storage is full" : "The browser forbids storage here";
  return `${cause}, so new saves and settings last only until you leave. The Files button downloads them.`;
}

/** @param {string | null} record */
function mapsIn(record) {
  return record?.split("\n") ?? [];
}

/** It follows a file's key in that of the time of its writing. */
const DATE_SUFFIX = "/date";

export class PlayerFiles {
  #title;
  #maps;
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} Files that are not in the storage. */
  #unstored = new Map();
  /** @type {Map<string, number>} When this page wrote each file, in milliseconds from 1970. */
  #written = new Map();

  /**
   * @param {string} title
   * @param {string[]} maps
   */
  constructor(title, maps) {
    this.#title = title;
    this.#maps = maps;
    try {
      this.#folder();
    } catch (error) {
      warn(storageFault(error));
    }
  }

  /**
   * The key of this game's record, which begins the keys of its files. Games with one title are the
   * same game if they have a map's name in common, so that a later export finds its saves.
   */
  #folder() {
    for (let number = 1; ; number++) {
      const key = `mode13/${encodeURIComponent(this.#title)}/${number}/`;
      const record = localStorage.getItem(key);
      if (record === null || mapsIn(record).some((name) => this.#maps.includes(name))) return key;
    }
  }

  /** @param {string} name */
  read(name) {
    const unstored = this.#unstored.get(name);
    if (unstored) return unstored;
    try {
      const text = localStorage.getItem(this.#folder() + name);
      return text === null ? undefined : bytesOf(text);
    } catch {
      return undefined;
    }
  }

  /**
   * When a file was written, if that is known.
   * @param {string} name
   */
  date(name) {
    try {
      const time = this.#unstored.has(name)
        ? this.#written.get(name)
        : Number(localStorage.getItem(this.#folder() + name + DATE_SUFFIX));
      return time ? new Date(time) : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * Keeps a file. If the storage refuses it, the earlier one stays there, the page holds the new one,
   * and the result says so.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @returns {string | undefined}
   */
  write(name, bytes) {
    this.#written.set(name, Date.now());
    try {
      const folder = this.#folder();
      const maps = new Set([...mapsIn(localStorage.getItem(folder)), ...this.#maps]);
      localStorage.setItem(folder, [...maps].join("\n"));
      const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      localStorage.setItem(folder + name, text);
      localStorage.setItem(folder + name + DATE_SUFFIX, String(Date.now()));
      this.#unstored.delete(name);
      return undefined;
    } catch (error) {
      this.#unstored.set(name, bytes);
      return storageFault(error);
    }
  }

  /**
   * Gives the result of `check`, during which a file seems to have these bytes.
   * @template T
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {() => T} check
   */
  tryOut(name, bytes, check) {
    const before = new Map(this.#unstored);
    this.#unstored.set(name, bytes);
    try {
      return check();
    } finally {
      this.#unstored = before;
    }
  }
}
