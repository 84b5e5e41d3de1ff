// The Radio Operator's station: what is known of the other boats, and the log. A mission has no
// Radio Operator, and keeps only these two, with nothing to trace.

import { button, icon } from "../controls.js";
import { classes, h } from "../dom.js";
import { say } from "../words.js";
import { logLines, readMark } from "./log.js";
import { colourOf, hasSunk, labelled, systemName, teamOf, teamTag, trackName } from "./names.js";
import { aidSwitch, arrow, boxes } from "./parts.js";
import { changed, state } from "./state.js";
import { coursesOf } from "./tracing.js";
import { localVoice } from "./voice.js";

/** @import {Post} from "./types.js" */

const [LOGGED, NEWS, COURSES] = [120, 8, 12];

/**
 * Another boat's open tracks. One that is shared stands only with the first boat that has it, and
 * the crew's own is the first of all.
 * @type {(post: Post, team: string) => string[]}
 */
function tracksOf({ mode, view, words }, team) {
  const { allies, tracks = [] } = teamOf(mode, team);
  const values = view.others[team].tracks ?? {};
  const isFirstOfSide = mode.teams.find(({ id }) => id === team || allies.includes(id))?.id === team;
  return tracks.flatMap(({ id, shared }) => {
    if (!Object.hasOwn(values, id) || words.shared_tracks[id]?.includes(team)) return [];
    const track = trackName(words, team, id);
    if (shared !== "side" || !allies.length) return [labelled(track, values[id])];
    return isFirstOfSide ? [labelled(say("{track} (shared)", { track }), values[id])] : [];
  });
}

/** @type {(post: Post, team: string) => object} */
function otherBoat(post, team) {
  const { view, words, belief } = post;
  const { damage, carries, waits } = view.others[team];
  const isAfloat = !hasSunk(post, team);
  const canTrace = isAfloat && !words.mission;
  const isTraced = state.traced === team;
  const facts = [
    post.team.allies.includes(team) && say("Your ally"),
    !isAfloat && say("Sunk"),
    isAfloat && waits > 0 && say("On the surface"),
    systemName(post, carries, team),
    ...tracksOf(post, team),
    isAfloat &&
      Object.hasOwn(belief, team) &&
      say("Possible cells: {count}", { count: belief[team].length }),
  ];
  const courses = coursesOf(post, team).slice(-COURSES);
  return h(
    "li",
    { class: classes("other", colourOf(words, team), !isAfloat && "sunk") },
    teamTag(words, team),
    boxes(damage, teamOf(post.mode, team).hull, "harm"),
    h("small", {}, facts.filter(Boolean).join(" · ")),
    canTrace && [
      h("span", { class: "courses", "aria-hidden": true }, courses.toReversed().map(arrow)),
      button(
        {
          id: `trace-${team}`,
          "aria-pressed": isTraced,
          onclick: () => changed({ traced: isTraced ? null : team }),
        },
        icon("pencil"),
        say("Tracing"),
      ),
    ],
  );
}

/** @type {(post: Post, line: import("./log.js").Line) => object} */
const entry = ({ words }, { team, kind, text, round, isSecret, isNews }) =>
  h(
    "li",
    {
      class: classes(
        colourOf(words, team),
        `told-${kind}`,
        isSecret && "secret",
        isNews && "fresh",
      ),
    },
    h("small", { title: say("Round {round}", { round }) }, round || ""),
    h("span", {}, text),
  );

/**
 * What has happened since the crew's last step began, less its own plain move.
 * @param {Post} post
 */
export function news(post) {
  const from = Math.max(readMark(post).heard, post.view.heard.length - LOGGED);
  const lines = logLines(post, from).filter(
    ({ isNews, kind, team }) => isNews && (kind !== "move" || team !== post.team.id),
  );
  return lines.slice(-NEWS).map((line) => entry(post, line));
}

export const speechSwitch = () =>
  localVoice()
    ? aidSwitch("speech", say("Speak the computers’ announcements"))
    : h(
        "p",
        { class: "remark" },
        say("This device has no voice of its own to speak announcements in this language."),
      );

/** @param {Post} post */
export function radio(post) {
  const lines = logLines(post, Math.max(post.view.heard.length - LOGGED, 0)).reverse();
  const others = Object.keys(post.view.others).map((team) => otherBoat(post, team));
  return [
    others.length > 0 && h("ul", { class: "others" }, others),
    state.traced &&
      h(
        "p",
        { class: "remark" },
        say(
          "Drag the tracing over the chart, or use Shift+arrows. It turns red where the route cannot lie, and begins anew after a secret move.",
        ),
      ),
    !post.words.mission && aidSwitch("belief", say("Show where they can be")),
    h(
      "ol",
      { id: "log", class: "log", tabindex: 0, "aria-label": say("Log") },
      lines.map((line) => entry(post, line)),
    ),
  ];
}
