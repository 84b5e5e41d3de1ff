// The clock of a live game: it gives the host its seconds, and the computers their moves.

import { ask } from "./line.js";
import { PERSON } from "./seats.js";
import { changed, state } from "./state.js";
import { advance, advice, carryOn, letComputersPlay, play, withGame } from "./table.js";

/** @import {Game} from "./state.js" */

let isTicking = false;

/**
 * Plays for a computer up to its next move, with the systems that it uses before it.
 * @param {Game} game
 * @param {string} team
 */
async function takeTurn(game, team) {
  const isUseATurn = game.seating.mode.movement.turn === "move-or-use";
  let isDone = false;
  while (game.standing.waiting.includes(team)) {
    const choice = await advice(game, team);
    if (isDone && choice.kind !== "charge" && choice.kind !== "break") return;
    await play(game, team, choice);
    isDone ||=
      !!choice.direction || choice.kind === "surface" || (isUseATurn && choice.kind !== "trigger");
    await letComputersPlay(game);
  }
}

/** @param {Game} game */
async function passSecond(game) {
  const standing = await ask("tick", { seconds: 1 });
  game.standing = standing;
  const { seats } = game.seating;
  const { pace } = state.aids;
  const computers = Object.keys(seats).filter((team) => seats[team] !== PERSON);
  // Each has a second of its own, so that they do not all speak at once.
  for (const [rank, team] of computers.entries())
    if ((Math.floor(standing.seconds) + rank) % pace === 0) await takeTurn(game, team);
  await advance(game);
}

/**
 * Time stands still while one is away, reads the rules, or has to reply.
 * @param {Game} game
 */
function isRunning({ seating, standing, isPaused, posts, crew }) {
  const asked = posts.get(crew)?.view.asked;
  const isHeld = isPaused || state.lobby || state.dialog || state.isLost || document.hidden;
  const isPlayed = seating.live && standing.round > 0 && !standing.winners;
  return isPlayed && !isHeld && asked !== "counter" && asked !== "answer";
}

export function startClock() {
  setInterval(async () => {
    if (isTicking || !state.game || !isRunning(state.game)) return;
    isTicking = true;
    await withGame(async (game) => isRunning(game) && passSecond(game));
    isTicking = false;
  }, 1000);
}

/** @param {Game} game */
export function togglePause(game) {
  game.isPaused = !game.isPaused;
  changed();
  if (!game.isPaused) carryOn();
}
