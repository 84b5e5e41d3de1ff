// The designer's files, which the browser keeps across reloads and crashes, for all its tabs.
//
// A file has a `folder` (a number), a `name` and a `text`. `saved` is its text as last opened or
// saved, and `bytes` are those that it was opened from, for their encoding and line ends.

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

/** Undefined where the browser refuses. */
function attempt(use) {
  try {
    return use() ?? null;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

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
}

/** Files that belong together go into the first folder where none is in the way of any. */
export function add(group, isInTheWay) {
  const isFree = (folder) =>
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

function read(key, stored) {
  if (stored) files.set(key, JSON.parse(stored));
  else files.delete(key);
}

/** `onChange` is told when another tab changes a file. */
export function openShelf(onChange) {
  for (const [key, stored] of attempt(() => Object.entries(localStorage)) ?? []) {
    if (key.startsWith(FILE)) read(key, stored);
  }
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== null && !key.startsWith(FILE)) return;
    for (const each of key ? [key] : [...files.keys()]) read(each, newValue);
    onChange();
  });
}
