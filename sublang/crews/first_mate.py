"""The First Mate: which systems the boat wants now, and so which gauge to mark."""

from typing import assert_never

from sublang.crews.bridge import Bridge, accuracy
from sublang.crews.engineer import Needs
from sublang.crews.gear import Gear
from sublang.crews.questions import ruled_out, share_in_one_sector
from sublang.crews.rulebook import Cue
from sublang.model.steps import Step
from sublang.model.vocabulary import COLOURS
from sublang.referee.actions.hack import judge as judge_hack

_QUICK = 3  # The most boxes of a gauge that is soon filled.
_COLOUR_NUMBERS: dict[str | None, int] = {colour: n for n, colour in enumerate(COLOURS)}


def usefulness(gear: Gear) -> float:
    """Over a whole game, with about 1 for an ordinary weapon."""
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


def can_disarm(bridge: Bridge, hack: Gear) -> bool:
    """Whether there is a strike left to hack. The others' gauges are seldom full for long."""
    view = bridge.view
    return any(
        not judge_hack(view.position, view.boat, hack.system, step)
        for enemy in bridge.enemies
        for strike in enemy.strikes
        for step in [Step("hack", view.team, hack.id, target=strike.id, enemy=enemy.id)]
    )


class Wishes:
    """`needs` is for the Engineer. `emptied` is a gauge that a dash spends first."""

    def __init__(self, bridge: Bridge, emptied: str | None = None) -> None:
        boat, quarry = bridge.boat, bridge.quarry()
        self._bridge = bridge
        self._found = accuracy(quarry.tracker.count) if quarry else 1.0
        self._is_guarding = bool(quarry and quarry.destination)
        if self._is_guarding:  # Its way is no secret.
            self._found = max(self._found, 0.6)
        self._share = 1.0  # Of the quarry's cells in one sector, if it is worth asking at all.
        marks, strikes = boat.charges.get, bridge.own.strikes
        # What a question tells goes stale, unless a weapon is waiting for it.
        is_loaded = any(marks(each.gauge_id, 0) >= each.gauge for each in strikes)
        # Slow mines and repairs wait until a weapon is loaded.
        self._leisure = 1.5 if is_loaded or not strikes else 0.2
        if quarry and (is_loaded or (not strikes and (boat.mines or bridge.allies))):
            self._share = share_in_one_sector(bridge, quarry)
        self._exposed = accuracy(bridge.own.tracker.count)
        lasting, needs = boat.breakdowns & bridge.engineer.loose, [0.0, 0.0, 0.0, 0.0]
        self.open: list[str] = []
        self.best: str | None = None  # The system to charge.
        most = -1.0
        for gear in bridge.own.aboard:
            missing = gear.gauge
            if gear.gauge_id != emptied:
                missing -= boat.charges.get(gear.gauge_id, 0)
            uses = gear.system.uses
            worth = 0.0 if uses and boat.uses.get(gear.id) == uses else self._worth(gear)
            colour = _COLOUR_NUMBERS.get(gear.system.blocked_by, 3)
            needs[colour] += worth / (missing if missing > 1 else 1)
            if missing > 0:
                self.open.append(gear.id)
                worth *= (0.3 if lasting & gear.blockers else 1) / (missing + 1)
                if worth > most:
                    self.best, most = gear.id, worth
        scale = bridge.style.working
        self.needs: Needs = needs[0] * scale, needs[1] * scale, needs[2] * scale

    def charge(self) -> str | None:
        bridge = self._bridge
        return bridge.dice.pick(self.open) if self.open and bridge.slips() else self.best

    def _worth(self, gear: Gear) -> float:
        bridge = self._bridge
        style, own = bridge.style, bridge.own
        match gear.action:
            case "strike":
                worth = style.strike_early + style.strike_late * self._found
                if gear.aims_from_afar:
                    worth *= 1 + style.afar if gear.aim(0) & ~bridge.spent(gear) else 0
                return worth * (gear.power + gear.splash) / 3
            case "lay":
                crowding = 1 + 12 * bridge.boat.mines.get(gear.id, 0).bit_count() / bridge.sea.size
                pace = 0.85 * self._leisure if gear.gauge > _QUICK else 1
                return style.lay * gear.coverage / crowding * (2 if self._is_guarding else pace)
            case "ask-sector" | "ask-position":
                return 0.02 + style.ask * (1 - self._found) * ruled_out(gear, self._share)
            case "dash":
                haste = 1.0 if own.destination else 0.0
                # Each dash is one more mark on the sheet, which counts where surfacing hurts.
                worth = (
                    style.dash_early * style.wear / bridge.wear + style.dash_late * self._exposed
                )
                return worth * (1 - 0.7 * bridge.urgency) + haste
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
                if not (foresight := bridge.foresight):
                    return 0.0
                spots = [foresight.open_sea, *(zone & -zone for zone in foresight.places)]
                use = Cue(used=gear.id)
                gains = [foresight.gain(use, s) for s in spots if bridge.is_place_for(gear, s)]
                return min(max([0.0, *gains]), 3)
            case _:
                assert_never(gear.action)
