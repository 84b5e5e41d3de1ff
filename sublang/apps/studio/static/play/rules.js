// The rules of the scenario, in the sentences of its printed sheets.

import { h } from "../dom.js";
import { markerSign, swatch } from "../shapes.js";
import { sign } from "../symbol_signs.js";
import { say } from "../words.js";
import { dialogHeading, openDialog } from "./dialogs.js";
import { labelled, teamTag } from "./names.js";
import { paragraphs, rows } from "./parts.js";
import { state } from "./state.js";

/** @import {Description, Mode, Named} from "./types.js" */

/** @type {(heading: unknown, ...content: unknown[]) => unknown} */
export const part = (heading, ...content) =>
  content.flat(Infinity).some(Boolean) && h("section", {}, h("h2", {}, heading), content);

/** @param {Record<string, Named>} things */
const namedRows = (things) =>
  rows(Object.values(things).map(({ name, text }) => ({ label: name, text })));

/** @type {(picture: unknown, name: string, ...content: unknown[]) => object} */
const card = (picture, name, ...content) =>
  h("div", { class: "rule" }, h("span", {}, picture), h("div", {}, h("b", {}, name), content));

/** @type {(mode: Mode, words: Description) => unknown} */
export const markerKey = (mode, words) =>
  mode.map.markers.map((marker, rank) => {
    const { name, text } = words.markers[marker.id];
    return card(swatch(markerSign(marker, rank)), name, paragraphs([text]));
  });

/** @type {(mode: Mode, words: Description, team: string) => unknown} */
function systemCards(mode, { teams, team: reader }, team) {
  const systems = mode.teams.find(({ id }) => id === team)?.systems ?? [];
  return systems.map(({ id, blocked_by }) => {
    const { name, notes, facts, ready } = teams[team].systems[id];
    const isAsOwn =
      JSON.stringify(teams[reader].systems[id]) === JSON.stringify(teams[team].systems[id]);
    const figures = [ready, ...facts.map(({ label, text }) => labelled(label, text))];
    return (
      (team === reader || !isAsOwn) &&
      card(
        blocked_by && sign(blocked_by),
        name,
        paragraphs(notes),
        paragraphs([figures.join(" · ")], "remark"),
      )
    );
  });
}

/** @type {(mode: Mode, words: Description) => unknown} */
function rulebook(mode, words) {
  const { engineer, teams, team } = words;
  const departures = words.departures.map(({ label, here, usually }) => ({
    label,
    text: say("{here} (usually: {usually})", { here, usually }),
  }));
  return [
    part(
      say("Briefing"),
      paragraphs([words.briefing, ...words.notes]),
      paragraphs(words.private, "private"),
    ),
    part(teamTag(words, team), rows(words.orders)),
    part(say("How it is played"), rows(words.procedure)),
    part(say("Systems"), systemCards(mode, words, team)),
    part(say("Markers"), markerKey(mode, words)),
    part(say("Decks"), namedRows(words.decks)),
    part(say("Events"), namedRows(teams[team].events)),
    part(say("Tracks"), namedRows(teams[team].tracks)),
    engineer &&
      part(
        say("Engineer"),
        Object.entries(engineer.kinds).map(([kind, { name, text }]) =>
          card(sign(kind), name, paragraphs([text])),
        ),
        paragraphs(engineer.rules),
      ),
    Object.keys(teams).map(
      (other) =>
        other !== team &&
        part(teamTag(words, other), rows(teams[other].orders), systemCards(mode, words, other)),
    ),
    part(
      say("What differs from the printed rules"),
      departures.length > 0 && [paragraphs([words.printed]), rows(departures)],
    ),
    part(
      say("Keys"),
      paragraphs([
        say(
          "Arrows steer and aim, Enter confirms and Esc cancels. 1–9 pick a system or a mark. A gives advice, S surfaces, T sets off a mine, P pauses and R shows the rules.",
        ),
      ]),
    ),
  ];
}

export const showRules = () =>
  openDialog("rules", () => {
    const { lobby, game } = state;
    const mode = (lobby ?? game)?.seating.mode;
    // A crew's briefing and goals are secret from whoever sets the game up, or waits at the cover.
    const words =
      lobby?.words ?? (game?.isCovered ? game.publicWords : game?.posts.get(game.crew)?.words);
    const book = mode && words && rulebook(mode, words);
    return [dialogHeading(say("Rules")), h("div", { class: "rulebook", tabindex: 0 }, book)];
  });
