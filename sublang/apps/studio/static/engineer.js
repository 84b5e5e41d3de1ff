// The form for the Engineer's sheet: its four panels, and the circuits between their symbols.

import { refusalNote } from "./attempts.js";
import { button, group, icon, iconButton, oneOf, toggle } from "./controls.js";
import { byId, classes, h, once } from "./dom.js";
import { parts, reveal, teamButton, teamTitle } from "./parts.js";
import { scope } from "./pickers.js";
import { changed, state } from "./state.js";
import { badge, sign } from "./symbol_signs.js";
import { say } from "./words.js";

const kindLabel = (kind) =>
  ({ red: say("Red"), green: say("Green"), yellow: say("Yellow"), radiation: say("Radiation") })[
    kind
  ];

// What is in hand: a `symbol`, or the `wiring` of the circuit `at`, or of a new one. It counts only
// for the sheet that it was taken from, since symbols are named by their place.
let hand = {};

const sheetKey = (part) =>
  JSON.stringify([state.view.sides.team, part.mode, part.panels, part.circuits]);

/** After a removal, the same place on the sheet is another symbol's or another circuit's. */
const whenIdle = (act) => once(() => state.edits || act());

function sheet(part, id, send) {
  const held = hand.sheet === sheetKey(part) ? hand : {};
  const take = (taken, from = part) => {
    hand = { sheet: sheetKey(from), ...taken };
    changed();
    if (taken.symbol) reveal(`${id}-symbol-tools`);
  };
  // The control that was used is gone, so the keyboard goes on from another.
  const goOn = (taken, focus) => {
    const now = state.view.sides.engineer.parts.find((each) => each.mode === part.mode);
    take(taken, now ?? part);
    if (focus) requestAnimationFrame(() => byId(`${id}-${focus}`)?.focus());
  };
  const tools = { id, part, held, take, goOn, send };
  return [
    h(
      "p",
      { class: classes("legend", held.wiring && "idle") },
      say("Choose a symbol to change its colour or to remove it."),
    ),
    part.panels.map((each) => panel(each, tools)),
    held.wiring ? wiringBar(tools) : [!held.symbol && refusalNote(id), circuits(tools)],
  ];
}

function symbolButton({ id: symbol, name, kind }, { id, part, held, take }) {
  const { wiring, at } = held;
  const index = part.circuits.findIndex((each) => each.symbols.includes(symbol));
  const letter = wiring && index === at ? undefined : part.circuits[index]?.letter;
  const isPressed = wiring ? wiring.includes(symbol) : held.symbol === symbol;
  const onclick = () => {
    if (!wiring) take(isPressed ? {} : { symbol });
    else take({ at, wiring: isPressed ? wiring.filter((s) => s !== symbol) : [...wiring, symbol] });
  };
  const label = [name, kindLabel(kind), letter && say("Circuit {letter}", { letter })]
    .filter(Boolean)
    .join(", ");
  return button(
    {
      id: `${id}-${symbol}`,
      class: "symbol",
      title: label,
      "aria-label": label,
      "aria-pressed": isPressed,
      onclick,
    },
    sign(kind),
    h("small", {}, name),
    letter && badge(letter, index),
  );
}

function panel({ direction, heading, symbols }, tools) {
  const { id, held, goOn, send } = tools;
  const { kinds, most } = state.view.sides.engineer;
  const chosen = symbols.find((each) => each.id === held.symbol);
  const next = `${direction[0].toUpperCase()}${symbols.length + 1}`;
  const add = whenIdle(() =>
    send({ action: "add", direction, colour: kinds[0] }, () => goOn({ symbol: next }, next)),
  );
  return h(
    "div",
    { id: `${id}-${direction}`, class: "sheet-panel", role: "group", "aria-label": heading },
    h("h3", {}, heading),
    iconButton("plus", say("Add a symbol: {direction}", { direction: heading }), {
      id: `${id}-${direction}-add`,
      disabled: symbols.length >= most || Boolean(held.wiring),
      onclick: add,
    }),
    h(
      "div",
      { class: "symbols" },
      symbols.map((each) => symbolButton(each, tools)),
    ),
    chosen && symbolTools(chosen, direction, symbols.length > 1, tools),
  );
}

