// What the static studio tells unasked: how its start goes, and what stands under the bar.

import { button, iconButton } from "../controls.js";
import { byId, h, patch, remembered } from "../dom.js";
import { changed, notify, state } from "../state.js";
import { say } from "../words.js";
import { current, tell, tip } from "./desk.js";
import { showFiles } from "./dialog.js";
import { dismissGreeting, isGreeting } from "./newcomer.js";
import { openChosen, supplyFromGallery } from "./opening.js";
import { pick } from "./picking.js";
import { fileAt, isAllKept, keyOf } from "./shelf.js";
import { quick } from "./workers.js";

let problem = null; // It outlasts its notice.

export function drawLoading() {
  const loading = byId("loading");
  loading.hidden = Boolean(state.view);
  if (state.view) return;
  if (state.notice?.isProblem) problem = state.notice.text;
  const progress = loading.querySelector("progress");
  progress.hidden = Boolean(problem);
  // Once all has come, it cannot tell how long Python will take.
  if (quick.news.percent < 98) progress.value = quick.news.percent / 100;
  else progress.removeAttribute("value");
  if (!state.setup) return; // It has the words. Without them, the page's own sign stays.
  byId("stuck").hidden = true;
  // The file that was last shown may be the cause, and would be at every visit.
  const isFileToBlame = problem && current.name && quick.failure === "broke";
  patch(
    byId("starting"),
    h("p", {}, problem ?? say("Starting. The first visit takes longer.")),
    isFileToBlame && button({ id: "open-another", onclick: showFiles }, say("Open another file")),
  );
}

const alert = (id, sentence, ...actions) =>
  h("div", { id, role: "alert" }, h("p", {}, sentence), actions);

const hint = (id, sentence, dismiss, ...actions) =>
  h(
    "div",
    { id, class: "tip", role: "status" },
    h("p", {}, sentence),
    actions,
    iconButton("cross", say("Close"), { onclick: dismiss }),
  );

/** It stays through the first strokes, or the chart would move under the pointer. */
function greeting() {
  const sentence = say(
    "This example is yours to change. Click or drag on the map to paint islands, then choose “Download” for the sheets to play with.",
  );
  const others = button({ onclick: showFiles }, say("Other examples"));
  return hint("welcome", sentence, dismissGreeting, others);
}

function lack([name]) {
  const openFolder = button({ onclick: () => pick(openChosen, true) }, say("Open a folder…"));
  if (fileAt(keyOf({ ...current, name }))) {
    const sentence = say(
      "This scenario builds on another {name}. Open the folder that holds both.",
      { name },
    );
    return alert("missing", sentence, openFolder);
  }
  const sentence = say(
    "This scenario builds on {name}, which is not open here. Open that file, or the folder that holds both.",
    { name },
  );
  const exhibit = state.setup.gallery.find(({ files }) => files[0].name === name);
  const take = { id: "take-missing", onclick: () => supplyFromGallery(exhibit.files) };
  return alert(
    "missing",
    sentence,
    exhibit && button(take, say("Take it from the gallery")),
    button({ id: "open-missing", onclick: () => pick(openChosen) }, say("Open {name}…", { name })),
    openFolder,
  );
}

let [fetching, covered] = [null, null]; // Notices.

/** A long wait for Typst takes the place of the notice that a file is being prepared. */
export const tellOfFetching = remembered((bytes) => {
  if (fetching && state.notice === fetching) changed({ notice: covered });
  if (!bytes) return;
  const size = Math.round(bytes / 1e6);
  const sentence = say("Fetching what makes print kits ({size} MB).", { size });
  covered = state.notice;
  fetching = notify(sentence, false, { stays: true });
});

export function banner() {
  const { missing } = state.view;
  const warning = say("This browser cannot keep your work. Save it before you leave the page.");
  return [
    isGreeting() && greeting(),
    tip && hint("tip", tip, () => tell(null)),
    missing.length > 0 && lack(missing),
    !isAllKept() && alert("unkept", warning),
  ];
}
