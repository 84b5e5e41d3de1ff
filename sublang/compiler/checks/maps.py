"""Checks on the shape of the sea."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_

from sublang.base import limits
from sublang.base.diagnostics import Check, Diagnostic, Location, declare
from sublang.base.text.messages import Message, listing, say, say_count
from sublang.base.text.phrases import quote
from sublang.compiler.checks.damage_bounds import connected
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.registry import finds
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.geometry import Board, Cells
from sublang.rules.model.scenario import Mode, Team
from sublang.rules.model.vocabulary import PRINTED_SIDES

MOST_ISLANDS_PERCENT = 35
OPEN_THE_WALL = say("a marker blocks the way for good; leave a gap, or let an event remove it")


def example_map(*lines: str, size: str = "10x10") -> str:
    return "\n".join(["map {", f"  size {size}", *(f"  {line}" for line in lines), "}"])


def blocks_boats(marker: str | None) -> Message:
    return say("{marker} has 'blocks yes', so no boat is ever on it", marker=quote(marker or ""))


def _each_cell(
    check: Check, resolved: Resolved, mode: Mode, cells: Cells, message: Message, help: Message
) -> Iterator[Diagnostic]:
    for cell in islice(mode.map.board.cells(cells), limits.DIAGNOSTICS_PER_FILE + 1):
        location = resolved.origins.cell(mode.id, cell)
        yield check.at(location, message.fill(cell=cell.name), help, cells=[cell], mode=mode.id)


def is_navigable(mode: Mode) -> bool:
    water = mode.map.board.water
    return bool(mode.map.board.neighbours(water) & water)


NO_LEGAL_MOVE = declare(
    "no-legal-move",
    "error",
    say("A boat has no cell to start on, or could not make a single move from there."),
    why=say(
        "A move needs water to the north, east, south or west. No boat starts on a marker with "
        "'blocks yes', or enters one."
    ),
    bad=example_map("island A1..E5", "water C3", size="5x5"),
    good=example_map("island A1..E1", size="5x5"),
)


@finds(NO_LEGAL_MOVE, "event")
def _no_legal_move(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        board = mode.fairway
        if not is_navigable(mode):
            location = resolved.origins.drafts[mode.id].start.location
            message = say("no two cells of water touch, so no boat can move")
            yield NO_LEGAL_MOVE.at(location, message, say("water is . and an island is #"))
            continue
        for team in mode.teams:
            start = mode.map.start_cells(team)
            if not start and mode.map.blocked:
                yield from _blocked_start(resolved, mode, team)
            is_shut_in = start and not board.neighbours(start) & board.water
            if is_shut_in and not any(cells & start for cells, _ in event_bounds(mode).jumps(team)):
                cell = board.first(start)
                location = resolved.origins.cell(mode.id, cell, team.start_marker)
                message = say("a boat that starts at {cell} cannot move", cell=cell.name)
                help = say("give it water to the side")
                if board.neighbours(start) & mode.map.board.water:
                    help = OPEN_THE_WALL
                yield NO_LEGAL_MOVE.at(
                    location, message, help, cells=board.cells(start), mode=mode.id
                )


def _blocked_start(resolved: Resolved, mode: Mode, team: Team) -> Iterator[Diagnostic]:
    board, zone = mode.map.board, team.start_marker
    if cells := mode.map.marked(zone) if zone else board.water:
        cell = board.first(cells)
        blocker = next(x.id for x in mode.map.markers if x.blocks and x.cells & board.bit(cell))
        message = say("no boat can start anywhere: all the water is blocked")
        if zone:
            message = say("no boat can start on {marker}: all its cells are blocked")
        location, message = (
            resolved.origins.cell(mode.id, cell, blocker),
            message.fill(marker=quote(zone or "")),
        )
        yield NO_LEGAL_MOVE.at(
            location, message, blocks_boats(blocker), cells=board.cells(cells), mode=mode.id
        )


DISCONNECTED_WATER = declare(
    "disconnected-water",
    "warning",
    say("Some water is cut off from the rest."),
    why=say(
        "A boat that starts there can never leave, and no torpedo can get in. Boats do not move "
        "diagonally, so islands that touch at a corner are a wall. So is a marker with "
        "'blocks yes' that never leaves, though weapons pass it."
    ),
    bad=example_map("island B1 A2"),
    good=example_map("island B1 A3"),
)


@finds(DISCONNECTED_WATER, "event")
def _disconnected_water(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in filter(is_navigable, resolved.charted):
        board = mode.map.board
        pockets = _pockets(mode, board)
        for pocket in (pockets or _walled_in(mode))[: limits.DIAGNOSTICS_PER_FILE + 1]:
            if pocket.bit_count() == 1 and pocket in map(mode.map.start_cells, mode.teams):
                continue  # Reported as no-legal-move.
            first = board.first(pocket)
            message = say_count(
                "{cell} is cut off from the rest of the sea",
                "{n:,} cells from {cell} are cut off from the rest of the sea",
                pocket.bit_count(),
                cell=first.name,
            )
            help = say("open a channel or fill it with islands; boats cannot move diagonally")
            location = _blame_pocket(resolved, mode, pocket)
            if not pockets:
                help, location = OPEN_THE_WALL, _blame_wall(resolved, mode, pocket)
            yield DISCONNECTED_WATER.at(
                location, message, help, cells=board.cells(pocket), mode=mode.id
            )


def _pockets(mode: Mode, board: Board) -> list[Cells]:
    """The lesser bodies of water, but for those that jumps lead into or out of."""
    sea, *pockets = board.bodies(board.water) or [0]
    if pockets and (jumps := event_bounds(mode).jumps(*mode.teams)):
        back = tuple((to, start) for start, to in jumps)
        sea = connected(board, sea, jumps) | connected(board, sea, back)
    return [pocket for pocket in pockets if not pocket & sea]


def _walled_in(mode: Mode) -> list[Cells]:
    """The pockets behind blocking markers, if they can part one boat's start from another's."""
    if not mode.map.blocked:
        return []
    starts = reduce(or_, map(mode.map.start_cells, mode.teams))
    pockets = [pocket for pocket in _pockets(mode, mode.fairway) if pocket & starts]
    return [pocket for pocket in pockets if starts & ~pocket]


def _blame_wall(resolved: Resolved, mode: Mode, pocket: Cells) -> Location:
    board = mode.map.board
    around = board.neighbours(pocket) & board.water or board.water  # A jump may be walled off.
    wall = next(each for each in mode.walls if each.cells & around)
    return resolved.origins.cell(mode.id, board.first(wall.cells & around), wall.id)


def _blame_pocket(resolved: Resolved, mode: Mode, pocket: Cells) -> Location:
    """The place of a pocket's glyph; of its wall's, if it has none or a later file closed it."""
    origins, board = resolved.origins, mode.map.board
    wall = islice(board.cells(board.neighbours(pocket) & board.islands), 16)
    places = [origins.cell(mode.id, cell) for cell in (board.first(pocket), *wall)]
    size = origins.drafts[mode.id].start.location
    return max(places, key=lambda place: (origins.rank(place.path), place != size))


SECTOR_WITHOUT_WATER = declare(
    "sector-without-water",
    "warning",
    say("A sector is all islands."),
    why=say("No boat can be there, so nobody will ask for it or believe it as a sonar answer."),
    bad=example_map("island A1..E5"),
    good=example_map("island A1..D4"),
)


@finds(SECTOR_WITHOUT_WATER)
def _sector_without_water(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in filter(is_navigable, resolved.charted):
        water = mode.map.board.water
        dry = (n for n, cells in enumerate(mode.map.sectors) if not cells & water)
        for index in islice(dry, limits.DIAGNOSTICS_PER_FILE + 1):
            first, last = mode.map.sector_corners[index]
            message = say("sector {sector} ({first}..{last}) has no water", sector=index + 1)
            message = message.fill(first=first.name, last=last.name)
            help = say("leave some water in it, or make the map smaller")
            location = resolved.origins.cell(mode.id, first)
            cells = mode.map.board.cells(mode.map.board.rectangle(first, last))
            yield SECTOR_WITHOUT_WATER.at(location, message, help, cells=cells, mode=mode.id)


ISLAND_DENSITY = declare(
    "island-density",
    "hint",
    say("More than {most}% of a map is islands.", most=MOST_ISLANDS_PERCENT),
    why=say("A few headings are then enough to find a boat. The published maps have 4% to 28%."),
    bad=example_map("island A1..J4"),
    good=example_map("island A1..J2"),
)


@finds(ISLAND_DENSITY)
def _island_density(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in filter(is_navigable, resolved.charted):
        board = mode.map.board
        percent = 100 * board.islands.bit_count() / (board.width * board.height)
        if percent > MOST_ISLANDS_PERCENT:
            location = resolved.origins.drafts[mode.id].blocks[-1].opener.location
            message = say("{percent:.0f}% of this map is islands, so boats will be found quickly")
            help = say("the published maps have 4% to 28%; 'sublang analyze' measures this one")
            yield ISLAND_DENSITY.at(location, message.fill(percent=percent), help)


DEAD_END = declare(
    "dead-end",
    "off",
    say("A cell of water has only one way in."),
    why=say(
        "A boat that enters must surface, as it cannot cross its own route. The published maps "
        "have a few."
    ),
    bad=example_map("island B1"),
    good=example_map("island C3"),
)


@finds(DEAD_END)
def _dead_end(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        cells, help = mode.fairway.dead_ends(), say("a boat that enters it has to surface")
        for start, _ in event_bounds(mode).jumps(*mode.teams):
            cells &= ~start
        yield from _each_cell(DEAD_END, resolved, mode, cells, say("{cell} is a dead end"), help)


CHOKEPOINT = declare(
    "chokepoint",
    "off",
    say("One cell is the only way between two parts of the sea."),
    why=say("A single mine closes it, and a boat that has passed cannot return without surfacing."),
    bad=example_map("island E1..E9"),
    good=example_map("island E2..E9"),
)


@finds(CHOKEPOINT)
def _chokepoint(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        # Jumps may be a second way round any of them.
        cells = 0 if event_bounds(mode).jumps(*mode.teams) else mode.fairway.chokepoints()
        message = say("{cell} is the only way between two parts of the sea")
        yield from _each_cell(CHOKEPOINT, resolved, mode, cells, message, say("open a second way"))


BORDER_ISLAND = declare(
    "border-island",
    "off",
    say("An island touches the edge of the map."),
    why=say("Some packs want an open lane all round. The published maps do not always leave one."),
    bad=example_map("island A5"),
    good=example_map("island B5"),
)


@finds(BORDER_ISLAND)
def _border_island(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        cells = mode.map.board.islands & mode.map.board.border
        message = say("{cell} is an island on the edge")
        yield from _each_cell(BORDER_ISLAND, resolved, mode, cells, message, say("move it inwards"))


EMPTY_SECTOR = declare(
    "empty-sector",
    "off",
    say("A sector has no island."),
    why=say("A Radio Operator has nothing to rule routes out with there."),
    bad=example_map("island C3 H3 C8"),
    good=example_map("island C3 H3 C8 H8"),
)


@finds(EMPTY_SECTOR)
def _empty_sector(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        board, sectors = mode.map.board, enumerate(mode.map.sectors, 1)
        if empty := {str(n): cells for n, cells in sectors if not cells & board.islands}:
            location = resolved.origins.drafts[mode.id].start.location
            message = say("there is no island in sector {numbers}", numbers=listing(empty))
            help, cells = say("one island is enough to steer by"), board.cells(sum(empty.values()))
            yield EMPTY_SECTOR.at(location, message, help, cells=cells, mode=mode.id)


NONSTANDARD_SIZE = declare(
    "nonstandard-size",
    "off",
    say("A map differs in size from the printed ones of its mode."),
    why=say("It will not match the sheets in the box, which matters to packs meant for those."),
    bad="map { size 10x10 }",
    good="map real-time { size 15x15 }\nmap turn-by-turn { size 10x10 }",
)


@finds(NONSTANDARD_SIZE)
def _nonstandard_size(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        board, side = mode.map.board, PRINTED_SIDES[mode.id]
        if (board.width, board.height) != (side, side):
            location = resolved.origins.drafts[mode.id].start.location
            message = say("a printed {mode} map is {side}x{side}, not {width}x{height}")
            message = message.fill(mode=mode.id, side=side, width=board.width, height=board.height)
            help = say("each mode can have its own map: 'map real-time' and 'map turn-by-turn'")
            yield NONSTANDARD_SIZE.at(location, message, help)
