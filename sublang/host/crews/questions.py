"""Asking where an enemy is, and giving away as little as one can when asked."""

from functools import reduce
from itertools import permutations
from operator import xor

from sublang.host.crews.bridge import Bridge, Option
from sublang.host.crews.contact import Contact
from sublang.host.crews.gear import Gear
from sublang.rules.model.geometry import Cells
from sublang.rules.model.steps import ANSWER_KINDS, Answer, Choice
from sublang.rules.referee.actions.ask_position import true_answers

_CERTAINTY = 0.9  # What it would be worth to rule out every wrong cell.


def share_in_one_sector(bridge: Bridge, enemy: Contact) -> float:
    cells, count = enemy.tracker.cells, enemy.tracker.count
    return max([(cells & sector).bit_count() for sector in bridge.sea.regions["sector"]]) / count


def ruled_out(share: float) -> float:
    """The part of an enemy's cells that its answers remove, if `share` is in one sector."""
    # Asked for its position, an enemy can name its sector and keep all the cells there.
    return 0.75 * (1 - share)


def ask_sector(bridge: Bridge, gear: Gear) -> Option | None:
    """The question about the sector that best halves the quarry's cells, with its worth."""
    if not (enemy := bridge.quarry()):
        return None
    cells, count = enemy.tracker.cells & ~bridge.sea.hiding(gear.id), enemy.tracker.count
    inside = [(cells & sector).bit_count() for sector in bridge.sea.regions["sector"]]
    splits = [each * (count - each) for each in inside]
    if not (split := max(splits)):
        return None
    choice = Choice(gear.action, system=gear.id, sector=splits.index(split) + 1, enemy=enemy.id)
    return _CERTAINTY * 2 * split / (count * count), choice


def ask_position(bridge: Bridge, gear: Gear) -> Option | None:
    if not (enemy := bridge.quarry()) or enemy.tracker.count < 3:
        return None
    cells, count, system = enemy.tracker.cells, enemy.tracker.count, gear.system
    regions = [region for kind in system.kinds or () for region in bridge.sea.regions[kind]]
    if system.answer_count == 1:
        gain = 1 - max([(cells & region).bit_count() for region in regions]) / count
    else:
        gain = ruled_out(share_in_one_sector(bridge, enemy))
    choice = Choice(gear.action, system=gear.id, enemy=enemy.id)
    return (_CERTAINTY * gain, choice) if bridge.view.allows(choice) else None


def _cover(bridge: Bridge, cells: Cells) -> float:
    """How well a boat is hidden among these cells: about their number."""
    count = cells.bit_count()
    return count / 2 + 4 / bridge.exposure(cells) if bridge.long_odds else count


def answer(bridge: Bridge) -> Choice:
    """The answer to a detector that leaves the most cells on which the boat could be."""
    if bridge.slips():
        return bridge.dice.pick(bridge.view.choices())
    cells, regions = bridge.own.tracker.cells, bridge.sea.regions
    truth = true_answers(bridge.sea.chart, bridge.boat.spot)
    options: list[tuple[float, tuple[Answer, Answer]]] = []
    for kind, other in permutations(ANSWER_KINDS, 2):
        true = regions[kind][truth[kind] - 1]
        left = [_cover(bridge, cells & (true ^ lie)) for lie in regions[other]]
        left[truth[other] - 1] = -1
        pair = Answer(kind, truth[kind]), Answer(other, left.index(most := max(left)) + 1)
        options.append((most + bridge.dice.roll(), pair))
    said = sorted(max(options)[1], key=lambda each: ANSWER_KINDS.index(each.kind))
    choice = Choice("answer", answers=tuple(said))
    if bridge.view.allows(choice):
        return choice

    def cells_left(choice: Choice) -> int:  # This detector wants other kinds, or fewer answers.
        told = reduce(xor, (regions[kind][number - 1] for kind, number in choice.answers), 0)
        return (cells & told).bit_count()

    return max(bridge.view.choices(), key=cells_left)
