"""The places that events make worth a visit, and those to be left in time."""

from typing import NamedTuple

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.gear import Gear
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.host.crews.tours import Tour, best_tour
from sublang.host.crews.trials import MOVE, SURFACING, Forecast
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells, lowest_cell

_WORTH_A_TRIP = 0.3
_BEATEN = 3  # It gives up a race for a pickup that it would lose by more turns than these.
_STAY = 4  # The rounds that it counts on staying where time brings a gain.
_WARNING = 6  # The rounds in which it looks for a peril, this one included.


class Errand(NamedTuple):
    rate: float  # The errand's worth for each turn that it takes.
    cells: Cells
    cue: Cue  # What brings the gain there.
    forecast: Forecast  # Of that cue.

    @property
    def is_to_surface(self) -> bool:
        return self.cue == SURFACING


class Peril(NamedTuple):
    ahead: int  # The rounds until it strikes.
    safe: Cells
    harm: float


def best_errand(bridge: Bridge, foresight: Foresight, start: Cells) -> Errand | None:
    boat, best = bridge.boat, None
    tools = (gear for gear in bridge.own.aboard if gear.has_use_events or gear.system.only_on)
    usable = [gear for gear in tools if bridge.can_pay(gear) and not boat.has_used_up(gear.system)]
    barred = boat.mined if bridge.style.schemes and bridge.sea.mines_block else 0
    for zone in filter(None, (place & ~barred for place in foresight.places)):
        steps, spot = steps_to(bridge.sea.discs_around(zone), start), lowest_cell(zone)
        if steps == CUT_OFF:
            continue
        margin = steps + 2
        entering, cue = foresight.edge(MOVE, spot, margin), MOVE
        toll = min(entering, 0)
        for gear in usable:
            if bridge.is_place_for(gear, spot) and gear.gauge - boat.charge(gear.system) <= steps:
                worth = toll + _worth_of_use(bridge, foresight, gear, spot, margin)
                if worth > entering:
                    entering, cue = worth, Cue(used=gear.id)
        stay, most = 0.0, entering
        for ahead in range(steps, steps + _STAY):
            stay += (gain := foresight.gain_of_staying(spot, ahead, margin))
            if gain > max(most, 0):
                most, cue = gain, foresight.round_end(ahead)
        surfacing = toll + foresight.edge(SURFACING, spot, margin)
        if not zone & bridge.own.safe:
            surfacing -= bridge.loss(bridge.team.surfacing.damage)
        for worth, how in ((entering + max(stay, 0), cue), (surfacing, SURFACING)):
            if worth > 0 and (not best or worth / (steps + 4) > best.rate):
                forecast = foresight.outcome(how, spot)
                if worth > _WORTH_A_TRIP or forecast.progress > 0:
                    best = Errand(worth / (steps + 4), zone, how, forecast)
    return best


def _worth_of_use(
    bridge: Bridge, foresight: Foresight, gear: Gear, spot: Cells, steps: int
) -> float:
    """What using a system on a cell brings, beyond what it would in the open sea."""
    use = Cue(used=gear.id)
    if not gear.system.only_on:
        return foresight.edge(use, spot, steps)
    mended = min(gear.system.amount or 0, bridge.boat.damage)
    return foresight.gain(use, spot, steps) + gear.power / 2 + mended


def tour_of(bridge: Bridge, errand: Errand, start: Cells) -> Tour | None:
    """The order in which to do an errand that uses up its markers, if the crew plans one."""
    forecast = errand.forecast
    if not (bridge.style.schemes and forecast.takes_marker and forecast.progress > 0):
        return None
    halt = bridge.turns_lost if errand.is_to_surface else 0
    return best_tour(bridge, errand.cells, forecast.progress, start, halt)


def can_rob(bridge: Bridge) -> bool:
    """Whether the crew schemes, and has a strike whose hits can cost an enemy its progress."""
    return bridge.style.schemes and any(gear.robs for gear in bridge.own.strikes)


def is_forestalled(bridge: Bridge, errand: Errand) -> bool:
    """Whether an enemy will be first at the only pickup, so that it is better to lie in wait."""
    cells, boat = errand.cells, bridge.boat
    if not (can_rob(bridge) and errand.forecast.takes_marker and cells.bit_count() == 1):
        return False
    discs = bridge.sea.discs_around(cells)
    turns = steps_to(discs, boat.spot) + bridge.turns_lost * bool(cells & boat.route)
    return any(
        steps_to(discs, enemy.tracker.cells) + bridge.turns_in_hand(enemy) + _BEATEN < turns
        for enemy in bridge.enemies
        if bridge.hits.worths[enemy.id].has_goal
    )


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
