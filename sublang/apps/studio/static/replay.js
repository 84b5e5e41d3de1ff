// A game step by step, for the studio and for a playtest's report: a layer for the chart, in units
// of one cell, and a desk with the controls and the story. `changed` must draw both again.

import { iconButton, select } from "./controls.js";
import { classes, h } from "./dom.js";
import { token } from "./shapes.js";
import { say } from "./words.js";

const STEP_MS = 550;
const TOLD_STEPS = 5;

export class Replay {
  at = 0;
  believer = null; // The index of the crew whose belief is shown.
  timer = null;

  constructor(game, changed) {
    Object.assign(this, { game, changed, last: game.frames.length - 1 });
  }

  get frame() {
    return this.game.frames[this.at];
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
  }

  goTo(at) {
    this.pause();
    this.at = Math.max(0, Math.min(at, this.last));
    this.changed();
  }

  playOrPause() {
    if (this.timer) return this.goTo(this.at);
    if (this.at === this.last) this.at = 0;
    this.timer = setInterval(() => {
      if (++this.at === this.last) this.pause();
      this.changed();
    }, STEP_MS);
    this.changed();
  }

  centre(cell) {
    return [(cell % this.game.width) + 0.5, Math.floor(cell / this.game.width) + 0.5];
  }

  cellsOf(set) {
    const bits = [...BigInt(`0x${this.game.sets[set]}`).toString(2)].reverse();
    return bits.flatMap((bit, cell) => (bit === "1" ? [cell] : []));
  }

  squares(set, look, inset = 0) {
    const [half, side] = [0.5 - inset, 1 - 2 * inset];
    const square = ([x, y]) => `M${x - half} ${y - half}h${side}v${side}h${-side}z`;
    const d = this.cellsOf(set).map((cell) => square(this.centre(cell)));
    return h("path", { class: look, d: d.join("") });
  }

  colour(team) {
    return `crew-${this.game.teams[team].colour}`;
  }

  /** Faint up to the boat's last surfacing. Where a jump or a push took it, the line is dashed. */
  route(team) {
    const frames = this.game.frames.slice(0, this.at + 1);
    const surfaced = frames.findLastIndex((each) => each.team === team && each.surfaces);
    const cut = Math.max(surfaced, 0);
    const line = (part, look, isCarried) => {
      const legs = part.flatMap((each) => each.legs ?? []);
      const own = legs.filter((leg) => leg[0] === team && leg[3] === isCarried);
      const d = own.map(([, from, to]) => `M${this.centre(from)}L${this.centre(to)}`);
      return h("path", { class: look, d: d.join("") });
    };
    const lines = (part) => [line(part, "wake", false), line(part, "wake carried", true)];
    return [h("g", { class: "erased" }, lines(frames.slice(0, cut))), lines(frames.slice(cut))];
  }

  /** By id, the cells on which each marker that can come and go now lies. */
  marks() {
    const atFirst = Object.entries(this.game.markers);
    const marks = new Map(atFirst.map(([marker, set]) => [marker, new Set(this.cellsOf(set))]));
    const changes = this.game.frames.slice(0, this.at + 1).flatMap((each) => each.marks ?? []);
    for (const [marker, cell, isPlaced] of changes)
      marks.get(marker)[isPlaced ? "add" : "delete"](cell);
    return marks;
  }

  /** A set for each enemy of the chosen crew, by team. */
  get belief() {
    return this.frame.beliefs?.[this.believer] ?? [];
  }

