// Plays buffers one after another through Web Audio. After a stall it goes on from now, and never plays two at once.

const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];
/** In seconds: how far ahead sound is scheduled. A frame that takes longer leaves a gap. */
const AHEAD = 0.08;
/** A buffer that is due sooner than this may be started late. */
const MARGIN = 0.01;
/** Shorter buffers are not worth a node each. */
const SHORTEST = 0.01;
const FEED_EVERY_MILLIS = 10;

export class Speakers {
  /** @param {() => void} feed */
  constructor(feed) {
    this.context = new AudioContext();
    /** The sample of the context at which the next buffer starts. */
    this.cursor = 0;
    this.timer = setInterval(() => globalThis.truetick?.isOver ? this.close() : feed(), FEED_EVERY_MILLIS);
    // A context stays suspended until it is resumed during a gesture.
    this.update = () => (document.hidden ? this.context.suspend() : this.context.resume()).catch(() => {});
    for (const gesture of GESTURES) addEventListener(gesture, this.update, true);
    document.addEventListener("visibilitychange", this.update);
    this.update();
  }

  /** @returns {number} */
  get sampleRate() {
    return this.context.sampleRate;
  }

  /** The seconds until the next buffer is heard, unless the page may not be heard. @returns {number | undefined} */
  nextHeardIn() {
    if (this.context.state !== "running") return undefined;
    const { currentTime, sampleRate, baseLatency, outputLatency } = this.context;
    this.cursor = Math.max(this.cursor, Math.ceil((currentTime + MARGIN) * sampleRate));
    return this.cursor / sampleRate - currentTime + (baseLatency ?? 0) + (outputLatency ?? 0);
  }

  /** How many samples to schedule now. @returns {number} */
  missing() {
    const { currentTime, sampleRate } = this.context;
    const samples = Math.floor((currentTime + AHEAD) * sampleRate) - this.cursor;
    return samples >= SHORTEST * sampleRate ? samples : 0;
  }

  /** @param {Float32Array} left @param {Float32Array} right */
  schedule(left, right) {
    const { context } = this;
    const buffer = context.createBuffer(2, left.length, context.sampleRate);
    buffer.getChannelData(0).set(left);
    buffer.getChannelData(1).set(right);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.cursor / context.sampleRate);
    this.cursor += left.length;
  }

  close() {
    clearInterval(this.timer);
    for (const gesture of GESTURES) removeEventListener(gesture, this.update, true);
    document.removeEventListener("visibilitychange", this.update);
    this.context.close().catch(() => {});
  }
}
