// Plays the mixer's samples, from the first click, touch or key: no browser allows it sooner.

const SAMPLE_RATE = 22_050;
/** Frames of sound that are queued ahead, so that a late picture leaves no gap: 70 ms. */
const LEAD_FRAMES = 1_544;
/** The sound card's clock is not the monitor's. With more than this queued, a tic is left out. */
const MOST_QUEUED_FRAMES = 4_410;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** The frame of the context's clock at which the next samples are due. */
  #due = 0;

  constructor() {
    for (const type of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.#context?.suspend() : this.#context?.resume());
    });
  }

  wake() {
    if (!("AudioContext" in window)) return;
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /** @param {Int16Array} samples Left and right in turn. */
  play(samples) {
    const context = this.#context;
    if (context?.state !== "running") return;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.#due < now) this.#due = now + LEAD_FRAMES;
    if (this.#due > now + MOST_QUEUED_FRAMES) return;

    const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      channel.set(channel.map((_, frame) => (samples[2 * frame + side] ?? 0) / 0x8000));
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#due / SAMPLE_RATE);
    this.#due += buffer.length;
  }
}
