"""The Captain's course. A move is weighed together with its marks and the shot that it allows."""

from operator import itemgetter

from sublang.host.crews.bearings import Bearings
from sublang.host.crews.blows import provoked
from sublang.host.crews.bridge import Bridge, Option, accuracy
from sublang.host.crews.dangers import Dangers
from sublang.host.crews.engineer import Mark, Needs
from sublang.host.crews.errands import best_errand
from sublang.host.crews.first_mate import Wishes
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.gear import Gear
from sublang.host.crews.gunnery import Shots
from sublang.host.crews.lookahead import Lookahead
from sublang.host.crews.trials import DASH, MOVE, SURFACING
from sublang.host.game.choices import SURFACE
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells, index_of
from sublang.rules.model.steps import Choice

_WORTH = itemgetter(0)
_WIN = 1_000.0
_WHIM = 0.03  # A little chance, so that the course cannot be foretold.


def move_or_surface(bridge: Bridge) -> Choice:
    sea, boat, style, own = bridge.sea, bridge.boat, bridge.style, bridge.own.tracker
    spot, free = boat.spot, bridge.free_water()
    courses, landings, foresight = [], 0, bridge.foresight
    for heading in sea.headings.values():
        if entered := (spot & heading.clear) << heading.left >> heading.right & free:
            landed = sea.carried(entered, free) if entered & sea.flowing else entered
            gain, landed = _by_events(bridge, MOVE, landed, free) if foresight else (0.0, landed)
            courses.append((heading, entered, landed, gain))
            landings |= landed
    if not courses:
        return SURFACE
    wishes, bearings, dangers = Wishes(bridge), Bearings(bridge, free, landings), Dangers(bridge)
    spots = [landed for _, _, landed, _ in courses]
    weapons = _loaded(bridge, spots)
    whim, luck = 1.0 if bridge.slips() else _WHIM, bridge.dice.roll()
    ahead = Lookahead(bridge, wishes.needs, bearings.way) if style.moves_ahead > 1 else None
    options = []
    for heading, entered, landed, gain in courses:
        shots = [(shot[0], w.gear) for w in weapons if (shot := w.best_from(landed, dangers))]
        if ahead:
            shots += ahead.sprints(landed, free & ~entered)
        marks = _marks(bridge, heading.direction, wishes.needs, shots)
        if ahead:
            known = own.prospect().after(heading)
            cells = known.cells
            openings = [(-value, mark.breakdowns) for value, mark, _ in marks]
            cost, best_mark = ahead.after_move(openings, landed, free & ~entered, known)
            value, (_, mark, weapon) = -cost, marks[best_mark]
        else:
            cells, (value, mark, weapon) = own.cells & heading.clear, max(marks, key=_WORTH)
        value += whim * (luck := luck * 97 % 1) - bearings.cost(landed, MOVE)
        value += gain
        exposed = bridge.exposure(cells)
        value += _WIN * _arrives(bridge, entered, landed) - exposed * style.secrecy
        options.append((value, heading.direction, entered, landed, exposed, mark, weapon))
    best, most = None, -_WIN * _WIN
    # What is left to weigh takes longer and only takes away, so most courses need none of it.
    for value, direction, entered, landed, exposed, mark, weapon in sorted(options, reverse=True):
        if value <= most or (value := value - dangers.at(landed, exposed)) <= most:
            continue
        value -= _cost_of_berth(bridge, entered, landed, free)
        if style.enough_room > 1 and not ahead and _is_cornered(bridge, mark, landed, free):
            value -= 0.5 * _cost_of_a_dead_end(bridge, landed)
        if value > most:
            best, most = (direction, mark, weapon), value
    if not best or _surfacing_beats(bridge, bearings, dangers, ahead, spots, most):
        return SURFACE
    direction, mark, weapon = best
    charge = weapon.id if weapon and weapon.id in wishes.open else wishes.charge()
    return Choice("move", "", None, None, direction, 1, charge, mark.symbol)


def with_marks(bridge: Bridge, course: Choice) -> Choice:
    """A move or dash that somebody else has chosen, with the gauge and symbol to mark."""
    assert course.direction
    wishes = Wishes(bridge, bridge.own.gear[course.system].gauge_id if course.system else None)
    _, mark, _ = max(_marks(bridge, course.direction, wishes.needs, []), key=_WORTH)
    return course._replace(charge=wishes.charge(), symbol=mark.symbol)


