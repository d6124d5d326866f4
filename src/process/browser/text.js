// Typing in a page. While the game takes text, an unseen field has the focus, and hands all that it gets to the canvas.

/** The `keyCode` of a key that an input method or a phone's keyboard has taken. */
const TAKEN = 229;
const BACKSPACE = "Backspace";

/** @type {HTMLCanvasElement} */
let canvas;
/** @type {HTMLInputElement} */
let field;
let isAllowed = false;
/** @type {string | undefined} */
let composing;

/** @param {HTMLCanvasElement} target */
export function addTextField(target) {
  canvas = target;
  field = Object.assign(document.createElement("input"), { id: "text", maxLength: 1000, autocomplete: "off", spellcheck: false, hidden: true });
  // Below 16 pixels, Safari zooms in on a field.
  field.style.cssText = "position: fixed; box-sizing: border-box; opacity: 0; pointer-events: none; font-size: 16px";
  canvas.after(field);
  shareFocus();

  field.addEventListener("keydown", passKey);
  field.addEventListener("keyup", passKey);
  field.addEventListener("beforeinput", (event) => event.inputType === "deleteContentBackward" && !event.isComposing && type(BACKSPACE));
  field.addEventListener("input", (event) => (event.isComposing ? (composing = field.value) : commit()));
  field.addEventListener("compositionend", commit);
  // A phone shows its keyboard only for a gesture, and again only if the focus comes anew.
  canvas.addEventListener("pointerup", ({ pointerType, clientX: x, clientY: y }) => {
    const { left, top, right, bottom } = field.getBoundingClientRect();
    if (pointerType !== "touch" || x < left || x > right || y < top || y > bottom) return;
    HTMLElement.prototype.focus.call(canvas, { preventScroll: true });
    canvas.focus();
  });
}

/** To the game, the field's focus is the canvas's. */
function shareFocus() {
  canvas.focus = () => HTMLElement.prototype.focus.call(isAllowed ? field : canvas, { preventScroll: true });
  const isOurs = (element) => element === canvas || element === field;
  for (const kind of ["focus", "blur"]) {
    const pass = (event) => {
      if (isOurs(event.target) && isOurs(event.relatedTarget)) event.stopPropagation();
      else if (event.target === field) canvas.dispatchEvent(new FocusEvent(kind));
    };
    addEventListener(kind, pass, true);
  }
}

/** @param {KeyboardEvent} event */
function passKey(event) {
  if (event.type === "keydown" && (event.isComposing || event.keyCode === TAKEN)) return;
  const { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
  // A phone's Enter and Backspace have no code.
  send(event.type, { key, code: code || key, location, repeat }, { shiftKey, ctrlKey, altKey, metaKey });
  const pastes = (ctrlKey || metaKey) && !altKey && (/^[a-z]$/i.test(key) ? /v/i.test(key) : code === "KeyV");
  if (!pastes && key !== "Dead" && key !== "Unidentified") event.preventDefault();
}

/** A key with no code types, and presses nothing. @param {string} key */
function type(key) {
  send("keydown", { key }, {});
}

/**
 * winit tells of the modifiers only after the key that they came with, so a key with no name brings them first.
 * @param {string} kind @param {KeyboardEventInit} key @param {EventModifierInit} modifiers
 */
function send(kind, key, modifiers) {
  canvas.dispatchEvent(new KeyboardEvent("keyup", { key: "Unidentified", ...modifiers }));
  canvas.dispatchEvent(new KeyboardEvent(kind, { ...key, ...modifiers }));
}

function commit() {
  [...field.value].forEach(type);
  field.value = composing = "";
}

/** @param {boolean} isOn */
export function allowText(isOn) {
  const hasFocus = [canvas, field].includes(document.activeElement);
  isAllowed = isOn;
  field.hidden = false;
  // This runs inside the game's own event, which the focus must not interrupt.
  queueMicrotask(() => {
    if (hasFocus) canvas.focus();
    field.hidden = !isAllowed;
  });
}

/** @param {...number} box */
export function placeText(...box) {
  const [left, top, width, height] = box.map((pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(field.style, { left, top, width, height });
}

/** @returns {string | undefined} */
export function takeComposing() {
  const text = composing;
  composing = undefined;
  return text;
}

/** It fails where the page has no right to the clipboard. @param {string} text */
export function copy(text) {
  navigator.clipboard?.writeText(text).catch((error) => console.warn(`cannot copy: ${error.message}`));
}
