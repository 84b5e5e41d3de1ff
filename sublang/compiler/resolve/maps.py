"""Map blocks, applied one after another."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from sublang.base.diagnostics import Diagnostic, Location, Related, declare, replacement
from sublang.base.text.messages import say, say_count
from sublang.base.text.phrases import describe_character, quote
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.layer import Area, Marking, Place, Section, Setting, casts_doubt
from sublang.compiler.resolve.drafts import Draft, misread
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Rules
from sublang.compiler.syntax.grids import (
    GLYPH_HELP,
    ISLAND_GLYPHS,
    UNKNOWN_GLYPH,
    WATER_GLYPHS,
    locate_glyph,
    locate_row,
)
from sublang.compiler.syntax.tree import Grid, Statement
from sublang.rules.model.geometry import Board, Cell, Cells

SIZE_MISMATCH = declare(
    "size-mismatch",
    "error",
    say("A map's 'size' disagrees with its grid."),
    why=say("One of the two is out of date. A grid needs no 'size'."),
    bad="map {\n  size 5x5\n  sector-size 2x2\n  grid {\n    . .\n    . .\n  }\n}",
    good="map {\n  sector-size 2x2\n  grid {\n    . .\n    . .\n  }\n}",
)
CELL_OFF_MAP = declare(
    "cell-off-map",
    "error",
    say("A cell lies outside the map."),
    why=say("It is often a cell of the larger real-time map in a block that serves both modes."),
    bad="map {\n  size 10x10\n  island M3\n}",
    good="map {\n  size 15x15\n  island M3\n}",
)
MARKER_ON_ISLAND = declare(
    "marker-on-island",
    "error",
    say("A marker is put on an island."),
    why=say("No boat can get there. A rectangle skips islands; a single cell is taken for a slip."),
    bad="map {\n  size 10x10\n  island C3\n  mark hole C3\n}\nstart hole",
    good="map {\n  size 10x10\n  island C3\n  mark hole C4\n}\nstart hole",
)
DUPLICATE_CELL = declare(
    "duplicate-cell",
    "warning",
    say("A map block lists a cell twice."),
    why=say("The second was often meant to be another cell."),
    bad="map {\n  size 10x10\n  island C2 H3 C2\n}",
    good="map {\n  size 10x10\n  island C2 H3\n}",
)

_TERRAIN = frozenset(WATER_GLYPHS + ISLAND_GLYPHS)
_ISLAND_BITS = str.maketrans(dict.fromkeys(WATER_GLYPHS, "0") | dict.fromkeys(ISLAND_GLYPHS, "1"))


class MapEditor:
    """Applies blocks with the markers as they stand in the blocks' own file."""

    def __init__(self, origins: Origins, rules: Rules, found: list[Diagnostic]) -> None:
        self.origins, self.markers, self.found = origins, rules.markers, found
        self.report = found.append
        self.board = Board(1, 1)
        self.marks: dict[str, Cells] = {}
        self.doubtful = False

    def apply(self, draft: Draft | None, block: Section) -> Draft | None:
        """The map after the block; None if it removes the map, or edits one that is not there."""
        if removes(block):
            return None
        grid, size = block.plain("grid"), block.plain("size")
        if grid or size:
            draft = Draft(None, {}, None, ())
            self.marks, self.doubtful = {}, bool(block.doubtful)
            board = self.draw(grid, size) if grid else size and Board(*size.value)
        elif draft:
            self.marks, self.doubtful = dict(draft.marks), draft.doubtful or bool(block.doubtful)
            # The broken line may have been a new size, which the cells below would fit.
            board = None if casts_doubt(block.doubtful, "size", "grid") else draft.board
        else:
            return Draft(None, {}, None, (block,), True) if block.doubtful else None
        if board:
            self.board = board
            is_known = not (self.doubtful and misread((*draft.blocks, block), "water"))
            self.edit(block, board.islands if grid else 0, terrain_is_known=is_known)
        sector_size = block.plain("sector-size") or draft.sector_size
        board = self.board if board else None
        doubtful = self.doubtful or not board
        return Draft(board, self.marks, sector_size, (*draft.blocks, block), doubtful)

    def draw(self, setting: Setting, size: Setting | None) -> Board | None:
        grid: Grid = setting.value
        height = len(grid.rows)
        if not height:
            return None
        if size and grid.sound and size.value != (grid.width, height):
            said, drawn = f"{size.value[0]}x{size.value[1]}", f"{grid.width}x{height}"
            message = say("the size is {size}, but the grid is {grid}", size=said, grid=drawn)
            help = say("correct the grid, or remove 'size': a grid needs none")
            related = [Related(say("the grid"), setting.place.location)]
            self.report(SIZE_MISMATCH.at(size.place.location, message, help, related=related))
            return None
        self.doubtful |= not grid.sound
        rows = (row[: grid.width].ljust(grid.width, ".") for row in grid.glyphs)
        drawn = "".join(grid.glyphs if grid.sound else rows)[::-1]
        others = sorted(set(drawn) - _TERRAIN, key=drawn.rfind, reverse=True)
        by_glyph = {str(marker["glyph"]).lower(): name for name, marker in self.markers.items()}
        for glyph in others:
            if name := by_glyph.get(glyph.lower()):
                self.marks[name] = self.marks.get(name, 0) | _cells_of(drawn, glyph)
            else:
                self.report_glyph(setting.place.path, grid, glyph)
        if grid.header and not grid.rows[0].text[0].isdigit():
            self.question_header(setting.place.path, grid, by_glyph)
        bits = drawn.translate(_ISLAND_BITS | dict.fromkeys(map(ord, others), "0"))
        return Board(grid.width, height, int(bits, 2))

    def report_glyph(self, path: str, grid: Grid, glyph: str) -> None:
        self.doubtful = True
        if self.origins.doubted("marker") or glyph in grid.strangers:
            return
        rows = {y: row for y, row in enumerate(grid.glyphs) if glyph in row}
        y = min(rows)
        x = rows[y].index(glyph)
        message, cell = say("{glyph} at {cell} is no marker's glyph"), Cell(x, y)
        if more := sum(row.count(glyph) for row in rows.values()) - 1:
            message = say_count(
                "{glyph} at {cell} is no marker's glyph (it is also in {n:,} other cell)",
                "{glyph} at {cell} is no marker's glyph (it is also in {n:,} other cells)",
                more,
            )
        message = message.fill(glyph=describe_character(glyph), cell=cell.name)
        location = locate_glyph(path, grid.rows[y], x)
        cells = [(x, y) for y in rows for x, at in enumerate(rows[y][: grid.width]) if at == glyph]
        self.report(UNKNOWN_GLYPH.at(location, message, GLYPH_HELP, cells=cells))

    def question_header(self, path: str, grid: Grid, by_glyph: Mapping[str, str]) -> None:
        assert grid.header
        if all(letter in by_glyph for letter in grid.header.text.lower() if letter.isalpha()):
            message = say("this line could be the column letters or a row of markers")
            help = say("number the rows: the line without a number is then the letters")
            self.report(INVALID_VALUE.at(locate_row(path, grid.header), message, help))
            self.doubtful = True

    def edit(self, block: Section, drawn_islands: Cells, *, terrain_is_known: bool) -> None:
        board, marks = self.board, self.marks
        if lines := block.values("island"):
            islands = board.islands
            if not all(line.areas for line in lines):
                islands = drawn_islands  # `island none`
            added = self.listed(lines, drawn_islands)
            board = board._replace(islands=islands | added)
            marks.update({name: cells & ~added for name, cells in marks.items()})
        if lines := block.values("water"):
            board = board._replace(islands=board.islands & ~self.listed(lines))
        self.board = board
        for name, group in self.by_marker(map(self.unmarking, block.values("unmark"))):
            erased = self.listed(group) if all(line.areas for line in group) else board.everything
            marks.update({each: marks[each] & ~erased for each in marks if name in ("", each)})
        for name, group in self.by_marker(block.values("mark")):
            for area in (area for line in group for area in line.areas if terrain_is_known):
                self.refuse_island(name, area)
            marks[name] = marks.get(name, 0) | self.listed(group) & board.water

    def unmarking(self, line: Marking) -> Marking:
        """An `unmark` line with its first cell read as a marker, if a marker has that name."""
        if not line.marker and line.areas and line.areas[0].place.word in self.markers:
            return line._replace(marker=line.areas[0].place, areas=line.areas[1:])
        return line

    def by_marker(self, lines: Iterable[Marking]) -> Iterator[tuple[str, list[Marking]]]:
        def name(line: Marking) -> str:
            return line.marker.word if line.marker else ""

        for word, group in groupby(sorted(lines, key=name), name):
            same = list(group)
            if same[0].marker and word not in self.markers:
                self.found += self.origins.unknown("marker", same[0].marker, self.markers)
                self.doubtful = True
            else:
                yield word, same

    def refuse_island(self, name: str, area: Area) -> None:
        cells = self.board.rectangle(area.corner, area.opposite)
        if cells and not cells & self.board.water:
            message = say("these cells are all islands, and {name} can only lie on water")
            if area.corner == area.opposite:
                message = say("{cell} is an island, and {name} can only lie on water")
            message = message.fill(cell=area.corner.name, name=quote(name))
            help = say("move the marker, or clear the cell with 'water'")
            self.report(
                MARKER_ON_ISLAND.at(area.place.location, message, help, cells=_if_single(area))
            )
            self.marks[name] = self.marks.get(name, 0) | cells  # So that it counts as placed.

    def listed(self, lines: Sequence[Marking], drawn: Cells = 0) -> Cells:
        """The cells of some lines. Rectangles may overlap; what adds no cell at all is reported."""
        board, cells = self.board, drawn
        repeated: set[Place] = set()
        areas = [area for line in lines for area in line.areas]
        for area in sorted(areas, key=lambda area: area.corner == area.opposite):
            if not (board.holds(area.corner) and board.holds(area.opposite)):
                self.report(off_map(board, area))
                self.doubtful = True
            elif (added := board.rectangle(area.corner, area.opposite)) & ~cells:
                cells |= added
            else:
                repeated.add(area.place)
        for line in lines if repeated else ():
            whole = line.intact and all(area.place in repeated for area in line.areas)
            for area in line.areas:
                if area.place in repeated:
                    self.report(_repeated(area, whole_line=whole))
        return cells


