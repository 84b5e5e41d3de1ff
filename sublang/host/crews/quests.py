"""What a boat could make for in the coming rounds: a destination, a gain, a place to fire from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sublang.host.crews import targets
from sublang.host.crews.almanac import Scene
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.gear import Gear
from sublang.host.crews.sea import steps_to
from sublang.host.crews.tours import best_tour
from sublang.host.crews.track_worth import GAME
from sublang.host.crews.trials import MOVE, SURFACING, Forecast
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells, indexes, spot_at
from sublang.rules.model.scenario import Reach
from sublang.rules.model.vocabulary import ATTACKS, MINES

_WORTH_A_TRIP = 0.3
_MOST_PIECES = 8
_LIFE = 32  # The rounds for which a piece is followed.
_PERISHING = 24  # A piece that is gone in so many rounds, less four, counts double.
_TOURED = 2.0
_ROUND_END = Cue(round=0)  # Stands for that of any round.


class Quest(NamedTuple):
    worth: float
    is_decisive: bool  # It brings the crew nearer to winning, or keeps it from losing.
    cue: Cue  # What brings the gain.
    places: list[Cells]  # For each round: where the boat must be for it, or what it must hit.
    gear: Gear | None = None  # The system that it takes.
    marker: str | None = None  # The one that it hits, or uses up.
    opens: bool = False  # It takes away a marker that blocks.
    perishes: bool = False  # Once it has no place, it never has one again.
    progress: float = 0.0  # As in a `Forecast`.
    within: Cells = -1  # The cells from which a shot brings that worth.


def quests(bridge: Bridge, foresight: Foresight, scenes: list[Scene]) -> list[Quest]:
    """All that is worth a trip, or opens a way, in these rounds."""
    found = list(_destinations(bridge, scenes))
    for quest in (*_gains(bridge, foresight, scenes), *_shots(bridge, foresight, scenes)):
        if quest.is_decisive and bridge.style.follows_routes:
            found += _pieces(bridge, quest, scenes)
        elif quest.is_decisive or quest.worth > _WORTH_A_TRIP or quest.opens:
            found.append(quest)
    return found


def berths(bridge: Bridge, quest: Quest) -> list[Cells]:
    """For each round but the last, where the boat must be after its move to fulfil a quest."""
    gear, places, sea = quest.gear, quest.places, bridge.sea
    if gear and quest.cue.blasted:
        if gear.action in MINES:
            places = [gear.aim_from(cells) & ~cells if cells else 0 for cells in places]
        else:
            stands = {
                cells: targets.stands(gear, cells) & quest.within & sea.water
                for cells in set(places)
            }
            places = [stands[cells] for cells in places]
    if gear and gear.system.only_on:
        places = [cells & sea.marked(gear.system.only_on) for cells in places]
    takes_a_turn = quest.cue == SURFACING or (gear and sea.is_move_or_use)
    return places[1:] if takes_a_turn else places[:-1]


def _destinations(bridge: Bridge, scenes: list[Scene]) -> Iterator[Quest]:
    for line in bridge.team.victory:
        if isinstance(line, Reach):
            places = [scene.marked(line.marker) for scene in scenes]
            yield Quest(GAME, True, SURFACING if line.surfaced else MOVE, places)


def _usable(bridge: Bridge) -> list[Gear]:
    aboard, boat = bridge.own.aboard, bridge.boat
    return [gear for gear in aboard if bridge.can_pay(gear) and not boat.has_used_up(gear.system)]


def _gains(bridge: Bridge, foresight: Foresight, scenes: list[Scene]) -> Iterator[Quest]:
    """The places where a move, a surfacing, a use or a round's end brings more than elsewhere."""
    tools = {Cue(used=g.id): g for g in _usable(bridge) if g.has_use_events or g.system.only_on}
    found = defaultdict[tuple[Cue, Forecast, float], list[Cells]](lambda: [0] * len(scenes))
    for cue in (MOVE, SURFACING, _ROUND_END, *tools):
        gear = tools.get(cue)
        for ahead, scene in enumerate(scenes):
            timed = Cue(round=scene.round) if cue == _ROUND_END else cue
            is_bound = bool(gear and gear.system.only_on)
            if not (is_bound or bridge.sea.rules.places_asked(timed)):
                continue
            zones = foresight.survey(scene, timed)
            elsewhere = 0.0 if is_bound else max(foresight.worth_of(zones[0][1], _LIFE), 0.0)
            if gear and is_bound:
                elsewhere -= gear.power / 2 + min(gear.system.amount or 0, bridge.boat.damage)
            for zone, forecast in zones if is_bound else zones[1:]:
                steps = steps_to(bridge.sea.discs_around(zone), bridge.boat.spot)
                worth = foresight.worth_of(forecast, steps + 2) - elsewhere
                is_gain = worth > 0 and (is_bound or forecast != zones[0][1])
                if is_gain or forecast.opens or forecast.takes_marker:
                    found[cue, forecast, elsewhere][ahead] |= zone
    for (cue, forecast, elsewhere), places in found.items():
        discs = bridge.sea.discs_around(next(filter(None, places), 0))
        worth = foresight.worth_of(forecast, steps_to(discs, bridge.boat.spot) + 2) - elsewhere
        marker, relief = forecast.takes_marker, 0.0
        if cells := scenes[0].marked(marker):  # Taking it may stave something off.
            cleared = scenes[0].without(marker, cells)
            relief = targets.outlook(bridge, cleared) - targets.outlook(bridge, scenes[0])
            relief = targets.raised(relief / cells.bit_count())
        is_decisive = worth + relief > 0 and (forecast.is_decisive or relief > 0)
        quest = Quest(worth + relief, is_decisive, cue, places, tools.get(cue), marker)
        yield quest._replace(opens=forecast.opens, progress=forecast.progress)


