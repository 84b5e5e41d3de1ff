"""The state of a game, which steps change in place. A spot is a set of one cell, or of none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeVar

from sublang.rules.model.geometry import STEPS, Board, Cell, Cells
from sublang.rules.model.scenario import Have, LoseAt, Mode, Reach, Sink, System, Team
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.chance import Chance
from sublang.rules.referee.outcomes import (
    Arrived,
    Cause,
    Damaged,
    Outcome,
    Refusal,
    Repaired,
    TrackChanged,
)
from sublang.rules.referee.sheet import Sheet, Symbols, sheet_of

_Count = TypeVar("_Count", Have, LoseAt)


class TooMuchWork(Exception):
    """An allowance of work is used up, and there is more to play."""


class Hack(NamedTuple):
    system: str
    hacker: str


@dataclass(slots=True)
class Boat:
    id: str
    team: Team
    sheet: Sheet
    systems: dict[str | None, System]  # By id and by alias.
    carries: str | None
    spot: Cells = 0
    route: Cells = 0  # The cells it has left since it last surfaced, without its own.
    charges: dict[str, int] = field(default_factory=dict)  # By gauge.
    damage: int = 0
    breakdowns: Symbols = 0
    mines: dict[str, Cells] = field(default_factory=dict)  # By system, if it has any.
    hacks: frozenset[Hack] = frozenset()  # Those that it has suffered.
    disabled: frozenset[str] = frozenset()
    uses: dict[str, int] = field(default_factory=dict)
    must_move: bool = False
    tracks: dict[str, int] = field(default_factory=dict)

    @property
    def mined(self) -> Cells:
        return sum(self.mines.values())  # It never has two mines on a cell.

    @property
    def is_afloat(self) -> bool:
        return self.damage < self.team.hull

    def line_met(self, kind: type[_Count]) -> _Count | None:
        """The first `have` or `lose-at` line of its victory that the boat meets, or None."""
        for line in self.team.victory:
            if isinstance(line, kind) and self.tracks[line.track] >= line.amount:
                return line
        return None

    def charge(self, system: System) -> int:
        return self.charges.get(system.gauge_id, 0)

    def has_used_up(self, system: System) -> bool:
        return self.uses.get(system.id, 0) == system.uses

    def has_aboard(self, system: System) -> bool:
        return system.role != "upgrade" or system.id == self.carries

    def set_mines(self, system: str, cells: Cells) -> None:
        self.mines[system] = cells
        if not cells:
            del self.mines[system]


def _launch(team: Team) -> Boat:
    options = team.equipment.options
    is_fixed = len(options) == 1 and not team.equipment.optional
    systems: dict[str | None, System]
    systems = {alias: system for system in reversed(team.systems) for alias in system.aliases}
    systems.update((system.id, system) for system in team.systems)
    carries = options[0] if is_fixed else None
    tracks = {each.id: each.start for each in team.tracks}
    return Boat(team.id, team, sheet_of(team.engineer), systems, carries, tracks=tracks)


@lru_cache(maxsize=32)
def _headings(board: Board) -> dict[str, tuple[Cells, int, int]]:
    """By direction: the cells that have a next one, and the shifts left and right to it."""
    headings = {}
    for direction, (dx, dy) in STEPS.items():
        inside = board.rectangle(Cell(-dx, -dy), Cell(board.width - 1 - dx, board.height - 1 - dy))
        shift = dx + dy * board.width
        headings[direction] = inside, max(shift, 0), max(-shift, 0)
    return headings


class Position:
    """The state of one game, from before the captains have chosen cells or equipment.

    Without `chance` no die can be rolled and no card drawn, as in all that a crew is shown.
    """

    def __init__(self, mode: Mode, chance: Chance | None = None) -> None:
        self.mode, self.board, self.headings = mode, mode.map.board, _headings(mode.map.board)
        self.marked: Cells = 0  # Off these cells, a move need not look at any marker.
        for marker in mode.map.markers:
            self.marked |= marker.cells
        # Where each marker lies now: events remove and place them.
        self.marks: dict[str | None, Cells] = {each.id: each.cells for each in mode.map.markers}
        self.blocking = [marker.id for marker in mode.map.markers if marker.blocks]
        self.chance, self.rounds_ended = chance, 0
        self.drawn: dict[str, tuple[str, ...]] = {}  # By deck, the cards since its last shuffle.
        self.boats = {team.id: _launch(team) for team in mode.teams}
        self.spent: dict[str | None, Cells] = {}  # By marker.
        self.winners: tuple[str, ...] | None = None  # None while it goes on; empty for a draw.
        self.outcomes: list[Outcome] = []  # Of the last step that was applied.
        self._tracks = {(team.id, t.id): t for team in mode.teams for t in team.tracks}
        self.has_tracks = bool(self._tracks)
        self._can_be_lost = self.has_tracks and mode.is_mission
        self.event_lines = 0  # How many have been looked at, which is what events cost.
        self.most_event_lines = inf  # Past it, a search through water raises TooMuchWork.

    @property
    def chain(self) -> Chain:
        return next((outcome for outcome in self.outcomes if isinstance(outcome, Chain)), Chain())

    @property
    def blocked(self) -> Cells:
        """The water that no boat may enter now."""
        cells = 0
        for marker in self.blocking:
            cells |= self.marks[marker]
        return cells

    def pile(self, deck: str) -> list[str]:
        """The cards of which a deck's next one is drawn, in the order of the events."""
        drawn = self.drawn.get(deck, ())
        return [card.id for card in self.mode.cards(deck) if card.id not in drawn]

    def discard(self, deck: str, card: str) -> None:
        """Takes a card from its pile. After the last, all are shuffled again."""
        self.drawn[deck] = (*self.drawn.get(deck, ()), card)
        if not self.pile(deck):
            del self.drawn[deck]

    def boat_of(self, team: str) -> Boat:
        """A team's boat. The sea borrows any, since all have the tracks that it can change."""
        return self.boats[team or self.mode.teams[0].id]

    def sector_of(self, spot: Cells) -> int:
        return self.mode.map.sector_of(self.board.first(spot))

    def is_on(self, boat: Boat, markers: Iterable[str | None]) -> bool:
        return any(self.marks.get(marker, 0) & boat.spot for marker in markers)

    def set_mark(self, marker: str, spot: Cells, *, present: bool) -> None:
        self.lay_marker(marker, self.marks.get(marker, 0) & ~spot | spot * present)

    def lay_marker(self, marker: str, cells: Cells) -> None:
        self.marks[marker] = cells
        self.marked |= cells

    def side_of(self, team: Team) -> tuple[str, ...]:
        return tuple(name for name in self.boats if name == team.id or name in team.allies)

    def judge_enemy(self, boat: Boat, name: str) -> Refusal | None:
        is_enemy = name != boat.id and name not in boat.team.allies and self.boats[name].is_afloat
        return None if is_enemy else Refusal("not-an-enemy", name)

    def enemies(self, boat: Boat) -> list[str]:
        return [name for name in self.boats if not self.judge_enemy(boat, name)]

    def hurt(self, boat: Boat, amount: int, cause: Cause) -> None:
        if amount and boat.is_afloat:
            before, boat.damage = boat.damage, min(boat.damage + amount, boat.team.hull)
            outcome = Damaged(boat.id, boat.spot, cause, amount, before, not boat.is_afloat)
            self.outcomes.append(outcome)

    def mend(self, boat: Boat, amount: int, cause: str) -> None:
        if boat.is_afloat and (mended := min(amount, boat.damage)):
            boat.damage -= mended
            self.outcomes.append(Repaired(boat.id, cause, mended))

    def add_to_track(self, boat: Boat, name: str, amount: int, by: str | None = None) -> None:
        """Adds to a boat's track, or takes from it, stopping at its max or at 0."""
        before = boat.tracks[name]
        if (value := max(0, min(before + amount, self._tracks[boat.id, name].max))) != before:
            self.set_track(boat, name, value)
            self.outcomes.append(TrackChanged(boat.id if by is None else by, name, before, value))

    def set_track(self, boat: Boat, name: str, value: int) -> None:
        boat.tracks[name] = value
        if (track := self._tracks[boat.id, name]).shared != "no":
            for team in self.mode.sharers(boat.team, track):
                self.boats[team].tracks[name] = value

    def arrive(self, boat: Boat, *, surfaced: bool) -> bool:
        """Records each `reach` line that the boat meets where it is. True if there was one."""
        count = len(self.outcomes)
        for line in boat.team.victory if boat.is_afloat else ():
            if not isinstance(line, Reach) or line.surfaced != surfaced:
                continue
            if self.marks.get(line.marker, 0) & boat.spot:
                self.outcomes.append(Arrived(boat.id, line.marker))
        return len(self.outcomes) > count

    def test_victory(self) -> None:
        arrived = [outcome.team for outcome in self.outcomes if isinstance(outcome, Arrived)]
        if self.has_tracks:
            arrived += [boat.id for boat in self.boats.values() if boat.line_met(Have)]
        afloat = {boat.id for boat in self.boats.values() if boat.is_afloat}
        is_lost = self._can_be_lost and any(boat.line_met(LoseAt) for boat in self.boats.values())
        if len(afloat) == len(self.boats) and not (arrived or is_lost):
            return
        sides = set()
        for team in self.mode.teams:
            side = self.side_of(team)
            sinks = (afloat.isdisjoint(v.teams) for v in team.victory if isinstance(v, Sink))
            if afloat.intersection(side) and (team.id in arrived or any(sinks)):
                sides.add(side)
        if sides or is_lost or not afloat:
            self.winners = sides.pop() if len(sides) == 1 else ()
