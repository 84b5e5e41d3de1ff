"""A sketch whose symbols have their meanings, as a scenario's source."""

from collections.abc import Mapping
from string import ascii_lowercase

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.compiler.syntax.grids import MARKER_SYMBOLS, is_marker_glyph
from sublang.compiler.syntax.writer import block_lines, indented, map_lines, text_lines
from sublang.rules.model.geometry import Cell, fitting_sector_sides
from sublang.tools.importers.refusals import Unimportable
from sublang.tools.importers.sketch import ISLAND, WATER, Size, Sketch


def sector_size(size: Size) -> Size:
    """The size of a new map's sectors.

    A side is the printed game's 5 where that fits; else about a quarter of the map's, and no
    sliver.
    """

    def side(length: int) -> int:
        fitting = fitting_sector_sides(length, 5 if length % 5 == 0 else max(5, length // 4))
        return next((each for each in fitting if each > 2), length)

    return side(size[0]), side(size[1])


def write_source(
    id: str, title: str, sketch: Sketch, meanings: Mapping[str, str], built_in: Mapping[str, str]
) -> str:
    """The source of a scenario with this map.

    `built_in` has the glyph of each marker that needs no block.
    """
    glyphs = _glyphs(meanings, built_in)
    rows = [["."] * sketch.size[0] for _ in range(sketch.size[1])]
    stacked: dict[str, list[Cell]] = {}
    for cell in sorted(sketch.cells, key=lambda cell: (cell.y, cell.x)):
        layers = [meanings[symbol] for symbol in sketch.cells[cell]]
        markers = [name for name in dict.fromkeys(layers) if name in glyphs]
        if sketch.is_island(cell, meanings):
            rows[cell.y][cell.x] = "#"
        elif markers:
            rows[cell.y][cell.x] = glyphs[markers.pop(0)]
        for name in markers:
            stacked.setdefault(name, []).append(cell)
    chart = map_lines(["".join(row) for row in rows], sector_size=sector_size(sketch.size))
    chart[-1:-1] = indented(
        [f"mark {name} {' '.join(cell.name for cell in cells)}" for name, cells in stacked.items()]
    )
    lines = [f"scenario {id}", *text_lines("title", title), "", *chart]
    for name, glyph in glyphs.items():
        if name not in built_in:
            lines += ["", *block_lines(f"marker {name}", text_lines("glyph", glyph))]
    return "\n".join([*lines, ""])


def _glyphs(meanings: Mapping[str, str], built_in: Mapping[str, str]) -> dict[str, str]:
    """Each marker's glyph. A new marker keeps its symbol, or else takes a letter of its name."""
    names = {name: symbol for symbol, name in meanings.items() if name not in (WATER, ISLAND)}
    if len({*names, *built_in}) > limits.MARKERS:
        raise Unimportable(
            say("this map has more than {limit} new markers", limit=limits.MARKERS - len(built_in))
        )
    glyphs = {name: built_in[name] for name in names if name in built_in}
    for name, symbol in names.items():
        taken = {glyph.lower() for glyph in (*glyphs.values(), *built_in.values())}
        wanted = (symbol, *name, *ascii_lowercase, *MARKER_SYMBOLS)
        free = (g for g in wanted if g.isascii() and is_marker_glyph(g) and g.lower() not in taken)
        glyphs.setdefault(name, next(free, ""))
    return glyphs
