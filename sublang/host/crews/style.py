"""The weights that set one skill apart from another. They were tuned by play."""

from typing import NamedTuple


class Style(NamedTuple):
    follows_routes: bool = True  # Or else it tracks cells only.
    weighs_cells: bool = False  # Or else it holds all of an enemy's cells equally likely.
    heeds_goals: bool = True  # Goals on tracks. The benchmark has a crew that ignores them.
    slips: float = 0.0  # How often it steers, charges or marks at random.
    mishears: float = 0.0  # The share of the other boats' courses that it gets wrong.
    # What it is worth to have a system charged.
    strike_early: float = 0.22
    strike_late: float = 1.4
    lay: float = 0.47
    lay_late: float = 0.0  # The share of that which is gone once the enemy is found.
    lay_guarding: float = 2.0  # Its factor against an enemy that must come to its destination.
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
    patience: float = 0.3  # How much it asks for what events may make a later hit worth.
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
    spread: float = 0.0  # The worth of each step of a dash, away from where it was last heard.
    bait: float = 0.58  # The cost of giving its past away by a trigger.
    reprisal: float = 0.6  # The fear of what a shot that betrays its cell will bring.
    caution: float = 1.6  # The fear of being hit while it waits after a surfacing.
    discretion: float = 0.27  # The cost of giving its cell away by a shot.
    # It judges how well a boat is known by the number of its cells. With this and a destination,
    # it goes by how many one blast could hit, and a shot that may miss counts for this share.
    long_odds: float = 0.0
    # Planning ahead. The next four count only if `moves_ahead` is above 1.
    moves_ahead: int = 1  # The moves that it plans, this one included.
    lines_kept: int = 2  # The lines of moves that it follows further, after each first course.
    foresight: float = 0.6  # The weight of a later move's breakdowns, against this one's.
    vagueness: float = 0.5  # The cost of each later move after which its cell is known.
    halt: float = 0.7  # The cost of a later surfacing, beyond the turns that it loses.
    rounds_ahead: int = 6  # The rounds for which it forecasts a sea that changes.
    quests_tried: int = 1  # There, the quests whose ways it works out before it picks one.
    # Pursuing a goal.
    drive: float = 0.24  # The least worth of a turn on the way to a gain towards a goal.
    lead: int = 7  # The steps by which it keeps nearer to an enemy's destination than that enemy.
    chase: float = 0.15  # The pull of that enemy.
    foreseen: float = 0.0  # How sure it is, from 0 to 1, to find an enemy that has a goal.
    haste: float = 0.0  # The further worth of a charged dash in a race for such gains.
    reserve: float = (
        0.0  # With a goal on tracks, more hull than this is there to be spent. 0: none.
    )
    schemes: bool = False  # It plans tours, courses past hunters and anchors, and times its shots.
    picks_upgrade: bool = False  # It takes the best for the job, or else draws lots.
    starts_tried: int = 6  # The start cells that it compares, where there are goals or events.

    def unheard(self) -> "Style":
        """The style for a game in which no enemy listens."""
        return self._replace(
            secrecy=0.0, vagueness=0.0, discretion=0.0, bait=0.0, spread=0.0, dash_at=1.0
        )


VETERAN = Style()
TABLE = Style(mishears=0.03)
ACE = Style(
    weighs_cells=True,
    strike_early=0.5,
    strike_late=1.15,
    lay=0.72,
    lay_late=0.8,
    lay_guarding=1.0,
    dash_early=0.85,
    dash_late=0.9,
    strike_at=0.43,
    trigger_at=0.2,
    patience=0.4,
    working=0.24,
    wear=0.7,
    thrift=3.6,
    room=0.25,
    fear_of_mines=2.6,
    hunt=0.015,
    edge=0.2,
    tempo=0.28,
    spread=0.07,
    bait=0.8,
    caution=1.8,
    long_odds=0.9,
    moves_ahead=4,
    rounds_ahead=12,
    quests_tried=3,
    vagueness=2.0,
    halt=1.3,
    drive=1.2,
    lead=3,
    chase=0.9,
    foreseen=0.8,
    haste=3.0,
    reserve=3.0,
    schemes=True,
    picks_upgrade=True,
    starts_tried=60,
)
NOVICE = Style(
    follows_routes=False,
    slips=0.15,
    rounds_ahead=1,
    enough_room=1,
    secrecy=0.0,
    discretion=0.0,
    bait=0.0,
    pounce=0.0,
    edge=0.0,
    fear_of_strikes=0.0,
    fear_of_mines=0.0,
)
