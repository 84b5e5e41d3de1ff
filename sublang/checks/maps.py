"""Checks on the shape of the sea."""

from collections.abc import Iterator
from itertools import islice

from sublang import limits
from sublang.checks.registry import finds
from sublang.diagnostics import Check, Diagnostic, Location, declare
from sublang.model.geometry import Cells
from sublang.model.scenario import Mode
from sublang.model.vocabulary import PRINTED_SIDES
from sublang.resolve.scenario import Resolved
from sublang.text.messages import listing
from sublang.text.phrases import counted

MOST_ISLANDS_PERCENT = 35


def _map(*lines: str, size: str = "10x10") -> str:
    return "\n".join(["map {", f"  size {size}", *(f"  {line}" for line in lines), "}"])


def _each_cell(
    check: Check, resolved: Resolved, mode: Mode, cells: Cells, what: str, help: str
) -> Iterator[Diagnostic]:
    for cell in islice(mode.map.board.cells(cells), limits.DIAGNOSTICS_PER_FILE + 1):
        yield check.at(resolved.origins.cell(mode.id, cell), f"{cell.name} {what}", help)


def _is_navigable(mode: Mode) -> bool:
    board = mode.map.board
    return bool(board.neighbours(board.water) & board.water)


NO_LEGAL_MOVE = declare(
    "no-legal-move",
    "error",
    "A boat could not make a single move from where it starts.",
    why="A move needs water to the north, east, south or west.",
    bad=_map("island A1..E5", "water C3", size="5x5"),
    good=_map("island A1..E1", size="5x5"),
)


