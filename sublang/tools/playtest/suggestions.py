"""The search for changes that even a scenario out: many on few games, then few on many.

Each change is for one mode, and adds no finding to the file. A finalist is shown if it has no grave
flaw and no new one, and is nearer to even by more than a margin that allows for all finalists.
Nothing is tried where a line wins by force, or the crews did not understand the scenario: a
stalemate, an unplayed rule, or a best play that tells another story.
"""

from itertools import islice
from math import hypot
from typing import NamedTuple

from sublang.base.text.messages import Message, joined, say, say_count
from sublang.compiler.describe.rules import Description
from sublang.tools.edits.source import Source
from sublang.tools.playtest.changes import Change, changes
from sublang.tools.playtest.fairness import Fairness
from sublang.tools.playtest.flaws import SERIOUS, UNFAIR, Judgement
from sublang.tools.playtest.plays import Play
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.schedule import Playtest
from sublang.tools.playtest.wording import Section, played_by
from sublang.tools.playtest.workers import Workers

# How many changes each heat tries, and on what part of the playtest's games.
_HEATS = ((32, 1 / 25), (16, 1 / 10), (8, 1 / 4))
_FEWEST_GAMES = 8
_FINALISTS = 3
_NEEDED = ("upgrades", "hearing")  # The other series that a finalist's verdict rests on.


class Suggestion(NamedTuple):
    change: Change
    results: Results  # On seeds that had no part in choosing it.

    @property
    def lines(self) -> list[str]:
        return self.change.lines

    @property
    def where(self) -> Message:
        after, replaces = self.change.after, self.change.replaces
        if not replaces:
            return say("Add below line {line}:", line=after)
        replace = say_count(
            "Replace line {first} with:", "Replace lines {first} to {last} with:", 0
        )
        return replace.fill(n=replaces, first=after + 1, last=after + replaces)

    def effect(self, rules: Description) -> Message:
        fairness, play = Fairness(self.results, rules), self.results.deciding
        said = say("With this change, {games} gave: {shares}.")
        said = said.fill(games=played_by(play), shares=fairness.shares(play))
        return joined([said, fairness.headline])


class Advice(NamedTuple):
    summary: Message
    suggestions: list[Suggestion]

    @property
    def section(self) -> Section:
        return Section("suggestions", say("What would even it out?"), self.summary)


def _games(part: float, games: int) -> int:
    return max(round(games * part), _FEWEST_GAMES)


def most_games(games: int) -> int:
    """The games of the heats and the finalists' main series, after a playtest of `games`."""
    return sum(count * _games(part, games) for count, part in _HEATS) + _FINALISTS * games


def why_not_tried(results: Results) -> Message | None:
    """The reason to look for no change; None if one is worth looking for."""
    if results.mode.is_mission:
        return say("Nothing was tried: a mission has no sides to even out.")
    judgement = Judgement(results)
    if judgement.has(("forced-win",)):
        return say("Nothing was tried: first take away the line that wins by force.")
    is_seen_by_all = any(flaw.kind == "seat" for flaw in judgement.flaws)
    is_seen_by_all |= judgement.has(("turn-order",)) and bool(results.usual.opening.breach)
    is_missed = judgement.is_overruled or (judgement.has(UNFAIR) and not is_seen_by_all)
    if is_missed or judgement.has(("stalemate", "unplayed-rule")):
        return say(
            "Nothing was tried: the crews that would try changes do not play this scenario well "
            "enough to judge them."
        )
    return None if is_seen_by_all else say("These games show no unfairness, so nothing was tried.")


def advise(workers: Workers, source: Source, results: Results) -> Advice:
    if reason := why_not_tried(results):
        return Advice(reason, [])
    main = results.usual.series

    def gap_after(change: Change, games: int) -> float:
        series = main._replace(purpose="search", games=games)
        (tally,) = workers.tallies(change.mode, [series])
        return _gap(Play(change.mode, series, tally))

    field = list(islice(changes(source, results), _HEATS[0][0]))
    for count, part in _HEATS:
        games = _games(part, main.games)
        field = sorted(field[:count], key=lambda change: gap_after(change, games))
    best: dict[str, Change] = {}
    for change in field:
        best.setdefault(change.knob, change)
    tried = (_confirmed(workers, each, results) for each in islice(best.values(), _FINALISTS))
    if confirmed := sorted(filter(None, tried), key=lambda each: _gap(each.results.deciding)):
        summary = say("Each of these brought it nearer to even on fresh seeds. Make one at a time.")
        return Advice(summary, confirmed)
    return Advice(say("No change that was tried clearly helped without leaving a flaw."), [])


def _confirmed(workers: Workers, change: Change, before: Results) -> Suggestion | None:
    """The change with its own playtest, if that finds it better."""
    main = before.usual.series._replace(purpose="confirmation")
    test = Playtest(before.scenario, change.mode, main, before.required, not before.challenge)
    planned = [main, *(each for each in test.first_series if each.purpose in _NEEDED)]
    tallies = dict(zip(planned, workers.tallies(change.mode, planned), strict=True))
    if not is_better(test.before_challenge(tallies), before):
        return None
    after = workers.run(change.mode, test.challenged(tallies))
    return Suggestion(change, after) if is_better(after, before) else None


def is_better(after: Results, before: Results) -> bool:
    """Whether a change surely brings the shares nearer to even, and leaves or brings no flaw."""
    judgement, known = Judgement(after), {flaw.kind for flaw in Judgement(before).flaws}
    if judgement.has(SERIOUS) or any(flaw.kind not in known for flaw in judgement.flaws):
        return False
    measures = after.deciding.measures
    is_suspect = any(x.excess > 0 and x.share.against(x.fair, _FINALISTS) for x in measures)
    return (
        bool(after.main.decided) and not is_suspect and _is_nearer_even(after.usual, before.usual)
    )


def _gap(play: Play) -> float:
    """The largest distance of a side's or the first mover's share from a fair one."""
    values = ((each.share.value, each.fair) for each in play.contests)
    return max(1 if value is None else abs(value - fair) for value, fair in values)


def _is_nearer_even(after: Play, before: Play) -> bool:
    """Whether the gap is smaller by more than the margin of a difference (Newcombe).

    The margin is wide enough for all finalists at once.
    """

    def ends(play: Play) -> list[list[float]]:
        each = play.contests
        return [[end - x.fair for end in x.share.interval(_FINALISTS * x.peers)] for x in each]

    most_after = max(max(-low, high) for low, high in ends(after))
    least_before = max(max(low, -high, 0) for low, high in ends(before))
    margin = hypot(most_after - _gap(after), _gap(before) - least_before)
    return _gap(before) - _gap(after) > margin
