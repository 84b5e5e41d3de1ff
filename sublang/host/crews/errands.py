"""The places that events make worth a visit, and those to be left in time."""

from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.foresight import MOVE, SURFACING, Foresight
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells, lowest_cell
from sublang.rules.model.vocabulary import SCRIPTED

_WORTH_A_TRIP = 0.3
_STAY = 4  # The rounds that it counts on staying where time brings a gain.
_WARNING = 6  # The rounds in which it looks for a peril, this one included.


class Errand(NamedTuple):
    rate: float  # The errand's worth for each turn that it takes.
    cells: Cells
    is_to_surface: bool


class Peril(NamedTuple):
    ahead: int  # The rounds until it strikes.
    safe: Cells
    harm: float


def best_errand(bridge: Bridge, foresight: Foresight, start: Cells) -> Errand | None:
    boat, errands = bridge.boat, []
    scripted = (gear for gear in bridge.own.aboard if gear.action in SCRIPTED)
    tools = [gear for gear in scripted if not boat.has_used_up(gear.system)]
    for zone in foresight.places:
        steps, spot = steps_to(bridge.sea.discs_around(zone), start), lowest_cell(zone)
        if steps == CUT_OFF:
            continue
        margin = steps + 2
        entering = foresight.edge(MOVE, spot, margin)
        toll = min(entering, 0)
        stay = sum(foresight.gain_of_staying(spot, steps + n, margin) for n in range(_STAY))
        for gear in tools:
            if bridge.can_pay(gear) and bridge.is_place_for(gear, spot):
                use, missing = Cue(used=gear.id), gear.gauge - boat.charge(gear.system)
                judge = foresight.gain if gear.system.only_on else foresight.edge
                if missing <= steps:
                    entering = max(entering, toll + judge(use, spot, margin))
        surfacing = toll + foresight.edge(SURFACING, spot, margin)
        if not zone & bridge.own.safe:
            surfacing -= bridge.loss(bridge.team.surfacing.damage)
        for worth, is_to_surface in ((entering + max(stay, 0), False), (surfacing, True)):
            if worth > _WORTH_A_TRIP:
                errands.append(Errand(worth / (steps + 4), zone, is_to_surface))
    return max(errands, default=None)


def shunned(foresight: Foresight) -> Cells:
    """The cells that events make harmful to enter now."""
    return sum(
        zone
        for zone in foresight.places
        for spot in [lowest_cell(zone)]
        if foresight.edge(MOVE, spot) + foresight.gain_of_staying(spot) < -1
    )


def next_peril(bridge: Bridge, foresight: Foresight) -> Peril | None:
    """The next round's end, after this one's, that hurts on some cells only."""
    water, places = bridge.sea.water, foresight.places
    zones = [
        (water & ~sum(places), foresight.open_sea),
        *((each, lowest_cell(each)) for each in places),
    ]
    for ahead in range(1, _WARNING) if places else ():
        safe = sum(zone for zone, spot in zones if not foresight.hurts(spot, ahead))
        if safe not in (0, water):
            values = [foresight.gain_of_staying(spot, ahead) for _, spot in zones]
            return Peril(ahead, safe, max(values) - min(values))
    return None
