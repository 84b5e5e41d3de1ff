"""Lets time pass in an example, skipping the rounds in which nothing new can happen."""

from collections.abc import Iterator
from math import inf, lcm

from sublang.rules.referee.clock import Clock
from sublang.rules.referee.position import Position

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
            return
        clock.end_round(now := int(upcoming))
        position.event_lines += _LINES_A_ROUND
        yield
        if now == single:
            singles.pop()
            seen.clear()
        elif not now % cycle and (length := now - seen.setdefault(_state(position), now)):
            # The rounds since then will go on repeating, up to the next that is like no other.
            now += (int(min(until, single - 1)) - now) // length * length
            seen.clear()


def _state(position: Position) -> object:
    """A hashable snapshot of all that an effect can change."""
    boats = position.boats.values()
    position.event_lines += len(boats)
    return *position.marks.items(), *(
        (b.spot, b.route, b.damage, b.breakdowns, *b.tracks.values(), *b.charges.items())
        for b in boats
    )
