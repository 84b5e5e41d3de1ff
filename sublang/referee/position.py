"""The state of a game, and what a step makes of it."""

from collections.abc import Mapping
from typing import NamedTuple

from sublang.model.geometry import Cell, Cells
from sublang.model.scenario import Mode, Sink, System, Team
from sublang.referee.blasts import Chain


class Hack(NamedTuple):
    system: str
    hacker: str


class Boat(NamedTuple):
    """Its mappings hold no zero, so that equal states compare equal."""

    cell: Cell | None = None
    route: Cells = 0  # The cells it has left since it last surfaced, without its own.
    carries: str | None = None
    charges: Mapping[str, int] = {}  # By gauge.
    damage: int = 0
    breakdowns: frozenset[str] = frozenset()
    mines: Mapping[str, Cells] = {}  # By system.
    hacks: frozenset[Hack] = frozenset()  # Those that it has suffered.
    disabled: frozenset[str] = frozenset()
    uses: Mapping[str, int] = {}
    must_move: bool = False

    @property
    def mined(self) -> Cells:
        return sum(self.mines.values())  # It never has two mines on a cell.

    def charge(self, system: System) -> int:
        return self.charges.get(system.gauge_id, 0)

    def has_aboard(self, system: System) -> bool:
        return system.role != "upgrade" or system.id == self.carries


class Position(NamedTuple):
    boats: Mapping[str, Boat]
    spent: Mapping[str, Cells] = {}  # By marker.
    winners: tuple[str, ...] | None = None  # None while the game goes on; empty for a draw.

    def is_afloat(self, team: Team) -> bool:
        return self.boats[team.id].damage < team.hull


class Outcome(NamedTuple):
    position: Position
    reports: Mapping[str, str] = {}  # What each crew must announce, in the words of an example.
    chain: Chain = Chain()
    events: tuple[str, ...] = ()  # What happened besides the chain, for people.


class Refusal(NamedTuple):
    reason: str  # One of REASONS.
    message: str


def with_entry(mapping: Mapping[str, int], key: str, value: int) -> dict[str, int]:
    return {name: kept for name, kept in {**mapping, key: value}.items() if kept}


def start(mode: Mode) -> Position:
    """Before the captains have chosen a cell or any equipment."""
    boats = {}
    for team in mode.teams:
        options = team.equipment.options
        is_fixed = len(options) == 1 and not team.equipment.optional
        boats[team.id] = Boat(carries=options[0] if is_fixed else None)
    return Position(boats)


def decide(mode: Mode, position: Position, arrived: str | None = None) -> Position:
    """The position with its winners. `arrived` is a team that has just met a line of `reach`."""
    afloat = {team.id for team in mode.teams if position.is_afloat(team)}
    if len(afloat) == len(mode.teams) and not arrived:
        return position._replace(winners=None)
    sides = set()
    for team in mode.teams:
        side = frozenset((team.id, *team.allies))
        sinks = (afloat.isdisjoint(line.teams) for line in team.victory if isinstance(line, Sink))
        if side & afloat and (team.id == arrived or any(sinks)):
            sides.add(side)
    if len(sides) == 1:
        (side,) = sides
        return position._replace(winners=tuple(team.id for team in mode.teams if team.id in side))
    return position._replace(winners=() if sides or not afloat else None)
