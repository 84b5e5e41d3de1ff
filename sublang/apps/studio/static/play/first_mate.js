// The First Mate's station: the damage, the gauges and the tracks.

import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { sign } from "../symbol_signs.js";
import { say } from "../words.js";
import { useSystem } from "./captain.js";
import { aboard, labelled, systemName, trackName } from "./names.js";
import { aidSwitch, boxes, keyCap } from "./parts.js";
import { changed, state } from "./state.js";
import { order } from "./table.js";

/** @import {Post, System} from "./types.js" */

/**
 * What stands in the way of a system besides its gauge, in a word or two.
 * @type {(post: Post, system: System) => string}
 */
function condition({ team, view: { boat } }, { id, uses, blocked_by }) {
  const symbols = team.engineer?.panels.flatMap((panel) => panel.symbols) ?? [];
  if (boat.disabled.includes(id)) return say("Given up");
  if (symbols.some((each) => each.kind === blocked_by && boat.breakdowns.includes(each.id)))
    return say("Breakdown");
  if (uses !== null) return say("Uses left: {count}", { count: uses - (boat.uses[id] ?? 0) });
  return boat.hacked.includes(id) ? say("Hacked") : "";
}

/** @type {(post: Post, system: System) => object} */
function gauge(post, system) {
  const { asked, choices, boat, step } = post.view;
  const rank = choices.findIndex((each) => each.kind === "charge" && each.system === system.id);
  // The view's boat changes only once a step is complete, but its marks should show at once.
  const played = state.game?.played;
  const isJustMarked =
    asked === "break" && played?.kind === "charge" && played.system === system.id;
  const marks =
    (step?.system === system.id ? 0 : boat.charges[system.gauge_id]) + Number(isJustMarked);
  const onclick = () => {
    if (rank >= 0) order(choices[rank]);
    else if (asked === "charge") changed({ hint: say("That gauge can take no mark.") });
    else useSystem(post, system);
  };
  return button(
    {
      id: `gauge-${system.id}`,
      class: classes("gauge", rank >= 0 && "wanted", marks >= system.gauge && "full"),
      title: post.words.teams[post.team.id].systems[system.id].notes.join(" "),
      onclick,
    },
    h("span", { class: "colour" }, system.blocked_by && sign(system.blocked_by)),
    h(
      "span",
      { class: "name" },
      systemName(post, system.id),
      h("small", {}, condition(post, system)),
    ),
    boxes(marks, system.gauge),
    keyCap(rank >= 0 && rank < 9 && rank + 1),
  );
}

/**
 * The damage and the tracks in one line, for a screen that shows one station at a time.
 * @param {Post} post
 */
export function tallies({ team, view: { boat }, words }) {
  const tracks = Object.entries(boat.tracks ?? {}).map(([id, value]) =>
    labelled(trackName(words, team.id, id), value),
  );
  const damage = say("Damage {damage} of {hull}", { damage: boat.damage, hull: team.hull });
  return [damage, ...tracks].join(" · ");
}

/** @param {Post} post */
export function firstMate(post) {
  const { team, view, words } = post;
  const { tracks } = words.teams[team.id];
  /** @param {string} id */
  const label = (id) =>
    words.shared_tracks[id]?.length > 1
      ? say("{track} (shared)", { track: tracks[id].name })
      : tracks[id].name;
  return [
    h(
      "div",
      { class: "tally hull" },
      h("b", {}, say("Damage")),
      boxes(view.boat.damage, team.hull, "harm"),
    ),
    team.tracks?.map(({ id, max }) =>
      h(
        "div",
        { class: "tally", title: tracks[id].text },
        h("b", {}, label(id)),
        boxes(view.boat.tracks?.[id] ?? 0, max, "count"),
      ),
    ),
    h(
      "div",
      { class: "gauges" },
      aboard(post).map((system) => gauge(post, system)),
    ),
    aidSwitch("charge", say("The computer marks the gauges")),
  ];
}
