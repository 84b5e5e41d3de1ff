"""Where to leave a mine."""

from sublang.host.crews import anchors, targets
from sublang.host.crews.bridge import Bridge, Option
from sublang.host.crews.errands import best_errand
from sublang.host.crews.gear import Gear
from sublang.host.crews.gunnery import Odds
from sublang.rules.model.geometry import index_of, indexes, spot_at
from sublang.rules.model.steps import Choice

_MOST_SITES = 12
_AMBUSH = 0.6  # The worth of a mine where a marker that is worth a hit will pass.


def lay(bridge: Bridge, gear: Gear) -> Option | None:
    """The best cell for a mine, with its worth, or None.

    A good mine covers new water, best where an enemy is or must pass, and leaves a way out.
    """
    sea, boat, style = bridge.sea, bridge.boat, bridge.style
    sites = gear.aim(index_of(boat.spot)) & ~(boat.route | boat.mined)
    sites &= ~bridge.spent(gear)
    if bridge.anchorage:  # The mine is kept for that cell.
        anchor = Choice(gear.action, system=gear.id, cell=sea.board.first(bridge.exile))
        return (anchors.WORTH, anchor) if sites & bridge.exile else None
    if sea.mines_block:
        sites &= ~(bridge.own.safe | bridge.own.destination)
        if style.schemes and bridge.foresight and not bridge.voyage:
            errand = best_errand(bridge, bridge.foresight, boat.spot)
            sites &= ~errand.cells if errand else -1
    trail = targets.trail(bridge)
    if not bridge.enemies and not gear.has_use_events:
        sites &= trail
    if not (sites and (gear.power or gear.has_use_events)):
        return None
    covered = approaches = 0
    for name, cells in boat.mines.items():
        covered |= bridge.own.gear[name].hitting(cells)
    for enemy in bridge.enemies:
        if goal := enemy.destination:
            approaches |= sea.grown(sea.grown(sea.grown(goal))) & ~sea.grown(goal)
    prey, free = sea.grown(sea.grown(bridge.enemy_cells)), bridge.free_water()
    exits = sea.grown(boat.spot) & free if sea.mines_block else 0
    if sites.bit_count() > _MOST_SITES:
        sites = sites & approaches & ~covered or sites & prey & ~covered or sites
    odds = Odds(bridge, gear)
    best, most, area = None, 0.0, sum(gear.cells_hit)
    for index in indexes(sites, _MOST_SITES):
        direct, indirect = gear.blast(index)
        blast, spot = direct | indirect, spot_at(index)
        fresh = blast & ~covered
        weight = fresh.bit_count() + (fresh & prey).bit_count() + (blast & approaches).bit_count()
        value = 0.1 + 0.15 * weight / area + 0.02 * bridge.dice.roll()
        value += max(odds.promise(index), 0) * (0.4 if blast & boat.spot else 0.8)
        value += _AMBUSH * bool(direct & trail)
        if value > most and exits & spot:
            room = sea.room(boat.spot, free ^ spot, style.enough_room)
            value -= 0.06 + style.room * (1 - room / style.enough_room)
        if value > most:
            best, most = index, value
    if best is None:
        return None
    return most, Choice(gear.action, system=gear.id, cell=sea.cells[best])
