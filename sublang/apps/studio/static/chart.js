// The map in the middle of the page, with the mode above it and the cell under the cursor below.

import { button, oneOf, steadyText, toggle } from "./controls.js";
import { byId, classes, h, patch, remembered, update } from "./dom.js";
import { modeLabel } from "./labels.js";
import { playtestLayer, replayedMarks } from "./playtest.js";
import { refusal } from "./refusals.js";
import { contents, paper, range } from "./sea.js";
import { edit } from "./session.js";
import { squares } from "./shapes.js";
import { cellName, changed, currentMap, indexOf, state } from "./state.js";
import { heatAt, heatLayer } from "./stealth.js";
import { drawTracing, isLining, liningButtons, tracingButton } from "./tracing.js";
import { damageAt, hitLayer, trialLayer } from "./trial.js";
import { figure, say, titleOf } from "./words.js";
import { rulerLabels, showExtent, zoomButtons } from "./zoom.js";

const SEVERITIES = ["hint", "warning", "error"];

/** The map with the strokes that the server has yet to answer, so that a brush never lags. */
const withStrokes = remembered((map, strokes, mode) => {
  const land = new Set(map.islands);
  const marks = new Map(map.markers.map((marker) => [marker.id, new Set(marker.cells)]));
  for (const { fields, cells } of strokes.filter((each) =>
    [null, mode].includes(each.fields.mode),
  )) {
    for (const index of cells.map((cell) => indexOf(map, cell)).filter((each) => each >= 0)) {
      if (fields.brush === "unmark") marks.get(fields.marker)?.delete(index);
      else if (fields.brush !== "mark") {
        land[fields.brush === "island" ? "add" : "delete"](index);
        marks.forEach((marked) => marked.delete(index));
      } else if (!land.has(index)) marks.get(fields.marker)?.add(index);
    }
  }
  return { land, marks };
});

const withReplay = remembered(({ land, marks }, replayed = []) => ({
  land,
  marks: new Map([...marks, ...replayed]),
}));

export const picture = () =>
  withReplay(withStrokes(currentMap(), state.strokes, state.mode), replayedMarks());

const cellsOf = (finding) => finding.cells[state.mode] ?? [];

function flags(map) {
  const { findings } = state.view;
  const flag = (chosen, look) =>
    squares(map, [...new Set(chosen.flatMap(cellsOf))], { class: look }, 0.04);
  return h(
    "g",
    { class: "flags" },
    SEVERITIES.map((severity) =>
      flag(
        findings.filter((each) => each.severity === severity),
        severity,
      ),
    ),
    flag(
      findings.filter((each) => each === state.spotlight),
      "spotlight",
    ),
  );
}

function cursor(map) {
  if (!state.cursor || indexOf(map, state.cursor) < 0) return null;
  const [x, y] = state.cursor;
  return h(
    "g",
    {},
    h("path", { class: "crosshair", d: `M${x} 0h1v${map.height}h-1zM0 ${y}h${map.width}v1H0z` }),
    h("rect", { class: "cursor", x, y, width: 1, height: 1, rx: 0.14 }),
  );
}

function modes() {
  const options = state.setup.modes.map((mode) => [mode, modeLabel(mode)]);
  return [
    oneOf("mode", "segments", say("Mode"), options, state.mode, (mode) => changed({ mode })),
    // It keeps its room, since the first stroke on one mode alone takes it away.
    h(
      "div",
      { class: classes(!state.view.shared && "unseen") },
      toggle("linked", say("Paint both modes"), state.linked, (linked) => changed({ linked })),
    ),
  ];
}

