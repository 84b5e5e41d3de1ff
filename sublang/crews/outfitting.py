"""Set-up and swaps: which upgrade to carry, and where to start."""

from typing import assert_never

from sublang.crews.bridge import Bridge
from sublang.crews.errands import best_errand, shunned
from sublang.crews.first_mate import can_disarm
from sublang.crews.gear import Gear
from sublang.crews.sea import indexes
from sublang.game.choices import SURFACE, Choice, upgrades

_ERRAND = 20  # Turns what an errand brings a turn into about the steps that it is nearer.


def _appeal(bridge: Bridge, gear: Gear | None) -> float:
    """Never far apart, so that every upgrade that can be of use gets played."""
    if not gear:
        return 0.0
    system = gear.system
    theirs = [each for enemy in bridge.enemies for each in enemy.gear]
    match gear.action:
        case "strike" | "lay":
            return 1 + min(gear.power / max(gear.gauge, 1), 1) if gear.power else 0.0
        case "hack":
            return 0.7 * any(name in (system.targets or ()) for name in theirs)
        case "counter":
            return 1.0 * any(name in (system.stops or ()) for name in theirs)
        case "repair":
            return 1.0 * (bridge.team.hull > 1)
        case "ask-sector" | "ask-position" | "dash" | "event":
            return 1.0
        case _:
            assert_never(gear.action)


def equip(bridge: Bridge) -> Choice:
    names = upgrades(bridge.team)
    lots = [
        name for name in names for _ in range(int(4 * _appeal(bridge, bridge.own.gear.get(name))))
    ]
    return Choice("equip", bridge.dice.pick(lots or names))


def surface(bridge: Bridge) -> Choice:
    """It trades in an upgrade that has no use left, and only such a one."""
    gear = bridge.own.gear.get(bridge.boat.carries)
    if not bridge.team.equipment.swap:
        return SURFACE
    if gear and _appeal(bridge, gear):
        is_spent = bridge.boat.uses.get(gear.id, 0) == gear.system.uses
        if not (is_spent or (gear.action == "hack" and not can_disarm(bridge, gear))):
            return SURFACE
    name = equip(bridge).system
    return SURFACE if name == bridge.boat.carries else Choice("surface", name, swap=True)


def dive(bridge: Bridge) -> Choice:
    """The best of a few cells by lot: with room around it, and near its goal if it has one."""
    sea, own, foresight = bridge.sea, bridge.own, bridge.foresight
    starts = indexes(bridge.view.start_cells())
    discs = sea.discs_around(own.destination)

    def appeal(index: int) -> float:
        spot = 1 << index
        nearness: float = sum(1 for disc in discs if disc & spot)
        if foresight:
            errand = best_errand(bridge, foresight, spot)
            nearness += (_ERRAND * errand.rate if errand else 0) - 9 * bool(
                spot & shunned(foresight)
            )
        return sea.room(spot, sea.water, 24) + sea.grown(spot).bit_count() + 2 * nearness

    lots = [bridge.dice.pick(starts) for _ in range(6 if discs[0] or foresight else 2)]
    return Choice("dive", cell=sea.cells[max(lots, key=appeal)])
