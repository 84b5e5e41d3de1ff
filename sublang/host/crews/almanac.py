"""What the sea will do if no boat acts, found by having the referee end round after round."""

from functools import lru_cache, partial, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from sublang.host.crews.fates import Fates, Rota
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Map, Mode
from sublang.rules.referee.chance import Chance
from sublang.rules.referee.clock import Clock
from sublang.rules.referee.position import Boat, Position

_MOST_SCENES = 6  # Of a round's possible scenes, only the likeliest are followed.
_CACHED = 4096


class Scene(NamedTuple):
    """The sea while a round is played: its markers, a boat's shared tracks and the cards out."""

    round: int
    marks: tuple[tuple[str | None, Cells], ...]
    shared: tuple[tuple[str, int], ...]
    drawn: tuple[tuple[str, tuple[str, ...]], ...]

    @classmethod
    def of(cls, position: Position, boat: Boat, round: int) -> "Scene":
        marks = sorted(filter(itemgetter(1), position.marks.items()))
        shared = [(t.id, boat.tracks[t.id]) for t in boat.team.tracks if t.shared != "no"]
        drawn = sorted([(deck, tuple(sorted(cards))) for deck, cards in position.drawn.items()])
        return cls(round, tuple(marks), tuple(shared), tuple(drawn))

    def marked(self, marker: str | None) -> Cells:
        return next((cells for name, cells in self.marks if name == marker), 0)

    def blocked(self, chart: Map) -> Cells:
        return reduce(or_, (self.marked(each.id) for each in chart.markers if each.blocks), 0)

    def without(self, marker: str | None, cells: Cells) -> "Scene":
        marks = ((name, was & ~cells if name == marker else was) for name, was in self.marks)
        return self._replace(marks=tuple(each for each in marks if each[1]))

    def stage(self, position: Position, boat: Boat) -> None:
        """Makes a position show this scene."""
        position.marks = dict.fromkeys(position.marks, 0) | dict(self.marks)
        position.drawn, position.rounds_ended = dict(self.drawn), max(self.round - 1, 0)
        position.outcomes, position.winners = [], None
        for track, value in self.shared:
            position.set_track(boat, track, value)


Scenes = tuple[tuple[float, Scene], ...]  # Each after its odds, the likeliest first.


class Almanac:
    """One team's forecasts. They depend on nothing but the scene, so all its games share them."""

    def __init__(self, mode: Mode, team: str) -> None:
        self._fates, self._team = Fates(mode), team
        self._position = Position(mode)
        self._clock = Clock(self._position)
        self._following = lru_cache(_CACHED)(self._follow)
        self._next = lru_cache(_CACHED)(lambda scene: self._after(scene, Rota(scene.round)))

    def rounds(self, scene: Scene, count: int) -> list[Scenes]:
        """The possible scenes of so many rounds, from that of this scene on."""
        found: list[Scenes] = [((1.0, scene),)]
        while len(found) < count:
            found.append(self._following(found[-1]))
        return found

    def typical(self, scene: Scene, count: int) -> list[Scene]:
        """One way in which so many rounds may go, which is much quicker found than all."""
        found = [scene]
        while len(found) < count:
            found.append(self._next(found[-1]))
        return found

    def _follow(self, scenes: Scenes) -> Scenes:
        # Scenes that differ only in their cards count as one, to leave room for other maps.
        alike: dict[object, tuple[float, Scene]] = {}
        for odds, scene in scenes:
            for share, after in self._fates.weighed(partial(self._after, scene, self._fates)):
                so_far, first = alike.get(key := (after.marks, after.shared), (0.0, after))
                alike[key] = so_far + odds * share, first
        kept, total = sorted(alike.values(), key=lambda each: -each[0])[:_MOST_SCENES], 0.0
        for odds, _ in kept:
            total += odds
        return tuple((odds / total, scene) for odds, scene in kept)

    def _after(self, scene: Scene, chance: Chance) -> Scene:
        position = self._position
        position.chance, own = chance, position.boats[self._team]
        for boat in position.boats.values():  # They have no cell, so no place acts on them.
            boat.damage, boat.breakdowns, boat.charges = 0, 0, {}
            boat.tracks = {track.id: track.start for track in boat.team.tracks}
        scene.stage(position, own)
        self._clock.end_round(scene.round)
        return Scene.of(position, own, scene.round + 1)
