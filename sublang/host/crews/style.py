"""The weights that set one skill apart from another. The veteran's were tuned by play."""

from typing import NamedTuple


class Style(NamedTuple):
    follows_routes: bool = True  # Or else it tracks cells only.
    heeds_goals: bool = True  # Goals on tracks. The benchmark has a crew that ignores them.
    slips: float = 0.0  # How often it steers, charges or marks at random.
    # What it is worth to have a system charged.
    strike_early: float = 0.22
    strike_late: float = 1.4
    lay: float = 0.47
    ask: float = 2.3
    dash_early: float = 0.75
    dash_late: float = 0.75
    hack: float = 0.9
    counter: float = 1.4
    repair: float = 1.5
    afar: float = 1.7  # A weapon's further worth if it needs no approach and betrays nothing.
    # The share of a weapon's damage that a shot must promise.
    strike_at: float = 0.52
    trigger_at: float = 0.22
    # The weights of its course.
    working: float = 0.3  # The worth of an unblocked system, relative to a charged one.
    wear: float = 1.2
    thrift: float = 3.0  # How much worse damage is when it is certain, and of its own making.
    room: float = 0.5
    enough_room: int = 14
    secrecy: float = 0.8
    fear_of_strikes: float = 0.8
    fear_of_mines: float = 1.6
    hunt: float = 0.025
    pounce: float = 0.11  # The further pull of an enemy that has surfaced.
    edge: float = 0.15  # The further pull of an enemy that is better known than the boat itself.
    tempo: float = 0.13  # The cost of a turn lost by surfacing.
    dash_at: float = 0.17
    bait: float = 0.58  # The cost of giving its past away by a trigger.
    reprisal: float = 0.6  # The fear of what a shot that betrays its cell will bring.
    caution: float = 1.6  # The fear of being hit while it waits after a surfacing.
    discretion: float = 0.27  # The cost of giving its cell away by a shot.


VETERAN = Style()
TABLE = Style()
ACE = Style(lay=0.9)
NOVICE = Style(
    follows_routes=False,
    slips=0.15,
    enough_room=1,
    secrecy=0.0,
    discretion=0.0,
    bait=0.0,
    pounce=0.0,
    edge=0.0,
    fear_of_strikes=0.0,
    fear_of_mines=0.0,
)
