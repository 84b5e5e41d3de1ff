// The studio as plain files: Python runs in workers, and the browser keeps the designer's files.

import { Declined } from "../api.js";
import { byId, h, isHalfTyped, patch } from "../dom.js";
import { startPage } from "../main.js";
import { inTurn } from "../session.js";
import { complain, state } from "../state.js";
import { say } from "../words.js";
import { current, followOtherTab, isUnsaved, keepText, save, show, surroundings } from "./desk.js";
import { buttons, drawDialog } from "./dialog.js";
import { isLink } from "./links.js";
import { openChosen, openLink, openStarter } from "./opening.js";
import { isAllKept, keyOf, lastShown, openShelf } from "./shelf.js";
import { quick, slowFor } from "./workers.js";

function send(name, fields, signal) {
  const python = state.setup.slow.includes(name) ? slowFor(name) : quick;
  return python.ask({ name, fields: JSON.stringify(fields), ...surroundings() }, signal);
}

async function setup() {
  const response = await fetch("setup.json", { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Declined("cannot-fetch");
  return response.json();
}

function listenToDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files].filter(({ type }) => !type.startsWith("image/"));
    openChosen(files).catch(complain);
  });
}

const hasWorkToLose = () => !isAllKept() || state.edits > 0 || isHalfTyped(document.activeElement);

async function openFile() {
  tellWhileLoading(say("Starting. The first visit takes longer."));
  openShelf(followOtherTab);
  // What is wrong with a link is told once there is a page to tell it on.
  const fault = isLink(location.hash) && (await openLink().catch((error) => error));
  if (!current.name && lastShown()) show(lastShown());
  if (!current.name) await openStarter(say("My scenario"));
  if (fault) inTurn(() => complain(fault));
  addEventListener("hashchange", () => isLink(location.hash) && inTurn(openLink));
  addEventListener("beforeunload", (event) => hasWorkToLose() && event.preventDefault());
  listenToDrops();
}

const tellWhileLoading = (text) => patch(byId("loading").querySelector("p"), text);

function onDraw() {
  keepText();
  const loading = byId("loading");
  loading.hidden = Boolean(state.view);
  if (state.view) drawDialog();
  else if (state.notice?.isProblem) {
    loading.querySelector("progress").hidden = true;
    tellWhileLoading(state.notice.text);
  }
}

function banner() {
  const warning = say("This browser cannot keep your work. Save it before you leave the page.");
  return !isAllKept() && h("div", { role: "alert" }, h("p", {}, warning));
}

quick.start();
const fileKey = () => keyOf(current);

startPage({ fileKey, send, setup, openFile, save, isUnsaved, banner, buttons, onDraw });
