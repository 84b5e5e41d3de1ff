"""What sets one skill apart from another. The veteran's figures were tuned by play."""

from typing import NamedTuple


class Style(NamedTuple):
    follows_routes: bool = True  # Or else it tracks cells only.
    slips: float = 0.0  # How often it steers, charges or marks at random.
    # What it is worth to have a system charged.
    strike_early: float = 0.15
    strike_late: float = 1.6
    lay: float = 0.3
    ask: float = 0.3
    dash_early: float = 0.15
    dash_late: float = 1.0
    hack: float = 0.25
    counter: float = 0.9
    repair: float = 0.7
    afar: float = 0.6  # A weapon's further worth if it needs no approach and betrays nothing.
    # The share of a weapon's damage that a shot must promise.
    strike_at: float = 0.35
    trigger_at: float = 0.25
    # What steers it.
    working: float = 0.25  # A system that no breakdown blocks, against one that is charged.
    wear: float = 1.0
    room: float = 0.9
    enough_room: int = 18
    secrecy: float = 0.6
    fear_of_strikes: float = 0.5
    fear_of_mines: float = 0.8
    hunt: float = 0.06
    tempo: float = 0.25  # The cost of a turn lost by surfacing.
    dash_at: float = 0.2


VETERAN = Style()
NOVICE = Style(
    follows_routes=False,
    slips=0.15,
    enough_room=1,
    secrecy=0.0,
    fear_of_strikes=0.0,
    fear_of_mines=0.0,
)
