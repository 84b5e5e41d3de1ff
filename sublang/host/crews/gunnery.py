"""What a blast is worth: where to strike, and when to trigger a mine."""

from sublang.host.crews import anchors
from sublang.host.crews.blows import blows, is_about_to_gain, worth_of_clearing
from sublang.host.crews.bridge import Bridge, Option, accuracy, harm
from sublang.host.crews.dangers import Dangers
from sublang.host.crews.gear import Gear
from sublang.rules.model.geometry import Cells, has_index, index_of, indexes
from sublang.rules.model.steps import Choice
from sublang.rules.referee.blasts import Minefield, set_off

_MOST_TARGETS = 48
_MOST_ASKED = 3.0  # The more that a hit brings beyond this, the longer the odds that it takes.
_SOON = 0.6  # The share of its power that a shot must promise if it would soon do more.
_WORTH_A_SHOT = 0.3
_TOO_CLOSE = 5.0  # A marker can be shelled later from farther off, so only a win is worth a splash.
_MINE = 0.3  # The worth of one of the crew's own mines while it lies unexploded.

Shot = tuple[float, int]  # The shot's worth, and the index of its target.


class Odds:
    """The worth of one weapon's shots, against the boats as they are known now."""

    def __init__(self, bridge: Bridge, gear: Gear, share: float = 0.0) -> None:
        """A shot must promise that `share` of its damage, or less if time presses."""
        self.bridge, self.gear = bridge, gear
        self.bar = 0.0
        self._anchor = bridge.exile & bridge.boat.mined  # Spared, unless an enemy's goes with it.
        self.prey: Cells = 0  # The cells of enemies that are known well enough to shoot at.
        # Each boat's cells, and what it is worth to hit one of them directly and indirectly.
        self._boats: list[tuple[Cells, float, float]] = []
        if bridge.urgency > 0:
            share *= 1 - 0.7 * bridge.urgency
        for contact in bridge.others:
            tracker, hull, stake = contact.tracker, contact.hull_left, bridge.gains[contact.id]
            power = (stake if stake < 1 else 1) * (gear.power if gear.power < hull else hull)
            least = 0.0
            if gear.has_hit_events:
                worths = blows(bridge, gear, bridge.own, contact)
                now = max(max(each[1:]) for each in worths)
                power = max(min(now, _MOST_ASKED), bridge.style.patience * power)
                if stake > 0 and bridge.style.schemes:
                    least = _SOON * gear.power * is_about_to_gain(bridge, gear, contact)
                    self._aim_at_anchor(worth_of_clearing(bridge, gear, contact))
            else:
                direct, indirect = harm(gear.damage, hull), harm(gear.splash, hull)
                worths = [(tracker.cells, stake * direct, stake * indirect)]
            bar = max(share * power, least) if stake > 0 else 0.0
            if bar > self.bar:
                self.bar = bar
            for cells, direct, indirect in worths:
                hit, splash = direct / tracker.count, indirect / tracker.count
                if contact.destination:
                    likely = contact.nearest_to_destination()
                    weight = 0.5 * tracker.count / likely.bit_count()
                    self._boats.append((likely & cells, hit * weight, splash * weight))
                    self._boats.append((cells, hit / 2, splash / 2))
                else:
                    hit = splash = 0.0  # They add up to those of the likeliest cell.
                    for layer, one_in in tracker.layers:
                        self._boats.append((cells & layer, direct / one_in, indirect / one_in))
                        hit, splash = hit + direct / one_in, splash + indirect / one_in
                    cells &= tracker.likely
                if stake > 0 and hit * gear.cells_hit[0] + splash * gear.cells_hit[1] >= bar:
                    self.prey |= cells
        self._markers: Cells = 0  # Those that are worth a hit.
        self._aim_at_markers()

    def _aim_at_markers(self) -> None:
        for cells, worth in self.bridge.targets:
            self._boats.append((cells, worth, 0.0))
            if worth > 0:
                self.prey, self._markers = self.prey | cells, self._markers | cells
                self.bar = max(self.bar, _WORTH_A_SHOT)

    def _aim_at_anchor(self, worth: float) -> None:
        if worth > 0:
            self._boats.append((self.bridge.exile, worth, 0.0))
            self.prey |= self.bridge.exile
            self._anchor = 0

    def promise(self, index: int) -> float:
        """The damage that a blast on this cell should do to enemies, less that to allies."""
        direct, indirect = self.gear.blast(index)
        value = 0.0
        for cells, hit, splash in self._boats:
            value += hit * (cells & direct).bit_count() + splash * (cells & indirect).bit_count()
        return value

    def worthwhile(self, targets: Cells) -> list[Shot]:
        """The shots at these targets that promise enough, best first."""
        if not (self.prey and (targets := targets & self.gear.hitting(self.prey))):
            return []
        promise, bar = self.promise, self.bar
        shots = [(v, at) for at in indexes(targets, _MOST_TARGETS) if (v := promise(at)) >= bar]
        return sorted(shots, reverse=True)

    def recoil(self, index: int, spot: Cells) -> float:
        """What a blast costs the crew if it is on `spot`, less what a chain of its mines adds."""
        bridge, gear = self.bridge, self.gear
        boat, sea, (direct, indirect) = bridge.boat, bridge.sea, gear.blast(index)
        if direct & self._anchor:
            return anchors.WORTH
        if direct & self._markers and spot & (direct | indirect) and gear.system.damage:
            return _TOO_CLOSE + bridge.loss(gear.damage if spot & direct else gear.splash)
        if not (gear.detonates and boat.mined & (direct | indirect)):
            if not spot & (direct | indirect):
                return 0.0
            if gear.has_hit_events:
                ((_, hit, splash),) = blows(bridge, gear, bridge.own, bridge.own)
                return -(hit if spot & direct else splash)
            return bridge.loss(gear.damage if spot & direct else gear.splash)
        mines = [Minefield(boat.id, boat.systems[id], boat.mines[id]) for id in sorted(boat.mines)]
        chain = set_off(sea.board, boat.id, gear.system, sea.cells[index], mines)
        cost = bridge.loss(chain.damage_at(spot))
        if gear.has_hit_events and chain.blast.cells & spot:
            cost = max(cost, -blows(bridge, gear, bridge.own, bridge.own)[0][2])
        for _, system, cell, _, _ in chain.explosions[1:]:
            cost += _MINE - Odds(bridge, bridge.own.gear[system.id]).promise(sea.index_of(cell))
        return cost


