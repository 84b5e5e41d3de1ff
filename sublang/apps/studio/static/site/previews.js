// What the Files dialog shows of each file: its title, its map, and the files that it rests on.

import { oneAtATime } from "../api.js";
import { h } from "../dom.js";
import { cellAt, islands, markerSign, placed } from "../shapes.js";
import { changed } from "../state.js";
import { allFiles, filesIn, keyOf, mentions, surroundingsOf } from "./shelf.js";
import { quick } from "./workers.js";

/**
 * @typedef {{folder: number, name: string, text: string, changed?: number}} Stored
 * @typedef {{width: number, height: number, islands: number[], markers: {cells: number[]}[]}} Chart
 * @typedef {{title: Record<string, string>, map: Chart | null, rests_on: string[]}} Preview
 */

/** @type {Map<string, {madeFrom: string, preview: Preview | null}>} */
const known = new Map();

/**
 * The last preview that was made of a file, which may be a moment behind.
 * @param {Stored} file
 */
export const knownPreview = (file) => known.get(keyOf(file))?.preview;

/**
 * A file's present preview, or null if Python gives none.
 * @param {Stored} file
 */
async function previewOf(file) {
  const fields = JSON.stringify({ text: file.text });
  const request = { name: "preview", fields, ...surroundingsOf(file) };
  const madeFrom = fields + (/\.sonar"/i.test(file.text) ? request.texts : "");
  if (known.get(keyOf(file))?.madeFrom !== madeFrom) {
    const answer = await quick.ask(request, undefined).catch(() => null);
    known.set(keyOf(file), { madeFrom, preview: answer && (await answer.json()) });
    changed();
  }
  return knownPreview(file);
}

/** One file after another, so that a stroke never waits for more than one of them. */
export const makePreviews = oneAtATime(async () => {
  for (const file of allFiles()) await previewOf(file);
});

/**
 * The files that name this one in `extends` or `rules`. Without Python, all that may do so.
 * @param {Stored} file
 */
export async function dependentsOf(file) {
  const found = [];
  for (const other of filesIn(file.folder).filter((each) => mentions(each, file))) {
    if ((await previewOf(other))?.rests_on.includes(file.name) ?? true) found.push(other);
  }
  return found;
}

/** @param {Chart | null | undefined} map */
export const thumbnail = (map) =>
  h(
    "svg",
    { class: "thumbnail", viewBox: map && `0 0 ${map.width} ${map.height}`, "aria-hidden": true },
    map && islands(map, map.islands),
    map?.markers.map((marker, rank) =>
      marker.cells.map((index) => {
        const [x, y] = cellAt(map, index);
        return placed([x, y], {}, markerSign(marker, rank));
      }),
    ),
  );
