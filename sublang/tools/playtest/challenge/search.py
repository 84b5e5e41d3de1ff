"""A search of a rehearsal's first turns, from every start, round by round.

Of each round it keeps only a few positions, but as different ones as it can.
"""

from collections.abc import Hashable, Iterator
from functools import cache, partial
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from sublang.host.crews.caches import sea_of
from sublang.host.crews.sea import steps_to
from sublang.host.crews.track_worth import TrackWorth
from sublang.host.game.choices import END, upgrades
from sublang.rules.model.geometry import Cells, indexes, spot_at
from sublang.rules.model.scenario import Mode
from sublang.rules.model.steps import Choice
from sublang.tools.playtest.challenge.options import Options
from sublang.tools.playtest.challenge.rehearsal import Moment, Rehearsal

_WIDTH = 64  # The positions of a round that are followed up.
_MOST_PLACES = 10
_STARTS_A_PLACE = 16
_MOST_CHOICES = 6  # In one turn.
_OWN_DAMAGE = 0.1  # Enough that a line does not hurt its boat for nothing.


class Line(NamedTuple):
    start: Cells
    upgrade: str | None
    wrecks: bool  # Whether it is out to overload its sheet.
    choices: tuple[Choice, ...] = ()


class _Node(NamedTuple):
    line: Line
    moment: Moment
    spot: Cells
    kind: Hashable  # All that tells it from other positions, but for its cell.
    merit: float


class Search:
    """`path` has the cells of the other boat's opening, if the search is for a way to stop it."""

    def __init__(self, mode: Mode, rehearsal: Rehearsal, path: Cells = 0) -> None:
        self._rehearsal, sea, team = rehearsal, sea_of(mode), rehearsal.boat.team
        self._starts = mode.map.start_cells(team)
        named = [*team.goal_markers, *(name for each in team.systems for name in each.only_on)]
        named += (name for event in mode.events for name in sorted(event.markers))
        named += (marker.id for marker in mode.map.markers if marker.entry_damage or marker.push)
        places = dict.fromkeys(filter(None, (path, *map(mode.map.marked, named))))
        self._places = list(places)[:_MOST_PLACES] or [self._starts]
        self._steps_to = [
            cache(partial(steps_to, sea.ways(place, sea.water, sea.water)))
            for place in self._places
        ]
        self._options = Options(rehearsal, sea.marked(named), path)
        self._worth = TrackWorth(sea.rules, team)
        self._seen: set[Hashable] = set()
        self._waiting: dict[int, list[_Node]] = {}
        self.round, self.is_cut_short = 0, False  # The round whose turns are being tried.

    @property
    def merit(self) -> float:
        """The worth of the actor's tracks and of the two boats' damage, as they stand."""
        rehearsal = self._rehearsal
        harm = rehearsal.other.damage if rehearsal.other.spot else 0
        return self._worth.of(rehearsal.boat.tracks) + harm - _OWN_DAMAGE * rehearsal.boat.damage

    def lines(self, rounds: int, effort: int, *, moves_first: bool) -> Iterator[Line]:
        """Each line that is tried, shortest first, with the rehearsal standing at its end."""
        rehearsal = self._rehearsal
        for line in self._roots():
            rehearsal.begin(line.start, line.upgrade, moves_first=moves_first)
            yield line
            self._keep(line)
        for round in range(1, rounds + 1):
            self.round = round
            for node in self._varied(self._waiting.pop(round, [])):
                rehearsal.restore(node.moment)
                for line in self._turns(node.line, node.moment, _MOST_CHOICES):
                    yield line
                    self._keep(line)
                    if rehearsal.effort > effort:
                        self.is_cut_short = True
                        return

    def _roots(self) -> Iterator[Line]:
        """The starts nearest to each place, and a few of all, with each upgrade that matters."""
        spots = [spot_at(index) for index in indexes(self._starts)]
        starts = list(map(spot_at, indexes(self._starts, _STARTS_A_PLACE)))
        for number, place in enumerate(self._places):
            outside = (spot for spot in spots if not spot & place)
            starts += sorted(outside, key=self._steps_to[number])[:_STARTS_A_PLACE]
            starts += map(spot_at, indexes(self._starts & place, _STARTS_A_PLACE // 2))
        offered = upgrades(self._rehearsal.boat.team) or [None]
        useful = [system.id for system in self._options.systems if system.id in offered]
        for upgrade in useful or offered[:1]:
            for wrecks in (False, True)[: 1 + self._options.minds_damage]:
                yield from (Line(start, upgrade, wrecks) for start in dict.fromkeys(starts))

    def _turns(self, line: Line, moment: Moment | None, most: int) -> Iterator[Line]:
        """The ways to play the rest of this turn. `moment` is the present, if it has been saved."""
        rehearsal, round = self._rehearsal, self._rehearsal.round
        options = self._options.now(wrecks=line.wrecks)
        if most <= 0 and END in options:
            options = [END]
        if len(options) > 1:
            moment = moment or rehearsal.save()
        for number, choice in enumerate(options):
            if number and moment:
                rehearsal.restore(moment)
            rehearsal.play(choice)
            longer = line._replace(choices=(*line.choices, choice))
            if rehearsal.is_over or rehearsal.round > round:
                yield longer
            else:
                yield from self._turns(longer, None, most - 1)

    def _keep(self, line: Line) -> None:
        """Keeps the position for its round, unless one like it has been reached as early."""
        rehearsal, boat, other = self._rehearsal, self._rehearsal.boat, self._rehearsal.other
        if rehearsal.is_over:
            return
        progress = (
            *boat.tracks.values(), boat.damage, *rehearsal.position.marks.values(),
            other.spot and (other.spot, other.damage, other.hacks, *other.tracks.values()),
        )  # fmt: skip
        gauges = [boat.charge(s) * boat.has_aboard(s) for s in self._options.systems]
        sheet = line.wrecks and 1 + boat.breakdowns.bit_count()
        kind = progress, *gauges, boat.mined.bit_count(), sheet, line.upgrade
        zone = tuple(bool(boat.spot & place) for place in self._places)
        barred = [bool(boat.route & cells) for cells in (-1, *self._places)]
        # To be in the same place later is new too, since events may wait for a round.
        traits = {(kind, boat.spot, *barred), (progress, zone, rehearsal.round)}
        if not traits <= self._seen:
            self._seen |= traits
            node = _Node(line, rehearsal.save(), boat.spot, kind, self.merit)
            self._waiting.setdefault(rehearsal.round, []).append(node)

    def _varied(self, nodes: list[_Node]) -> list[_Node]:
        """Up to `_WIDTH` positions: of each kind in turn, the nearest to each place."""
        kinds: dict[Hashable, list[int]] = {}
        for number in sorted(range(len(nodes)), key=lambda number: -nodes[number].merit):
            kinds.setdefault(nodes[number].kind, []).append(number)
        queues = [
            sorted(numbers, key=lambda number: steps(nodes[number].spot))
            for numbers in islice(kinds.values(), _WIDTH)
            for steps in self._steps_to
        ]
        in_turn = dict.fromkeys(chain.from_iterable(zip_longest(*queues)))
        return [nodes[number] for number in in_turn if number is not None][:_WIDTH]
