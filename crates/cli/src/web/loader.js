// Downloads the game and its files, starts it, and shows how far it has got.
// It is no module, since a browser refuses those from a `file:` address before they can say so.
"use strict";

/** Flags whose value is a file that the game writes. */
const WRITTEN = ["record", "screenshot", "capture"];
/** Flags whose value may hold a match's code. They follow the `#`, which a browser sends to no server. */
const MATCH = ["host", "join", "spectate"];
/** The key in `sessionStorage` of a backup that the player has chosen. */
const TO_RESTORE = `truetick:restore:${location.pathname}`;

/** What the game's own scripts use: see `Loader` in the `page.js` that comes with them. */
globalThis.truetick = {
  flags: [],
  files: new Map(),
  stage: document.getElementById("stage"),
  hasBegun: false,
  setState,
  offer,
  offerSaves,
};

/** The first failure stands. @param {string} state @param {string} cause */
function setState(state, cause) {
  if (document.body.dataset.state === "failed") return;
  if (state === "failed") console.error(cause);
  document.getElementById("cause").textContent = cause;
  document.body.dataset.state = state;
}

/** Shows a button, in place of any of that name. @param {string} name @param {string} text @param {() => void} act */
function showButton(name, text, act) {
  const corner = document.getElementById("corner");
  const button = [...corner.children].find((child) => child.name === name) ?? document.createElement("button");
  Object.assign(button, { name, textContent: text, onclick: act });
  // The keyboard stays with the game.
  button.onmousedown = (event) => event.preventDefault();
  corner.prepend(button);
}

/** @param {string} name @param {BlobPart} content */
function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a button that downloads a file. @param {string} name @param {() => Uint8Array} bytes */
function offer(name, bytes) {
  showButton(name, `Download ${name}`, () => saveAs(name, bytes()));
}

/** Safari forgets a site's storage after a week, and browsers may forget that of a frame on another site sooner. */
function mayLoseStorage() {
  try {
    return top.location.origin !== location.origin || navigator.vendor.startsWith("Apple");
  } catch {
    return true;
  }
}

/** A private window may forbid it to a frame on another site. */
function hasStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

/** Lets the player keep a copy of the saves, where they may not last. @param {string} prefix That of their keys. */
function offerSaves(prefix) {
  if (!hasStorage() || !mayLoseStorage()) return;
  showButton("restore", "Restore saves", () => {
    const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
    picker.onchange = () => picker.files[0].text().then((text) => askToRestore(prefix, text)).catch(sayNotRestored);
    picker.click();
  });
  showButton("back up", "Back up saves (this browser may forget them)", () => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix) && key.endsWith(".json"));
    saveAs("saves.json", JSON.stringify(Object.fromEntries(keys.map((key) => [key, localStorage.getItem(key)]))));
  });
}

/** The running game may still save, so the copy waits for the next start. @param {string} prefix @param {string} text */
function askToRestore(prefix, text) {
  const saves = Object.entries(JSON.parse(text));
  if (saves.length === 0 || !saves.every(([key, value]) => key.startsWith(prefix) && typeof value === "string")) {
    throw new Error("that file is not a backup of this game's saves");
  }
  sessionStorage.setItem(TO_RESTORE, text);
  location.reload();
}

/** A save that it replaces is kept beside the new one. */
function restoreSaves() {
  const text = sessionStorage.getItem(TO_RESTORE);
  sessionStorage.removeItem(TO_RESTORE);
  for (const [key, value] of Object.entries(JSON.parse(text ?? "{}"))) {
    const old = localStorage.getItem(key);
    if (old !== null && old !== value) localStorage.setItem(`${key}.before-restore-${Date.now()}`, old);
    localStorage.setItem(key, value);
  }
}

/** Where storage is forbidden, nothing can have waited to be restored. @param {Error} error */
function sayNotRestored(error) {
  if (error.name !== "SecurityError") alert(`The saves were not restored: ${error.message}`);
}

/** @param {string} address @param {RequestCache} cache @returns {Promise<Response>} */
async function request(address, cache) {
  const name = address.split("?")[0];
  if (new URL(address, location.href).origin !== location.origin) {
    throw new Error(`${name} must lie on this page's own server`);
  }
  // This mode also refuses a redirect to another server.
  const response = await fetch(address, { mode: "same-origin", cache }).catch((error) => {
    throw new Error(`cannot download ${name}: ${error.message}`);
  });
  if (!response.ok) throw new Error(`cannot download ${name}: the server says ${response.status}`);
  return response;
}

/** Moves the progress bar. @param {string} address @param {number} length @returns {Promise<Uint8Array>} */
async function download(address, length) {
  const reader = (await request(address, "default")).body.getReader();
  const bytes = new Uint8Array(length);
  let end = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (end + piece.value.length <= length) bytes.set(piece.value, end);
    end += piece.value.length;
    document.querySelector("progress").value += piece.value.length;
  }
  if (end !== length) throw new Error(`${address.split("?")[0]} has ${end} bytes, and should have ${length}`);
  return bytes;
}

/** `?headless&seed=3` is `--headless --seed=3`. No address can name a file outside the folders that are made here. */
async function readFlags() {
  for (let [flag, value] of new URLSearchParams(location.search)) {
    const name = value.split(/[?#]/)[0].split("/").pop().replace(/^\.+/, "") || flag;
    if (flag === "replay") {
      const response = await request(value || name, "no-cache");
      value = `/downloaded/${name}`;
      truetick.files.set(value, new Uint8Array(await response.arrayBuffer()));
    } else if (WRITTEN.includes(flag)) {
      value = `/written/${name}`;
    }
    if (MATCH.includes(flag)) throw new Error(`write #${flag}= and not ?${flag}=, which shows the code to the server`);
    if (/^[^=]+$/.test(flag)) truetick.flags.push(value === "" ? `--${flag}` : `--${flag}=${value}`);
  }
  for (const [flag, value] of new URLSearchParams(location.hash.slice(1))) {
    if (MATCH.includes(flag)) truetick.flags.push(`--${flag}=${value}`);
  }
}

/** It fails where the page is not served by HTTPS, and in some iframes. */
async function keepForOffline() {
  await navigator.serviceWorker.register("offline.js");
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("a browser runs this only from a server. In its folder, try: truetick serve .");
  }
  const manifest = await (await request("game.json", "no-cache")).json();
  const assetBytes = manifest.assets.reduce((sum, asset) => sum + asset.bytes, 0);
  document.querySelector("progress").max = manifest.wasm_bytes + assetBytes;
  const [game, wasm, assets] = await Promise.all([
    import(`./game.js?${manifest.version}`),
    download(`game_bg.wasm?${manifest.version}`, manifest.wasm_bytes),
    download(`assets.bin?${manifest.version}`, assetBytes),
    readFlags(),
  ]);
  if (manifest.is_installable) keepForOffline().catch((error) => console.info(`it will not start offline: ${error.message}`));
  let end = 0;
  for (const { path, bytes } of manifest.assets) {
    truetick.files.set(path, assets.subarray(end, end + bytes));
    end += bytes;
  }
  try {
    restoreSaves();
  } catch (error) {
    sayNotRestored(error);
  }
  await game.default({ module_or_path: wasm });
  if (!truetick.hasBegun) throw new Error("`main` returned before it called `run`");
}

document.getElementById("again").onclick = () => location.reload();
// A link to a match differs from the page's own address only after the `#`.
addEventListener("hashchange", () => location.reload());
// Running out of memory or stack is no panic, so only the page hears of it.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) setState("failed", String(error));
});
start().catch((error) => setState("failed", error.message));
