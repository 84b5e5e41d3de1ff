// Runs the game: gives a person's orders, lets the computers play, and passes the device on.

import { Replay } from "../replay.js";
import { say } from "../words.js";
import { keepGame, whenKept } from "./keeping.js";
import { ask, inTurn } from "./line.js";
import { destroyedMines } from "./log.js";
import { hasSunk } from "./names.js";
import { describe, postOf, viewOf } from "./posts.js";
import { PERSON, people } from "./seats.js";
import { changed, shownPost, state } from "./state.js";
import { announce, hush, speak } from "./voice.js";

/** @import {Game} from "./state.js" */
/** @import {Choice, Post, Seating, Standing, View} from "./types.js" */

const HELPER_SKILL = "veteran";
const REPLIES = ["equip", "dive", "counter", "pass", "answer"];
const MARKS = ["charge", "break"];

/** @type {View | null} The view on which an order is on its way. */
let answered = null;

/** @type {(game: Game, team: string, skill?: string) => Promise<Choice>} */
export const advice = async (game, team, skill = game.seating.seats[team]) =>
  (await ask("advise", { team, skill: skill === PERSON ? HELPER_SKILL : skill })).choice;

/** @type {(game: Game, team: string, choice: Choice, decision?: number) => Promise<void>} */
export async function play(game, team, choice, decision) {
  game.standing = await ask("choose", { team, choice, decision });
  if (team === game.crew) game.played = choice;
}

/** @param {Game} game */
const crewView = (game) => viewOf(game.crew, game.posts.get(game.crew)?.view);

/**
 * Plays the marks that are left to the computer, and ends a turn that has nothing more to it.
 * Returns the crew's view if it is still asked.
 * @param {Game} game
 */
async function doChores(game) {
  while (game.standing.waiting.includes(game.crew)) {
    const view = await crewView(game);
    const { asked, choices, team, decision } = view;
    const isLeft = (asked === "charge" || asked === "break") && state.aids[asked];
    if (isLeft) await play(game, team, await advice(game, team), decision);
    else if (asked === "act" && choices.length === 1) await play(game, team, choices[0], decision);
    else return view;
  }
}

/**
 * Plays for the computers that the game waits for, up to the end of the next round. In a live
 * game that is only their replies, since their moves go by the clock. Returns whether any played.
 * @param {Game} game
 */
export async function letComputersPlay(game) {
  const { live, seats } = game.seating;
  const lastRound = game.standing.round + 1;
  for (let hasPlayed = false; ; hasPlayed = true) {
    const { waiting, round } = game.standing;
    const team = waiting.find((each) => seats[each] !== PERSON);
    if (!team || round > lastRound || (live && round > 0 && waiting.length > 1)) return hasPlayed;
    if (live) {
      const choice = await advice(game, team);
      if (!REPLIES.includes(choice.kind)) return hasPlayed;
      await play(game, team, choice);
    } else game.standing = await ask("play", { team, skill: seats[team] });
  }
}

/**
 * @param {Game} game
 * @param {View} view
 */
async function show(game, view) {
  const earlier = game.posts.get(game.crew);
  const { mode } = game.seating;
  const post = await postOf(mode, view);
  if (game.hasCover) game.publicWords = await describe(mode, game.crew, { public: true });
  game.posts.set(game.crew, post);
  announce(game, post);
  if (earlier) state.hint = destroyedMines(earlier.view, view) || state.hint;
  if (view.asked !== earlier?.view.asked || view.decision !== earlier.view.decision) {
    const station = { charge: "mate", break: "engineer" }[view.asked ?? ""];
    const wasMarking = MARKS.includes(earlier?.view.asked ?? "");
    if (station || wasMarking || REPLIES.includes(view.choices[0]?.kind))
      state.station = station ?? "captain";
    state.plan = null;
    if (view.asked === "answer")
      state.plan = { group: "answer", choice: await advice(game, game.crew) };
  }
  if (game.standing.winners) {
    const skills = Object.fromEntries(
      Object.entries(game.seating.seats).filter(([, seat]) => seat !== PERSON),
    );
    const replay = new Replay((await ask("replay", { skills })).replay, () => changed());
    replay.goTo(game.replay?.at ?? Infinity);
    const sealed = mode.teams.filter((team) => team.victory_is_secret && !post.words.mission);
    game.unsealed = await Promise.all(sealed.map(({ id }) => describe(mode, id)));
    game.replay?.pause();
    game.replay = replay;
  }
  changed();
}

/**
 * Whether the game waits for computers alone, as it does once all its people have sunk.
 * @param {Game} game
 */
