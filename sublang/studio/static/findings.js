// The list of findings. Each leads to its place in the source, and lights up its cells.

import { button, icon } from "./controls.js";
import { h } from "./dom.js";
import { goTo } from "./editor.js";
import { edit } from "./session.js";
import { changed, state } from "./state.js";
import { say } from "./words.js";

const SEVERITIES = ["error", "warning", "hint"];

const severityLabel = (severity) =>
  ({ error: say("Error"), warning: say("Warning"), hint: say("Hint") })[severity];

function item(finding) {
  const { check, severity, message, help, file, place, fix, cells } = finding;
  const onclick = () => {
    const modes = Object.keys(cells).filter((mode) => cells[mode].length);
    if (modes.length && !modes.includes(state.mode)) changed({ mode: modes[0] });
    if (!file) goTo(place);
  };
  const [light, dim] = [finding, null].map((spotlight) => () => changed({ spotlight }));
  const where = say("line {line}", { line: place[0] });
  return h(
    "li",
    { class: severity, "data-check": check },
    button(
      {
        class: "finding",
        onclick,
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
        help && h("small", {}, help),
        h(
          "small",
          { class: "where" },
          [severityLabel(severity), check, file, where].filter(Boolean).join(" · "),
        ),
      ),
    ),
    fix &&
      button(
        {
          class: "fix",
          title: fix,
          onclick: () => edit({ kind: "fix", check, title: fix, line: place[0] }),
        },
        say("Fix"),
      ),
  );
}

export function findingsPanel(findings) {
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
    findings.length
      ? h("ul", {}, groups.flat().map(item))
      : h("p", { id: "all-clear" }, icon("tick"), say("All clear: nothing to mend.")),
  ];
}
