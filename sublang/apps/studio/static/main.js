// Starts the page, and draws all its parts after each change.

import { host } from "./api.js";
import { hasKeptText } from "./attempts.js";
import { bar, save } from "./bar.js";
import { drawChart } from "./chart.js";
import { iconButton, oneOf } from "./controls.js";
import { byId, classes, h, isHalfTyped, patch, remembered } from "./dom.js";
import { silenceBanner } from "./downloads.js";
import { drawEditor, listenToEditor } from "./editor.js";
import { exampleOffer, findingsPanel } from "./findings.js";
import { drawFold } from "./fold.js";
import { rulesTab, systemsTab } from "./forms.js";
import { mapTab } from "./palette.js";
import { followPlaytest, playtestTab } from "./playtest.js";
import { listenToChart } from "./pointing.js";
import { isSettled, isViewBehind, redo, refresh, undo } from "./session.js";
import {
  allFindings,
  awaitsLateFindings,
  changed,
  complain,
  onChange,
  showsForms,
  state,
  withdraw,
} from "./state.js";
import { followStealth } from "./stealth.js";
import { storyTab } from "./story.js";
import { clearingOffer } from "./tracing.js";
import { followTrial, tryTab } from "./trial.js";
import { language, say, useCatalogues } from "./words.js";

const TABS = {
  map: mapTab,
  rules: rulesTab,
  systems: systemsTab,
  story: storyTab,
  try: tryTab,
  playtest: playtestTab,
};

const findings = remembered(findingsPanel);
let drawnForm = null;

function chooseTab(tab) {
  changed({ tab });
  if (showsForms()) refresh();
}

function drawSide() {
  // A form stays as the designer has set it until the edits that are on their way have arrived.
  // Another form is drawn at once, or what is typed next would land in the old one.
  const form = String([state.tab, state.section, state.formsMode, state.formsTeam, state.picks]);
  if (state.edits && drawnForm === form && showsForms()) return;
  drawnForm = form;
  const options = [
    ["map", say("Map")],
    ["rules", say("Rules")],
    ["systems", say("Systems")],
    ["story", say("Story")],
    ["try", say("Try it")],
    ["playtest", say("Playtest")],
  ];
  patch(
    byId("side"),
    oneOf("tab", "tabs", say("Tools"), options, state.tab, chooseTab),
    h("div", { id: `${state.tab}-tab`, class: "scrolls" }, TABS[state.tab]()),
  );
}

const noticeBox = (notice) =>
  h(
    "p",
    { class: classes(notice.isProblem && "problem") },
    notice.text,
    notice.stays && iconButton("cross", say("Close"), { onclick: () => withdraw(notice) }),
  );

const drawBar = () => state.view && patch(byId("bar"), bar());

function draw() {
  host.onDraw?.();
  const offer = () => state.view && (exampleOffer() || clearingOffer());
  patch(byId("notice"), state.notice ? noticeBox(state.notice) : offer());
  if (!state.view) return;
  drawBar();
  patch(byId("banner"), host.banner(), silenceBanner());
  drawFold();
  patch(byId("findings"), findings(allFindings(), isViewBehind(), awaitsLateFindings(), language));
  drawEditor();
  drawChart();
  drawSide();
  followStealth();
  followTrial();
  followPlaytest();
  document.body.dataset.settled = isSettled();
}

function onShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const history = isHalfTyped(event.target) ? {} : { z: event.shiftKey ? redo : undo, y: redo };
  const action = { s: save, ...history }[event.key.toLowerCase()];
  if (action) event.preventDefault();
  action?.();
}

export async function startPage(ownHost) {
  Object.assign(host, ownHost);
  onChange(draw);
  try {
    state.setup = await host.setup();
    useCatalogues(state.setup.catalogues);
    await host.openFile();
    listenToChart();
    listenToEditor();
    addEventListener("keydown", onShortcut);
    // What is being typed into a form is unsaved work too.
    for (const type of ["input", "focusout"]) addEventListener(type, drawBar);
    addEventListener("beforeunload", (event) => hasKeptText() && event.preventDefault());
  } catch (error) {
    complain(error);
  }
}
