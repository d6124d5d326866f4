// What a page has in place of a system's randomness and threads.

/** @returns {number} */
export function random() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** @param {number} millis @param {() => boolean} work */
export function repeat(millis, work) {
  const timer = setInterval(() => (!globalThis.truetick?.isOver && work()) || clearInterval(timer), millis);
}
