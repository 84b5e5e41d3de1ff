"""What each action is worth to a crew: to carry, to keep, to charge and to use.

The other files of the crews know an action only by its traits and its parameters.
"""

from typing import assert_never

from sublang.host.crews import anchors, gunnery, minelaying, questions
from sublang.host.crews.blows import provoked
from sublang.host.crews.bridge import Bridge, Option, accuracy
from sublang.host.crews.defence import can_disarm, threat
from sublang.host.crews.errands import best_errand
from sublang.host.crews.gear import Gear
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import lowest_cell
from sublang.rules.model.steps import Choice
from sublang.rules.model.vocabulary import ATTACKS, DASHES, WEAPONS

_QUICK = 3  # The most boxes of a gauge that is soon filled.
_NEEDED = 3.0  # The worth of the system that the boat is on its way to use.
_SPARE = 1.0  # That of another weapon, where there are only markers to hit.


def appeal(bridge: Bridge, gear: Gear | None) -> float:
    """The weight of an upgrade in the draw for which to carry.

    Weights are never far apart, so that every upgrade that can be of use gets played.
    """
    if not gear:
        return 0.0
    system = gear.system
    theirs = [each for enemy in bridge.enemies for each in enemy.gear]
    match gear.action:
        case "strike" | "lay":
            return (
                1 + min(gear.power / max(gear.gauge, 1), 1) if gear.power else gear.has_use_events
            )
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


def merit(bridge: Bridge, gear: Gear | None) -> float:
    """What an upgrade is expected to bring for each mark on its gauge."""
    if not (gear and appeal(bridge, gear)):
        return 0.0
    match gear.action:
        case "strike":
            worth = gear.damage + gear.splash * min(gear.system.radius or 0, 2)
            worth *= 1.5 if gear.aims_from_afar else 1
        case "lay":
            worth = gear.coverage
        case "counter":
            worth = 4.0 if bridge.mission.wards or bridge.own.destination else 2.2
        case "hack" | "repair" | "dash":
            worth = 1.8
        case "ask-sector" | "ask-position" | "event":
            worth = 0.5
        case _:
            assert_never(gear.action)
    if gear.has_use_events:
        worth += Outlook(bridge).worth_of_events(gear)
    return worth / max(gear.gauge, 1)


def _usefulness(gear: Gear) -> float:
    """The worth of a system over a whole game, with about 1 for an ordinary weapon."""
    match gear.action:
        case "strike":
            return 0.7 * gear.power
        case "lay":
            return 0.5 * gear.power
        case "dash" | "counter" | "repair" | "event":
            return 0.8
        case "ask-sector" | "ask-position" | "hack":
            return 0.8 / max(gear.gauge, 1)
        case _:
            assert_never(gear.action)


class Outlook:
    """The worth of charging each system, as the game now stands."""

    def __init__(self, bridge: Bridge) -> None:
        boat, quarry = bridge.boat, bridge.quarry()
        self._bridge = bridge
        self._found = bridge.exposure(quarry.tracker.likely) if quarry else 1.0
        self._is_guarding = bool(quarry and quarry.destination)
        if self._is_guarding:  # Its way is no secret.
            self._found = max(self._found, 0.6)
        if quarry and (self._is_guarding or bridge.hits.worths[quarry.id].has_goal):
            self._found = max(self._found, bridge.style.foreseen)
        self._share = 1.0  # The share of the quarry's cells in one sector; 1 if asking is useless.
        marks, strikes = boat.charges.get, bridge.own.strikes
        # What a question tells goes stale, unless a weapon is waiting for it.
        is_loaded = any(marks(each.gauge_id, 0) >= each.gauge for each in strikes)
        # Slow mines and repairs wait until a weapon is loaded.
        self._leisure = 1.5 if is_loaded or not strikes else 0.2
        has_a_use = is_loaded or (not strikes and (boat.mines or bridge.allies))
        if quarry and (has_a_use or quarry.tracker.is_in_doubt):
            self._share = questions.share_in_one_sector(bridge, quarry)
        self._exposed = bridge.exposure(bridge.own.tracker.cells)

    def worth_of_events(self, gear: Gear) -> float:
        """The most that the events of a system's use can bring, at any place."""
        bridge, use = self._bridge, Cue(used=gear.id)
        if not (foresight := bridge.foresight):
            return 0.0
        spots = [foresight.open_sea, *(lowest_cell(zone) for zone in foresight.places)]
        gains = [foresight.gain(use, s) for s in spots if bridge.is_place_for(gear, s)]
        provocation = provoked(bridge, gear.provocation)
        return min(max([0.0, *(gain + provocation for gain in gains)]), 3)

    def worth(self, gear: Gear) -> float:
        """The worth of a system's own action, and of having it for the voyage's goal."""
        bridge = self._bridge
        if bridge.enemies or gear.action in DASHES or gear.system.amount:
            worth = self._worth_of_action(gear)
        else:
            worth = _SPARE * bool(gear.action in WEAPONS and bridge.sea.rules.blasted)
        return worth + _NEEDED if gear is bridge.errand_gear else worth

    def _worth_of_action(self, gear: Gear) -> float:
        bridge = self._bridge
        style, own = bridge.style, bridge.own
        match gear.action:
            case "strike":
                worth = style.strike_early + style.strike_late * self._found
                if gear.aims_from_afar:
                    worth *= 1 + style.afar if gear.aim(0) & ~bridge.spent(gear) else 0
                return worth * (gear.power + gear.splash) / 3
            case "lay" if bridge.anchorage:
                return anchors.WORTH
            case "lay":
                crowding = 1 + 12 * bridge.boat.mines.get(gear.id, 0).bit_count() / bridge.sea.size
                pace = 0.85 * self._leisure if gear.gauge > _QUICK else 1
                pace = style.lay_guarding if self._is_guarding else pace
                pace *= 1 - style.lay_late * self._found
                return style.lay * gear.coverage / crowding * pace
            case "ask-sector":
                return self._worth_of_asking(2 * self._share * (1 - self._share))
            case "ask-position":
                return self._worth_of_asking(questions.ruled_out(self._share))
            case "dash" if not bridge.enemies:
                return _SPARE / 2 + self._haste()
            case "dash":
                haste = 1.0 if own.destination else self._haste()
                # Each dash is one more mark on the sheet, which counts where surfacing hurts.
                worth = (
                    style.dash_early * style.wear / bridge.wear + style.dash_late * self._exposed
                )
                return worth * bridge.frailty * (1 - 0.7 * bridge.urgency) + haste
            case "hack":
                return style.hack * (1 if can_disarm(bridge, gear) else 0.1)
            case "counter":
                exposed = max([accuracy(c.tracker.count) for c in (own, *bridge.allies)])
                return style.counter * (0.4 + exposed) * (2 if bridge.mission.wards else 1)
            case "repair":
                if not (damage := bridge.boat.damage):
                    return style.repair * 0.4 * self._leisure
                mended = min(gear.system.amount or 0, damage)
                worth = style.repair * mended * (self._leisure if gear.gauge > _QUICK else 1)
                return worth if bridge.view.uses(gear.system) else 0.0
            case "event":
                return 0.0
            case _:
                assert_never(gear.action)

    def _haste(self) -> float:
        """The further worth of a dash to a crew that is on its way to a gain towards its goal."""
        bridge = self._bridge
        if not (bridge.style.haste and bridge.foresight):
            return 0.0
        if bridge.voyage:
            return bridge.style.haste if bridge.is_bound and not bridge.errand_gear else 0.0
        errand = best_errand(bridge, bridge.foresight, bridge.boat.spot)
        is_racing = errand and errand.forecast.progress > 0 and not errand.forecast.repeats
        return bridge.style.haste if is_racing else 0.0

    def _worth_of_asking(self, ruled_out: float) -> float:
        return 0.02 + self._bridge.style.ask * (1 - self._found) * ruled_out


