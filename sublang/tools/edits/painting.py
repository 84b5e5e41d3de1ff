"""Changing a map's source until it says what was painted.

What a map block means is known to `resolve` alone: each step makes a small edit, and the next
asks what is still missing. `mode` is None for a map that serves both modes.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, cast

from sublang.base.diagnostics import Edit
from sublang.compiler.language.layer import Section
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.drafts import Draft
from sublang.compiler.resolve.scenario import Resolved
from sublang.compiler.syntax.grids import ISLAND_GLYPHS, WATER_GLYPHS
from sublang.compiler.syntax.tree import Grid
from sublang.compiler.syntax.writer import block_lines, grid_lines, map_lines
from sublang.rules.model.geometry import Board, Cell, Cells, fitting_sector_sides
from sublang.rules.model.vocabulary import BRUSHES, MODES, PRINTED_SIDES
from sublang.tools.edits import cell_lists, drawings, statements
from sublang.tools.edits.cell_lists import lines_of
from sublang.tools.edits.source import Declined, Source

_USUAL_SECTORS = cast(tuple[int, int], BLOCKS["map"]["sector-size"].default)


class Picture(NamedTuple):
    """What a map shows: its board, and the cells of each marker."""

    board: Board
    marks: Mapping[str, Cells]

    def marked(self, name: str) -> Cells:
        return self.marks.get(name, 0)

    def differences(self, other: "Picture") -> Cells:
        cells = self.board.islands ^ other.board.islands
        for name in {**self.marks, **other.marks}:
            cells |= self.marked(name) ^ other.marked(name)
        return cells


def _picture(board: Board, marks: Mapping[str, Cells]) -> Picture:
    afloat = {name: cells & board.water for name, cells in marks.items()}
    return Picture(board, {name: cells for name, cells in afloat.items() if cells})


def can_paint(resolved: Resolved, mode: str) -> bool:
    return not resolved.origins.doubted("map") and any(m.id == mode for m in resolved.charted)


def is_shared(resolved: Resolved) -> bool:
    """Whether the same blocks make the map of both modes."""
    drafts = resolved.origins.drafts
    return len(drafts) == len(MODES) and len({draft.blocks for draft in drafts.values()}) == 1


def paint(
    source: Source, mode: str | None, brush: str, cells: Iterable[Cell], marker: str = ""
) -> Source:
    """Paints cells with a brush. Water washes markers away too, and a marker skips islands."""
    board, marks = _read(source, mode)
    stroke = board.bits(cells)
    if brush == "island":
        board = board._replace(islands=board.islands | stroke)
    elif brush == "water":
        board = board._replace(islands=board.islands & ~stroke)
        marks = {name: marked & ~stroke for name, marked in marks.items()}
    elif marker not in source.origins.rules[mode or MODES[0], None].markers:
        raise Declined("out-of-date")
    else:
        others = marks.get(marker, 0) & ~stroke
        marks = {**marks, marker: others | stroke if brush == "mark" else others}
    return _edited_to_show(source, mode, _picture(board, marks))


def replace_islands(
    source: Source, mode: str | None, board: Board, since: Source | None = None
) -> Source:
    """Puts new islands on a map of the same size. Markers stay where there is still water.

    Cells that have been painted `since` an earlier text stay as they are.
    """
    old, earlier = _read(source, mode), _read(since or source, mode)
    if not old.board[:2] == earlier.board[:2] == board[:2]:
        raise Declined("out-of-date")
    newer = old.differences(earlier)
    board = board._replace(islands=board.islands & ~newer | old.board.islands & newer)
    sectors = _draft(source, mode).sector_shape
    source = _with_block(source, mode)
    if not _starts_afresh(_block(source, mode)):
        source = _start_afresh(source, mode, board.width, board.height)
    return _with_sectors(_edited_to_show(source, mode, _picture(board, old.marks)), mode, sectors)


def resize(
    source: Source, mode: str | None, size: tuple[int, int], sectors: tuple[int, int]
) -> Source:
    """Resizes a map, keeping its north-west corner.

    Sectors that would not fit become the nearest that do.
    """
    old, board = _read(source, mode), Board(*size)
    across, down = map(_sector_side, size, sectors, old.board[:2], _USUAL_SECTORS)
    if size != old.board[:2]:
        source = _with_block(source, mode)
        if _starts_afresh(_block(source, mode)):
            source = _resize_in_place(source, mode, *size)
        else:
            source = _start_afresh(source, mode, *size)
        marks = {name: board.bits(old.board.cells(cells)) for name, cells in old.marks.items()}
        islands = board.bits(old.board.cells(old.board.islands))
        source = _edited_to_show(source, mode, _picture(board._replace(islands=islands), marks))
    return _with_sectors(source, mode, (across, down))


def wished_sectors(board: Board, sectors: tuple[int, int]) -> list[int]:
    """The sectors to aim for in a resize: the usual ones, where these only stand in for them."""
    sides = zip(board[:2], sectors, _USUAL_SECTORS, strict=True)
    return [
        usual if fitting_sector_sides(side, usual)[0] == own else own for side, own, usual in sides
    ]


def _sector_side(side: int, wanted: int, old_side: int, usual: int) -> int:
    if side % wanted == 0:
        return wanted
    # A side of 11 or 13 allows only one long sector, which is thus nobody's wish.
    was_forced = fitting_sector_sides(old_side, wanted) == [wanted]
    return fitting_sector_sides(side, min(wanted, usual) if was_forced else wanted)[0]


def add_map(source: Source, mode: str) -> Source:
    """Adds open water of the printed size, for a mode that has no map."""
    if source.origins.doubted("map") or source.layer.kind != "scenario":
        raise Declined("mend-first")
    if mode in source.origins.drafts:
        return source
    side = PRINTED_SIDES[mode]
    lines = map_lines(Board(side, side).rows(), mode)
    if (old := source.layer.section("map", mode)) is None:
        return source.edited([statements.add_to_file(source.tree, lines, ["map"])])
    return source.edited([statements.replace(source.tree, old.opener.statement, lines)])


def _draft(source: Source, mode: str | None) -> Draft:
    if not can_paint(source.resolved, mode or MODES[0]):
        raise Declined("mend-first")
    if mode is None and not is_shared(source.resolved):
        raise Declined("out-of-date")
    return source.origins.drafts[mode or MODES[0]]


def _read(source: Source, mode: str | None) -> Picture:
    draft = _draft(source, mode)
    assert draft.board
    return _picture(draft.board, draft.marks)


def _starts_afresh(block: Section) -> bool:
    return bool(block.plain("grid") or block.plain("size"))


def _own_block(source: Source, mode: str | None) -> Section | None:
    """The block of this file that has the last word on the map, and on no other map."""
    layer = source.layer
    plain = layer.section("map")
    if mode is None:
        return plain
    if own := layer.section("map", mode):
        return own
    (other,) = set(MODES) - {mode}
    theirs = source.origins.drafts.get(other)
    if plain is None or (theirs and plain in theirs.blocks):
        return None
    # Cells added to a block that edits an inherited map would have to fit the other mode's too.
    return plain if _starts_afresh(plain) or not layer.section("map", other) else None


def _block(source: Source, mode: str | None) -> Section:
    block = _own_block(source, mode)
    assert block
    return block


def _with_block(source: Source, mode: str | None) -> Source:
    if _own_block(source, mode):
        return source
    lines = block_lines(f"map {mode}" if mode else "map", [])
    return source.edited([statements.add_to_file(source.tree, lines, ["map"])])


def _edited_to_show(source: Source, mode: str | None, wanted: Picture) -> Source:
    if _read(source, mode) == wanted:
        return source
    source = _with_block(source, mode)
    # In a grid without row numbers, a first row of letters can pass for the column letters.
    for use_letters in (True, False):
        try:
            result = source.edited(_retract(source, mode, wanted, use_letters))
            for missing in (_missing_terrain, _missing_marks):
                for keyword, marker, cells in missing(_read(result, mode), wanted):
                    if cells:
                        where = result.tree, wanted.board, _block(result, mode)
                        result = result.edited([cell_lists.add(*where, keyword, marker, cells)])
            if _read(result, mode) == wanted:
                block = _block(result, mode).opener.statement
                return result.edited(statements.remove_if_empty(result.tree, block))
        except Declined:
            if not use_letters:
                raise
    raise Declined("cannot-write")


def _missing_terrain(now: Picture, wanted: Picture) -> Iterator[tuple[str, str | None, Cells]]:
    yield "island", None, wanted.board.islands & now.board.water
    yield "water", None, wanted.board.water & now.board.islands


def _missing_marks(now: Picture, wanted: Picture) -> Iterator[tuple[str, str | None, Cells]]:
    for name in {**now.marks, **wanted.marks}:
        yield "unmark", name, now.marked(name) & ~wanted.marked(name)
        yield "mark", name, wanted.marked(name) & ~now.marked(name)


def _retract(
    source: Source, mode: str | None, wanted: Picture, use_letters: bool
) -> Iterator[Edit]:
    """Draws what a grid can show, and strikes out of the lists what is no longer true."""
    tree, block, now = source.tree, _block(source, mode), _read(source, mode)
    board, markers = wanted.board, source.origins.rules[mode or MODES[0], None].markers
    reshaped, changed = now.board.islands ^ board.islands, now.differences(wanted)
    drawn = block.plain("grid")
    for keyword, untrue in (("island", board.water), ("water", board.islands)):
        cells, idle = reshaped & untrue, 0
        if drawn:
            cells = changed if keyword == "island" else reshaped
            idle = _drawn_with(board, drawn.value, ISLAND_GLYPHS) if keyword == "island" else 0
        yield from cell_lists.strike_out(tree, board, lines_of(block, keyword), cells, idle)
    listed = dict.fromkeys(markers, 0)
    for name in markers:
        lines, untrue = lines_of(block, "mark", name), changed & board.water & ~wanted.marked(name)
        for area in (area for line in lines for area in line.areas):
            listed[name] |= (cells := cell_lists.cells_of(board, area))
            # A rectangle may go on covering islands, as long as it has some water.
            untrue |= 0 if cells & board.water else cells & changed
        yield from cell_lists.strike_out(tree, board, lines, untrue, board.islands)
        regained = wanted.marked(name) & ~now.marked(name)
        yield from cell_lists.strike_out(tree, board, lines_of(block, "unmark", name), regained)
    if drawn:
        letters = {name: m["glyph"] for name, m in markers.items() if m["glyph"] and use_letters}
        unlisted = {glyph: wanted.marked(name) & ~listed[name] for name, glyph in letters.items()}
        glyphs = _glyphs(drawn.value, board, changed, unlisted, use_letters)
        yield from drawings.redraw(tree.path, drawn.value, glyphs)


def _drawn_with(board: Board, grid: Grid, glyphs: str) -> Cells:
    rows = enumerate(grid.glyphs)
    return board.bits(Cell(x, y) for y, row in rows for x, g in enumerate(row) if g in glyphs)


def _glyphs(
    grid: Grid, board: Board, changed: Cells, markers: Mapping[str, Cells], use_letters: bool
) -> dict[Cell, str]:
    """The glyph to draw on each changed cell.

    A cell shows one marker at most: the one that it showed already, if that stays.
    """
    island = drawings.spelling(grid, ISLAND_GLYPHS) if use_letters else ISLAND_GLYPHS[0]
    glyphs = dict.fromkeys(board.cells(changed), drawings.spelling(grid, WATER_GLYPHS))
    glyphs.update(dict.fromkeys(board.cells(changed & board.islands), island))
    kept = {}
    for glyph, cells in markers.items():
        if cells & changed:
            spelled = drawings.spelling(grid, glyph + glyph.swapcase()[0])
            for cell in board.cells(cells & changed):
                glyphs[cell] = spelled
                if (old := grid.glyphs[cell.y][cell.x]).lower() == glyph.lower():
                    kept[cell] = old
    return glyphs | kept


def _resize_in_place(source: Source, mode: str | None, width: int, height: int) -> Source:
    if (drawn := _block(source, mode).plain("grid")) and not statements.starts_its_line(
        source.tree, drawn.place.statement
    ):
        opener = _block(source, mode).opener.statement
        source = source.edited([statements.unfold(source.tree, opener)])
    tree, block, board = source.tree, _block(source, mode), _read(source, mode).board
    markers = source.origins.rules[mode or MODES[0], None].markers
    lost = board.everything & ~board.rectangle(Cell(0, 0), Cell(width - 1, height - 1))
    edits: list[Edit] = []
    for keyword in BRUSHES:
        idle = board.islands if keyword == "mark" else 0
        for name in (None, *markers):
            edits += cell_lists.strike_out(tree, board, lines_of(block, keyword, name), lost, idle)
    if size := block.plain("size"):
        edits.append(Edit(size.place.location, f"{width}x{height}"))
    if drawn := block.plain("grid"):
        edits += drawings.resize(tree, drawn.place.statement, width, height)
    return source.edited(edits)


def _start_afresh(source: Source, mode: str | None, width: int, height: int) -> Source:
    """Turns a block that edits an earlier map into a drawing of open water."""
    body = _block(source, mode).opener.statement.body or ()
    stale = [each for each in body if each.keyword.word in BRUSHES]
    source = source.edited(statements.remove_all(source.tree, stale))
    lines = block_lines("grid", grid_lines(Board(width, height).rows()))
    opener = _block(source, mode).opener.statement
    return source.edited([statements.add_to_block(source.tree, opener, lines)])


def _with_sectors(source: Source, mode: str | None, sectors: tuple[int, int]) -> Source:
    if _draft(source, mode).sector_shape == sectors:
        return source
    source = _with_block(source, mode)
    block, words = _block(source, mode), f"{sectors[0]}x{sectors[1]}"
    if old := block.plain("sector-size"):
        return source.edited([Edit(old.place.location, words)])
    line = f"sector-size {words}"
    return source.edited([statements.add_to_block(source.tree, block.opener.statement, [line])])