def _by_events(bridge: Bridge, cue: Cue, spot: Cells, free: Cells) -> tuple[float, Cells]:
    """The worth of the events of a move or dash that ends on `spot`, and the cell after them."""
    if not (foresight := bridge.foresight):
        return 0.0, spot
    to = foresight.outcome(cue, spot).jumps_to & free or spot
    # What a move brings anywhere counts too, against a surfacing.
    return foresight.gain(cue, spot) + foresight.gain_of_staying(to), to


def _gain_of_surfacing(bridge: Bridge, foresight: Foresight, landings: list[Cells]) -> float:
    """The worth of the events of a surfacing and of the wait after it.

    The wait counts for what it brings beyond the cells that the boat could move to instead.
    """
    spot = bridge.boat.spot
    gain = foresight.gain(SURFACING, spot) + foresight.gain_of_staying(spot)
    if bridge.is_bound:  # What any move costs is only put off.
        gain += min(foresight.survey(foresight.now, MOVE)[0][1].gain, 0)
    gain += provoked(bridge, Cue(enemy_surfaced=True))
    for ahead in range(1, min(bridge.turns_lost, 8)):
        if here := foresight.gain_of_staying(spot, ahead):
            beside = max(foresight.gain_of_staying(each, ahead) for each in landings)
            gain += here if here < 0 else max(here - beside, 0) / 4
    return gain


def _loaded(bridge: Bridge, spots: list[Cells]) -> list[Shots]:
    """The weapons that have a target, and need at most the mark of this move."""
    found = [Shots(bridge, gear, spots) for gear in bridge.own.strikes if bridge.is_loaded(gear)]
    return [shots for shots in found if shots.ranked]


def _arrives(bridge: Bridge, entered: Cells, landed: Cells) -> bool:
    own = bridge.own
    return bool((entered | landed) & own.goal) and bridge.sea.harm_at(entered) < own.hull_left


def _cost_of_berth(bridge: Bridge, entered: Cells, landed: Cells, free: Cells) -> float:
    """The cost of ending a move on a cell, by its markers and the room that is left."""
    sea, style = bridge.sea, bridge.style
    cost = style.thrift * bridge.loss(sea.harm_at(entered)) if entered & sea.harmful else 0.0
    if landed & bridge.own.destination:
        return cost
    if sea.route_blocks and entered != landed:
        free &= ~entered
    room = sea.room(landed, free & ~sea.harmful, style.enough_room)
    return cost + _cost_of_a_dead_end(bridge, landed) * (1 - room / style.enough_room)


def _cost_of_a_dead_end(bridge: Bridge, spot: Cells) -> float:
    damage = 0 if spot & bridge.own.safe else bridge.team.surfacing.damage
    return bridge.style.room + bridge.style.thrift * damage


def _is_cornered(bridge: Bridge, mark: Mark, spot: Cells, free: Cells) -> bool:
    """Whether every move after this one would overload the sheet."""
    return mark.strain.is_critical and all(
        each.damage
        for direction, clear, left, right in bridge.sea.headings.values()
        if (spot & clear) << left >> right & free
        for each in bridge.engineer.marks(mark.breakdowns, direction)
    )


def _marks(
    bridge: Bridge, direction: str, needs: Needs, shots: list[tuple[float, Gear]]
) -> list[tuple[float, Mark, Gear | None]]:
    """The breakdowns open to a move, each with its worth and a weapon it leaves free to fire."""
    marks = bridge.engineer.marks(bridge.boat.breakdowns, direction)
    if bridge.slips():
        marks = (bridge.dice.pick([mark for mark in marks if not mark.damage] or marks),)
    (for_red, for_green, for_yellow), for_wear = needs, bridge.wear
    found = []
    for mark in marks:
        _, breakdowns, damage, (wear, red, green, yellow, _) = mark
        value = -(wear * for_wear + red * for_red + green * for_green + yellow * for_yellow)
        if damage:
            value -= bridge.style.thrift * bridge.loss(damage)
        most, weapon = 0.0, None
        for worth, gear in shots:
            if worth > most and not breakdowns & gear.blockers:
                most, weapon = worth, gear
        found.append((value + most, mark, weapon))
    return found


