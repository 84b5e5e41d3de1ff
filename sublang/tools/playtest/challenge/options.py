"""The few choices of a rehearsal's actor that are worth trying."""

from collections.abc import Iterator
from itertools import islice

from sublang.host.crews.caches import engineer_of
from sublang.host.crews.habits import usable
from sublang.host.game.choices import END, MOVES, SURFACE, open_gauges
from sublang.rules.model.cues import Cue, events_set_off
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.geometry import Cells, lowest_cell
from sublang.rules.model.reach import Blast, blast_cells
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Choice
from sublang.rules.model.vocabulary import DASHES, DETECTORS, MINES, WEAPONS
from sublang.rules.referee.triggers import mine_at
from sublang.tools.playtest.challenge.rehearsal import Rehearsal

_MOST_USES = 40


class Options:
    """Lists the choices that can bring a goal nearer or, with a `path`, stop the other boat.

    `places` are the cells that events and goals name, and `path` those of the other's opening.
    """

    def __init__(self, rehearsal: Rehearsal, places: Cells, path: Cells = 0) -> None:
        self._rehearsal, self._path = rehearsal, path
        mode, boat = rehearsal.position.mode, rehearsal.boat
        self._board, self._engineer = mode.map.board, engineer_of(boat.sheet)
        lines = (line for event in mode.events for line in event.body)
        self.minds_damage = any(
            isinstance(line, Condition) and line.traits.reads == "hull" for line in lines
        )
        self._hurts_itself = self.minds_damage or bool(events_set_off(mode, Cue(struck_by=None)))
        self._scripted = {s.id for s in boat.team.systems if events_set_off(mode, Cue(used=s.id))}
        self.systems = [system for system in boat.team.systems if self._matters(system)]
        self._worth_surfacing = places | self._board.neighbours(places)
        if self.minds_damage or events_set_off(mode, Cue("surface")):
            self._worth_surfacing = self._board.water

    def _matters(self, system: System) -> bool:
        if system.id in self._scripted or system.action in DASHES:
            return True
        if system.action in WEAPONS:
            return self._hurts_itself or bool(self._path)
        return bool(self._path and (system.targets or system.stops))

    def now(self, *, wrecks: bool) -> list[Choice]:
        """The choices to try. A boat that `wrecks` its sheet marks the worst symbols."""
        view, boat = self._rehearsal.view, self._rehearsal.boat
        found = list(self._triggers()) if boat.mines else []
        for system in usable(view):
            if system in self.systems:
                for use in self._uses(system):
                    found += self._marked(use, wrecks) if use.direction else [use]
        if view.asked == "act":
            return [END, *found]
        ways = view.directions()
        found += (move for way in ways for move in self._marked(MOVES[way], wrecks))
        return [*found, SURFACE] if boat.spot & self._worth_surfacing or not ways else found

    def _marked(self, course: Choice, wrecks: bool) -> Iterator[Choice]:
        """A move or dash with each gauge that is worth marking: one that is begun, if any is."""
        assert course.direction
        boat = self._rehearsal.boat
        emptied = boat.systems[course.system].gauge_id if course.system else None
        gauges = open_gauges(boat, emptied)
        wanted = [system for system in self.systems if system.id in gauges]
        begun = [system for system in wanted if boat.charge(system) and system.gauge_id != emptied]
        needed = [s for s in self.systems if boat.has_aboard(s) and s.id not in gauges]
        marks = self._engineer.marks(boat.breakdowns, course.direction)
        names: list[str | None] = [system.id for system in begun or wanted]
        for name in names or [next(iter(gauges), None)]:
            colours = {system.blocked_by for system in wanted if system.id == name}
            colours.update(system.blocked_by for system in needed)
            blockers = sum(boat.sheet.kinds.get(colour, 0) for colour in colours)
            ranked = (
                (mark.damage, (mark.breakdowns & blockers).bit_count(), mark.strain.wear, mark)
                for mark in marks
            )
            mark = max(marks, key=lambda m: (m.damage, m.strain.wear)) if wrecks else min(ranked)[3]
            yield course._replace(charge=name, symbol=mark.symbol)

    def _victims(self) -> Iterator[Cells]:
        if self._path:
            yield self._rehearsal.other.spot
        if self._hurts_itself:
            yield self._rehearsal.boat.spot

    def _blast(self, system: System, spot: Cells) -> Blast:
        """The cells that a blast on this one hits, which are also those whose blast hits it."""
        return blast_cells(self._board, system, self._board.first(spot))

    def _triggers(self) -> Iterator[Choice]:
        for cell in self._board.cells(self._rehearsal.view.live_mines()):
            mine = mine_at(self._rehearsal.boat, spot := self._board.bit(cell))
            assert mine
            if any(self._blast(mine, spot).cells & victim for victim in self._victims()):
                yield Choice("trigger", cell=cell)

    def _uses(self, system: System) -> Iterator[Choice]:
        view = self._rehearsal.view
        if system.action not in WEAPONS:
            most = 1 if system.action in DETECTORS else _MOST_USES
            yield from (Choice(*use) for use in islice(view.uses(system), most))
            return
        targets, near = view.targets(system), self._blast(system, view.boat.spot).cells
        areas = [area for victim in self._victims() for area in self._blast(system, victim)]
        if system.action in MINES and self._path:
            areas += self._path, self._board.neighbours(self._path)
        if system.id in self._scripted:
            areas.append(targets)
        spots = (lowest_cell(targets & area & ~near or targets & area) for area in areas)
        for spot in dict.fromkeys(filter(None, spots)):
            yield Choice(system.action, system=system.id, cell=self._board.first(spot))
