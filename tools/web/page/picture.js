// Shows 320×200 pixels at 4:3, as large as the window allows.
//
// The canvas is the next whole multiple of that size, and is filled with no smoothing. The browser
// then shrinks it a little, so that all pixels have one size and only their edges are blended.

import { element } from "./document.js";

export const WIDTH = 320;
export const HEIGHT = 200;

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("the browser cannot draw");
  return context;
}

export class Picture {
  #image = new ImageData(WIDTH, HEIGHT);
  #small = contextOf(
    Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }),
  );
  #large = contextOf(element("#picture", HTMLCanvasElement));

  constructor() {
    const stage = element("#stage", HTMLElement);
    new ResizeObserver(() => this.#fit(stage)).observe(stage);
    this.#fit(stage);
  }

  /**
   * @param {Uint8Array} pixels Indexes into `colours`, row by row.
   * @param {Uint32Array} colours As an `ImageData` has them.
   */
  show(pixels, colours) {
    const image = new Uint32Array(this.#image.data.buffer);
    for (let at = 0; at < image.length; at++) image[at] = colours[pixels[at] ?? 0] ?? 0;
    this.#small.putImageData(this.#image, 0, 0);
    this.#enlarge();
  }

  /**
   * The column and the row that a pointer is over. They may be outside the picture.
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  pixelAt(event) {
    const box = this.#large.canvas.getBoundingClientRect();
    return [
      Math.floor(((event.clientX - box.left) / box.width) * WIDTH),
      Math.floor(((event.clientY - box.top) / box.height) * HEIGHT),
    ];
  }

  /** @param {HTMLElement} stage */
  #fit(stage) {
    const { canvas } = this.#large;
    const room = Math.min(stage.clientWidth / 4, stage.clientHeight / 3);
    // A quarter of the width, in the monitor's own pixels.
    const unit = Math.max(Math.floor(room * devicePixelRatio), 1);
    canvas.style.width = `${(4 * unit) / devicePixelRatio}px`;
    canvas.style.height = `${(3 * unit) / devicePixelRatio}px`;
    canvas.width = WIDTH * Math.ceil((4 * unit) / WIDTH);
    canvas.height = HEIGHT * Math.ceil((3 * unit) / HEIGHT);
    this.#enlarge();
  }

  #enlarge() {
    const { width, height } = this.#large.canvas;
    this.#large.imageSmoothingEnabled = false;
    this.#large.drawImage(this.#small.canvas, 0, 0, width, height);
  }
}
