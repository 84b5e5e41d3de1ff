"""A game played again, as frames for the page's replay.

Its JSON is public: `Replay` in hosting/schema_words.py describes it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import takewhile

from sublang.base.text.messages import Message, joined, say
from sublang.compiler.describe.rules import Description
from sublang.host.crews.crew import Crew
from sublang.host.game.announcements import Heard
from sublang.host.game.felt import felt_in
from sublang.host.game.live import LiveMatch
from sublang.host.game.match import Match, Played, Resignation
from sublang.rules.model.geometry import Cell, Cells, has_index, index_of, indexes
from sublang.rules.model.scenario import Json, Mode
from sublang.rules.model.steps import Step, Wait
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import (
    Damaged,
    MarkerChanged,
    MarkerReshaped,
    Repaired,
    TrackChanged,
)
from sublang.rules.referee.position import Position
from sublang.tools.playtest.figures import LAST_ROUND
from sublang.tools.playtest.narration import carrying, giving_up, narrate
from sublang.tools.playtest.plays import Game
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Table, Tick
from sublang.tools.playtest.sides import sides_of
from sublang.tools.playtest.tally import DRAW, LOST, UNFINISHED, result_of
from sublang.tools.playtest.team_signs import team_colours, team_letters

_MOST_REPLAYS = 4
_MOST_DIGITS = 1_000_000  # After so many in one game, its frames have no beliefs.


def games_to_replay(report: Report) -> dict[Game, Message]:
    """The games to replay with their titles: one for each finding, and the first with each result.

    So none is picked for how it went, but for what it is to show.
    """
    results, fairness, games = report.results, report.fairness, dict[Game, list[Message]]()
    for flaw in fairness.judgement.flaws:
        games.setdefault(flaw.game, []).append(fairness.claim(flaw))
    for number, found in enumerate(results.challenge.findings if results.challenge else (), 1):
        title = say("Plan {number}, against veterans.", number=number)
        games.setdefault(Game(found.series, found.game), []).append(title)
    rules = report.rules
    firsts = sorted((index, result) for result, index in results.main.earliest.items())
    for index, result in firsts[:_MOST_REPLAYS]:
        title = say("Game {number}: {outcome}", number=index + 1, outcome=outcome(rules, result))
        games.setdefault(Game(results.usual.series, index), []).insert(0, title)
    if best := results.best:
        games.setdefault(best.first_with(), [say("A game with the best plans.")])
    return {game: joined(titles) for game, titles in games.items()}


def outcome(rules: Description, result: str) -> Message:
    if result == UNFINISHED:
        return say("Not over after {last} rounds.", last=LAST_ROUND)
    if result == DRAW:
        return say("A draw.")
    if result == LOST:
        return say("The mission is lost.")
    return say("Won by {side}.", side=rules.crews(sides_of(rules.mode)[result]))


def replay(report: Report, game: Game, words: Callable[[str], str], tick: Tick) -> Json:
    """The replay of one of a playtest's games."""
    table = Table(report.results.mode, *game)
    # Asking the crews that play could change their game.
    listeners = Table(report.results.mode, *game).crews
    return replay_of(report.rules, table.match, table.decisions(tick), listeners, words)


def replay_of(
    rules: Description,
    match: Match,
    decisions: Iterable[None],
    listeners: Mapping[str, Crew],
    words: Callable[[str], str],
) -> Json:
    """The replay of a new match, which `decisions` plays, pausing after each one.

    The beliefs are those of the `listeners`, by team.
    """
    mode, sets = match.mode, dict[Cells, int]()
    most_sets = 4 * _MOST_DIGITS // (mode.map.board.width * mode.map.board.height)
    teams = list(match.position.boats)

    def kept(cells: Cells) -> int:
        return sets.setdefault(cells, len(sets))

    def beliefs(heard: int, now: int) -> list[list[int | None]] | None:
        """For each crew, the set of cells where it thinks each team could be."""
        if len(sets) > most_sets:
            return None
        each = (listeners[team].belief(match.heard[:heard], now) for team in teams)
        return [[kept(own[team]) if team in own else None for team in teams] for own in each]

    def frame(said: Iterable[Message], heard: int, now: int, **more: object) -> Json:
        """A frame, in which the rounds before `now` have ended."""
        boats, believed = shown.boats(), beliefs(heard, now)
        return {"words": words(joined(said)), "boats": boats, "beliefs": believed, **more}

    frames: list[Json] = []
    heard = 0
    for _ in decisions:
        if not frames:
            if not match.round and match.winners is None:
                continue
            shown, set_up = _Shown(match), [*takewhile(lambda x: x.kind != "first", match.heard)]
            heard = min(len(set_up) + 1, len(match.heard))
            for played in takewhile(lambda x: isinstance(x.step, Resignation), match.log):
                shown.follow(played)
            frames.append(frame(_set_up(rules, match, set_up), heard, 0, round=0, team=None))
        for played in match.log[shown.entries :]:  # A step, and perhaps a round's end.
            team, cell = None, ""
            if isinstance(played.step, Step):
                team = teams.index(played.step.team)
                cell = shown.sailed_to(played, played.step.team).name
            elif isinstance(played.step, Resignation):
                team = teams.index(played.step.team)
            said = list(narrate(rules, played, match.heard[heard : played.heard], cell))
            heard, changes = played.heard, shown.follow(played)
            if not said:  # A round's end at which every event stopped at a condition.
                continue
            now = played.round + isinstance(played.step, Wait)
            frames.append(frame(said, heard, now, round=played.round, team=team, **changes))
            frames[-1]["surfaces"] = played.step.kind == "surface"
            chain = next((each for each in played.outcomes if isinstance(each, Chain)), Chain())
            if chain.explosions:
                frames[-1]["blast"] = [kept(chain.blast.direct), kept(chain.blast.indirect)]
    frames[-1]["words"] += f" {words(outcome(rules, result_of(match)))}"
    return {
        "width": mode.map.board.width,
        "mission": mode.is_mission,
        "teams": _teams(rules, words),
        "markers": {name: kept(mode.map.marked(name)) for name in moving_markers(mode)},
        "frames": frames,
        "sets": [f"{cells:x}" for cells in sets],
    }


