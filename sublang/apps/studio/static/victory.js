// The form for the ways to win.

import { refusalNote } from "./attempts.js";
import { group, toggle } from "./controls.js";
import { h } from "./dom.js";
import { modeLabel } from "./labels.js";
import { lineList } from "./lines.js";
import { leadButton, parts, teamButton, teamTitle } from "./parts.js";
import { scope } from "./pickers.js";
import { changed, state } from "./state.js";
import { textRow } from "./texts.js";
import { say, sayIn } from "./words.js";

const starterLabels = () => ({
  sink: say("Sink boats"),
  reach: say("Reach a marker"),
  have: say("Collect enough on a track"),
  after: say("End the game by the clock"),
  "lose-at": say("Lose by too much on a track"),
});

const valueLabels = () => ({
  "sink all": say("All enemies"),
  "sink names": say("Only these boats:"),
  "reach end": say("By ending a move there"),
  "reach surfaced": say("By surfacing there"),
  "after turns": sayIn("after a number", "rounds"),
  "after minutes": sayIn("after a number", "minutes"),
  "after win": say("This crew wins"),
  "after lose": say("The mission is lost"),
  "after draw": say("It is a draw"),
  "after least-damage": say("Least damage wins"),
  "after most": say("Most on a track wins:"),
});

const label = ({ kind, word }, [keyword]) =>
  keyword ? valueLabels()[`${keyword} ${word || kind}`] : starterLabels()[word];

/** For a way to win that has nothing to name yet: what to do, and where. */
function lead(keyword) {
  const [text, place] = {
    reach: [say("To win by reaching a place, first paint a marker on the map."), { tab: "map" }],
    have: [say("To win by points, first add a track."), { section: "tracks" }],
  }[keyword];
  return leadButton(`victory-needs-${keyword}`, () => changed(place), text);
}

const onlyIn = ({ only }) =>
  only && h("p", { class: "legend" }, say("Counts only in: {mode}", { mode: modeLabel(only) }));

const isMission = () => state.view.sides.victory.is_mission;

const waysToWin = (part, id, send) => [
  lineList(id, part, {
    label,
    change: (fields) => send({ action: "change", ...fields }),
    adding: isMission() ? say("Add a way to win or lose…") : say("Add a way to win…"),
    extra: onlyIn,
  }),
  (part.secret || !isMission()) &&
    toggle(`${id}-secret`, say("Keep these goals secret from enemies"), part.secret, (on) =>
      send({ action: "secret", on }),
    ),
  refusalNote(id),
  textRow(part.notes.subject, part.notes.field, { help: say("A goal that people judge.") }),
];

function theirs({ team, mode, words }, index) {
  const whose = [teamTitle(team), mode !== state.view.sides.mode && modeLabel(mode)];
  const heading = h("b", {}, whose.filter(Boolean).join(" · "));
  return teamButton(`victory-of-${index}`, team, heading, words);
}

export function victorySection() {
  const { victory } = state.view.sides ?? {};
  return (
    victory && [
      scope(),
      group(
        isMission() ? say("Any one of these ends the mission") : say("Any one of these wins"),
        parts("victory", victory, say("Back to the inherited ways to win"), waysToWin),
        victory.lacking.map(lead),
      ),
      victory.theirs.length > 0 &&
        group(say("Teams that win in their own way"), victory.theirs.map(theirs)),
    ]
  );
}
