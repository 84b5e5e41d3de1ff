// What a crew has heard and felt, in sentences.

import { say } from "../words.js";
import { clue, labelled, listed, systemName, systemOf, teamOf } from "./names.js";
import { netChange, seaSentence } from "./sea_log.js";
import { state } from "./state.js";

/** @import {Felt, Post, Said} from "./types.js" */

/**
 * @typedef {object} Line
 * @property {string | null} team Null for the sea.
 * @property {number} round
 * @property {string} kind
 * @property {string} text
 * @property {boolean} isSecret
 * @property {boolean} isNews Whether it came since the crew's last step began.
 */

/** @type {(team: string, direction?: string) => string} */
function moveSentence(team, direction) {
  if (direction === "north") return say("{team} heads north.", { team });
  if (direction === "east") return say("{team} heads east.", { team });
  if (direction === "south") return say("{team} heads south.", { team });
  return say("{team} heads west.", { team });
}

/** @type {(team: string, report?: string) => string} */
function reportSentence(team, report) {
  if (report === "yes") return say("{team} answers yes.", { team });
  if (report === "no") return say("{team} answers no.", { team });
  if (report === "direct") return say("{team} reports a direct hit.", { team });
  if (report === "indirect") return say("{team} reports an indirect hit.", { team });
  return say("{team} reports no hit.", { team });
}

/** @type {(post: Post, heard: Said, team: string, system: string) => string} */
function useSentence(post, heard, team, system) {
  const { cell, sector } = heard;
  const action = systemOf(teamOf(post.mode, heard.team), heard.system)?.action;
  const enemy = heard.enemy && post.words.teams[heard.enemy].name;
  const target = systemName(post, heard.target, heard.enemy ?? heard.team);
  if (cell && action === "lay")
    return say("{team} lays {system} on {cell}.", { team, system, cell });
  if (cell) return say("{team} fires {system} at {cell}.", { team, system, cell });
  if (sector)
    return say("{team} uses {system}: is {enemy} in sector {sector}?", {
      team,
      system,
      enemy,
      sector,
    });
  if (enemy && target)
    return say("{team} uses {system} on {enemy}, against {target}.", {
      team,
      system,
      enemy,
      target,
    });
  if (enemy) return say("{team} uses {system} on {enemy}.", { team, system, enemy });
  if (target) return say("{team} uses {system}, and gives up {target}.", { team, system, target });
  return say("{team} uses {system}.", { team, system });
}

/** @type {(post: Post, heard: Said) => string} */
function crewSentence(post, heard) {
  const { name: team, tracks } = post.words.teams[heard.team];
  const { cell, sector, value, damage = 0 } = heard;
  const { hull, tracks: kinds } = teamOf(post.mode, heard.team);
  const isShared = kinds?.some(({ id, shared = "no" }) => id === heard.track && shared !== "no");
  const system = systemName(post, heard.system, heard.team);
  const marker = heard.marker && post.words.markers[heard.marker].name;
  const track = heard.track && tracks[heard.track].name;
  const answers = listed((heard.answers ?? []).map(clue));
  switch (heard.kind) {
    case "equip":
      if (!system) return say("{team} carries no upgrade.", { team });
      return say("{team} carries {system}.", { team, system });
    case "first":
      if (post.mode.teams.length === 1) return say("The mission begins.");
      if (post.view.seconds !== null) return say("All boats have dived.");
      return say("{team} moves first.", { team });
    case "move":
      return moveSentence(team, heard.direction);
    case "surface":
      return say("{team} surfaces in sector {sector}.", { team, sector });
    case "use":
      return useSentence(post, heard, team, system);
    case "trigger":
      return say("{team} triggers {system} on {cell}.", { team, system, cell });
    case "explosion":
      return say("That sets off {system} on {cell}.", { system, cell });
    case "counter":
      return say("{team} stops it with {system}.", { team, system });
    case "report":
      return reportSentence(team, heard.report);
    case "answer":
      if (!answers) return say("{team} answers that it is hidden.", { team });
      return say("{team} answers: {answers}.", { team, answers });
    case "track":
      if (isShared) return say("{team} brings “{track}” to {value}.", { team, value, track });
      return say("{team} now has {value} on “{track}”.", { team, value, track });
    case "reveal":
      return say("{team} reveals: {place}.", { team, place: cell ?? answers });
    case "remove":
      return say("“{marker}” is gone from {cell}.", { marker, cell });
    case "place":
      return say("“{marker}” now lies on {cell}.", { marker, cell });
    case "resign":
      return say("{team} resigns.", { team });
    default:
      if (damage >= hull) return say("{team} sinks.", { team });
      return say("{team} now has {damage} of {hull} damage.", { team, damage, hull });
  }
}

