"""What a blast is worth: where to strike, and when to trigger a mine."""

from sublang.crews.bridge import Bridge, Option, accuracy, harm
from sublang.crews.gear import Gear
from sublang.crews.sea import indexes
from sublang.game.choices import Choice
from sublang.model.geometry import Cells
from sublang.referee.blasts import Minefield, set_off

_MOST_TARGETS = 48
_MINE = 0.3  # What one of its own is worth while it lies there.

Shot = tuple[float, int]  # What it is worth, and the index of its cell.


def promise(bridge: Bridge, gear: Gear, index: int) -> float:
    """The damage to be expected on enemies, less that on allies."""
    direct, indirect = gear.blast(index)
    value, blast = 0.0, direct | indirect
    for side, contacts in ((1.0, bridge.enemies), (-1.5, bridge.allies)):
        for contact in contacts:
            if (cells := contact.tracker.cells) & blast:
                dealt = harm(gear.damage, contact.hull_left) * (cells & direct).bit_count()
                dealt += harm(gear.splash, contact.hull_left) * (cells & indirect).bit_count()
                value += side * bridge.stakes[contact.id] * dealt / contact.tracker.count
    return value


def recoil(bridge: Bridge, gear: Gear, index: int, spot: Cells) -> float:
    """What a blast costs the crew if it is on `spot`, less what a chain of its mines adds."""
    direct, indirect = gear.blast(index)
    boat = bridge.boat
    if not (gear.detonates and boat.mined & (direct | indirect)):
        damage = gear.damage if spot & direct else gear.splash if spot & indirect else 0
        return bridge.loss(damage) if damage else 0.0
    sea = bridge.sea
    mines = [Minefield(boat.id, boat.systems[id], boat.mines[id]) for id in sorted(boat.mines)]
    chain = set_off(sea.board, boat.id, gear.system, sea.cells[index], mines)
    cost = bridge.loss(chain.damage_at(spot))
    for _, system, cell, _, _ in chain.explosions[1:]:
        mine = bridge.own.gear[system.id]
        cost += _MINE - promise(bridge, mine, cell.y * sea.width + cell.x)
    return cost


def _bar(bridge: Bridge, gear: Gear, share: float) -> float:
    """What a shot must promise. A crew that is pressed for time takes longer odds."""
    stake = max([bridge.stakes[enemy.id] for enemy in bridge.enemies], default=1.0)
    hull = max([enemy.hull_left for enemy in bridge.enemies], default=1)
    return min(stake, 1.0) * share * min(gear.power, hull) * (1 - 0.7 * max(bridge.urgency, 0))


def _within_odds(bridge: Bridge, gear: Gear, bar: float) -> Cells:
    """The possible cells of the enemies that are known well enough to shoot at."""
    cells, (direct, indirect) = 0, gear.most_hit
    for enemy in bridge.enemies:
        most = harm(gear.damage, enemy.hull_left) * direct
        most += harm(gear.splash, enemy.hull_left) * indirect
        if most * bridge.stakes[enemy.id] >= bar * enemy.tracker.count:
            cells |= enemy.tracker.cells
    return cells


class Shots:
    """The shots of one weapon that are worth taking from any of some cells, best first."""

    def __init__(self, bridge: Bridge, gear: Gear, spots: list[Cells]) -> None:
        self.gear, self._bridge = gear, bridge
        self._bar = bar = _bar(bridge, gear, bridge.style.strike_at)
        self.worthwhile: list[Shot] = []
        if prey := _within_odds(bridge, gear, bar):
            reach = 0
            for spot in spots:
                reach |= gear.aim(spot.bit_length() - 1)
            reach &= gear.hitting(prey) & ~bridge.view.position.spent.get(gear.system.aim_marker, 0)
            shots = [(promise(bridge, gear, at), at) for at in indexes(reach, _MOST_TARGETS)]
            self.worthwhile = sorted([shot for shot in shots if shot[0] >= bar], reverse=True)

    def best_from(self, spot: Cells) -> Shot | None:
        bridge, gear, own = self._bridge, self.gear, self._bridge.own.tracker
        reach, best, bar = gear.aim(spot.bit_length() - 1), None, self._bar
        for value, index in self.worthwhile:
            if value < bar:
                break
            if not reach >> index & 1:
                continue
            value -= recoil(bridge, gear, index, spot)
            if not gear.aims_from_afar:
                left = (own.cells & gear.aim(index)).bit_count() or 1
                value -= bridge.style.secrecy * 0.5 * (accuracy(left) - accuracy(own.count))
            if value >= bar:
                best, bar = (value, index), value + 1e-9 + bridge.dice.roll() * 1e-6
        return best


def strike(bridge: Bridge, gear: Gear) -> Option | None:
    spot = bridge.boat.spot
    if shot := Shots(bridge, gear, [spot]).best_from(spot):
        return shot[0], Choice("strike", gear.id, bridge.sea.cells[shot[1]])
    return None


def trigger(bridge: Bridge) -> Choice | None:
    boat, best, most = bridge.boat, None, 0.0
    for name in sorted(boat.mines):
        gear = bridge.own.gear[name]
        if name in boat.disabled or boat.breakdowns & gear.trigger_blockers:
            continue
        bar = _bar(bridge, gear, bridge.style.trigger_at)
        if not (prey := _within_odds(bridge, gear, bar)):
            continue
        near = prey if gear.system.blast == "area" else 0
        for index in indexes(boat.mines[name] & gear.hitting(near) if near else boat.mines[name]):
            if (value := promise(bridge, gear, index)) >= bar:
                value -= bar + recoil(bridge, gear, index, boat.spot)
                if value > most:
                    best, most = index, value
    return None if best is None else Choice("trigger", cell=bridge.sea.cells[best])