@finds(NO_LEGAL_MOVE)
def _no_legal_move(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        board = mode.map.board
        if not _is_navigable(mode):
            location = resolved.origins.drafts[mode.id].start.location
            message = "no two cells of water touch, so no boat can move"
            yield NO_LEGAL_MOVE.at(location, message, "water is . and an island is #")
            continue
        for team in mode.teams:
            start = mode.map.start_cells(team)
            if start and not board.neighbours(start) & board.water:
                cell = board.first(start)
                location = resolved.origins.cell(mode.id, cell, team.start_marker)
                message = f"a boat that starts at {cell.name} cannot move"
                yield NO_LEGAL_MOVE.at(location, message, "give it water to the side")


DISCONNECTED_WATER = declare(
    "disconnected-water",
    "warning",
    "Some water is cut off from the rest.",
    why="A boat that starts there can never leave, and no torpedo can get in. Boats do not move "
    "diagonally, so islands that touch at a corner are a wall.",
    bad=_map("island B1 A2"),
    good=_map("island B1 A3"),
)


@finds(DISCONNECTED_WATER)
def _disconnected_water(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in filter(_is_navigable, resolved.charted):
        board = mode.map.board
        starts = {mode.map.start_cells(team) for team in mode.teams}
        for pocket in board.bodies(board.water)[1 : limits.DIAGNOSTICS_PER_FILE + 2]:
            if pocket in starts and pocket.bit_count() == 1:
                continue  # Reported as no-legal-move.
            first, size = board.first(pocket).name, pocket.bit_count()
            subject = f"{first} is" if size == 1 else f"{counted(size, 'cell')} from {first} are"
            yield DISCONNECTED_WATER.at(
                _blame_pocket(resolved, mode, pocket),
                f"{subject} cut off from the rest of the sea",
                "open a channel or fill it with islands; boats cannot move diagonally",
            )


def _blame_pocket(resolved: Resolved, mode: Mode, pocket: Cells) -> Location:
    """The pocket's own glyph or, if it has none or a later file closed it, one of its wall."""
    origins, board = resolved.origins, mode.map.board
    wall = islice(board.cells(board.neighbours(pocket) & board.islands), 16)
    places = [origins.cell(mode.id, cell) for cell in (board.first(pocket), *wall)]
    size = origins.drafts[mode.id].start.location
    return max(places, key=lambda place: (origins.rank(place.path), place != size))


SECTOR_WITHOUT_WATER = declare(
    "sector-without-water",
    "warning",
    "A sector is all islands.",
    why="No boat can be there, so nobody will ask for it or believe it as a sonar answer.",
    bad=_map("island A1..E5"),
    good=_map("island A1..D4"),
)


@finds(SECTOR_WITHOUT_WATER)
def _sector_without_water(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in filter(_is_navigable, resolved.charted):
        water = mode.map.board.water
        dry = (n for n, cells in enumerate(mode.map.sectors) if not cells & water)
        for index in islice(dry, limits.DIAGNOSTICS_PER_FILE + 1):
            first, last = mode.map.sector_corners[index]
            message = f"sector {index + 1} ({first.name}..{last.name}) has no water"
            help = "leave some water in it, or make the map smaller"
            yield SECTOR_WITHOUT_WATER.at(resolved.origins.cell(mode.id, first), message, help)


ISLAND_DENSITY = declare(
    "island-density",
    "hint",
    f"More than {MOST_ISLANDS_PERCENT}% of a map is islands.",
    why="A few headings are then enough to find a boat. The published maps have 4% to 28%.",
    bad=_map("island A1..J4"),
    good=_map("island A1..J2"),
)


@finds(ISLAND_DENSITY)
def _island_density(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in filter(_is_navigable, resolved.charted):
        board = mode.map.board
        percent = 100 * board.islands.bit_count() / (board.width * board.height)
        if percent > MOST_ISLANDS_PERCENT:
            yield ISLAND_DENSITY.at(
                resolved.origins.drafts[mode.id].blocks[-1].opener.location,
                f"{percent:.0f}% of this map is islands, so boats will be found quickly",
                "the published maps have 4% to 28%; 'sublang analyze' measures this one",
            )


DEAD_END = declare(
    "dead-end",
    "off",
    "A cell of water has only one way in.",
    why="A boat that enters must surface, as it cannot cross its own route. The published maps "
    "have a few.",
    bad=_map("island B1"),
    good=_map("island C3"),
)


@finds(DEAD_END)
def _dead_end(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        cells, help = mode.map.board.dead_ends(), "a boat that enters it has to surface"
        yield from _each_cell(DEAD_END, resolved, mode, cells, "is a dead end", help)


CHOKEPOINT = declare(
    "chokepoint",
    "off",
    "One cell is the only way between two parts of the sea.",
    why="A single mine closes it, and a boat that has passed cannot return without surfacing.",
    bad=_map("island E1..E9"),
    good=_map("island E2..E9"),
)


@finds(CHOKEPOINT)
def _chokepoint(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        cells, what = mode.map.board.chokepoints(), "is the only way between two parts of the sea"
        yield from _each_cell(CHOKEPOINT, resolved, mode, cells, what, "open a second way")


BORDER_ISLAND = declare(
    "border-island",
    "off",
    "An island touches the edge of the map.",
    why="Some packs want an open lane all round. The published maps do not always leave one.",
    bad=_map("island A5"),
    good=_map("island B5"),
)


@finds(BORDER_ISLAND)
def _border_island(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        cells, what = mode.map.board.islands & mode.map.board.border, "is an island on the edge"
        yield from _each_cell(BORDER_ISLAND, resolved, mode, cells, what, "move it inwards")


EMPTY_SECTOR = declare(
    "empty-sector",
    "off",
    "A sector has no island.",
    why="A Radio Operator has nothing to rule routes out with there.",
    bad=_map("island C3 H3 C8"),
    good=_map("island C3 H3 C8 H8"),
)


@finds(EMPTY_SECTOR)
def _empty_sector(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        islands = mode.map.board.islands
        if empty := [str(n) for n, cells in enumerate(mode.map.sectors, 1) if not cells & islands]:
            location = resolved.origins.drafts[mode.id].start.location
            message = f"there is no island in sector {listing(empty)}"
            yield EMPTY_SECTOR.at(location, message, "one island is enough to steer by")


NONSTANDARD_SIZE = declare(
    "nonstandard-size",
    "off",
    "A map differs in size from the printed ones of its mode.",
    why="It will not match the sheets in the box, which matters to packs meant for those.",
    bad="map { size 10x10 }",
    good="map real-time { size 15x15 }\nmap turn-by-turn { size 10x10 }",
)


@finds(NONSTANDARD_SIZE)
def _nonstandard_size(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        board, side = mode.map.board, PRINTED_SIDES[mode.id]
        if (board.width, board.height) != (side, side):
            yield NONSTANDARD_SIZE.at(
                resolved.origins.drafts[mode.id].start.location,
                f"a printed {mode.id} map is {side}x{side}, not {board.width}x{board.height}",
                "each mode can have its own map: 'map real-time' and 'map turn-by-turn'",
            )
