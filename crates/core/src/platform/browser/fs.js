// A page's files, in memory: those that were downloaded before the game began, and those that it writes.
// What is renamed into `/saves` is also kept in `localStorage`. What is renamed elsewhere is offered to the player.

const SAVES = "/saves/";
const KEY_PREFIX = "truetick:";

/** @typedef {{ pieces: Uint8Array[] }} Content It stays the same object when its file is renamed. */

/** @type {Map<string, Content> | undefined} */
let contents;
/** @type {Map<string, Set<string>>} The names in each folder. */
const folders = new Map([["/", new Set()]]);

/** @returns {Map<string, Content>} */
function files() {
  if (contents) return contents;
  contents = new Map();
  for (const [path, bytes] of globalThis.truetick?.files ?? []) add(path, { pieces: [bytes] });
  readSaves();
  return contents;
}

/** Takes the saves from the storage, which other tabs may have changed. */
export function readSaves() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX + SAVES));
    [...files().keys()].filter((path) => path.startsWith(SAVES)).forEach(forget);
    for (const key of keys) {
      add(key.slice(KEY_PREFIX.length), { pieces: [new TextEncoder().encode(localStorage.getItem(key))] });
    }
  } catch (error) {
    console.warn(`saves cannot be read: ${error.message}`);
  }
}

/** @param {string} path @param {Content} content */
function add(path, content) {
  files().set(path, content);
  for (let inner = path; inner !== "/"; inner = folderOf(inner)) {
    const folder = folderOf(inner);
    if (!folders.has(folder)) folders.set(folder, new Set());
    folders.get(folder).add(nameOf(inner));
  }
}

/** @param {string} path @returns {string} */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
/** @param {string} path @returns {string} */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path @returns {Content | undefined} */
export function find(path) {
  if (path.startsWith(SAVES) && path.endsWith(".json")) globalThis.truetick?.offerSaves(`${KEY_PREFIX}${folderOf(path)}/`);
  return files().get(path);
}

/** @param {string} path @returns {boolean} */
export function isFolder(path) {
  files();
  return folders.has(path);
}

/** @param {string} folder @returns {string[]} */
export function list(folder) {
  return [...(folders.get(folder) ?? [])];
}

/** @param {string} path @returns {Content} */
export function create(path) {
  const content = { pieces: [] };
  add(path, content);
  return content;
}

/** @param {Content} content @returns {number} */
export function length(content) {
  return content.pieces.reduce((sum, piece) => sum + piece.length, 0);
}

/** @param {Content} content @returns {Uint8Array} */
export function bytes(content) {
  if (content.pieces.length === 1) return content.pieces[0];
  const joined = new Uint8Array(length(content));
  let end = 0;
  for (const piece of content.pieces) {
    joined.set(piece, end);
    end += piece.length;
  }
  content.pieces = [joined];
  return joined;
}

/** @param {Content} content @param {Uint8Array} more It lies in the game's memory, so it is copied. */
export function append(content, more) {
  content.pieces.push(more.slice());
}

/** @param {Content} content @param {number} length */
export function truncate(content, length) {
  content.pieces = [bytes(content).subarray(0, length)];
}

/** Throws if the storage is full or forbidden. @param {string} from @param {string} to */
export function rename(from, to) {
  const content = find(from);
  if (to.startsWith(SAVES)) {
    localStorage.setItem(KEY_PREFIX + to, new TextDecoder().decode(bytes(content)));
  } else {
    globalThis.truetick?.offer(nameOf(to), () => bytes(content));
  }
  forget(from);
  add(to, content);
}

/** @param {string} path */
export function remove(path) {
  forget(path);
  if (path.startsWith(SAVES)) localStorage.removeItem(KEY_PREFIX + path);
}

/** @param {string} path */
function forget(path) {
  files().delete(path);
  folders.get(folderOf(path))?.delete(nameOf(path));
}