def removes(block: Section) -> bool:
    present = block.plain("present")
    return present is not None and not present.value


def off_map(board: Board, area: Area) -> Diagnostic:
    outside = area.opposite if board.holds(area.corner) else area.corner
    message = say("{cell} is off the map", cell=outside.name)
    last = Cell(board.width - 1, board.height - 1)
    help = say(
        "this map is {size}: its cells run from A1 to {last}",
        size=f"{board.width}x{board.height}",
        last=last.name,
    )
    return CELL_OFF_MAP.at(area.place.location, message, help, cells=[outside])


def _if_single(area: Area) -> list[Cell]:
    """A rectangle is found by its place: to list its cells for each finding would cost too much."""
    return [area.corner] * (area.corner == area.opposite)


def _cells_of(drawn: str, glyph: str) -> Cells:
    return int("1".join("0" * len(between) for between in drawn.split(glyph)), 2)


def _repeated(area: Area, *, whole_line: bool) -> Diagnostic:
    place = area.place
    name = area.corner.name + ("" if area.corner == area.opposite else f"..{area.opposite.name}")
    surplus = place.statement.extent if whole_line else _with_gap_before(place.statement, place)
    return DUPLICATE_CELL.at(
        place.location,
        say("{cells} is already listed in this map", cells=name),
        say("remove it, or correct it if you meant another cell"),
        fix=replacement(surplus, "", say("Remove the second {cells}", cells=name)),
        cells=_if_single(area),
    )


def _with_gap_before(statement: Statement, place: Place) -> Location:
    index = bisect_left(statement.values, place.first.column, key=lambda value: value.column)
    start = (statement.values[index - 1] if index else statement.keyword).end_column
    return Location(place.path, statement.line, start, statement.line, place.last.end_column)
