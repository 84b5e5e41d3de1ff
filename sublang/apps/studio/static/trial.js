// The "Try it" tab: a boat, a weapon and some mines on the chart. The referee says what happens.

import { ask, oneAtATime } from "./api.js";
import { button, group, oneOf } from "./controls.js";
import { h, remembered } from "./dom.js";
import { refusal } from "./refusals.js";
import { boat, cellAt, label, mine, placed, sight, squares, swatch } from "./shapes.js";
import { cellName, changed, currentMap, fileKey, indexOf, state } from "./state.js";
import { say, titleOf } from "./words.js";

const trial = { weapon: null, tool: "aim", boat: null, target: null, mines: [], answer: null };

const keyOf = (weapon) => `${weapon.team} ${weapon.id}`;

const isWater = (map, cell) => indexOf(map, cell) >= 0 && !map.islands.includes(indexOf(map, cell));

const weaponOf = (map) =>
  map.weapons.find((each) => keyOf(each) === trial.weapon) ?? map.weapons[0];

const layable = (map) => map.weapons.filter((each) => each.glyph);

const toolOf = (map) =>
  ["boat", ...layable(map).map(keyOf)].includes(trial.tool) ? trial.tool : "aim";

const minesOn = (map) =>
  layable(map).map((kind) => ({
    ...kind,
    cells: trial.mines
      .filter((each) => each.key === keyOf(kind) && isWater(map, each.cell))
      .map((each) => each.cell),
  }));

/** Until it is placed, on the water nearest to the middle. */
const boatOn = remembered((map, cell) => {
  if (cell && isWater(map, cell)) return cell;
  const land = new Set(map.islands);
  const away = ([x, y]) => Math.hypot(x - (map.width - 1) / 2, y - (map.height - 1) / 2);
  const water = [...Array(map.width * map.height).keys()].filter((index) => !land.has(index));
  return water.map((index) => cellAt(map, index)).sort((a, b) => away(a) - away(b))[0] ?? [0, 0];
});

function change(changes) {
  Object.assign(trial, changes);
  changed();
}

export function pick(cell) {
  const map = currentMap();
  const tool = toolOf(map);
  if (tool === "aim") return change({ target: cell });
  if (!isWater(map, cell)) return;
  if (tool === "boat") return change({ boat: cell });
  const others = trial.mines.filter((each) => String(each.cell) !== String(cell));
  change({ mines: others.length < trial.mines.length ? others : [...others, { key: tool, cell }] });
}

const attempt = oneAtATime(async () => {
  const { viewText: text, mode } = state;
  const map = currentMap();
  if (state.tab !== "try" || !map?.weapons.length) return;
  const { target } = trial;
  const fields = {
    text,
    mode,
    ...weaponOf(map),
    boat: boatOn(map, trial.boat),
    target,
    mines: minesOn(map),
  };
  const answer = await ask("attempt", fields).catch(() => null);
  change({ answer: answer && { ...answer, map, target, damage: new Map(answer.blast?.damage) } });
});

const attemptAnew = remembered(() => void attempt());

const clearForFile = remembered(() => change({ boat: null, target: null, mines: [] }));

export function followTrial() {
  clearForFile(fileKey());
  attemptAnew(state.tab, currentMap(), trial.weapon, trial.boat, trial.target, trial.mines);
}

const answerFor = (map) => (state.tab === "try" && trial.answer?.map === map ? trial.answer : null);

export const damageAt = (index) => answerFor(currentMap())?.damage.get(index);

const outcome = remembered(({ map, reach, blast, damage }) => {
  const direct = new Set(blast?.direct);
  const link = ({ cell, cause }) => (cause === null ? "" : `M${blast.chain[cause].cell}L${cell}`);
  return h(
    "g",
    {},
    squares(map, reach, { class: "reach" }, 0.06),
    squares(
      map,
      [...damage.keys()].filter((index) => !direct.has(index)),
      { class: "indirect" },
      0.06,
    ),
    squares(map, [...direct], { class: "direct" }, 0.06),
    h("path", { class: "fuse", transform: "translate(.5 .5)", d: blast?.chain.map(link).join("") }),
  );
});

const figures = remembered(({ map, damage }, mines, boatCell) => {
  const taken = new Set(
    [boatCell, ...mines.map((each) => each.cell)].map((cell) => indexOf(map, cell)),
  );
  const number = ([index, amount]) =>
    placed(
      cellAt(map, index),
      {},
      taken.has(index) ? label(amount, 0.36, 0.32, -0.3) : label(amount, 0.46),
    );
  return h("g", { class: "damage" }, [...damage].map(number));
});

