// Goes on with a saved game: the one that was kept over a reload, or one from a file.

import { pickFiles } from "../file_picker.js";
import { say } from "../words.js";
import { unlessKept } from "./dialogs.js";

import { Refused, ask, host, inTurn } from "./line.js";
import { PACES, canBeLive, seatsFor } from "./seats.js";
import { changed, state } from "./state.js";
import { sitDown } from "./table.js";

/** @import {Mode} from "./types.js" */

const MOST_MEGABYTES = 16;

/**
 * The entries whose values have whole numbers under these names. A file may hold anything.
 * @param {unknown} written
 * @param {string[]} names
 * @returns {Map<string, any>}
 */
const wholeEntries = (written, names) =>
  new Map(
    Object.entries(written ?? {}).filter(([, value]) =>
      names.every((name) => Number.isInteger(value?.[name])),
    ),
  );

/** @param {any} written */
function useAids(written) {
  for (const aid of /** @type {const} */ (["charge", "break", "belief", "speech"]))
    if (typeof written?.[aid] === "boolean") state.aids[aid] = written[aid];
  if (PACES.includes(written?.pace)) state.aids.pace = written.pace;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused(say("this is no saved game, or a part of it is missing"));
  }
}

/**
 * Returns why it cannot be done, and then has changed nothing.
 * @param {string} text
 */
async function resume(text) {
  let saved, standing;
  try {
    saved = parsed(text);
    standing = await ask("load", { saved });
  } catch (error) {
    if (error instanceof Refused) return error.message;
    throw error;
  }
  const { frontend, live } = saved;
  const mode = /** @type {Mode} */ (host.document.modes.find(({ id }) => id === saved.mode));
  let seats = seatsFor(mode, frontend?.seats);
  if (live && !canBeLive({ mode, seats })) seats = seatsFor(mode);
  useAids(frontend?.aids);
  await sitDown({ mode, live, seats }, standing, {
    isPaused: live && standing.round > 0,
    tracings: wholeEntries(frontend?.tracings, ["x", "y"]),
    read: wholeEntries(frontend?.read, ["heard", "felt"]),
  });
}

/** Goes on where the page stood before a reload. */
export async function recallGame() {
  const text = await host.recall();
  const cause = text && (await resume(text));
  if (text && cause) changed({ stranded: { text, cause }, game: null });
}

/** @param {File} file */
async function open(file) {
  const cause =
    file.size > MOST_MEGABYTES * 2 ** 20
      ? say("this is larger than {size} MB, which no saved game is", { size: MOST_MEGABYTES })
      : await resume(await file.text().catch(() => ""));
  if (cause)
    changed({ problem: say("“{name}” cannot be opened: {cause}.", { name: file.name, cause }) });
}

export const openFromFile = () =>
  pickFiles({ accept: ".json,application/json" }, ([file]) =>
    unlessKept(() => inTurn(() => open(file))),
  );