def _shots(bridge: Bridge, foresight: Foresight, scenes: list[Scene]) -> Iterator[Quest]:
    """The markers to be shelled: with a strike, or with a mine if the boat has none."""
    usable = _usable(bridge)
    weapons = [g for g in usable if g.action in ATTACKS] or [g for g in usable if g.action in MINES]
    for marker in bridge.sea.rules.blasted if weapons else ():
        if not (scene := next((each for each in scenes if each.marked(marker)), None)):
            continue
        cue, relief = targets.blast_on(marker), targets.relief(bridge, scene, marker)
        zones = [each for each in foresight.survey(scene, cue) if each[0]]
        best = max((each for _, each in zones), key=lambda each: each.gain)
        within = sum(zone for zone, each in zones if each.gain == best.gain)
        places = [each.marked(marker) & ~bridge.boat.mined for each in scenes]
        is_decisive = best.gain + relief > 0 and (best.is_decisive or relief > 0)
        for gear in weapons:
            quest = Quest(best.gain + relief, is_decisive, cue, places, gear, marker)
            yield quest._replace(opens=best.opens, within=within)


def _pieces(bridge: Bridge, quest: Quest, scenes: list[Scene]) -> list[Quest]:
    """A quest for each of the nearest cells of a marker, and for less the whole quest.

    A cell is followed by the difference that it makes to the forecast. One that will soon be gone
    counts for more, and to a crew that schemes so does the first of its shortest tour.
    """
    sea, marker, now = bridge.sea, quest.marker, scenes[0]
    cells = now.marked(marker) & quest.places[0]
    if cells.bit_count() < 2:
        return [quest]
    discs = sea.discs(bridge.boat.spot, sea.water, cells)
    spots = sorted(map(spot_at, indexes(cells, 64)), key=lambda spot: steps_to(discs, spot))
    found, line = [quest._replace(worth=quest.worth / 3)], bridge.almanac.typical(now, _LIFE)
    first = 0
    if bridge.style.schemes and quest.progress > 0 and bridge.boat.spot and not bridge.allies:
        halt = bridge.turns_lost * (quest.cue == SURFACING)
        first = best_tour(bridge, cells, quest.progress, bridge.boat.spot, halt).first
    for spot in spots[:_MOST_PIECES]:
        without = bridge.almanac.typical(now.without(marker, spot), _LIFE)
        trail = [a.marked(marker) & ~b.marked(marker) for a, b in zip(line, without, strict=True)]
        worth = quest.worth * (_TOURED if spot == first else 1)
        if 0 in trail:
            worth *= 1 + _PERISHING / (trail.index(0) + 4)
        places = [whole & piece for whole, piece in zip(quest.places, trail, strict=False)]
        found.append(quest._replace(worth=worth, places=places, perishes=True))
    return found
