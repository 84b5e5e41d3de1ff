"""Set-up and swaps: which upgrade to carry, and where to start."""

from sublang.host.crews import passage
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.defence import can_disarm
from sublang.host.crews.errands import best_errand, shunned, tour_of
from sublang.host.crews.tactics import appeal, merit
from sublang.host.crews.voyage import cost_at
from sublang.host.game.choices import SURFACE, upgrades
from sublang.rules.model.geometry import indexes, spot_at
from sublang.rules.model.steps import Choice

_ERRAND = 20  # Converts an errand's worth per turn into steps nearer to a goal, roughly.
_VOYAGE = 4  # The same for the cost of a voyage.


def equip(bridge: Bridge) -> Choice:
    names = upgrades(bridge.team)
    if bridge.style.picks_upgrade:
        names = [max(names, key=lambda name: merit(bridge, bridge.own.gear.get(name)))]
    lots = [
        name for name in names for _ in range(int(4 * appeal(bridge, bridge.own.gear.get(name))))
    ]
    return Choice("equip", system=bridge.dice.pick(lots or names))


def surface(bridge: Bridge) -> Choice:
    """The choice to surface, with a swap only if the upgrade has no use left."""
    gear = bridge.own.gear.get(bridge.boat.carries)
    if not bridge.team.equipment.swap:
        return SURFACE
    if gear and appeal(bridge, gear):
        is_spent = bridge.boat.has_used_up(gear.system)
        if not (is_spent or (gear.system.targets and not can_disarm(bridge, gear))):
            return SURFACE
    name = equip(bridge).system
    return SURFACE if name == bridge.boat.carries else Choice("surface", system=name, swap=True)


def dive(bridge: Bridge) -> Choice:
    """The best of a few random start cells: with room around it, and near the goal if any."""
    sea, own, foresight = bridge.sea, bridge.own, bridge.foresight
    starts = indexes(bridge.view.start_cells())
    if not bridge.voyage and (start := passage.start_cell(bridge)):
        return Choice("dive", cell=sea.board.first(start))
    discs, quarry = sea.discs_around(own.destination), bridge.quarry()
    if bridge.style.foreseen and not own.destination and quarry and quarry.destination:
        discs = sea.discs_around(quarry.nearest_to_destination())

    def promise(index: int) -> float:
        spot = spot_at(index)
        nearness: float = sum(1 for disc in discs if disc & spot)
        if bridge.voyage:
            nearness -= _VOYAGE * cost_at(bridge.voyage.afresh[0].after, spot)
        elif foresight:
            errand = best_errand(bridge, foresight, spot)
            if errand and (tour := tour_of(bridge, errand, spot)):
                nearness -= 3 * tour.turns + tour.leg.turns  # An early first stop is safer.
            elif errand:
                nearness += _ERRAND * errand.rate * (1 + 4 * bridge.style.drive)
            nearness -= 9 * bool(spot & shunned(foresight))
        return sea.room(spot, sea.water, 24) + sea.grown(spot).bit_count() + 2 * nearness

    tried = bridge.style.starts_tried if discs[0] or foresight else 2
    lots = dict.fromkeys(bridge.dice.pick(starts) for _ in range(tried))
    return Choice("dive", cell=sea.cells[max(lots, key=promise)])
