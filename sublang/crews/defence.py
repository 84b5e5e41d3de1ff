"""The systems that blunt an enemy's weapons: hacks, counters and repairs."""

from sublang.crews.bridge import Bridge, Option, accuracy, harm
from sublang.crews.contact import Contact
from sublang.crews.first_mate import can_disarm, usefulness
from sublang.crews.gear import Gear
from sublang.game.choices import PASS, Choice


def hack(bridge: Bridge, gear: Gear) -> Option | None:
    """It is kept for a weapon that is about to be fired at the boat, while there is one."""
    options, is_spare = [], not can_disarm(bridge, gear)
    for choice in bridge.view.uses(gear.system):
        assert choice.enemy
        enemy = bridge.listener.contacts[choice.enemy]
        target = enemy.gear[choice.target]
        if target in enemy.aboard and enemy.moves_until(target) <= 1:
            value = 0.04 * target.gauge * usefulness(target) if is_spare else 0.0
            if target in enemy.strikes and (threat := _threat(bridge, enemy, target)) > 0.4:
                value = 0.7 * threat
            options.append((value, choice))
    return max(options, key=lambda option: option[0], default=None)


def _threat(bridge: Bridge, enemy: Contact, gear: Gear) -> float:
    near, _ = gear.threatening(bridge.boat.spot.bit_length() - 1)
    odds = (enemy.tracker.cells & near).bit_count() / enemy.tracker.count
    return odds * accuracy(bridge.own.tracker.count) * harm(gear.power, bridge.own.hull_left)


def repair(bridge: Bridge, gear: Gear) -> Option | None:
    """It gives up the system that it needs least, and its last weapon only to stay afloat."""
    own, options = bridge.own, []
    weapons = [each for each in own.aboard if each.power]
    mended = min(gear.system.amount or 0, bridge.boat.damage)
    for choice in bridge.view.uses(gear.system):
        price = 0.0
        if choice.target:
            spare = own.gear[choice.target]
            price = 9.0 if weapons == [spare] else 0.6 * usefulness(spare)
            price += 0.3 * bridge.boat.mines.get(spare.id, 0).bit_count()
        options.append((mended * (1.3 if own.hull_left <= 2 else 0.8) - price, choice))
    return max(options, key=lambda option: option[0], default=None)


def counter(bridge: Bridge) -> Choice:
    """It is kept back from a shot in the dark, and from a mine while a strike may follow."""
    view = bridge.view
    assert view.attack
    attacker = bridge.listener.contacts[view.attack.team]
    gear = attacker.gear[view.attack.system]
    is_bait = gear.action == "lay" and attacker.strikes and not bridge.mission.is_race
    for contact in (bridge.own, *bridge.allies):
        odds = min(1.5 * sum(gear.cells_hit) / contact.tracker.count, 1)
        is_deadly = gear.power >= contact.hull_left
        if odds * harm(gear.power, contact.hull_left) >= 0.4 and (is_deadly or not is_bait):
            return view.offered[0]
    return PASS
