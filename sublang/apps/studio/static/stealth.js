// How well the map hides a boat. It is asked for beside the queue of edits, never in it.

import { ask, oneAtATime } from "./api.js";
import { group, steadyText, toggle } from "./controls.js";
import { classes, h, remembered } from "./dom.js";
import { squares } from "./shapes.js";
import { changed, currentMap, state } from "./state.js";
import { figure, say } from "./words.js";

const PAUSE_MS = 200;
// A large map takes seconds, and strokes made meanwhile are slow: a worker has no lower priority.
const PAUSE_MS_A_CELL = 0.5;
const SHADES = 8;

let result = null; // The last one, with the map that it is for.
let showsHeat = false;
let timer;

const terrain = (map) => `${map.width} ${map.height} ${map.islands}`;

const measure = oneAtATime(async () => {
  const { viewText: text, view } = state;
  if (state.strokes.length) return;
  // The late findings are those of all modes, so any map will do for them.
  const modes = view.has_late_findings ? [state.mode, ...state.setup.modes] : [state.mode];
  const mode = modes.find((each) => view.maps[each]?.paintable);
  const isShown = mode === state.mode;
  const answer = mode ? await ask("stealth", { text, mode }).catch(() => null) : null;
  result = answer && isShown ? { ...answer, map: view.maps[mode] } : null;
  changed({ lateFindings: answer?.findings ?? [], lateText: answer && text });
});

const schedule = remembered(() => {
  clearTimeout(timer);
  const { width = 0, height = 0 } = currentMap() ?? {};
  timer = setTimeout(measure, Math.max(PAUSE_MS, width * height * PAUSE_MS_A_CELL));
});

export const followStealth = () => schedule(state.view, state.mode, state.strokes.length > 0);

const isCurrent = (map) => result && terrain(result.map) === terrain(map);

const fits = (map) => result?.map.width === map.width && result.map.height === map.height;

export const heatAt = (index) => (showsHeat && isCurrent(currentMap()) ? result.heat[index] : null);

const extremes = remembered((heat) => {
  const known = heat.filter((value) => value !== null);
  return known.length ? [Math.min(...known), Math.max(...known)] : null;
});

const shades = remembered(({ heat, map }) => {
  const [least, most] = extremes(heat) ?? [];
  const cells = Array.from({ length: SHADES }, () => []);
  heat.forEach((value, index) => {
    if (value !== null)
      cells[Math.round(((value - least) / (most - least || 1)) * (SHADES - 1))].push(index);
  });
  return h(
    "g",
    { class: "heat" },
    cells.map((indices, shade) => squares(map, indices, { class: `shade-${shade}` })),
  );
});

export const heatLayer = (map) => showsHeat && state.tab === "map" && fits(map) && shades(result);

/** The published maps of this size on a ruler, with this one among them. */
function ruler({ stealth, published }) {
  const figures = Object.values(published);
  if (!figures.length) {
    const words = say("No published map has this size to compare with.");
    return h("p", { class: "remark" }, words);
  }
  const [least, most] = [Math.min(...figures) * 0.8, Math.max(...figures) * 1.25];
  const share = (value) =>
    Math.log(Math.min(Math.max(value, least), most) / least) / Math.log(most / least);
  const at = (value) => `left: ${100 * share(value)}%`;
  return h(
    "div",
    { class: "ruler", role: "group", "aria-label": say("Published maps") },
    Object.entries(published).map(([name, value]) =>
      h("span", { style: at(value), title: `${say("Published maps")}: ${figure(value)}` }, name),
    ),
    h("i", { style: at(stealth) }),
  );
}

function legend() {
  const [least, most] = extremes(result.heat).map(figure);
  return [`${say("exposed")} ${least}`, h("i"), `${most} ${say("hidden")}`];
}

export function stealthGroup(map) {
  const choose = (checked) => {
    showsHeat = checked;
    changed();
  };
  const shown = result?.stealth ? figure(result.stealth) : "–";
  const meanings = [
    say("cells where a boat could still be after ten announced moves"),
    say("Every boat is boxed in before its tenth move."),
  ];
  return group(
    say("Stealth"),
    h(
      "div",
      { id: "stealth", class: classes(!isCurrent(map) && "stale"), "aria-busy": !isCurrent(map) },
      h("b", { style: `--digits: ${Math.max(shown.length, 4)}` }, shown),
      steadyText({}, meanings, Number(result?.stealth === null)),
    ),
    h("div", { id: "comparison" }, result?.stealth && ruler(result)),
    h(
      "div",
      { id: "heat-map" },
      toggle("heat", say("Heat map, by starting cell"), showsHeat, choose),
      showsHeat && h("div", { class: "legend" }, result?.stealth && legend()),
    ),
  );
}
