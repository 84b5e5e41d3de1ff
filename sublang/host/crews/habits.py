"""The habits of a plan. Each takes the choice that the crew would make, and may replace it."""

from sublang.host.crews import steering, tactics
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.first_mate import Wishes
from sublang.host.crews.gear import Gear
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.host.crews.trials import SURFACING
from sublang.host.game.choices import END, SURFACE, open_gauges
from sublang.host.game.view import View
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Choice
from sublang.rules.model.vocabulary import DASHES, MOVING


def usable(view: View) -> list[System]:
    """The systems that are ready, if this is the part of a turn in which to use one."""
    may_use = view.asked == "act" or view.position.mode.movement.is_move_or_use
    return view.ready() if may_use else []


def lying_still(bridge: Bridge, choice: Choice, haunt: str | None) -> Choice:
    is_there = not haunt or bridge.view.position.is_on(bridge.boat, [haunt])
    return _no_move(bridge) if is_there and choice.kind in MOVING else choice


def milking_surfacing(bridge: Bridge, choice: Choice) -> Choice:
    foresight, spot = bridge.foresight, bridge.boat.spot
    is_rewarded = choice.kind == "move" and foresight and foresight.gain(SURFACING, spot) > 0
    return SURFACE if is_rewarded else choice


def haunting(bridge: Bridge, choice: Choice, marker: str) -> Choice:
    """A choice that takes the shortest way to a marker, or stays on it."""
    cells, spot = bridge.view.position.marks.get(marker, 0), bridge.boat.spot
    if not cells or choice.kind not in (*MOVING, "surface"):
        return choice
    if choice.kind != "move" and spot & cells:
        return _no_move(bridge)
    if choice.kind in DASHES:
        return choice
    free = bridge.free_water()
    courses = {way: _ahead(bridge, way) for way in bridge.view.directions()}
    discs = bridge.sea.ways(cells & free, free, sum(courses.values()))
    steps = {way: steps_to(discs, to) for way, to in courses.items()}
    fewest = min(steps.values(), default=CUT_OFF)
    if fewest == CUT_OFF or (fewest and spot & cells):
        return SURFACE if spot & cells or bridge.boat.route else choice
    if steps.get(choice.direction or "") == fewest:
        return choice
    move = Choice("move", charge=Wishes(bridge).charge())
    ways = (way for way in steps if steps[way] == fewest)
    burden, move = min(_marked(bridge, move._replace(direction=way), 0) for way in ways)
    return SURFACE if burden[0] else move


def repeating(bridge: Bridge, choice: Choice, names: tuple[str, ...]) -> Choice:
    """A choice that charges one of these systems, or uses one if the crew has no other use."""
    gears = [gear for gear in bridge.own.aboard if gear.id in names]
    if choice.kind in ("end", "move", "surface"):
        ready = usable(bridge.view)
        uses = (_any_use(bridge, gear) for gear in gears if gear.system in ready)
        choice = next(filter(None, uses), choice)
    if choice.kind != "move":
        return choice
    boat, blockers = bridge.boat, 0
    gauges = open_gauges(boat)
    charge = next((name for name in names if name in gauges), choice.charge)
    if any(boat.charge(gear.system) >= gear.gauge for gear in bridge.own.strikes):
        return choice._replace(charge=charge)  # Its symbol may be meant to let it fire.
    for gear in gears:
        blockers |= gear.blockers
    if not boat.sheet.bits.get(choice.symbol or "", 0) & blockers:
        return choice._replace(charge=charge)
    return _marked(bridge, choice._replace(charge=charge), blockers)[1]


def _no_move(bridge: Bridge) -> Choice:
    return SURFACE if bridge.view.asked == "move" else END


def _ahead(bridge: Bridge, direction: str) -> Cells:
    return bridge.sea.board.shift(bridge.boat.spot, direction)


def _marked(bridge: Bridge, move: Choice, blockers: int) -> tuple[tuple[int, bool, float], Choice]:
    """What a move's best symbol costs, and the move with that symbol.

    The cost is its damage, whether it leaves one of the `blockers` marked, and the sheet's wear.
    """
    assert move.direction
    burden, symbol = min(
        ((mark.damage, bool(mark.breakdowns & blockers), mark.strain.wear), mark.symbol)
        for mark in bridge.engineer.marks(bridge.boat.breakdowns, move.direction)
    )
    return burden, move._replace(symbol=symbol)


def _any_use(bridge: Bridge, gear: Gear) -> Choice | None:
    """The crew's best use of a system, however little that is worth, unless it does harm."""
    weigh = steering.dash if gear.action in DASHES else tactics.best_use
    option = weigh(bridge, gear) or tactics.idle_use(bridge, gear)
    return option[1] if option and option[0] >= 0 else None
