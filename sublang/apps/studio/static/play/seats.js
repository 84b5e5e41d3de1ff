// Who plays which team.

import { say } from "../words.js";

/** @import {Mode, Seating} from "./types.js" */

export const PERSON = "person";

/** The seconds between a computer's moves in a live game. */
export const PACES = [15, 10, 6, 3];

export const seatOptions = () => [
  [PERSON, say("A person")],
  ["novice", say("Computer: novice")],
  ["table", say("Computer: veteran that mishears")],
  ["veteran", say("Computer: veteran")],
  ["ace", say("Computer: ace")],
];

/** @param {Pick<Seating, "seats">} seating */
export const people = ({ seats }) => Object.keys(seats).filter((team) => seats[team] === PERSON);

/**
 * People who share a device cannot all look at it at once.
 * @param {Pick<Seating, "mode" | "seats">} seating
 */
export const canBeLive = (seating) =>
  seating.mode.id === "real-time" && people(seating).length === 1;

/**
 * The seats that were wished for, where they make sense; otherwise one person against novices.
 * @param {Mode} mode
 * @param {Record<string, unknown>} [wished] It may come from a file.
 * @returns {Record<string, string>}
 */
export function seatsFor(mode, wished) {
  /** @param {string} team */
  const seat = (team) => seatOptions().find(([each]) => each === wished?.[team])?.[0] ?? "novice";
  const seats = Object.fromEntries(mode.teams.map(({ id }) => [id, seat(id)]));
  return people({ seats }).length ? seats : { ...seats, [mode.teams[0].id]: PERSON };
}