/**
 * The announcements from one on, each with its `text` and its `index` among all.
 * @param {Post} post
 * @param {number} from
 */
export const heardSentences = (post, from) =>
  post.view.heard.slice(from).flatMap((each, offset) => {
    const index = from + offset;
    const whole = each.kind === "map" ? netChange(post.view.heard, index) : each;
    if (!whole) return [];
    const isOfACrew = whole.team !== null && whole.kind !== "map";
    const text = isOfACrew ? crewSentence(post, whole) : seaSentence(post, whole);
    return [{ ...each, index, text }];
  });

/**
 * Empty for a move, which the chart shows, and for an event that does nothing to this crew.
 * @type {(post: Post, felt: Felt) => string}
 */
function feltSentence({ words, team }, { kind, cell, value, event = "", marker = "" }) {
  /** @param {import("./types.js").Named} named */
  const told = ({ name, text }) => labelled(name, text);
  const { events } = words.teams[team.id];
  if (event && !Object.hasOwn(events, event)) return "";
  if (kind === "event") return told(events[event]);
  if (kind === "roll")
    return say("You roll {pips} for “{event}”.", { pips: value, event: events[event].name });
  if (kind === "marker") return told(words.markers[marker]);
  if (kind === "overload") return say("Breakdowns damage your boat, and are all erased.");
  if (kind === "circuit") return say("A circuit is complete, and its breakdowns are erased.");
  if (kind === "mines-lost") return say("You have lost mines, with no explosion.");
  if (kind !== "carried") return "";
  return say("“{marker}” carries your boat to {cell}.", {
    marker: words.markers[marker].name,
    cell,
  });
}

/**
 * What there is to tell of own mines that a blast has destroyed, which nobody announces.
 * @param {import("./types.js").View} earlier
 * @param {import("./types.js").View} view
 */
export function destroyedMines(earlier, view) {
  const heard = view.heard.slice(earlier.heard.length).filter(({ team }) => team === view.team);
  const exploded = heard.filter(({ kind }) => kind === "trigger" || kind === "explosion");
  const accounted = new Set([...view.boat.mines, ...exploded].map(({ cell }) => cell));
  const cells = earlier.boat.mines.map(({ cell }) => cell).filter((cell) => !accounted.has(cell));
  return cells.length ? say("Your mines are gone from {cells}.", { cells: listed(cells) }) : "";
}

/** @param {Post} post */
export const readMark = (post) => state.game?.read.get(post.team.id) ?? { heard: 0, felt: 0 };

/**
 * The log from one announcement on, oldest first.
 * @param {Post} post
 * @param {number} from
 * @returns {Line[]}
 */
export function logLines(post, from) {
  const { felt, team } = post.view;
  const read = readMark(post);
  const aloud = heardSentences(post, from).map((each) => ({
    ...each,
    place: each.index + 1,
    isSecret: false,
    isNews: each.index >= read.heard,
  }));
  const secret = felt.flatMap((each, index) => {
    const text = each.after >= from && feltSentence(post, each);
    const isNews = index >= read.felt;
    return text ? [{ ...each, team, place: each.after, text, isSecret: true, isNews }] : [];
  });
  return [...aloud, ...secret].sort((one, other) => one.place - other.place);
}
