// What a page has in place of a system's randomness and threads.

/** @returns {number} */
export function random() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** @param {number} millis @param {() => boolean} work */
export function repeat(millis, work) {
  const timer = setInterval(() => (!globalThis.truetick?.isOver && work()) || clearInterval(timer), millis);
}

/** A hidden page's own timers fire once a second, but a worker's do not. @param {number} millis @param {() => boolean} work */
export function repeatUnthrottled(millis, work) {
  const script = URL.createObjectURL(new Blob([`setInterval(() => postMessage(0), ${millis});`], { type: "text/javascript" }));
  const worker = new Worker(script);
  worker.onmessage = () => {
    if (!globalThis.truetick?.isOver && work()) return;
    worker.terminate();
    URL.revokeObjectURL(script);
  };
}
