"""The habits of a plan. Each takes the choice that the crew would make, and may replace it."""

from sublang.host.crews import tactics
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.foresight import SURFACING
from sublang.host.crews.gear import Gear
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.host.game.choices import END, SURFACE, open_gauges
from sublang.host.game.view import View
from sublang.rules.model.geometry import Cells, indexes
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Choice
from sublang.rules.model.vocabulary import ATTACKS, DASHES, MOVING

_MOST_TARGETS = 48
_ROOM = 8  # With so many free cells ahead, a course is no dead end.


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
    courses = {way: _ahead(bridge, way, 1) for way in bridge.view.directions()}
    discs = bridge.sea.ways(cells & free, free, sum(courses.values()))
    steps = {way: steps_to(discs, to) for way, to in courses.items()}
    fewest = min(steps.values(), default=CUT_OFF)
    if fewest == CUT_OFF or (fewest and spot & cells):
        return SURFACE if spot & cells or bridge.boat.route else choice
    if steps.get(choice.direction or "") == fewest:
        return choice
    moves = [Choice("move", direction=way) for way in steps if steps[way] == fewest]
    burden, move = min(_marked(bridge, each, [choice.charge], 0) for each in moves)
    return SURFACE if burden[0] else move


def repeating(bridge: Bridge, choice: Choice, names: tuple[str, ...]) -> Choice:
    """A choice that uses one of these systems, or charges them. A crew's own shot comes first."""
    if choice.kind in (*ATTACKS, "trigger"):
        return choice
    gears = [gear for gear in bridge.own.aboard if gear.id in names]
    ready, blockers = usable(bridge.view), 0
    for gear in gears:
        blockers |= gear.blockers
    if choice.system not in names:
        uses = (_any_use(bridge, gear) for gear in gears if gear.system in ready)
        choice = next(filter(None, uses), choice)
    if choice.kind not in MOVING:
        return choice
    options = [choice]
    if choice.kind == "move":  # Another course, if the crew's own would block the systems.
        moves = (Choice("move", direction=way) for way in bridge.view.directions())
        options += [move for move in moves if _is_clear(bridge, move)]
    marked = [_marked(bridge, each, [*names, choice.charge], blockers) for each in options]
    return min(marked, key=lambda each: each[0][:2])[1]


def _no_move(bridge: Bridge) -> Choice:
    return SURFACE if bridge.view.asked == "move" else END


def _ahead(bridge: Bridge, direction: str, distance: int) -> Cells:
    _, _, left, right = bridge.sea.headings[direction]
    return bridge.boat.spot << left * distance >> right * distance


def _is_clear(bridge: Bridge, course: Choice) -> bool:
    """Whether a move or dash ends on a harmless cell with room around it."""
    assert course.direction
    sea, to = bridge.sea, _ahead(bridge, course.direction, course.distance)
    return not to & sea.harmful and sea.room(to, bridge.free_water(), _ROOM) == _ROOM


def _marked(
    bridge: Bridge, course: Choice, wanted: list[str | None], blockers: int
) -> tuple[tuple[int, bool, float], Choice]:
    """A move or dash with the first wanted gauge and the best symbol, after what that costs.

    The cost is its damage, whether it marks one of the `blockers`, and the sheet's wear.
    """
    assert course.direction
    boat = bridge.boat
    gauges = open_gauges(boat, boat.systems[course.system].gauge_id if course.system else None)
    charge = next((name for name in (*wanted, *gauges) if name in gauges), None)
    burden, symbol = min(
        ((mark.damage, bool(mark.breakdowns & blockers), mark.strain.wear), mark.symbol)
        for mark in bridge.engineer.marks(boat.breakdowns, course.direction)
    )
    return burden, course._replace(charge=charge, symbol=symbol)


def _any_use(bridge: Bridge, gear: Gear) -> Choice | None:
    """The crew's best use of a system, however little that is worth, if one does it no harm."""
    if option := tactics.best_use(bridge, gear):
        return option[1]
    if gear.action in ATTACKS:
        blasts = (
            (index, gear.blast(index).cells)
            for index in indexes(bridge.view.targets(gear.system), _MOST_TARGETS)
        )
        spared = bridge.boat.spot | bridge.boat.mined
        shots = [
            ((hit & bridge.enemy_cells).bit_count(), at) for at, hit in blasts if not hit & spared
        ]
        if not shots:
            return None
        return Choice(gear.action, system=gear.id, cell=bridge.sea.cells[max(shots)[1]])
    uses = bridge.view.uses(gear.system)
    if gear.action in DASHES:
        uses = [use for use in uses if _is_clear(bridge, use)]
    return Choice(*bridge.dice.pick(uses)) if uses else None
