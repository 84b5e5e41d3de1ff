// A picture under the chart, to trace a map from. It stays in the browser, apart from the source.

import { button, group, icon, iconButton, toggle } from "./controls.js";
import { byId, h, patch, remembered } from "./dom.js";
import { pickFiles } from "./file_picker.js";
import { lining } from "./lining.js";
import { forgetPicture, keepPicture, keptPicture } from "./picture_store.js";
import { asBlob, readPicture, straightened, turned, turnedCorners, WHOLE } from "./pictures.js";
import { clearButton } from "./size.js";
import { changed, complain, currentMap, fileKey, notify, state } from "./state.js";
import { say } from "./words.js";

const FRESH = { corners: WHOLE, quarters: 0, opacity: 0.6, isShown: true };
const LINING_CELLS = 16; // The whole picture can be zoomed like a map of this side.

let picture = null; // As FRESH, with its `blob`: all that is kept.
let pixels = null;
let former = null; // The picture that was last removed or replaced, with its pixels.
let wantsLining = false;
let textWhenTraced = null;
let turn = 0; // Only the picture that was last asked for is shown.

const isAtHand = () => Boolean(picture && currentMap()) && state.tab === "map";

export const isLining = () => wantsLining && isAtHand();

function show(record, canvas, isNew = false) {
  [picture, pixels, wantsLining] = [record, canvas, isNew];
  changed();
}

function change(changes) {
  picture = { ...picture, ...changes };
  changed();
}

function keep() {
  if (!picture) return;
  keepPicture(fileKey(), picture).catch(() =>
    notify(say("This browser cannot keep the picture: it will be gone after a reload."), true),
  );
}

function changeAndKeep(changes) {
  change(changes);
  keep();
}

function bringBack() {
  const { record, canvas } = former;
  former = picture && { record: picture, canvas: pixels };
  turn += 1;
  show(record, canvas);
  keep();
}

function remove() {
  turn += 1;
  former = { record: picture, canvas: pixels };
  forgetPicture(fileKey());
  show(null, null);
}

const followFile = remembered(async (key) => {
  const own = ++turn;
  picture = pixels = former = null;
  const kept = await keptPicture(key);
  const canvas = kept && (await readPicture(kept.blob).catch(() => null));
  if (canvas && own === turn) show(kept, canvas);
});

export async function tracePicture(file) {
  if (!(state.view && currentMap()))
    return notify(say("A picture needs a map to lie under. Add one first."), true);
  const key = fileKey();
  try {
    const canvas = await readPicture(file);
    const blob = await asBlob(canvas);
    if (key !== fileKey()) return;
    turn += 1;
    if (picture) former = { record: picture, canvas: pixels };
    show({ ...FRESH, blob }, canvas, true);
    textWhenTraced = state.text;
    changed({ tab: "map", notice: null });
    keep();
  } catch (error) {
    complain(error);
  }
}

function setLining(wanted) {
  wantsLining = wanted;
  changed({ tab: "map" });
  queueMicrotask(() => byId(wanted ? "corner-0" : "chart").focus({ preventScroll: true }));
}

const upright = remembered(turned);
const underChart = remembered(straightened);
const putOnPage = remembered((canvas) => byId("tracing").replaceChildren(canvas ?? ""));

/** While the whole picture takes the chart's place, this gives its size in cells. */
export function drawTracing(map) {
  followFile(fileKey());
  const isShown = isLining() || (isAtHand() && picture.isShown);
  const whole = isShown ? upright(pixels, picture.quarters) : null;
  putOnPage(isShown && !isLining() ? underChart(whole, picture.corners) : whole);
  byId("tracing").style.opacity = isShown && !isLining() ? picture.opacity : 1;
  byId("sea").dataset.picture = isLining() ? "whole" : isShown ? "under" : "none";
  const move = (corners) => change({ corners });
  patch(byId("lining"), isLining() && lining(map, picture.corners, move, keep));
  if (!isLining()) return null;
  const scale = LINING_CELLS / Math.max(whole.width, whole.height);
  return { width: whole.width * scale, height: whole.height * scale };
}

export function liningButtons() {
  const quarterTurn = () =>
    changeAndKeep({
      quarters: (picture.quarters + 1) % 4,
      corners: turnedCorners(picture.corners),
    });
  return h(
    "div",
    { id: "lining-buttons" },
    button({ id: "lined-up", class: "primary", onclick: () => setLining(false) }, say("Done")),
    button({ id: "turn-picture", onclick: quarterTurn }, icon("redo"), say("Turn it")),
  );
}

/** Over the chart, while the islands that a map had before its picture still hide that. */
export function clearingOffer() {
  if (!isAtHand() || isLining() || textWhenTraced !== state.text) return null;
  const dismiss = () => {
    textWhenTraced = null;
    changed();
  };
  return (
    currentMap().islands.length > 0 &&
    h(
      "p",
      { id: "clearing-offer", class: "offer" },
      say("This map has islands already."),
      clearButton("clear-now"),
      iconButton("cross", say("Close"), { onclick: dismiss }),
    )
  );
}

/** With `capture`, a tablet opens its camera at once. */
function choose(capture) {
  pickFiles({ accept: "image/*", capture }, ([file]) => tracePicture(file));
}

/** For beside the chart, since the Map tab's own group may be scrolled out of sight. */
export const tracingButton = () =>
  iconButton("picture", say("Trace a picture"), {
    id: "trace",
    onclick: () => (picture ? setLining(!isLining()) : choose()),
  });

function adjustments() {
  const opacity = h("input", {
    id: "opacity",
    type: "range",
    min: 0.1,
    max: 1,
    step: 0.05,
    value: picture.opacity,
    oninput: ({ target }) => change({ opacity: Number(target.value), isShown: true }),
    onchange: keep,
  });
  return [
    toggle("show-picture", say("Show the picture"), picture.isShown, (isShown) =>
      changeAndKeep({ isShown }),
    ),
    h("label", { class: "slider" }, say("Opacity"), opacity),
    h(
      "div",
      { class: "two" },
      button({ id: "line-up", onclick: () => setLining(!isLining()) }, say("Line it up")),
      button({ id: "remove-picture", onclick: remove }, say("Remove it")),
    ),
  ];
}

export const tracingGroup = () =>
  group(
    say("Trace a picture"),
    button({ id: "choose-picture", onclick: () => choose() }, say("Choose a picture…")),
    button({ id: "take-photo", onclick: () => choose("environment") }, say("Take a photo…")),
    picture
      ? adjustments()
      : h(
          "p",
          { class: "remark" },
          say("Or drop a photo of your drawing on the chart. It stays on this device."),
        ),
    former && button({ id: "former-picture", onclick: bringBack }, say("Bring back the last picture")),
  );

export function listenToPictures() {
  const take = (isWanted) => (event) => {
    const files = [...event.dataTransfer.files];
    if (event.defaultPrevented || !files.length || !files.every(isWanted)) return;
    event.preventDefault();
    tracePicture(files[0]);
  };
  const isPicture = ({ type }) => type.startsWith("image/");
  document.addEventListener("drop", take(isPicture));
  // What the host has not imported by now gets a message. The browser would leave the page for it.
  addEventListener("drop", take(Boolean));
  addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
