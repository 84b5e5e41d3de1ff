"""The Captain's course. A move is weighed together with its marks and the shot that it allows."""

from sublang.crews.bearings import Bearings
from sublang.crews.bridge import Bridge, Option, accuracy
from sublang.crews.defence import Dangers
from sublang.crews.engineer import Mark, Needs
from sublang.crews.first_mate import Wishes
from sublang.crews.gear import Gear
from sublang.crews.gunnery import Shots
from sublang.game.choices import SURFACE, Choice
from sublang.model.geometry import Cells

_WIN = 1_000.0
_WHIM = 0.03  # Keeps its course from being foretold.


def move_or_surface(bridge: Bridge) -> Choice:
    sea, boat, style, own = bridge.sea, bridge.boat, bridge.style, bridge.own.tracker
    spot, free = boat.spot, bridge.free_water()
    courses, landings = [], 0
    for heading in sea.headings.values():
        if entered := (spot & heading.clear) << heading.left >> heading.right & free:
            landed = sea.carried(entered, free) if entered & sea.flowing else entered
            courses.append((heading, entered, landed))
            landings |= landed
    if not courses:
        return SURFACE
    wishes, bearings, dangers = Wishes(bridge), Bearings(bridge, free, landings), Dangers(bridge)
    weapons = _loaded(bridge, [landed for _, _, landed in courses])
    whim = 1.0 if bridge.slips() else _WHIM
    best, most = SURFACE, -_WIN * _WIN
    for heading, entered, landed in courses:
        exposed = accuracy((own.cells & heading.clear).bit_count() or 1)
        value = _berth(bridge, entered, landed, free) - bearings.cost(landed)
        value += whim * bridge.dice.roll() - exposed * (style.secrecy + dangers.at(landed))
        shots = [(shot[0], w.gear) for w in weapons if (shot := w.best_from(landed))]
        worth, mark, weapon = _best_mark(bridge, heading.direction, wishes.needs, shots)
        if (value := value + worth) > most:
            charge = weapon.id if weapon and weapon.id in wishes.open else wishes.charge()
            most, best = (
                value,
                Choice("move", None, None, heading.direction, 1, charge, mark.symbol),
            )
    return SURFACE if _surfacing_beats(bridge, bearings, dangers, most) else best


def _loaded(bridge: Bridge, spots: list[Cells]) -> list[Shots]:
    """The weapons that have a target, and need at most the mark of this move."""
    boat, found = bridge.boat, []
    for gear in bridge.own.strikes:
        is_left = boat.uses.get(gear.id, 0) != gear.system.uses
        if is_left and boat.charges.get(gear.gauge_id, 0) + 1 >= gear.gauge:
            found.append(Shots(bridge, gear, spots))
    return [shots for shots in found if shots.ranked]


def _berth(bridge: Bridge, entered: Cells, landed: Cells, free: Cells) -> float:
    """What it is worth to end a move there, by its markers and the room that is left."""
    sea, style, own = bridge.sea, bridge.style, bridge.own
    damage = sea.harm_at(entered) if entered & sea.harmful else 0
    if (entered | landed) & own.goal and damage < own.hull_left:
        return _WIN
    value = -style.thrift * bridge.loss(damage) if damage else 0.0
    if landed & own.harbour:
        return value
    if sea.route_blocks and entered != landed:
        free &= ~entered
    room = sea.room(landed, free & ~sea.harmful, style.enough_room)
    cramped = style.room + (0 if landed & own.safe else style.thrift * bridge.team.surfacing.damage)
    return value - cramped * (1 - room / style.enough_room)


