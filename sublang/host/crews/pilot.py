"""The pilot of a sea that changes: it forecasts the coming rounds, and picks what to make for."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sublang.host.crews import targets
from sublang.host.crews.almanac import Scenes
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.gear import Gear
from sublang.host.crews.quests import Quest, berths, quests
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.host.crews.trials import MOVE, SURFACING
from sublang.host.crews.voyage import Goal, Helm, Round, Voyage, added_up, cost_at
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells

_GOAL = 0.45  # The most that a turn is worth on the way to anything but a decisive gain.
_HALT = 0.5
_SET_OUT = 4  # The turns that are added to those of any quest, so that nearness is not all.
_LONG_RUN = 24  # What blocks for so many rounds is taken for a wall.
_ALLYS = 0.3  # The share of its worth that a quest keeps if an ally will be there first.
_KEY = 3.0  # The worth of opening a wall that stands between the boat and a decisive gain.
_TOLL = 0.25  # Tolls are rounded to this, since each further value slows the voyage.
_MISHAP = 2.0  # The cost of finding a cell blocked that was more likely to be open.


class _Offer(NamedTuple):
    worth: float
    turns: int  # The fewest that it can take; CUT_OFF or more if no way leads there.
    quest: Quest
    goal: Goal

    @property
    def rate(self) -> float:
        return self.worth / (self.turns + _SET_OUT) if self.turns < CUT_OFF else 0.0


def plan(bridge: Bridge, foresight: Foresight) -> None:
    """Gives the bridge its targets and its voyage."""
    sea, style, boat = bridge.sea, bridge.style, bridge.boat
    bridge.targets = targets.targets(bridge, foresight)
    forecast = bridge.almanac.rounds(foresight.now, style.rounds_ahead)
    rounds = [_round(bridge, foresight, scenes) for scenes in forecast]
    afresh = sea.water & ~(boat.mined if sea.mines_block else 0)
    halt = _HALT + style.thrift * bridge.loss(bridge.team.surfacing.damage)
    helm = Helm(bridge.clear_water(), afresh, halt, bridge.turns_lost)
    bridge.voyage = idle = Voyage(sea, rounds, helm)
    bridge.errand_gear, bridge.is_bound, bridge.is_to_surface = None, False, False
    offers = _offers(bridge, foresight, rounds, helm)[: style.quests_tried if boat.spot else 1]
    if not offers:
        return
    tried = [(offer, idle.bound_for(offer.goal, _turn(bridge, offer))) for offer in offers]
    if len(tried) > 1 and offers[0].turns >= 0:
        tried.sort(key=lambda each: -each[0].worth / (_turns(bridge, each[1], idle) + _SET_OUT))
    (_, _, quest, _), bridge.voyage = tried[0]
    bridge.errand_gear, bridge.is_bound = quest.gear, bridge.voyage.turn > _GOAL / 2
    bridge.is_to_surface = quest.cue == SURFACING and bool(quest.places[0] & boat.spot)


def _turn(bridge: Bridge, offer: _Offer) -> float:
    """What a turn is worth on the way to a quest."""
    turn = max(min(2 * offer.rate, _GOAL), 0.05)
    if offer.quest.is_decisive:
        return max(bridge.style.drive, turn if offer.quest.marker else _GOAL)
    return turn


def _turns(bridge: Bridge, voyage: Voyage, idle: Voyage) -> float:
    """The turns that a voyage takes, with its surfacings and its harm counted as turns too."""
    spot, stage = bridge.boat.spot, voyage.stages[0]
    cost = cost_at(stage.before if bridge.view.asked == "move" else stage.after, spot)
    return max(cost - cost_at(idle.safe[0].after, spot), 0) / voyage.turn


def _round(bridge: Bridge, foresight: Foresight, scenes: Scenes) -> Round:
    """The tolls of a round, weighed over the ways in which the sea may lie by then."""
    sea, style = bridge.sea, bridge.style
    entering, staying, walls = (defaultdict[Cells, float](float) for _ in range(3))
    for odds, scene in scenes:
        for cue, tolls in ((MOVE, entering), (Cue(round=scene.round), staying)):
            if sea.rules.places_asked(cue):
                (_, elsewhere), *zones = foresight.survey(scene, cue)
                for zone, forecast in zones:
                    # A gain is a quest, or the way would lead to it over and over.
                    tolls[zone] += odds * (
                        elsewhere.gain - min(forecast.gain, max(elsewhere.gain, 0))
                    )
        for marker in sea.chart.markers:
            if marker.entry_damage:
                loss = style.thrift * bridge.loss(marker.entry_damage)
                entering[scene.marked(marker.id)] += odds * loss
        walls[scene.blocked(sea.chart)] += odds
        entering[scene.blocked(sea.chart)] += odds * _MISHAP
    closed = sum(cells for cells, odds in added_up(sea.water, walls, 0.1) if odds > 0.55)
    return Round(closed, *(added_up(sea.water, each, _TOLL) for each in (entering, staying)))


def _offers(bridge: Bridge, foresight: Foresight, rounds: list[Round], helm: Helm) -> list[_Offer]:
    """The quests, by what they bring for their turns. If a wall bars the goal, ways to open it."""
    sea, line = bridge.sea, bridge.almanac.typical(foresight.now, _LONG_RUN)
    walls = -1
    for scene in line[len(rounds) :]:
        walls &= scene.blocked(sea.chart)
    found = quests(bridge, foresight, line[: len(rounds) + 1])
    reach = list(_reach(bridge, rounds, helm))
    offers = [_offer(bridge, quest, reach, walls) for quest in found]
    barred = next(
        (o for o in offers if o.quest.is_decisive and not o.rate and o.goal.later[0]), None
    )
    if barred and not any(offer.rate for offer in offers if offer.quest.is_decisive):
        # The wall is breached where it is nearest to the goal.
        front = sea.grown(sea.discs(reach[0], sea.water & ~walls, sea.water)[-1]) & walls
        breach = next((d & front for d in sea.discs_around(barred.goal.later[0]) if d & front), 0)
        for key in (quest for quest in found if quest.opens and breach):
            if key.places[0] & walls and key.cue.blasted:
                key = key._replace(places=[cells & breach for cells in key.places])
            if key.cue.blasted:
                bridge.targets.append((key.places[0], _KEY))
            offers.append(_offer(bridge, key._replace(worth=_KEY, is_decisive=True), reach, walls))
    return sorted((each for each in offers if each.rate > 0), key=lambda each: -each.rate)


def _reach(bridge: Bridge, rounds: list[Round], helm: Helm) -> Iterator[Cells]:
    """The cells that the boat can have got to by the end of each round."""
    sea, view = bridge.sea, bridge.view
    cells = bridge.boat.spot or view.start_cells()
    for ahead, each in enumerate(rounds):
        if ahead or view.asked == "move":
            free = helm.free if ahead < helm.turns_lost else helm.afresh
            cells |= sea.grown(cells) & free & ~each.closed
        yield cells


def _offer(bridge: Bridge, quest: Quest, reach: list[Cells], walls: Cells) -> _Offer:
    sea, cells = bridge.sea, berths(bridge, quest)
    last = cells[-1] if quest.perishes else next(filter(None, reversed(cells)), 0)
    later = (
        sea.ways(last & ~walls or last, sea.water & ~walls, sea.water) if last & ~walls else [last]
    )
    first, first_afresh = _readiness(bridge, quest.gear)
    goal = Goal(
        cells, later, quest.cue != SURFACING and quest.cue.round is None, first, first_afresh
    )
    soonest = min(first, first_afresh)
    met = ((n, cells[n] & reach[n]) for n in range(soonest, len(cells)) if cells[n] & reach[n])
    turns, there = next(met, (len(cells) + steps_to(later, reach[-1]), last))
    if quest.cue == SURFACING and quest.places[0] & bridge.boat.spot:
        turns, there = -1, bridge.boat.spot
    worth = quest.worth * (_ALLYS if quest.perishes and _is_an_allys(bridge, there) else 1)
    return _Offer(worth, turns, quest, goal)


def _readiness(bridge: Bridge, gear: Gear | None) -> tuple[int, int]:
    """The first round in which a system can be used: as the sheet is, and after a surfacing."""
    if not gear:
        return 0, 0
    boat, has_moved = bridge.boat, bridge.view.asked != "move"
    moves = max(gear.gauge - boat.charge(gear.system), 1)
    mending = bridge.engineer.moves_to_clear(boat.breakdowns, gear.blockers)
    first = CUT_OFF if mending is None else max(moves, mending) - 1 + has_moved
    return first, bridge.turns_lost + moves - 1 + has_moved


def _is_an_allys(bridge: Bridge, cells: Cells) -> bool:
    """Whether an ally is more likely than not to be nearer to these cells."""
    discs, round = bridge.sea.discs_around(cells), bridge.view.round
    own = steps_to(discs, bridge.boat.spot)
    for ally in bridge.allies if own < CUT_OFF else ():
        steps = own - max(ally.wakes - round, 0) - (ally.seat > bridge.own.seat)
        if steps >= 0 and 2 * (discs[steps] & ally.tracker.cells).bit_count() > ally.tracker.count:
            return True
    return False
