"""Maps in plain characters: any cells under their coordinates, and a chart with its sectors."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from string import ascii_lowercase, digits

from wcwidth import wcswidth

from sublang.base.text.labels import column_label
from sublang.compiler.syntax.grids import is_marker_glyph
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Map, Marker

Paint = Callable[[str, str], str]  # A text and its role: island, marker, faint or heading.


def grid_lines(
    columns: range,
    rows: range,
    draw: Callable[[Cell], str],
    *,
    width: int,
    margin: int = 2,
    gap: str = " ",
    sector_width: int | None = None,
    bar: str = "|",
) -> list[str]:
    """The lines of a grid: the columns' letters, then the rows with numbers in a `margin`.

    `draw` gives `width` characters for a cell, colours aside. With a `sector_width`, a `bar`
    stands on both sides of each sector.
    """

    def line(number: object, cells: Iterable[str], bar: str) -> str:
        parts: list[str] = []
        for x, cell in zip(columns, cells, strict=True):
            parts += [bar, cell] if sector_width and not (parts and x % sector_width) else [cell]
        return f"{number:>{margin}} {gap.join(parts + [bar] * bool(sector_width))}".rstrip()

    labels = [column_label(x).rjust(width) for x in columns]
    # Without a gap two-letter columns would run together, so their letters stand one above another.
    tiers = [labels] if gap else [[each[n].rjust(width) for each in labels] for n in range(width)]
    letters = filter(None, (line("", tier, " ") for tier in tiers))
    return [*letters, *(line(y + 1, (draw(Cell(x, y)) for x in columns), bar) for y in rows)]


def marker_glyphs(chart: Map) -> dict[str, str]:
    """A glyph for each marker: its own if that is one column wide, or else a free one."""
    glyphs = {m.id: m.glyph for m in chart.markers if m.glyph and wcswidth(m.glyph) == 1}
    for marker in chart.markers:
        taken = {glyph.lower() for glyph in glyphs.values()}
        wanted = (*filter(is_marker_glyph, marker.id + ascii_lowercase), *digits)
        glyphs.setdefault(marker.id, next(glyph for glyph in wanted if glyph not in taken))
    return glyphs


def covered_cells(chart: Map, marker: Marker) -> list[Cell]:
    """The cells of a marker on which an earlier marker is drawn instead."""
    above = 0
    for earlier in chart.markers[: chart.markers.index(marker)]:
        above |= earlier.cells
    return list(chart.board.cells(marker.cells & above))


def chart_lines(chart: Map, columns: int, paint: Paint) -> Iterator[str]:
    """The lines of a map with its sectors; in strips, west first, if wider than `columns`."""
    board, glyphs = chart.board, marker_glyphs(chart)
    drawn = dict.fromkeys(board.cells(board.islands), ("#", "island"))
    for marker in reversed(chart.markers):
        drawn |= dict.fromkeys(board.cells(marker.cells), (glyphs[marker.id], "marker"))
    margin, width = len(str(board.height)), len(column_label(board.width - 1))

    def draw(cell: Cell) -> str:
        return " " * (width - 1) + paint(*drawn.get(cell, (".", "")))

    for strip in _strips(chart, columns - margin - 2, width + 1):
        groups = [list(xs) for _, xs in groupby(strip, lambda x: x // chart.sector_width)]
        lengths = [(width + 1) * len(xs) + 1 for xs in groups]
        letters, *rows = grid_lines(
            strip,
            range(board.height),
            draw,
            width=width,
            margin=margin,
            sector_width=chart.sector_width,
            bar=paint("|", "faint"),
        )
        yield letters
        for y, row in enumerate(rows):
            if y % chart.sector_height == 0:
                numbers = [str(chart.sector_of(Cell(xs[0], y))) for xs in groups]
                yield " " * (margin + 1) + _level_line(numbers, lengths, paint)
            yield row
        yield " " * (margin + 1) + _level_line([""] * len(groups), lengths, paint)
        yield ""


def _level_line(numbers: list[str], lengths: list[int], paint: Paint) -> str:
    parts = (
        (f" {number} " if number and len(number) + 2 <= length else number).center(length, "-")
        for number, length in zip(numbers, lengths, strict=True)
    )
    return paint(f"+{'+'.join(parts)}+", "faint")


def _strips(chart: Map, room: int, pitch: int) -> list[range]:
    """The columns of each strip of a wide map: whole sectors, unless not even one fits."""
    sectors = room // (chart.sector_width * pitch + 2)
    step = sectors * chart.sector_width or max((room - 4) // pitch, 1)
    width = chart.board.width
    return [range(start, min(start + step, width)) for start in range(0, width, step)]