def best_use(bridge: Bridge, gear: Gear) -> Option | None:
    match gear.action:
        case "strike":
            return gunnery.strike(bridge, gear) if gear.power else None
        case "lay":
            return minelaying.lay(bridge, gear)
        case "ask-sector":
            return questions.ask_sector(bridge, gear)
        case "ask-position":
            return questions.ask_position(bridge, gear)
        case "hack":
            return _hack(bridge, gear)
        case "repair":
            return _repair(bridge, gear)
        case "dash" | "counter" | "event":  # `steering` weighs a dash, and a counter is no step.
            return None
        case _:
            assert_never(gear.action)


def idle_use(bridge: Bridge, gear: Gear) -> Option | None:
    """A use that does no good or harm by itself, made for the events that it sets off."""
    if gear.action in ATTACKS:
        friends = bridge.boat.spot
        for ally in bridge.allies:
            friends |= ally.tracker.cells
        cells = bridge.view.targets(gear.system) & ~gear.hitting(friends)
        cell = bridge.sea.board.first(cells & bridge.enemy_cells or cells) if cells else None
        return (0.0, Choice(gear.action, system=gear.id, cell=cell)) if cell else None
    uses = [] if gear.action in DASHES or gear.system.sacrifice else bridge.view.uses(gear.system)
    return (0.0, uses[0]) if uses else None


def _hack(bridge: Bridge, gear: Gear) -> Option | None:
    """The best target for a hack, with its worth, or None.

    While an enemy has a strike to hack, the hack is kept for one about to be fired at the boat.
    """
    options, is_spare = [], not can_disarm(bridge, gear)
    for choice in bridge.view.uses(gear.system):
        assert choice.enemy
        enemy = bridge.listener.contacts[choice.enemy]
        target = enemy.gear[choice.target]
        if target in enemy.aboard and enemy.moves_until(target) <= 1:
            value = 0.04 * target.gauge * _usefulness(target) if is_spare else 0.0
            if target in enemy.strikes and (danger := threat(bridge, enemy, target)) > 0.4:
                value = 0.7 * danger
            options.append((value, choice))
    return max(options, key=lambda option: option[0], default=None)


def _repair(bridge: Bridge, gear: Gear) -> Option | None:
    """The best repair, with its worth, or None.

    It gives up the system that the crew needs least, and the last weapon only at a high price.
    """
    own, options = bridge.own, []
    weapons = [each for each in own.aboard if each.power]
    mended = min(gear.system.amount or 0, bridge.boat.damage)
    for choice in bridge.view.uses(gear.system):
        price = 0.0
        if choice.target:
            spare = own.gear[choice.target]
            price = 9.0 if weapons == [spare] else 0.6 * _usefulness(spare)
            price += 0.3 * bridge.boat.mines.get(spare.id, 0).bit_count()
        options.append((mended * (1.3 if own.hull_left <= 2 else 0.8) - price, choice))
    return max(options, key=lambda option: option[0], default=None)