def _best_mark(
    bridge: Bridge, direction: str, needs: Needs, shots: list[tuple[float, Gear]]
) -> tuple[float, Mark, Gear | None]:
    """With what it is worth, and the weapon that it leaves free to fire."""
    marks = bridge.engineer.marks(bridge.boat.breakdowns, direction)
    if bridge.slips():
        marks = (bridge.dice.pick([mark for mark in marks if not mark.damage] or marks),)
    (for_red, for_green, for_yellow), for_wear = needs, bridge.wear
    best: tuple[float, Mark, Gear | None] = -_WIN, marks[0], None
    for mark in marks:
        _, breakdowns, damage, (wear, red, green, yellow) = mark
        value = -(wear * for_wear + red * for_red + green * for_green + yellow * for_yellow)
        if damage:
            value -= bridge.style.thrift * bridge.loss(damage)
        if value > best[0]:
            best = value, mark, None
        for worth, gear in shots:
            if value + worth > best[0] and not breakdowns & gear.blockers:
                best = value + worth, mark, gear
    return best


def _surfacing_beats(bridge: Bridge, bearings: Bearings, dangers: Dangers, rival: float) -> bool:
    own, spot, style = bridge.own, bridge.boat.spot, bridge.style
    damage = 0 if spot & own.safe else bridge.team.surfacing.damage
    if spot & own.harbour and damage < own.hull_left:
        return True
    if not (bridge.boat.route or bridge.boat.breakdowns):
        return False
    tempo = style.tempo * (3 if bridge.mission.is_race else 1 + bridge.urgency)
    value = -tempo * bridge.turns_lost - bridge.wear * bridge.engineer.strain(0).wear
    value -= bearings.cost_of_surfacing() + style.thrift * bridge.loss(damage)
    if value - style.secrecy * accuracy(own.tracker.count) <= rival:
        return False
    sector = bridge.sea.sector_around[spot.bit_length() - 1]
    if bridge.team.surfacing.damage and not damage:
        sector &= own.safe
    exposed = accuracy((own.tracker.cells & sector).bit_count() or 1)
    value -= exposed * style.secrecy
    if value - exposed * style.caution * dangers.at(spot) <= rival:  # Quicker, and mostly enough.
        return False
    danger = Dangers(bridge, min(bridge.turns_lost, 4)).at(spot)
    return value - exposed * style.caution * danger > rival


def dash(bridge: Bridge, gear: Gear) -> Option | None:
    """To shake off a pursuer, or to gain on a goal."""
    sea, style, own, start = bridge.sea, bridge.style, bridge.own, bridge.boat.spot
    count, is_running = own.tracker.count, own.destination
    least, most = gear.system.min_range or 0, gear.system.range or sea.size
    hiding = accuracy(count) - accuracy(count * (2 * min(most - least, 4) + 2))
    if start & own.harbour or (hiding < style.dash_at and not is_running):
        return None
    free, courses, landings = bridge.free_water(), [], 0
    for heading in sea.headings.values():
        entered, left = start, free
        for distance in range(min(most, least + 8) + 1):
            if distance >= least:
                landed = sea.carried(entered, left) if entered & sea.flowing else entered
                courses.append((heading.direction, distance, entered, landed, left))
                landings |= landed
            if not (entered := (entered & heading.clear) << heading.left >> heading.right & left):
                break
            left ^= entered if sea.route_blocks else 0
    wishes, bearings = Wishes(bridge, gear.gauge_id), Bearings(bridge, free | start, landings)
    dangers = Dangers(bridge)
    marks = {way: _best_mark(bridge, way, wishes.needs, []) for way in sea.headings}
    best, highest = None, -_WIN
    for direction, distance, entered, landed, left in courses:
        value = marks[direction][0] - bearings.cost(landed) + 0.15 * bridge.dice.roll()
        value -= 0.3 * dangers.at(landed)
        if value > highest or (entered | landed) & own.goal:
            value += _berth(bridge, entered, landed, left)
            if value > highest:
                best, highest = (direction, distance), value
    if not best:
        return None
    staying = _berth(bridge, 0, start, free) - bearings.cost(start)
    staying -= bridge.engineer.strain(bridge.boat.breakdowns).cost(wishes.needs, bridge.wear)
    gain = highest - staying + hiding * (0.3 + style.secrecy + dangers.at(start))
    symbol = marks[best[0]][1].symbol
    return gain, Choice("dash", gear.id, None, *best, wishes.charge(), symbol)
