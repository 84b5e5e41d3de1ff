// The list of findings. Each leads to its place in the source, and lights up its cells.

import { button, icon } from "./controls.js";
import { byId, h, once } from "./dom.js";
import { goTo } from "./editor.js";
import { unfold } from "./fold.js";
import { withLabels } from "./labels.js";
import { edit, undo } from "./session.js";
import { cellAt } from "./shapes.js";
import { changed, currentMap, firstError, state } from "./state.js";
import { say } from "./words.js";
import { bringIntoView } from "./zoom.js";

const SEVERITIES = ["error", "warning", "hint"];

const severityLabel = (severity) =>
  ({ error: say("Error"), warning: say("Warning"), hint: say("Hint") })[severity];

/** A folded source stays so for what can be seen and mended on the chart. */
function visit({ cells, file, place }) {
  const modes = Object.keys(cells).filter((mode) => cells[mode].length);
  if (modes.length && !modes.includes(state.mode)) changed({ mode: modes[0] });
  bringIntoView((cells[state.mode] ?? []).map((index) => cellAt(currentMap(), index)));
  if (file) return;
  if (!modes.length || !currentMap()?.paintable) unfold();
  goTo(place);
}

/** For whatever errors stand in the way of. Errors are first in the list. */
export function firstErrorButton(id, beforehand = () => {}) {
  const onclick = () => {
    beforehand();
    const first = byId("findings").querySelector(".finding");
    first.focus();
    first.click();
  };
  return firstError() && button({ id, onclick }, icon("error"), say("Show the first error"));
}

/** The next finding soon takes this one's place, under the same pointer or the same held key. */
function fixButton({ check, fix, place }) {
  const onclick = once(() => {
    if (state.pending.some(({ kind }) => kind === "fix")) return;
    edit({ kind: "fix", check, title: fix, line: place[0] });
  });
  const onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
  return button({ class: "fix", title: fix, onclick, onkeydown }, say("Fix"));
}

function item(finding) {
  const { check, severity, file, place, fix } = finding;
  const worded = (text) => (text && finding.in_forms ? withLabels(text) : text);
  const [message, help] = [finding.message, finding.help].map(worded);
  const [light, dim] = [finding, null].map((spotlight) => () => changed({ spotlight }));
  const where = say("line {line}", { line: place[0] });
  return h(
    "li",
    { class: severity, "data-check": check },
    button(
      {
        class: "finding",
        onclick: () => visit(finding),
        onpointerenter: light,
        onpointerleave: dim,
        onfocus: light,
        onblur: dim,
      },
      icon(severity),
      h(
        "span",
        {},
        h("span", {}, message),
        fix && (finding.in_forms || finding.example) && h("small", {}, say("Fix: {remedy}", { remedy: fix })),
        help && !finding.example && h("small", { class: "help" }, help),
        h(
          "small",
          { class: "where" },
          [severityLabel(severity), check, file, where].filter(Boolean).join(" · "),
        ),
      ),
    ),
    fix && fixButton(finding),
    // An example's steps are source, which only whoever typed them wants to read.
    finding.example && h("details", {}, h("summary", {}, say("Details")), h("pre", {}, help)),
  );
}

/** Over the chart, once the stroke that broke the examples has ended. */
export function exampleOffer() {
  const detail = state.view.broken_examples;
  if (!detail || state.edits || state.viewText !== state.text || state.tab !== "map") return null;
  const drop = once(() => edit({ kind: "drop-examples" }));
  return h(
    "p",
    { id: "example-offer", class: "offer problem" },
    say("On this map, these examples no longer hold: {detail}.", { detail }),
    button({ id: "drop-examples", class: "primary", onclick: drop }, say("Delete these examples")),
    button({ id: "keep-examples", onclick: once(undo) }, say("Take the change back")),
  );
}

export function findingsPanel(findings, isBehind, awaitsMore) {
  const groups = SEVERITIES.map((severity) =>
    findings.filter((each) => each.severity === severity),
  );
  const count = ({ length }, rank) =>
    length > 0 &&
    h(
      "span",
      {
        class: `count ${SEVERITIES[rank]}`,
        "aria-label": `${severityLabel(SEVERITIES[rank])}: ${length}`,
      },
      icon(SEVERITIES[rank]),
      length,
    );
  return [
    h("h2", { "aria-live": "polite" }, say("Findings"), groups.map(count)),
    isBehind && h("p", { id: "unchecked" }, say("Your last changes have not been checked.")),
    findings.length > 0 && h("ul", {}, groups.flat().map(item)),
    !findings.length &&
      !isBehind &&
      (awaitsMore
        ? h("p", { id: "unchecked" }, say("The stealth that the pack requires has not been checked yet."))
        : h("p", { id: "all-clear" }, icon("tick"), say("All clear: nothing to mend."))),
  ];
}