export const isUnattended = ({ seating, standing }) =>
  !seating.live && standing.waiting.some((team) => seating.seats[team] !== PERSON);

/**
 * Goes on until a person is needed, and shows and keeps the game.
 * @param {Game} game
 */
export async function advance(game) {
  let view = await doChores(game);
  // The computers may think for a while, and a reload in that time must not undo an order.
  if (isUnattended(game)) await keepGame(game);
  if (await letComputersPlay(game)) view = await doChores(game);
  await show(game, view ?? (await crewView(game)));
  await keepGame(game);
  await whenKept();
  if (isUnattended(game) && !game.isPaused) carryOn();
}

/**
 * Queues a task for the game on the page. It is dropped if another game has begun by its turn.
 * @param {(game: Game) => Promise<unknown>} task
 */
export function withGame(task) {
  const { game } = state;
  return inTurn(async () => game && game === state.game && task(game));
}

export const carryOn = () => withGame(advance);

/**
 * Gives an order of the crew that is shown, once: another on the same view is dropped.
 * @param {Choice} choice
 * @param {(game: Game) => Promise<unknown>} [afterwards]
 */
export function order(choice, afterwards) {
  const view = shownPost()?.view;
  if (!view || state.isLost) return;
  if (answered?.team === view.team && answered.decision === view.decision) return;
  answered = view;
  changed({ hint: "", problem: "", plan: null, cursor: null });
  withGame(async (game) => {
    game.isPaused = false;
    try {
      await give(game, view, choice);
      await afterwards?.(game);
    } finally {
      answered = null;
    }
  });
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Choice} choice
 */
export async function give(game, view, choice) {
  try {
    await play(game, view.team, choice, view.decision);
    if (view.asked === "move" || (view.asked === "act" && choice.kind !== "end"))
      game.read.set(view.team, { heard: view.heard.length, felt: view.felt.length });
  } finally {
    await advance(game);
  }
}

/**
 * The person whom the game waits for, if that is another than the one at the device.
 * @param {Game} game
 */
export function nextPerson({ seating, standing, crew }) {
  if (standing.waiting.includes(crew)) return undefined;
  return standing.waiting.find((team) => seating.seats[team] === PERSON);
}

export const handOver = () =>
  withGame(async (game) => {
    const crew = nextPerson(game);
    if (!crew) return;
    Object.assign(game, { crew, isCovered: game.hasCover });
    changed({ plan: null, cursor: null, traced: null, hint: "", station: "captain" });
    await advance(game);
  });

export const resign = () =>
  withGame(async (game) => {
    game.standing = await ask("resign", { team: game.crew });
    game.isPaused = false;
    await advance(game);
  });

export const cutShort = () =>
  withGame(async (game) => {
    const post = /** @type {Post} */ (game.posts.get(game.crew));
    for (const { id: team } of post.mode.teams)
      if (!game.standing.winners && !hasSunk(post, team))
        game.standing = await ask("resign", { team });
    await advance(game);
  });

/**
 * The crews of a mission have no secrets from each other, unless one has a briefing of its own.
 * @param {Seating} seating
 */
async function needsCover(seating) {
  const all = await Promise.all(people(seating).map((team) => describe(seating.mode, team)));
  return all.length > 1 && all.some((words) => !words.mission || words.private.length > 0);
}

/**
 * Puts the game that the host now holds on the page.
 * @param {Seating} seating
 * @param {Standing} standing
 * @param {Partial<Game>} [more]
 */
export async function sitDown(seating, standing, more = {}) {
  const [persons, hasCover] = [people(seating), await needsCover(seating)];
  /** @type {Game} */
  const game = {
    seating,
    standing,
    crew: standing.waiting.find((team) => persons.includes(team)) ?? persons[0],
    hasCover,
    isCovered: hasCover,
    isPaused: false,
    posts: new Map(),
    read: new Map(),
    tracings: new Map(),
    replay: null,
    ...more,
  };
  hush();
  state.game?.replay?.pause();
  changed({
    game,
    lobby: null,
    stranded: null,
    dialog: null,
    problem: "",
    hint: "",
  });
  changed({ plan: null, cursor: null, traced: null, zoom: null, station: "captain" });
  await advance(game);
}

/** @param {Seating} seating */
export const begin = async (seating) =>
  sitDown(seating, await ask("new", { mode: seating.mode.id, live: seating.live }));

/** @param {Partial<typeof state.aids>} aids */
export function setAids(aids) {
  changed({ aids: { ...state.aids, ...aids } });
  // Safari lets a page speak only once it has done so on a tap.
  if (aids.speech) speak(say("Announcements are spoken."));
  if (!state.aids.speech) hush();
  if (state.game) carryOn();
}
