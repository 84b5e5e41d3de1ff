// The designer's files, which the browser keeps across reloads and crashes, for all its tabs.
//
// A file has a `folder` (a number), a `name` (a path, if it came in a folder of its own) and a
// `text`, which last `changed` at a time. `saved` is its text as last opened or saved, and `bytes`
// are those that it was opened from, for their encoding and line ends. One of ours `isExample`
// until it is saved, and the one that a newcomer starts with `isFirst`.

import { forgetPicture } from "../picture_store.js";
import { attempt } from "../storage.js";
import { baseName } from "./picking.js";

// Sites under other paths of one host share its storage.
const PREFIX = `sublang ${new URL("..", import.meta.url).pathname} `;
const [FILE, LAST] = [`${PREFIX}file `, `${PREFIX}last`];

const files = new Map();
const unkept = new Set(); // The storage is full or switched off, so only this page has these.

export const keyOf = ({ folder, name }) => `${FILE}${folder}/${name}`;

export const fileAt = (key) => files.get(key);

export const allFiles = () =>
  [...files.values()].sort((a, b) => a.folder - b.folder || a.name.localeCompare(b.name));

export const filesIn = (folder) => allFiles().filter((file) => file.folder === folder);

export const hasUnsavedWork = (file) => file.text !== file.saved;

export const isAllKept = () => unkept.size === 0;

/** Whether a file has another's name in quotes, as it must to rest on it. */
export const mentions = (file, { name }) =>
  file.name !== name && file.text.split(/["/]/).includes(baseName(name));

const isUtf8ByBytes = new Map();

function isUtf8(bytes) {
  if (!isUtf8ByBytes.has(bytes)) {
    const data = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
    isUtf8ByBytes.set(bytes, !new TextDecoder().decode(data).includes("\ufffd"));
  }
  return isUtf8ByBytes.get(bytes);
}

/** What a worker needs of the files, to work on one. That file's own text comes with each request. */
export function surroundingsOf(file) {
  const others = filesIn(file.folder).filter(({ name }) => name !== file.name);
  const entry = ({ name, text, bytes }) => [name, bytes && !isUtf8(bytes) ? [text, bytes] : text];
  const texts = Object.fromEntries(others.map(entry));
  return { file: file.name, texts: JSON.stringify(texts) };
}

let isPersistenceAsked = false;

/** Or the browser may clear the files by itself, as Safari does after a week without a visit. */
function askForPersistence() {
  if (!isPersistenceAsked) navigator.storage?.persist?.().catch(() => null);
  isPersistenceAsked = true;
}

export function keep(file) {
  const key = keyOf(file);
  if (hasUnsavedWork(file)) askForPersistence(); // Not sooner, since Firefox asks the visitor.
  files.set(key, file);
  unkept.add(key);
  for (const each of unkept) {
    const outcome = attempt(() => localStorage.setItem(each, JSON.stringify(files.get(each))));
    if (outcome !== undefined) unkept.delete(each);
  }
  return file;
}

export function remove(file) {
  const key = keyOf(file);
  files.delete(key);
  unkept.delete(key);
  attempt(() => localStorage.removeItem(key));
  forgetPicture(key);
}

/** A loose pack's file would hold examples, links and imports to its demands too. */
function isHeldToAPack(together) {
  const loose = together.filter(({ name }) => !name.includes("/"));
  return loose.some(({ name }) => name === "pack.sonar") && loose.some(({ bytes }) => !bytes);
}

/**
 * Files that belong together go into the first folder where they replace none. One from the disk
 * may meet itself there. Copies share no file with others, though they may find themselves whole.
 */
export function add(group) {
  const twinIn = (folder, file) => fileAt(keyOf({ ...file, folder }));
  const isOurs = ({ name }) => group.some((file) => file.name === name);
  const isFree = (folder) => {
    const there = filesIn(folder);
    if (there.length && isHeldToAPack([...group, ...there])) return false;
    const met = group.filter((file) => twinIn(folder, file));
    if (met.some((file) => twinIn(folder, file).text !== file.text)) return false;
    const isNeeded = (file) => there.some((other) => !isOurs(other) && mentions(other, file));
    return met.every(({ bytes }) => bytes) || (met.length === group.length && !met.some(isNeeded));
  };
  let folder = 1;
  while (!isFree(folder)) folder += 1;
  const changed = Date.now();
  return group.map(
    (file) => (!file.bytes && twinIn(folder, file)) || keep({ ...file, folder, changed }),
  );
}

/** A tab comes back to its own file, and a new tab to the one last shown anywhere. */
export const lastShown = () =>
  fileAt(attempt(() => sessionStorage.getItem(LAST))) ??
  fileAt(attempt(() => localStorage.getItem(LAST))) ??
  allFiles()[0];

export function markShown(file) {
  attempt(() => sessionStorage.setItem(LAST, keyOf(file)));
  attempt(() => localStorage.setItem(LAST, keyOf(file)));
}

/** What is damaged is left out, and must not keep the others from opening. */
function read(key, stored) {
  files.delete(key);
  unkept.delete(key);
  try {
    const file = JSON.parse(stored);
    if (keyOf(file) === key && typeof file.text === "string") files.set(key, file);
  } catch {
    // It has been removed, or is no file.
  }
}

function readAll() {
  const stored = new Map(attempt(() => Object.entries(localStorage)));
  for (const key of new Set([...files.keys(), ...stored.keys()])) {
    if (key.startsWith(FILE) && !unkept.has(key)) read(key, stored.get(key));
  }
}

/** `onChange` is told when another tab changes a file. */
export function openShelf(onChange) {
  readAll();
  addEventListener("storage", ({ key, newValue }) => {
    if (key === null) readAll();
    else if (key.startsWith(FILE)) read(key, newValue);
    else return;
    onChange();
  });
  // A page that the Back button brings out of the browser's memory has heard of no change.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    readAll();
    onChange();
  });
}