function symbolTools({ id: symbol, name, kind }, direction, mayGo, { id, goOn, send }) {
  const { kinds } = state.view.sides.engineer;
  const options = kinds.map((each) => [each, sign(each), kindLabel(each)]);
  const label = say("Colour of {symbol}", { symbol: name });
  const recolour = (colour) => send({ action: "symbol", symbol, colour }, () => goOn({ symbol }));
  const afterwards = () => goOn({}, `${direction}-add`);
  const onclick = whenIdle(() => send({ action: "symbol", symbol }, afterwards));
  return h(
    "div",
    { id: `${id}-symbol-tools`, class: "symbol-tools" },
    oneOf(`${id}-colour`, "chips", label, options, kind, recolour),
    button(
      { id: `${id}-remove`, class: "delete", disabled: !mayGo, onclick },
      icon("bin"),
      say("Remove {symbol}", { symbol: name }),
    ),
    refusalNote(id),
  );
}

function circuits({ id, part, goOn, send }) {
  const first = part.panels[0].symbols[0]?.id;
  const afterwards = () => goOn({}, "new-circuit");
  const circuit = ({ letter, symbols, names }, at) =>
    h(
      "li",
      {},
      button(
        {
          id: `${id}-circuit-${at}`,
          title: say("Change circuit {letter}", { letter }),
          onclick: () => goOn({ at, wiring: symbols }, symbols[0]),
        },
        badge(letter, at),
        h("span", {}, names),
      ),
      iconButton("cross", say("Remove circuit {letter}", { letter }), {
        id: `${id}-circuit-${at}-remove`,
        onclick: whenIdle(() => send({ action: "circuit", at, symbols: [] }, afterwards)),
      }),
    );
  return [
    h("h3", {}, say("Circuits")),
    h("p", { class: "legend" }, say("Symbols that erase themselves once all are marked.")),
    h("ol", { class: "circuits" }, part.circuits.map(circuit)),
    button(
      { id: `${id}-new-circuit`, onclick: () => goOn({ wiring: [] }, first) },
      icon("plus"),
      say("New circuit"),
    ),
  ];
}

function wiringBar({ id, held: { at, wiring }, goOn, send }) {
  const leave = () => goOn({}, "new-circuit");
  const done = whenIdle(() => send({ action: "circuit", at, symbols: wiring }, leave));
  return h(
    "div",
    { class: "wiring" },
    h(
      "p",
      { role: "status" },
      say("Choose two or more symbols for this circuit. Each leaves any other circuit."),
    ),
    refusalNote(id),
    button({ id: `${id}-cancel`, onclick: leave }, say("Cancel")),
    button(
      { id: `${id}-done`, class: "primary", disabled: wiring.length < 2, onclick: done },
      say("Done"),
    ),
  );
}

const describe = (part, id, send) => [
  toggle(`${id}-on`, say("Play with breakdowns"), Boolean(part.panels), (isOn) =>
    send({ action: isOn ? "on" : "off" }),
  ),
  part.panels ? sheet(part, id, send) : refusalNote(id),
];

export function engineerSection() {
  const { engineer } = state.view.sides ?? {};
  const theirs = (team) => teamButton(`engineer-of-${team}`, team, h("b", {}, teamTitle(team)));
  return (
    engineer && [
      scope(),
      group(
        say("The Engineer’s sheet"),
        parts("engineer", engineer, say("Back to the inherited sheet"), describe),
      ),
      engineer.theirs.length > 0 &&
        group(say("Teams with another sheet, or none"), engineer.theirs.map(theirs)),
    ]
  );
}