  layer() {
    const { boats, blast } = this.frame;
    const { teams } = this.game;
    // Each team's things lie a little to one side, so that two on one cell both show.
    const own = (team, ...content) => {
      const aside = teams.length > 1 ? 0.16 * (team / (teams.length - 1) - 0.5) : 0;
      return h("g", { class: this.colour(team), transform: `translate(${aside} ${aside})` }, content);
    };
    const on = (cell, look, ...content) =>
      h("g", { class: look, transform: `translate(${this.centre(cell)})` }, content);
    const spikes = "M0-.24V.24M-.24 0H.24M-.17-.17l.34.34M-.17.17l.34-.34";
    return h(
      "g",
      { class: "replay" },
      this.belief.map(
        (set, team) =>
          set !== null && this.squares(set, `belief ${this.colour(team)}`, 0.05 + team / 50),
      ),
      blast && [this.squares(blast[1], "blast"), this.squares(blast[0], "blast centre")],
      boats.map(([, , mines], team) =>
        own(
          team,
          this.route(team),
          mines.map((cell) => on(cell, "laid", h("path", { d: spikes }), h("circle", { r: 0.15 }))),
        ),
      ),
      boats.map(([cell, damage], team) =>
        cell !== null &&
        own(
          team,
          on(
            cell,
            classes("token", damage >= teams[team].hull && "sunk"),
            token(teams[team].letter),
          ),
        ),
      ),
    );
  }

  /** The values of those of a team's tracks whose sharers are wanted. */
  tallies(team, isWanted) {
    const { tracks, sharers } = this.game.teams[team];
    const values = this.frame.boats[team][3];
    return tracks.flatMap((label, index) => {
      const text = say("{label}: {value}", { label, value: values[index] });
      return isWanted(sharers[index]) ? [{ text, sharers: sharers[index] }] : [];
    });
  }

  /** Each shared track once, with the signs of the teams that have it. */
  sharedTracks() {
    const { teams } = this.game;
    const sign = (team) =>
      h("i", { class: this.colour(team), title: teams[team].name }, teams[team].letter);
    return teams
      .flatMap((_, team) => this.tallies(team, (all) => all.length > 1 && all[0] === team))
      .map(({ text, sharers }) => h("li", { class: "shared" }, sharers.map(sign), h("span", {}, text)));
  }

  crew({ name, letter, hull }, team) {
    const [, damage] = this.frame.boats[team];
    const set = this.belief[team];
    return h(
      "li",
      { class: this.colour(team) },
      h("i", {}, letter),
      h("b", {}, name),
      h("span", {}, say("Damage {damage} of {hull}", { damage, hull })),
      this.tallies(team, (sharers) => sharers.length === 1).map(({ text }) => h("small", {}, text)),
      set != null &&
        h("small", {}, say("Possible cells: {count}", { count: this.cellsOf(set).length })),
    );
  }

  desk() {
    const { frames, teams, mission } = this.game;
    const believers = teams.map(({ name }, team) => [team, say("What {name} believed", { name })]);
    const believe = (team) => {
      this.believer = team === "" ? null : Number(team);
      this.changed();
    };
    const told = frames.slice(Math.max(this.at + 1 - TOLD_STEPS, 0), this.at + 1).reverse();
    const line = ({ round, words }) =>
      h("li", {}, h("b", {}, round ? say("Round {round}", { round }) : say("Set-up")), " ", words);
    return h(
      "div",
      { class: "replay-desk" },
      h(
        "div",
        { class: "transport" },
        iconButton("back", say("Step back"), { onclick: () => this.goTo(this.at - 1) }),
        iconButton(this.timer ? "pause" : "play", this.timer ? say("Pause") : say("Play"), {
          onclick: () => this.playOrPause(),
        }),
        iconButton("forward", say("Next step"), { onclick: () => this.goTo(this.at + 1) }),
        h("input", {
          type: "range",
          max: this.last,
          value: this.at,
          "aria-label": say("Replay"),
          oninput: ({ target }) => this.goTo(Number(target.value)),
        }),
      ),
      !mission &&
        select(
          { class: "believer", "aria-label": say("Show what a crew believed") },
          [["", say("Show what a crew believed")], ...believers],
          this.believer ?? "",
          believe,
        ),
      this.believer !== null &&
        !this.frame.beliefs &&
        h("p", { class: "aside" }, say("This game is too large to keep its later beliefs.")),
      h(
        "ul",
        { class: "crews" },
        teams.map((team, index) => this.crew(team, index)),
        this.sharedTracks(),
      ),
      h("ol", { class: "story" }, told.map(line)),
    );
  }
}