function instructions(map) {
  const isTouched = matchMedia("(pointer: coarse)").matches;
  const texts = {
    paint: isTouched
      ? say("Tap or drag to paint, tap again to erase. Two fingers move and zoom the map.")
      : say(
          "Click or drag to paint, click again to erase. Keys: arrows move, Space paints, Shift+arrows draw, 1–9 pick a brush.",
        ),
    try: say("Nothing here changes the file. Keys: arrows move, Space places."),
    look: say("To paint, go to the Map tab."),
    locked: refusal("mend-first"),
    lining: say(
      "Drag the four rings onto the corners of the map in the picture, or use the arrow keys.",
    ),
  };
  let shown = { map: "paint", try: "try" }[state.tab] ?? "look";
  if (!map?.paintable) shown = "locked";
  if (isLining()) shown = "lining";
  const attributes = {
    id: "keys",
    class: classes(shown === "locked" && "locked", !map && "unseen"),
  };
  return steadyText(attributes, Object.values(texts), Object.keys(texts).indexOf(shown));
}

function readout(map) {
  const index = map && state.cursor ? indexOf(map, state.cursor) : -1;
  let facts = [];
  if (index >= 0) {
    const { land, marks } = picture();
    const [heat, damage] = [heatAt(index), damageAt(index)];
    facts = [
      land.has(index) ? say("Island") : say("Water"),
      ...map.markers
        .filter(({ id }) => marks.get(id).has(index))
        .map(({ id, title }) => titleOf(title, id)),
      map.markers.some(({ id, blocks }) => blocks && marks.get(id).has(index)) &&
        say("Blocks boats"),
      heat != null && `${say("Stealth")} ${figure(heat)}`,
      damage != null && say("Damage: {damage}", { damage }),
      ...state.view.findings
        .filter((each) => cellsOf(each).includes(index))
        .map((each) => each.message),
    ];
  }
  return [
    isLining()
      ? liningButtons()
      : h(
          "p",
          { id: "cell", "aria-live": "polite" },
          index >= 0 && [
            h("b", {}, cellName(state.cursor)),
            " ",
            facts.filter(Boolean).join(" · "),
          ],
        ),
    h("div", { id: "chart-tools" }, map && [tracingButton(), zoomButtons()]),
    instructions(map),
  ];
}

function noChart(map) {
  if (map) return null;
  if (!state.view.is_scenario) return h("p", {}, refusal("not-a-scenario"));
  if (map === null || state.view.map_doubted) return h("p", {}, refusal("mend-first"));
  const onclick = () => edit({ kind: "add-map", mode: state.mode });
  return [
    h("p", {}, say("This mode has no map yet.")),
    button({ id: "add-map", class: "primary", onclick }, say("Add a map")),
  ];
}

function drawRulers(map) {
  const [x, y] = state.cursor ?? [];
  const rows = range(map.height).map((row) => row + 1);
  patch(byId("column-labels"), rulerLabels(state.setup.columns.slice(0, map.width), x));
  patch(byId("row-labels"), rulerLabels(rows, y));
}

export function drawChart() {
  const map = currentMap();
  const wholePicture = drawTracing(map);
  byId("porthole").hidden = !map;
  if (map) {
    showExtent(wholePicture ?? map);
    drawRulers(map);
  }
  patch(byId("modes"), modes());
  patch(byId("readout"), readout(map));
  patch(byId("no-chart"), noChart(map));
  update(byId("chart"), map ? chart(map) : h("svg", { class: "absent" }));
}

function chart(map) {
  const attributes = {
    class: classes(!map.paintable && "locked", !["map", "try"].includes(state.tab) && "idle"),
    viewBox: `0 0 ${map.width} ${map.height}`,
    "aria-label": `${say("Map")}, ${map.width}×${map.height}`,
  };
  const layers = [
    heatLayer(map),
    paper(map.width, map.height, ...map.sector),
    hitLayer(map),
    contents(map, picture()),
    flags(map),
    trialLayer(map),
    playtestLayer(),
    cursor(map),
  ];
  return h(
    "svg",
    attributes,
    layers.map((layer) => h("g", { "aria-hidden": true }, layer)),
  );
}
