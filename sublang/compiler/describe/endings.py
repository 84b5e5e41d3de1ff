"""How a game ends, as each crew needs to know it: the ways to win or lose, and the clock."""

from collections import defaultdict
from collections.abc import Iterator

from sublang.base.text.messages import Message, joined, say, say_count
from sublang.compiler.describe.clock_lines import outcome_in
from sublang.compiler.describe.rules import Description, either
from sublang.rules.model.cues import time_of
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.event_traits import PERIODIC
from sublang.rules.model.scenario import After, LoseAt, Mode, Sink, Team
from sublang.rules.model.vocabulary import REAL_TIME

# The time that is counted where something repeats and no known clock ends the game.
_MANY_ROUNDS, _MANY_MINUTES = 60, 45
_Deadline = list[tuple[Team, After]]


def _deadlines(mode: Mode) -> list[_Deadline]:
    """The `after` lines of all teams that can end the game, grouped by when they fall due."""
    by_time: dict[int, _Deadline] = defaultdict(list)
    for team in mode.teams:
        for line in team.victory:
            if isinstance(line, After):
                by_time[time_of(line)].append((team, line))
    deadlines, timed = [], set[str]()
    for time in sorted(by_time):
        # A line counts while its side is afloat, so only a side's first one ever falls due.
        if due := [(team, line) for team, line in by_time[time] if team.id not in timed]:
            deadlines.append(due)
            timed.update(id for team, _ in due for id in (team.id, *team.allies))
    return deadlines


def time_to_count(rules: Description) -> int:
    """The rounds or minutes that crews must count: to the limit, or as far as the rules need."""
    mode = rules.mode
    if limit := max((time_of(due[0][1]) for due in _deadlines(mode)), default=0):
        return limit
    triggers = [when for event in mode.events for when in event.when]
    triggers += (when for deck in mode.decks for when in deck.when)
    conditions = [x for event in mode.events for x in event.body if isinstance(x, Condition)]
    # A secret goal may be a clock, and a crew that counted alone would give that away.
    is_open = rules.has_secret_goals or any(when.kind in PERIODIC for when in triggers)
    many = _MANY_MINUTES if mode.id == REAL_TIME else _MANY_ROUNDS
    return max([many * is_open, *map(time_of, triggers), *map(time_of, conditions)])


def clock(rules: Description) -> Iterator[Message]:
    """A line for each time at which the game may end, whichever crew's rule that is."""
    for index, due in enumerate(_deadlines(rules.mode)):
        first = due[0][1]
        ends = say_count("Ends after {n:,} minute.", "Ends after {n:,} minutes.", time_of(first))
        if first.turns:
            ends = say_count("Ends after {n:,} round.", "Ends after {n:,} rounds.", first.turns)
        said = joined([ends, *_outcome(rules, due)])
        yield say("If the game goes on: {rule}", rule=said) if index else said
    if rules.sealed and _deadlines(rules.mode):
        yield say("Secret orders may end the game sooner, or in another way.")


def _winning_sides(due: _Deadline) -> set[frozenset[str]]:
    return {frozenset([team.id, *team.allies]) for team, line in due if line.outcome == "win"}


def _counts_damage(due: _Deadline) -> bool:
    return any(line.outcome == "least-damage" for _, line in due)


def _counted_track(due: _Deadline) -> str | None:
    return next((line.track for _, line in due if line.track), None)


def _wins_mission(mode: Mode, due: _Deadline) -> bool:
    return any(outcome_in(mode, line) == "win" for _, line in due)


def _outcome(rules: Description, due: _Deadline) -> Iterator[Message]:
    has_allies = any(team.allies for team in rules.mode.teams)
    if rules.mode.is_mission:
        is_won = _wins_mission(rules.mode, due)
        yield say("The mission is then won.") if is_won else say("The mission is then lost.")
    elif sides := _winning_sides(due):
        winners = (id for id in rules.teams if any(id in side for side in sides))
        yield say("Victory then goes to {crews}, if still afloat.", crews=rules.crews(winners))
        if len(sides) > 1:
            yield say("If more than one side is, it is a draw.")
    elif track := _counted_track(due):
        most = say("The boat afloat with most on “{track}” then wins; a tie is a draw.")
        if has_allies:
            most = say(
                "The boat afloat with most on “{track}” then wins, with its allies; a tie between "
                "enemies is a draw."
            )
        yield most.fill(track=rules.track(track))
    elif _counts_damage(due) and has_allies:
        yield say(
            "The least damaged boat then wins, with its allies; a tie between enemies is a draw."
        )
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
        if not isinstance(line, After | LoseAt)
    ]
    if team.id in rules.sealed:
        ways.append(say("Carry out its secret orders."))
    for due in _deadlines(rules.mode)[:1]:
        if rules.mode.is_mission:
            ways += [say("Stay afloat until the clock ends.")] * _wins_mission(rules.mode, due)
        elif (sides := _winning_sides(due)) == {frozenset([team.id, *team.allies])}:
            ways.append(say("Stay afloat until the clock ends."))
        elif not sides and (track := _counted_track(due)):
            ways.append(
                say("Have most on “{track}” when the clock ends.", track=rules.track(track))
            )
        elif not sides and _counts_damage(due):
            ways.append(say("Have the least damage when the clock ends."))
    secrecy = [] if team.id in rules.sealed else rules.secrecy(team)
    return joined([either([*ways, *rules.judged_goals(team)], "\n"), *secrecy], "\n")


def ways_to_lose(rules: Description) -> Message:
    """The ways to lose a mission, one on a line."""
    mode = rules.mode
    ways = [say("Every boat sinks.") if mode.teams[1:] else say("Your boat sinks.")]
    holders: dict[LoseAt, list[str]] = defaultdict(list)
    for team in mode.teams:
        for line in team.victory:
            if isinstance(line, LoseAt):
                holders[line].append(team.id)
    for line, ids in holders.items():
        track = mode.teams[0].track(line.track)
        way = say("“{track}” reaches {amount:,}, unless you win at that moment.")
        if mode.teams[1:] and track and track.shared == "no":
            way = say("“{track}” reaches {amount:,} for {crews}, unless you win at that moment.")
        crews = rules.crews(ids, "or")
        ways.append(way.fill(track=rules.track(line.track), amount=line.amount, crews=crews))
    if not all(_wins_mission(mode, due) for due in _deadlines(mode)):
        ways.append(say("The clock ends."))
    return either(ways, "\n")
