"""A game played again, as frames for the page's replay.

A cell is its index, and a set of cells the index of its hexadecimal digits in `sets`.
"""

from collections.abc import Callable, Iterable, Iterator

from sublang.base.text.messages import Message, joined, say
from sublang.host.game.announcements import Heard
from sublang.host.game.match import Match
from sublang.rules.model.geometry import Cells, indexes
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import Step
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import Jumped
from sublang.tools.playtest.figures import LAST_ROUND
from sublang.tools.playtest.narration import carrying, narrate
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Table, Tick
from sublang.tools.playtest.tally import DRAW, UNFINISHED, result_of

_MOST_REPLAYS = 4
_MOST_DIGITS = 1_000_000  # After so many in one game, its frames have no beliefs.


def games_to_replay(results: Results) -> list[tuple[int, str]]:
    """The index and result of the games to replay.

    They are the first with each result, so that none is picked for how it went.
    """
    return sorted((index, result) for result, index in results.main.earliest.items())[
        :_MOST_REPLAYS
    ]


def outcome(report: Report, result: str) -> Message:
    if result == UNFINISHED:
        return say("Not over after {last} rounds.", last=LAST_ROUND)
    return say("A draw.") if result == DRAW else say("Won by {side}.", side=report.side(result))


def title(report: Report, index: int, result: str) -> Message:
    return say("Game {number}: {outcome}", number=index + 1, outcome=outcome(report, result))


def replay(report: Report, index: int, words: Callable[[str], str], tick: Tick) -> Json:
    rules, mode = report.rules, report.results.mode
    table = Table(mode, report.results.series["main"], index)
    match, sets = table.match, dict[Cells, int]()
    most_sets = 4 * _MOST_DIGITS // (mode.map.board.width * mode.map.board.height)
    teams = list(match.position.boats)

    def kept(cells: Cells) -> int:
        return sets.setdefault(cells, len(sets))

    def beliefs() -> list[list[int | None]] | None:
        """For each crew, the set of cells where it thinks each team could be."""
        if len(sets) > most_sets:
            return None
        each = (table.crews[team].belief(match.heard, match.round) for team in teams)
        return [[kept(own[team]) if team in own else None for team in teams] for own in each]

    def frame(said: Iterable[Message], **more: object) -> Json:
        boats = [
            [indexes(boat.spot)[0], boat.damage, indexes(boat.mined)]
            for boat in match.position.boats.values()
        ]
        return {"words": words(joined(said)), "boats": boats, "beliefs": beliefs(), **more}

    frames: list[Json] = []
    heard = shown = 0
    for _ in table.decisions(tick):
        if not frames and len(match.starts) == len(teams):
            frames.append(frame(_set_up(report, match), round=0, team=None))
            heard = match.heard.index(Heard("first", match.first, 0)) + 1
        for played in match.log[shown:]:  # A step, and perhaps the events of the round's end.
            chain = next((each for each in played.outcomes if isinstance(each, Chain)), Chain())
            team, cell = None, ""
            if isinstance(played.step, Step):
                team = teams.index(played.step.team)
                cell = mode.map.board.first(_before_jumps(match, shown, played.step.team)).name
            said = list(narrate(rules, played, match.heard[heard : played.heard], cell))
            heard, shown = played.heard, shown + 1
            if not said:  # A round's end at which every event stopped at a condition.
                continue
            frames.append(frame(said, round=played.round, team=team))
            frames[-1]["surfaces"] = played.step.kind == "surface"
            if chain.explosions:
                frames[-1]["blast"] = [kept(chain.blast.direct), kept(chain.blast.indirect)]
    frames[-1]["words"] += f" {words(outcome(report, result_of(match)))}"
    return {
        "width": mode.map.board.width,
        "teams": [{"name": rules.teams[team.id], "hull": team.hull} for team in mode.teams],
        "frames": frames,
        "sets": [f"{cells:x}" for cells in sets],
    }


def _before_jumps(match: Match, since: int, team: str) -> Cells:
    """The boat's cell before its first jump from log entry `since` on; with none, its cell now."""
    outcomes = (outcome for played in match.log[since:] for outcome in played.outcomes)
    jumps = (each.spot for each in outcomes if isinstance(each, Jumped) and each.team == team)
    return next(jumps, match.position.boats[team].spot)


def _set_up(report: Report, match: Match) -> Iterator[Message]:
    names = report.rules.teams
    for team, start in match.starts.items():
        assert start.cell
        yield say("{team} dives on {cell}.", team=names[team], cell=start.cell.name)
        if start.system:
            yield carrying(report.rules, team, start.system)
    yield say("{team} moves first.", team=names[match.first])
