"""The First Mate: which systems the boat wants now, and so which gauge to mark."""

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.engineer import Needs
from sublang.host.crews.tactics import Outlook
from sublang.rules.model.vocabulary import COLOURS

_COLOUR_NUMBERS: dict[str | None, int] = {colour: n for n, colour in enumerate(COLOURS)}


class Wishes:
    """The gauge that the crew would best mark, and how much it needs each colour to work.

    `needs` is for the Engineer. `emptied` is a gauge that a dash spends first.
    """

    def __init__(self, bridge: Bridge, emptied: str | None = None) -> None:
        boat, outlook = bridge.boat, Outlook(bridge)
        self._bridge = bridge
        lasting, needs = boat.breakdowns & bridge.engineer.loose, [0.0, 0.0, 0.0, 0.0]
        self.open: list[str] = []
        self.best: str | None = None  # The system to charge.
        most = -1.0
        for gear in bridge.own.aboard:
            missing = gear.gauge
            if gear.gauge_id != emptied:
                missing -= boat.charges.get(gear.gauge_id, 0)
            uses = gear.system.uses
            if uses and boat.uses.get(gear.id) == uses:
                worth = 0.0
            elif gear.has_use_events:
                worth = outlook.worth(gear) + outlook.worth_of_events(gear)
            else:
                worth = outlook.worth(gear)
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
