// The studio as plain files: Python runs in workers, and the browser keeps the designer's files.

import { isHalfTyped } from "../dom.js";
import { startPage } from "../main.js";
import { inTurn } from "../session.js";
import { changed, complain, state } from "../state.js";
import { say } from "../words.js";
import * as desk from "./desk.js";
import { buttons, drawDialog } from "./dialog.js";
import { followLanguage, greet, openFirstExample } from "./newcomer.js";
import { arrive, hasLink, openChosen, openLink } from "./opening.js";
import { listenToDrops } from "./picking.js";
import { pngOf } from "./png.js";
import { siteSetup } from "./setup.js";
import { allFiles, hasUnsavedWork, keyOf, lastShown, openShelf, surroundingsOf } from "./shelf.js";
import { banner, drawLoading, tellOfFetching } from "./signs.js";
import { bytesOnTheirWay, quick, slowFor } from "./workers.js";

async function send(name, fields, signal) {
  if (name === "download" && fields.kind === "png") {
    const svg = await send(name, { ...fields, kind: "svg" }, signal);
    return new Response(await pngOf(await svg.blob()));
  }
  const python = state.setup.slow.includes(name) ? slowFor(name) : quick;
  const original = name === "examine" ? desk.current.bytes : undefined; // For its encoding.
  const request = { name, fields: JSON.stringify({ ...fields, original }) };
  return python.ask({ ...request, ...surroundingsOf(desk.current) }, signal);
}

/** What only the browser has may be cleared at any time. */
const hasWorkToLose = () =>
  allFiles().some(hasUnsavedWork) || state.edits > 0 || isHalfTyped(document.activeElement);

async function openFile() {
  changed(); // There are words now for the sign of the start.
  openShelf(desk.followOtherTab);
  listenToDrops(openChosen);
  addEventListener("hashchange", () => hasLink() && arrive(openLink));
  // What is wrong with a link is told once there is a page to tell it on.
  const fault = hasLink() && (await openLink().catch((error) => error));
  if (!desk.current.name && lastShown()) desk.show(lastShown());
  if (desk.current.name) greet();
  else await openFirstExample();
  if (fault) inTurn(() => complain(fault));
  addEventListener("beforeunload", (event) => hasWorkToLose() && event.preventDefault());
}

function onDraw() {
  desk.keepText();
  drawLoading();
  tellOfFetching(bytesOnTheirWay());
  if (state.setup) drawDialog();
  if (state.view) followLanguage();
}

quick.start();
startPage({
  send,
  setup: siteSetup,
  openFile,
  save: desk.save,
  isUnsaved: desk.isUnsaved,
  status: () => desk.isUntouchedExample() && say("an example"),
  fileKey: () => keyOf(desk.current),
  banner,
  buttons,
  onDraw,
});
