"""How a game ends, as each crew needs to know it: the ways to win, and the clock."""

from collections import defaultdict
from collections.abc import Iterator

from sublang.base.text.messages import Message, joined, say, say_count
from sublang.compiler.describe.rules import Description, either
from sublang.rules.model.event_traits import PERIODIC
from sublang.rules.model.scenario import After, Mode, Sink, Team

_A_LONG_GAME = 60  # The rounds that are counted where events repeat and no clock ends the game.
_Deadline = list[tuple[Team, After]]


def _due(line: After) -> int:
    """The round or minute at which a line falls due. All lines of one mode use the same unit."""
    return line.turns or line.minutes or 0


def _deadlines(mode: Mode) -> list[_Deadline]:
    """The `after` lines of all teams that can end the game, grouped by when they fall due."""
    by_time: dict[int, _Deadline] = defaultdict(list)
    for team in mode.teams:
        for line in team.victory:
            if isinstance(line, After):
                by_time[_due(line)].append((team, line))
    deadlines, timed = [], set[str]()
    for time in sorted(by_time):
        # A line counts while its side is afloat, so only a side's first one ever falls due.
        if due := [(team, line) for team, line in by_time[time] if team.id not in timed]:
            deadlines.append(due)
            timed.update(id for team, _ in due for id in (team.id, *team.allies))
    return deadlines


def rounds_to_count(mode: Mode) -> int | None:
    """The rounds that crews must count: to the limit, or else as far as timed events need."""
    if limit := max((due[0][1].turns or 0 for due in _deadlines(mode)), default=0):
        return limit
    timed = [trigger for event in mode.events for trigger in event.when if trigger.turns]
    repeats = any(trigger.kind in PERIODIC for trigger in timed)
    return max([_A_LONG_GAME * repeats, *(trigger.turns or 0 for trigger in timed)]) or None


def clock(rules: Description) -> Iterator[Message]:
    """A line for each time at which the game may end, whichever crew's rule that is."""
    for index, due in enumerate(_deadlines(rules.mode)):
        first = due[0][1]
        ends = say_count("Ends after {n:,} minute.", "Ends after {n:,} minutes.", _due(first))
        if first.turns:
            ends = say_count("Ends after {n:,} round.", "Ends after {n:,} rounds.", first.turns)
        said = joined([ends, *_outcome(rules, due)])
        yield say("If the game goes on: {rule}", rule=said) if index else said


def _winning_sides(due: _Deadline) -> set[frozenset[str]]:
    return {frozenset([team.id, *team.allies]) for team, line in due if line.outcome == "win"}


def _counts_damage(due: _Deadline) -> bool:
    return any(line.outcome == "least-damage" for _, line in due)


def _counted_track(due: _Deadline) -> str | None:
    return next((line.track for _, line in due if line.track), None)


def _outcome(rules: Description, due: _Deadline) -> Iterator[Message]:
    if sides := _winning_sides(due):
        winners = (id for id in rules.teams if any(id in side for side in sides))
        yield say("Victory then goes to {crews}, if still afloat.", crews=rules.crews(winners))
        if len(sides) > 1:
            yield say("If more than one side is, it is a draw.")
    elif track := _counted_track(due):
        most = say("The boat afloat with most on “{track}” then wins; a tie is a draw.")
        yield most.fill(track=rules.track(track))
    elif _counts_damage(due):
        yield say("The least damaged boat then wins; a tie is a draw.")
    else:
        yield say("It is then a draw.")


def ways_to_win(rules: Description, team: Team, reader: Team) -> Message:
    """A team's ways to win, one on a line, worded for the sheets of `reader`."""
    enemies = tuple(enemy.id for enemy in rules.mode.enemies(team))
    ways: list[str] = [
        say("Sink your boat.") if line == Sink((reader.id,)) else rules.victory(line, enemies)
        for line in team.victory
        if not isinstance(line, After)
    ]
    for due in _deadlines(rules.mode)[:1]:
        if (sides := _winning_sides(due)) == {frozenset([team.id, *team.allies])}:
            ways.append(say("Stay afloat until the clock ends."))
        elif not sides and (track := _counted_track(due)):
            ways.append(
                say("Have most on “{track}” when the clock ends.", track=rules.track(track))
            )
        elif not sides and _counts_damage(due):
            ways.append(say("Have the least damage when the clock ends."))
    return either([*ways, *rules.judged_goals(team)], "\n")
