"""The search for changes that even a scenario out: many on few games, then few on many."""

from itertools import islice
from typing import NamedTuple

from sublang.base.text.messages import Message, say, say_count
from sublang.tools.edits.source import Source
from sublang.tools.playtest.changes import Change, changes
from sublang.tools.playtest.results import Balance, Results
from sublang.tools.playtest.sections import Report, Section, played_by
from sublang.tools.playtest.series import Purpose
from sublang.tools.playtest.workers import Workers

# How many changes each heat tries, and on what part of the playtest's games.
_HEATS = ((32, 1 / 25), (16, 1 / 10), (8, 1 / 4))
_FEWEST_GAMES = 8
_FINALISTS = 3


class Suggestion(NamedTuple):
    change: Change
    balance: Balance  # On seeds that had no part in choosing it.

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

    def effect(self, report: Report) -> Message:
        if self.balance.verdict == "alike":  # Its shares would show nothing but chance.
            return say("With this change, all sides play by the same rules.")
        games = played_by(report.results.series["main"].skill, self.balance.games)
        said = say("With this change, {games} gave: {shares}.")
        return said.fill(games=games, shares=report.shares(self.balance))


class Advice(NamedTuple):
    summary: Message
    suggestions: list[Suggestion]

    @property
    def section(self) -> Section:
        return Section("suggestions", say("What would even it out?"), self.summary)


def _games(part: float, games: int) -> int:
    return max(round(games * part), _FEWEST_GAMES)


def most_games(games: int) -> int:
    """The most games that the search for changes plays, after a playtest of `games`."""
    return sum(count * _games(part, games) for count, part in _HEATS) + _FINALISTS * games


NOTHING_TO_MEND = Advice(say("These games show no unfairness, so nothing was tried."), [])


def advise(workers: Workers, source: Source, results: Results) -> Advice:
    main = results.series["main"]

    def balance(change: Change, purpose: Purpose, games: int) -> Balance:
        series = main._replace(purpose=purpose, games=games)
        return Balance(change.mode, *workers.tallies(change.mode, [series]))

    field = list(islice(changes(source, results), _HEATS[0][0]))
    for count, part in _HEATS:
        games = _games(part, main.games)
        field = sorted(field[:count], key=lambda change: balance(change, "search", games).gap)
    best: dict[str, Change] = {}
    for change in field:
        best.setdefault(change.knob, change)
    finalists = islice(best.values(), _FINALISTS)
    tried = [Suggestion(each, balance(each, "confirmation", main.games)) for each in finalists]
    if confirmed := [each for each in tried if each.balance.is_nearer_even_than(results.balance)]:
        summary = say("Each of these brought it nearer to even on fresh seeds. Make one at a time.")
        return Advice(summary, sorted(confirmed, key=lambda each: each.balance.gap))
    summary = say("No change that was tried clearly helped. More games can show a smaller gain.")
    return Advice(summary, [])
