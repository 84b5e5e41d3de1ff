// The designer's files, which the browser keeps across reloads and crashes, for all its tabs.
//
// A file has a `folder` (a number), a `name` (a path, if it came in a folder of its own) and a
// `text`. `saved` is its text as last opened or saved, and `bytes` are those that it was opened
// from, for their encoding and line ends. One of ours `isExample` until it is saved, and the one
// that a newcomer starts with `isFirst`.

import { forgetPicture } from "../picture_store.js";
import { attempt } from "../storage.js";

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

export const isWorkAtRisk = () => [...unkept].map(fileAt).some(hasUnsavedWork);

export function keep(file) {
  const key = keyOf(file);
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

/** Files that belong together go into the first folder where none is in the way of any. */
export function add(group, isInTheWay) {
  const isFree = (folder) =>
    (!filesIn(folder).length || !isHeldToAPack([...group, ...filesIn(folder)])) &&
    group.every((file) => {
      const there = fileAt(keyOf({ ...file, folder }));
      return !there || there.text === file.text || !isInTheWay(there);
    });
  let folder = 1;
  while (!isFree(folder)) folder += 1;
  return group.map((file) => {
    const there = fileAt(keyOf({ ...file, folder }));
    return there?.text === file.text && !file.bytes ? there : keep({ ...file, folder });
  });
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