def _surfacing_beats(
    bridge: Bridge,
    bearings: Bearings,
    dangers: Dangers,
    ahead: Lookahead | None,
    landings: list[Cells],
    rival: float,
) -> bool:
    """Whether surfacing is worth more than `rival`, the worth of the best move."""
    own, spot, style = bridge.own, bridge.boat.spot, bridge.style
    damage = 0 if spot & own.safe else bridge.team.surfacing.damage
    if spot & own.harbour and damage < own.hull_left:
        return True
    gain = on_moving = 0.0
    if foresight := bridge.foresight:
        gain = _gain_of_surfacing(bridge, foresight, landings)
        on_moving = max(foresight.gain(MOVE, s) + foresight.gain_of_staying(s) for s in landings)
    if not (bridge.boat.route or bridge.boat.breakdowns or gain > on_moving):
        return False
    tempo = style.tempo * (3 if bridge.mission.is_race else 1 + bridge.urgency)
    given_up = max([bridge.turns_in_hand(enemy) for enemy in bridge.enemies], default=0)
    value = -tempo * (bridge.turns_lost + given_up) - bridge.wear * bridge.engineer.strain(0).wear
    value -= bearings.cost_of_surfacing() + style.thrift * bridge.loss(damage) - gain
    if value - style.secrecy * bridge.exposure(own.tracker.cells) <= rival:
        return False
    sector = bridge.sea.sector_around[index_of(spot)]
    if bridge.team.surfacing.damage and not damage:
        sector &= own.safe
    if bridge.team.surfacing.reveals == "cell":
        sector = spot
    exposed = bridge.exposure(own.tracker.cells & sector)
    value -= exposed * style.secrecy
    if value - style.caution * dangers.at(spot, exposed) <= rival:  # Quicker, and mostly enough.
        return False
    if ahead and (value := value - ahead.after_surfacing(own.tracker.prospect(sector))) <= rival:
        return False
    danger = Dangers(bridge, min(bridge.turns_lost, 4)).at(spot, exposed)
    return value - style.caution * danger > rival


def dash(bridge: Bridge, gear: Gear) -> Option | None:
    """The best dash, to shake off a pursuer or to gain on a goal, with its worth; or None."""
    sea, style, own, start = bridge.sea, bridge.style, bridge.own, bridge.boat.spot
    count, foresight = own.tracker.count, bridge.foresight
    is_running = bool(own.destination or bridge.voyage or gear.has_use_events)
    is_running = is_running or bool(foresight and best_errand(bridge, foresight, start))
    least, most = gear.system.min_range or 0, gear.system.range or sea.size
    hiding = bridge.exposure(own.tracker.cells) - accuracy(count * (2 * min(most - least, 4) + 2))
    if start & own.harbour or (hiding < style.dash_at and not is_running):
        return None
    free, courses, landings = bridge.free_water(), [], 0
    for heading in sea.headings.values():
        entered, left = start, free
        for distance in range(min(most, least + 8) + 1):
            if distance >= least:
                landed = sea.carried(entered, left) if entered & sea.flowing else entered
                gain, landed = _by_events(bridge, DASH, landed, left)
                courses.append((heading.direction, distance, entered, landed, left, gain))
                landings |= landed
            if not (entered := (entered & heading.clear) << heading.left >> heading.right & left):
                break
            left ^= entered if sea.route_blocks else 0
    wishes, bearings = Wishes(bridge, gear.gauge_id), Bearings(bridge, free | start, landings)
    dangers = Dangers(bridge)
    marks = {way: max(_marks(bridge, way, wishes.needs, []), key=_WORTH) for way in sea.headings}
    best, highest = None, -_WIN
    for direction, distance, entered, landed, left, gain in courses:
        value = marks[direction][0] - bearings.cost(landed, DASH) + 0.15 * bridge.dice.roll()
        value += _WIN * _arrives(bridge, entered, landed) + gain + style.spread * min(distance, 3)
        if value > highest:
            value -= dangers.at(landed, 0.3) + _cost_of_berth(bridge, entered, landed, left)
            if value > highest:
                best, highest = (direction, distance), value
    if not best:
        return None
    staying = -_cost_of_berth(bridge, 0, start, free) - bearings.cost(start, None)
    staying += foresight.gain_of_staying(start) if foresight else 0.0
    staying -= bridge.engineer.strain(bridge.boat.breakdowns).cost(wishes.needs, bridge.wear)
    gain = highest - staying + hiding * (0.3 + style.secrecy) + dangers.at(start, hiding)
    symbol = marks[best[0]][1].symbol
    return gain, Choice(gear.action, "", gear.id, None, *best, wishes.charge(), symbol)
