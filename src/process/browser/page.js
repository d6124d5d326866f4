// The game's side of its page. `truetick web` writes the other side: see `Loader`.

/**
 * @typedef {object} Loader What the page puts in `globalThis.truetick` before the game starts.
 * @property {string[]} flags
 * @property {Map<string, Uint8Array>} files By their paths, which start with `/`.
 * @property {HTMLElement} stage Where the canvases go.
 * @property {boolean} hasBegun
 * @property {boolean} [isOver] The game has ended or failed, so no timer may call into it.
 * @property {(state: string, cause: string) => void} setState
 * @property {(name: string, bytes: () => Uint8Array) => void} offer Lets the player download a file.
 * @property {(prefix: string) => void} offerSaves Lets the player back up the keys of `localStorage` that start so.
 */

/** @returns {Loader} */
const loader = () => globalThis.truetick;

const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];

/** @type {HTMLCanvasElement | undefined} */
let picture;
/** A browser grants it only during a gesture. */
let wantsFullscreen = false;

/** @param {string} title */
export function begin(title) {
  loader().hasBegun = true;
  setTitle(title);
  for (const gesture of GESTURES) addEventListener(gesture, () => wantsFullscreen && setFullscreen(true), true);
}

/** How many milliseconds ago the event that is being handled took place. @returns {number} */
export function eventAge() {
  return globalThis.event ? Math.max(0, performance.now() - globalThis.event.timeStamp) : 0;
}

/** @param {string} state @param {string} cause */
export function setState(state, cause) {
  loader().isOver ||= state !== "running";
  loader().setState(state, cause);
}

/** @returns {string[]} */
export function flags() {
  return loader().flags;
}

/** @param {"error" | "warn" | "info" | "debug"} method @param {string} text */
export function log(method, text) {
  console[method](text);
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @param {boolean} isOn */
export function setFullscreen(isOn) {
  wantsFullscreen = isOn && document.fullscreenEnabled;
  if (wantsFullscreen) {
    document.documentElement.requestFullscreen().then(() => (wantsFullscreen = false), () => {});
  } else if (isFullscreen()) {
    document.exitFullscreen().catch(() => {});
  }
}

/** @returns {boolean} */
export function isFullscreen() {
  return Boolean(document.fullscreenElement);
}

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let wakeLock;

/** A browser lets go by itself when the page is hidden. @param {boolean} isOn */
export function keepAwake(isOn) {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = isOn ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

/** @returns {boolean} */
export function isHidden() {
  return document.hidden;
}

/** @param {number} side @returns {number} */
export function inset(side) {
  const padding = getComputedStyle(loader().stage)[["paddingLeft", "paddingTop", "paddingRight", "paddingBottom"][side]];
  return parseFloat(padding) * devicePixelRatio;
}

/** @returns {HTMLCanvasElement} */
export function inputCanvas() {
  const canvas = document.createElement("canvas");
  canvas.id = "input";
  loader().stage.append(canvas);
  // In an iframe, it is the frame that gets the focus.
  addEventListener("focus", () => canvas.focus({ preventScroll: true }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The game takes every key from the browser, but for these.
  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), true);
  return canvas;
}

/** @param {KeyboardEvent} event @returns {boolean} */
function isForBrowser(event) {
  return event.key === "F12" || ((event.ctrlKey || event.metaKey) && !event.altKey && /^[rlIJ0+=-]$/.test(event.key));
}

/** @returns {HTMLCanvasElement} */
export function newPicture() {
  picture?.remove();
  picture = document.createElement("canvas");
  picture.id = "picture";
  loader().stage.prepend(picture);
  return picture;
}

/** @returns {boolean} */
export function isPictureLost() {
  // This gives the context that the canvas has, or null if that is of another kind.
  return picture?.getContext("webgl2")?.isContextLost() ?? false;
}

export function keepPicture() {
  const drawn = picture;
  if (!drawn) return;
  const copy = Object.assign(document.createElement("canvas"), { id: "picture", width: drawn.width, height: drawn.height });
  copy.getContext("2d", { alpha: false }).drawImage(drawn, 0, 0);
  drawn.replaceWith(copy);
  picture = undefined;
}