def moving_markers(mode: Mode) -> list[str]:
    """The ids of the markers that an event can remove, place or move."""
    effects = (effect for event in mode.events for effect in event.effects)
    changed = {effect.marker for effect in effects if effect.traits.changes in ("map", "marker")}
    return [marker.id for marker in mode.map.markers if marker.id in changed]


def _teams(rules: Description, words: Callable[[str], str]) -> list[Json]:
    names = {team.id: words(rules.teams[team.id]) for team in rules.mode.teams}
    colours, letters = team_colours(names), team_letters(names)
    return [
        {
            "name": names[team.id],
            "colour": colours[team.id],
            "letter": letters[team.id],
            "hull": team.hull,
            "tracks": [words(rules.track(track.id)) for track in team.tracks],
            "sharers": [
                [at for at, id in enumerate(names) if id in rules.mode.sharers(team, track)]
                for track in team.tracks
            ],
        }
        for team in rules.mode.teams
    ]


class _Shown:
    """The game after the log entries told so far. The match may be a round's end ahead."""

    def __init__(self, match: Match) -> None:
        self.match, self.entries, self.position = match, 0, Position(match.mode)
        self.cells = {team: dive.cell for team, dive in match.starts.items() if dive.cell}

    def _index(self, cell: Cell) -> int:
        return index_of(self.position.board.bit(cell))

    def boats(self) -> list[list[object]]:
        return [
            [
                self._index(self.cells[team]) if team in self.cells else None,
                min(boat.damage, boat.team.hull),
                indexes(self.match.position.boats[team].mined),
                list(boat.tracks.values()),
            ]
            for team, boat in self.position.boats.items()
        ]

    def sailed_to(self, played: Played, team: str) -> Cell:
        """Where the next entry's own step leaves a boat, before any push or jump."""
        felt = felt_in(played, self.cells, self.position.board)
        way = [each.cell for _, each in felt if each.kind == "sailed" and each.cell]
        return way[-1] if way else self.cells[team]

    def follow(self, played: Played) -> Json:
        """Takes in the next log entry, and returns its `legs` and `marks`."""
        position, legs, before = self.position, [], dict(self.position.marks)
        boats = position.boats

        def go(team: str, to: Cell, *, is_carried: bool) -> None:
            if to != (cell := self.cells[team]):
                ends = self._index(cell), self._index(to)
                legs.append([list(boats).index(team), *ends, is_carried])
                self.cells[team] = to

        felt = list(felt_in(played, self.cells, position.board))
        if isinstance(step := played.step, Step):
            go(step.team, self.sailed_to(played, step.team), is_carried=False)
        elif isinstance(step, Resignation):
            boats[step.team].damage = boats[step.team].team.hull
        for team, entry in felt:
            if entry.kind == "carried" and entry.cell:
                go(team, entry.cell, is_carried=True)
        for each in played.outcomes:
            if isinstance(each, Damaged):
                boats[each.team].damage = each.before + each.amount
            elif isinstance(each, Repaired):
                boats[each.team].damage -= each.amount
            elif isinstance(each, TrackChanged):
                position.set_track(position.boat_of(each.team), each.track, each.value)
            elif isinstance(each, MarkerChanged):
                position.set_mark(each.marker, each.spot, present=each.is_placed)
            elif isinstance(each, MarkerReshaped):
                position.lay_marker(each.marker, each.cells)
        self.entries += 1
        marks = [
            [marker, index, has_index(cells, index)]
            for marker, cells in position.marks.items()
            for index in indexes(cells ^ before[marker])
        ]
        return {"legs": legs, "marks": marks}


def _set_up(rules: Description, match: Match, told: list[Heard]) -> Iterator[Message]:
    """The sentences of the first frame. `told` is what was announced before the lot."""
    names = rules.teams
    for team, start in match.starts.items():
        assert start.cell
        yield say("{team} dives on {cell}.", team=names[team], cell=start.cell.name)
        if start.system:
            yield carrying(rules, team, start.system)
    gone = [heard.team for heard in told if heard.kind == "resign"]
    yield from (giving_up(rules, team) for team in gone)
    has_turns = len(told) < len(match.heard) and not isinstance(match, LiveMatch)
    if has_turns and match.first not in gone:
        yield say("{team} moves first.", team=names[match.first])