export const hitLayer = (map) => answerFor(map) && outcome(answerFor(map));

export function trialLayer(map) {
  if (state.tab !== "try") return null;
  const [answer, boatCell] = [answerFor(map), boatOn(map, trial.boat)];
  const isDestroyed = (cell) => answer?.blast?.destroyed.includes(indexOf(map, cell));
  return [
    h(
      "g",
      {},
      minesOn(map).map(({ cells, glyph }) =>
        cells.map((cell) => placed(cell, { opacity: isDestroyed(cell) ? 0.4 : 1 }, mine(glyph))),
      ),
    ),
    placed(boatCell, {}, boat()),
    h(
      "g",
      {},
      trial.target && indexOf(map, trial.target) >= 0 && placed(trial.target, {}, sight()),
    ),
    h("g", {}, answer && figures(answer, trial.mines, boatCell)),
  ];
}

function account(map) {
  const answer = answerFor(map);
  if (!map.paintable) return h("p", {}, refusal("mend-first"));
  if (!answer?.target)
    return h(
      "p",
      {},
      say("Click a lit cell to set the weapon off there. Lay some mines to see a chain."),
    );
  if (!answer.blast) {
    const laid = minesOn(map).find(({ cells }) =>
      cells.map(String).includes(String(answer.target)),
    );
    const name = laid && titleOf(laid.title, laid.id);
    return [
      h("p", {}, say("{cell} is out of reach.", { cell: cellName(answer.target) })),
      laid &&
        h("p", {}, say("To set off the mine there, choose “{name}” as the weapon.", { name })),
    ];
  }
  const { chain, destroyed } = answer.blast;
  const step = ({ id, title, cell, cause }) =>
    h(
      "li",
      {},
      h("b", {}, cellName(cell)),
      ` ${titleOf(title, id)}`,
      cause !== null &&
        h("small", {}, say("set off from {cell}", { cell: cellName(chain[cause].cell) })),
    );
  const ownDamage = answer.damage.get(indexOf(map, boatOn(map, trial.boat)));
  const names = destroyed.map((index) => cellName(cellAt(map, index))).join(", ");
  return [
    h("ol", {}, chain.map(step)),
    h(
      "p",
      {},
      say("Cells hit: {count}. Each shows the damage to a boat there.", {
        count: answer.damage.size,
      }),
    ),
    names && h("p", {}, say("Destroyed without going off: {cells}", { cells: names })),
    ownDamage
      ? h("p", { class: "hurt" }, say("Damage to your own boat: {damage}", { damage: ownDamage }))
      : null,
  ];
}

export function tryTab() {
  const map = currentMap();
  if (!map?.weapons.length)
    return [h("p", { class: "group" }, say("There is no weapon to try on this map."))];
  const name = ({ id, title, team }) =>
    titleOf(title, id) +
    (map.weapons.filter((each) => each.id === id).length > 1 ? ` (${team})` : "");
  const tool = (key, sign, words) => [key, swatch(sign), h("span", {}, words)];
  const tools = [
    tool("aim", sight(), say("Target")),
    tool("boat", boat(), say("Your boat")),
    ...layable(map).map((kind) => tool(keyOf(kind), mine(kind.glyph), name(kind))),
  ];
  const weapons = map.weapons.map((each) => [keyOf(each), name(each)]);
  const looks = { reach: say("Reach"), direct: say("Direct hit"), indirect: say("Indirect hit") };
  const key = ([look, words]) => h("span", {}, h("i", { class: look }), words);
  return [
    group(
      say("Weapon"),
      oneOf("weapon", "chips", say("Weapon"), weapons, keyOf(weaponOf(map)), (weapon) =>
        change({ weapon, tool: "aim" }),
      ),
    ),
    group(
      say("A click places"),
      oneOf("try-tool", "tiles", say("A click places"), tools, toolOf(map), (chosen) =>
        change({ tool: chosen }),
      ),
      button(
        { id: "try-clear", class: "wide", onclick: () => change({ mines: [], target: null }) },
        say("Clear target and mines"),
      ),
    ),
    group(
      say("What happens"),
      h("div", { class: "key" }, Object.entries(looks).map(key)),
      h("div", { id: "outcome", "aria-live": "polite" }, account(map)),
    ),
  ];
}