class Shots(Odds):
    """The strikes that are worth making from any of some cells."""

    def __init__(self, bridge: Bridge, gear: Gear, spots: list[Cells]) -> None:
        # Without splash a weapon seldom promises as much, so it takes longer odds.
        super().__init__(bridge, gear, bridge.style.strike_at * (1 if gear.splash else 0.55))
        reach = 0
        for spot in spots if self.prey else ():
            reach |= gear.aim(index_of(spot))
        self.ranked = self.worthwhile(reach & ~bridge.spent(gear))

    def best_from(self, spot: Cells, dangers: Dangers) -> Shot | None:
        bridge, gear, own = self.bridge, self.gear, self.bridge.own.tracker
        if not bridge.is_place_for(gear, spot):
            return None
        reach, best, bar = gear.aim(index_of(spot)), None, self.bar
        for value, index in self.ranked:
            if value < bar:
                break
            if not has_index(reach, index):
                continue
            value -= self.recoil(index, spot)
            if not gear.aims_from_afar:
                betrayed = bridge.exposure(own.cells & gear.aim(index)) - bridge.exposure(own.cells)
                value -= bridge.style.discretion * betrayed
                value -= bridge.style.reprisal * dangers.at(spot, betrayed)
            if value >= bar:
                best, bar = (value, index), value + 1e-9
        return best


def strike(bridge: Bridge, gear: Gear) -> Option | None:
    spot = bridge.boat.spot
    if shot := Shots(bridge, gear, [spot]).best_from(spot, Dangers(bridge)):
        return shot[0], Choice(gear.action, system=gear.id, cell=bridge.sea.cells[shot[1]])
    return None


def trigger(bridge: Bridge) -> Choice | None:
    boat, best, most = bridge.boat, None, 0.0
    for name in sorted(boat.mines):
        gear, mines = bridge.own.gear[name], boat.mines[name]
        if name in boat.disabled or boat.breakdowns & gear.trigger_blockers:
            continue
        if not (gear.hitting(mines) & bridge.enemy_cells or bridge.targets):
            continue
        odds = Odds(bridge, gear, bridge.style.trigger_at * min(gear.gauge + 2, 8) / 4)
        bar, count = odds.bar, bridge.own.tracker.count
        if not gear.aims_from_afar:  # It shows where the boat once was, and so narrows its cells.
            bar += bridge.style.bait * (accuracy(count // 3 + 1) - accuracy(count))
        for value, index in odds.worthwhile(mines):
            if (value := value - bar - odds.recoil(index, boat.spot)) > most:
                best, most = index, value
    return None if best is None else Choice("trigger", cell=bridge.sea.cells[best])
