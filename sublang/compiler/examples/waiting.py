"""Lets time pass in an example, skipping the rounds in which nothing new can happen."""

from collections.abc import Iterable, Iterator
from math import inf, lcm
from typing import assert_never, get_args

from sublang.rules.model.event_traits import Changed
from sublang.rules.referee.clock import Clock
from sublang.rules.referee.outcomes import Drawn, Rolled
from sublang.rules.referee.position import Position

_CHANGEABLE = get_args(Changed)
_LINES_A_ROUND = 8  # What a round costs by itself, in lines of events.


def pass_time(position: Position, clock: Clock, now: int, until: int) -> Iterator[None]:
    """Plays the rounds after `now`, and yields after each that it has had to play."""
    cycle = lcm(*clock.periods)
    singles = sorted((round for round in clock.single_rounds if round > now), reverse=True)
    seen: dict[object, int] = {}
    while position.winners is None:
        single = singles[-1] if singles else inf
        upcoming = min([single, *(now + period - now % period for period in clock.periods)])
        if upcoming > until:
            position.rounds_ended = max(position.rounds_ended, until)
            return
        clock.end_round(now := int(upcoming))
        position.event_lines += _LINES_A_ROUND
        yield
        if now == single:
            singles.pop()
            seen.clear()
        elif any(isinstance(outcome, (Rolled, Drawn)) for outcome in position.outcomes):
            seen.clear()  # Chance need not come out the same again.
        elif not now % cycle and (length := now - seen.setdefault(_state(position), now)):
            # The rounds since then will go on repeating, up to the next that is like no other.
            now += (int(min(until, single - 1)) - now) // length * length
            seen.clear()


def _state(position: Position) -> object:
    """All that effects can change of a position, as a key."""
    position.event_lines += len(position.boats)
    return tuple(tuple(_values(position, changed)) for changed in _CHANGEABLE)


def _values(position: Position, changed: Changed) -> Iterable[object]:
    boats = position.boats.values()
    match changed:
        case "hull":
            return [boat.damage for boat in boats]
        case "track":
            return [value for boat in boats for value in boat.tracks.values()]
        case "gauge":
            return [tuple(boat.charges.items()) for boat in boats]
        case "sheet":
            return [boat.breakdowns for boat in boats]
        case "cell":
            return [(boat.spot, boat.route) for boat in boats]
        case "marker":
            return position.marks.items()
        case "map" | "secrecy":  # The first is among the markers.
            return ()
        case _:
            assert_never(changed)
