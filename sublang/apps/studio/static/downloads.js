// The Download menu, and the way out for the text when nothing else answers.

import { post } from "./api.js";
import { button, icon } from "./controls.js";
import { byId, h } from "./dom.js";
import { offer } from "./file_offer.js";
import { firstErrorButton } from "./findings.js";
import { agreesToUtf8 } from "./recoding.js";
import { refusal } from "./refusals.js";
import { inTurn, waitingEdits } from "./session.js";
import { complain, firstError, notify, state, withdraw } from "./state.js";
import { language, say } from "./words.js";

const downloads = () => ({
  pdf: say("The print kit: sheets to play with"),
  png: say("A picture of this map"),
  svg: say("The same picture, at any size"),
  json: say("The scenario, for game programs"),
});
const PICTURES = ["png", "svg"];

/** The file, and the letters that are missing from it, if any. */
async function made(fields) {
  try {
    return [await post("download", { ...fields, careful: true })];
  } catch (error) {
    if (error.reason !== "missing-letters") throw error;
    return [await post("download", fields), error];
  }
}

async function download(kind, mode) {
  const { text, view } = state;
  const name = `${view.id}${PICTURES.includes(kind) && !view.shared ? `-${mode}` : ""}.${kind}`;
  const waiting = notify(say("Preparing the file…"), false, { stays: true });
  try {
    const [response, missing] = await made({ text, kind, mode, language });
    offer(await response.blob(), name);
    if (missing) notify(refusal(missing.reason, missing.detail), true, { stays: true });
  } finally {
    withdraw(waiting);
  }
}

function obstacle(kind) {
  if (!state.view.is_scenario) return "not-a-scenario";
  if (firstError()) return "has-errors";
  return PICTURES.includes(kind) && !state.view.maps[state.mode] ? "no-map" : null;
}

const close = () => byId("downloads").hidePopover();

function downloadButton([kind, label]) {
  const onclick = () => {
    const { mode } = state;
    close();
    // It waits for earlier edits, but later ones do not wait for it.
    inTurn(() => void download(kind, mode).catch(complain));
  };
  return button(
    { id: `download-${kind}`, disabled: Boolean(obstacle(kind)), onclick },
    h("b", {}, kind.toUpperCase()),
    label,
  );
}

export function downloadMenu() {
  const reason = obstacle(PICTURES[0]);
  return [
    button({ id: "download", popovertarget: "downloads" }, icon("download"), say("Download")),
    h(
      "div",
      { id: "downloads", popover: "auto" },
      Object.entries(downloads()).map(downloadButton),
      reason && h("p", {}, refusal(reason), firstErrorButton("download-error", close)),
    ),
  ];
}

/** Only Python can put a form's words in their place, so those that wait follow as comments. */
function rescuedText() {
  const typed = waitingEdits().filter(({ kind, words }) => kind === "text" && words);
  const comment = ({ parameter, words }) => `\n${parameter}: ${words}`.replace(/\r?\n|\r/g, "\n// ");
  return state.text + typed.map((each) => `${comment(each)}\n`).join("");
}

/** For when Python does not answer. */
export function wayOut(reason) {
  const onclick = () =>
    agreesToUtf8(state.view.guessed_lines) &&
    offer(new Blob([rescuedText()]), state.setup.name.split("/").at(-1));
  const isBehind = state.pending.length > 0;
  return [
    h("p", {}, reason, isBehind && [" ", say("Your last changes are not in the source yet.")]),
    button({ id: "rescue", onclick }, icon("download"), say("Download the source")),
  ];
}

/** It floats, because it comes and goes by itself and must not move the chart under a brush. */
export const silenceBanner = () =>
  state.overdue > 0 &&
  !state.isServerLost &&
  h(
    "div",
    { id: "silence", role: "alert" },
    wayOut(say("The studio is not answering. Saving and changes wait until it does.")),
  );
