"""What sets one skill apart from another. The veteran's figures were tuned by play."""

from typing import NamedTuple


class Style(NamedTuple):
    follows_routes: bool = True  # Or else it tracks cells only.
    slips: float = 0.0  # How often it steers, charges or marks at random.
    # What it is worth to have a system charged.
    strike_early: float = 0.27
    strike_late: float = 1.9
    lay: float = 0.34
    ask: float = 0.45
    dash_early: float = 0.25
    dash_late: float = 1.0
    hack: float = 0.75
    counter: float = 0.9
    repair: float = 1.4
    afar: float = 0.6  # A weapon's further worth if it needs no approach and betrays nothing.
    # The share of a weapon's damage that a shot must promise.
    strike_at: float = 0.44
    trigger_at: float = 0.22
    # What steers it.
    working: float = 0.39  # A system that no breakdown blocks, against one that is charged.
    wear: float = 1.6
    thrift: float = 2.0  # How much worse damage is when it is certain, and of its own making.
    room: float = 0.67
    enough_room: int = 18
    secrecy: float = 0.84
    fear_of_strikes: float = 0.51
    fear_of_mines: float = 1.1
    hunt: float = 0.044
    tempo: float = 0.2  # The cost of a turn lost by surfacing.
    dash_at: float = 0.18
    caution: float = 1.7  # Of being hit while it waits after a surfacing.
    discretion: float = 0.3  # The cost of giving its cell away by a shot.


VETERAN = Style()
NOVICE = Style(
    follows_routes=False,
    slips=0.15,
    enough_room=1,
    secrecy=0.0,
    discretion=0.0,
    fear_of_strikes=0.0,
    fear_of_mines=0.0,
)
