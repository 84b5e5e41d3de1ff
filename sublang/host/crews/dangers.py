"""The damage that enemies could do on a cell by their next turn, if they knew of it."""

from functools import cached_property

from sublang.host.crews.blows import blows
from sublang.host.crews.bridge import Bridge, harm
from sublang.host.crews.contact import Contact
from sublang.host.crews.gear import Gear
from sublang.rules.model.geometry import Cells, index_of

_HIDDEN = 0.11  # Enemies with less accuracy than this are ignored.
_FIRST_SHOT = 2.5  # If a turn is a move or a use, whoever sails into range is fired at first.

# Where a weapon may be, and for each such cell what its direct and its indirect hit would cost.
Threats = list[tuple[Gear, Cells, float, float]]


class Dangers:
    def __init__(self, bridge: Bridge, turns: int = 1) -> None:
        """`turns` is how many each enemy plays before this boat can move again."""
        self._bridge, self._turns = bridge, turns

    def at(self, spot: Cells, accuracy: float) -> float:
        """The loss to be expected on a cell, from enemies that shoot with this accuracy."""
        if accuracy < _HIDDEN:
            return 0.0
        index, danger, (strikes, mines) = index_of(spot), 0.0, self._threats
        for gear, cells, hit, splash in strikes:
            near, wide = gear.threatening(index)
            if cells & wide:
                danger += hit * (cells & near).bit_count()
                danger += splash * (cells & wide & ~near).bit_count()
        for gear, cells, hit, splash in mines:
            direct, indirect = gear.blast(index)
            danger += hit * (cells & direct).bit_count() + splash * (cells & indirect).bit_count()
        return danger * accuracy

    @cached_property
    def _threats(self) -> tuple[Threats, Threats]:
        """The threats of the enemies' strikes, and those of their mines."""
        bridge, turns = self._bridge, self._turns
        style = bridge.style
        fear = bridge.stakes[bridge.team.id] * (1 - 0.6 * bridge.urgency)
        delay = bridge.sea.is_move_or_use  # It cannot fire in the turn of a move.
        fear *= _FIRST_SHOT if delay else 1
        strikes: Threats = []
        mines: Threats = []
        for enemy in bridge.enemies if style.fear_of_strikes or style.fear_of_mines else ():
            if turns == 1 and bridge.turns_in_hand(enemy):
                continue
            layers, cells = enemy.tracker.layers, enemy.tracker.likely
            for _ in range(turns - 1):
                cells = bridge.sea.grown(cells)
                layers = [(cells, cells.bit_count())]
            for gear in enemy.strikes:
                if (wait := enemy.moves_until(gear) - turns + delay) <= 1:
                    hit, splash = self._harms(enemy, gear)
                    for cells, one_in in layers:
                        odds = fear * style.fear_of_strikes / one_in
                        odds *= 0.4 if wait == 1 else 1
                        strikes.append((gear, cells, odds * hit, odds * splash))
            for gear, field, count in enemy.mines.fields():
                odds = fear * style.fear_of_mines / count
                hit, splash = self._harms(enemy, gear)
                mines.append((gear, field, odds * hit, odds * splash))
        return strikes, mines

    def _harms(self, enemy: Contact, gear: Gear) -> tuple[float, float]:
        """The harm of a direct and of an indirect hit on the boat."""
        bridge, hull = self._bridge, self._bridge.own.hull_left
        if not gear.has_hit_events:
            frailty = bridge.frailty
            return frailty * harm(gear.damage, hull), frailty * harm(gear.splash, hull)
        ((_, direct, indirect),) = blows(bridge, gear, enemy, bridge.own)
        most = harm(hull, hull)
        return min(max(-direct, 0), most), min(max(-indirect, 0), most)
