"""The names and cells in a line of an example, held against the game that it is played in."""

from collections.abc import Iterable

from sublang.diagnostics import Diagnostic, declare
from sublang.language.arguments import Arguments, Unreadable
from sublang.language.layer import Area, Place
from sublang.model.geometry import Cell, Cells
from sublang.model.scenario import Mode, System, Team
from sublang.resolve.maps import off_map
from sublang.resolve.origins import UNKNOWN_SYSTEM, UNKNOWN_TEAM, Origins
from sublang.resolve.rules import Merged
from sublang.text.labels import column_index, column_label
from sublang.text.messages import listing
from sublang.text.phrases import quote

INVALID_EXAMPLE = declare(
    "invalid-example",
    "error",
    "An example describes something that could not be.",
    why="A boat on an island, a gauge past its last box or a mine on the boat's own route never "
    "occurs in a game, so the example would prove nothing.",
    bad='example "Hurt" {\n  given blue damage 5\n  expect winner yellow\n}',
    good='example "Hurt" {\n  given blue damage 4\n  expect winner yellow\n}',
)


def invalid(place: Place, message: str, help: str | None = None) -> Unreadable:
    return Unreadable(INVALID_EXAMPLE.at(place.location, message, help))


def unknown_team(place: Place, known: Iterable[str]) -> Diagnostic:
    message = f"there is no team called {quote(place.first.text)}"
    return UNKNOWN_TEAM.unknown(place.location, message, place.word, known)


class Words:
    """Takes values from one line. `mode` has the example's own map, if it has one."""

    def __init__(self, arguments: Arguments, mode: Mode, origins: Origins) -> None:
        self.arguments, self.mode, self.origins = arguments, mode, origins
        self.board = mode.map.board

    def team(self, *others: str) -> Team:
        """`others` are words that could have stood here too."""
        place = self.arguments.word("a team")
        if team := self.mode.team(place.word):
            return team
        raise Unreadable(unknown_team(place, [*(team.id for team in self.mode.teams), *others]))

    def any_system(self, team: Team) -> tuple[Merged, Place]:
        """One that the rules define. A step may try one that the team lacks, and be refused."""
        place = self.arguments.word("a system")
        for owner in (team, *self.mode.teams):
            if system := self.origins.rules[self.mode.id, owner.id].system(place.word):
                return system, place
        message = f"there is no system called {quote(place.first.text)}"
        known = [system.id for system in team.systems]
        raise Unreadable(UNKNOWN_SYSTEM.unknown(place.location, message, place.word, known))

    def system_id(self, team: Team) -> str:
        return self.any_system(team)[0].id

    def own_system(self, team: Team, fitting: Iterable[System], wanted: str) -> System:
        """One of `fitting`, which are what the team has that is `wanted`."""
        named, place = self.any_system(team)
        choices = {system.id: system for system in fitting}
        if named.id in choices:
            return choices[named.id]
        message = f"{quote(named.id)} is not {wanted}"
        if not team.system(named.id):
            message = f"{team.id} cannot have {quote(named.id)} in this scenario"
        raise invalid(place, message, f"choose from {listing(choices)}" if choices else None)

    def cell(self) -> Cell:
        """Water or not: whether a step may name an island is for the referee to say."""
        cell, place = self.arguments.cell()
        self._on_map(Area(cell, cell, place))
        return cell

    def water_cell(self) -> Cell:
        cell, place = self.arguments.cell()
        self._water(Area(cell, cell, place))
        return cell

    def water_cells(self) -> Cells:
        if self.arguments.skip("none"):
            return 0
        cells = 0
        for area in self.arguments.each(lambda: self._water(self.arguments.area())):
            cells |= area
        return cells

    def _on_map(self, area: Area) -> Cells:
        if not (self.board.holds(area.corner) and self.board.holds(area.opposite)):
            raise Unreadable(off_map(self.board, area))
        return self.board.rectangle(area.corner, area.opposite)

    def _water(self, area: Area) -> Cells:
        if water := self._on_map(area) & self.board.water:
            return water
        single = area.corner == area.opposite
        message = f"{area.corner.name} is an island" if single else "these cells are all islands"
        raise invalid(area.place, message, "boats, routes, mines and blasts are only on water")

    def symbol(self, team: Team) -> str:
        place = self.arguments.word("a symbol such as W2")
        if team.engineer is None:
            raise invalid(place, f"{team.id} has no Engineer's sheet, and so no breakdowns")
        panels = [[symbol.id for symbol in panel.symbols] for panel in team.engineer.panels]
        if any(place.word.upper() in panel for panel in panels):
            return place.word.upper()
        spans = listing((f"{panel[0]} to {panel[-1]}" for panel in panels), "and")
        message = f"there is no symbol {quote(place.first.text)} on the Engineer's sheet"
        raise invalid(place, message, f"it has {spans}")

    def coordinate(self, kind: str) -> int:
        """The number of a row, a column or a sector, from 1."""
        arguments = self.arguments
        place = arguments.rest()
        if kind == "column":
            place = arguments.word("a column letter")
            if not (place.word.isascii() and place.word.isalpha() and len(place.word) <= 2):
                raise arguments.refuse(place, f"{quote(place.first.text)} is no column letter")
            number, most = column_index(place.word) + 1, self.board.width
            extent = f"A to {column_label(most - 1)}"
        else:
            number = arguments.number()
            most = self.board.height if kind == "row" else len(self.mode.map.sector_corners)
            extent = f"1 to {most}"
        if not 1 <= number <= most:
            message = f"there is no {kind} {place.word.upper()} on this map"
            raise invalid(arguments.place(place.first), message, f"its {kind}s are {extent}")
        return number
