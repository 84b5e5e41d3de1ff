// What the designer has picked or dropped: each with its `file`, and a `name` that is its path if
// it came in a folder. Of a folder only the sources count.

import { Declined } from "../api.js";
import { pickFiles } from "../file_picker.js";

const MOST_SEEN = 5000; // A whole disk may be dropped by mistake.
const MOST_SOURCES = 200;

export const isSource = (name) => /\.sonar$/i.test(name);

export const baseName = (name) => name.split("/").at(-1);

/** As `sublang check` leaves them out of a folder. */
const isForeign = (name) => /\/(\.|node_modules(\/|$)|site-packages(\/|$))/.test(name);

/** Notepad adds this ending and Windows hides it, and on a tablet a file is hard to rename. */
const withoutTxt = (each) => ({ ...each, name: each.name.replace(/(\.sonar)\.txt$/i, "$1") });

function sifted(all) {
  const kept = all
    .filter(({ name }) => !name.includes("/") || (isSource(name) && !isForeign(name)))
    .map(withoutTxt);
  if (kept.length > MOST_SOURCES) throw new Declined("large-folder");
  if (!kept.length) throw new Declined("empty-folder");
  return kept;
}

/** `entries` must be taken while the drop is handled. A file that has none stands for itself. */
async function walk(entries) {
  const found = [];
  for (const entry of entries) {
    if (entries.length > MOST_SEEN) throw new Declined("large-folder");
    const name = entry.fullPath?.slice(1) ?? entry.name;
    if (isForeign(name)) continue;
    if (entry instanceof File) found.push({ name, file: entry });
    else if (entry.isFile) {
      // One that cannot be read is told when it is opened.
      found.push({ name, file: await new Promise((done) => entry.file(done, () => done(null))) });
    } else {
      const reader = entry.createReader();
      const next = () => new Promise((done) => reader.readEntries(done, () => done([])));
      for (let some; entries.length <= MOST_SEEN && (some = await next()).length;) {
        entries.push(...some);
      }
    }
  }
  return found;
}

/** `open` gets a promise of the files. */
export function listenToDrops(open) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const folderOrFile = (item) =>
      item.webkitGetAsEntry()?.isDirectory ? item.webkitGetAsEntry() : item.getAsFile();
    open(walk(items.map(folderOrFile)).then(sifted));
  });
}

/** Asks for files, or for a folder. `open` gets a promise of them. */
export function pick(open, isFolder = false) {
  const named = (file) => ({ name: file.webkitRelativePath || file.name, file });
  pickFiles({ multiple: true, webkitdirectory: isFolder }, (files) =>
    open(Promise.resolve(files.map(named)).then(sifted)),
  );
}
