"""An enemy's weapons: how much they threaten, and when to counter one."""

from sublang.host.crews.bridge import Bridge, accuracy, harm
from sublang.host.crews.contact import Contact
from sublang.host.crews.gear import Gear
from sublang.host.game.choices import PASS
from sublang.rules.model.geometry import index_of
from sublang.rules.model.steps import Choice, Step
from sublang.rules.model.vocabulary import MINES
from sublang.rules.referee.actions.hack import judge as judge_hack


def can_disarm(bridge: Bridge, hack: Gear) -> bool:
    """Whether an enemy has a strike left to hack. Other gauges are seldom full for long."""
    view = bridge.view
    return any(
        not judge_hack(view.position, view.boat, hack.system, step)
        for enemy in bridge.enemies
        for strike in enemy.strikes
        for step in [Step(hack.action, view.team, hack.id, target=strike.id, enemy=enemy.id)]
    )


def threat(bridge: Bridge, enemy: Contact, gear: Gear) -> float:
    """The harm to be expected from one enemy weapon on the boat's present cell."""
    near, _ = gear.threatening(index_of(bridge.boat.spot))
    odds = (enemy.tracker.cells & near).bit_count() / enemy.tracker.count
    return odds * accuracy(bridge.own.tracker.count) * harm(gear.power, bridge.own.hull_left)


def counter(bridge: Bridge) -> Choice:
    """The choice to counter the announced attack, or to pass.

    The counter is kept back from a shot in the dark, and from a mine while a strike may follow.
    """
    view = bridge.view
    assert view.attack
    attacker = bridge.listener.contacts[view.attack.team]
    gear = attacker.gear[view.attack.system]
    is_bait = gear.action in MINES and attacker.strikes and not bridge.mission.is_race
    for contact in (bridge.own, *bridge.allies):
        odds = min(1.5 * sum(gear.cells_hit) / contact.tracker.count, 1)
        is_deadly = gear.power >= contact.hull_left
        if odds * harm(gear.power, contact.hull_left) >= 0.4 and (is_deadly or not is_bait):
            return view.offered[0]
    return PASS
