"""A map between its blocks: where each cell was set, and the map of the model that it becomes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Location, declare
from sublang.base.text.messages import listing, say
from sublang.compiler.language.layer import Place, Section, Setting, casts_doubt
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.parameter_blocks import fields_of
from sublang.compiler.resolve.rules import Rules
from sublang.compiler.syntax.grids import locate_glyph
from sublang.rules.model.geometry import Board, Cell, Cells, fitting_sector_sides
from sublang.rules.model.scenario import Map, Marker, Mode

UNEVEN_SECTORS = declare(
    "uneven-sectors",
    "error",
    say("The sectors do not divide the map."),
    why=say("Drone, sonar and surfacing all speak of sectors, so each cell needs a whole one."),
    bad="map { size 12x12 }",
    good="map {\n  size 12x12\n  sector-size 4x4\n}",
)


class Draft(NamedTuple):
    """A map after some blocks."""

    board: Board | None  # None where even its size is in doubt.
    marks: Mapping[str, Cells]
    sector_size: Setting | None
    blocks: tuple[Section, ...]  # The map's blocks, from the last that started it afresh.
    doubtful: bool = False

    @property
    def sector_shape(self) -> tuple[int, int]:
        shape = self.sector_size.value if self.sector_size else BLOCKS["map"]["sector-size"].default
        assert isinstance(shape, tuple)
        return shape

    @property
    def start(self) -> Place:
        """The place of the `size` or `grid` that the map started from."""
        first = self.blocks[0]
        setting = first.plain("grid") or first.plain("size")
        return setting.place if setting else first.opener

    def locate(self, cell: Cell, marker: str | None = None) -> Location:
        for block in reversed(self.blocks):
            if self.board and (place := _listed_places(block, self.board, marker).get(cell)):
                return place.location
        start = self.start
        grid = start.statement.grid
        if grid and cell.y < len(grid.rows):
            return locate_glyph(start.path, grid.rows[cell.y], cell.x)
        return start.location


@lru_cache(maxsize=64)
def _listed_places(block: Section, board: Board, marker: str | None) -> dict[Cell, Place]:
    """The place at which a block lists each cell: as terrain, or for one marker."""
    places: dict[Cell, Place] = {}
    unlisted = board.everything
    for name in ("mark",) if marker else ("water", "island"):
        for line in block.values(name):
            for area in line.areas if not marker or line.marker.word == marker else ():
                if cells := board.rectangle(area.corner, area.opposite) & unlisted:
                    places |= dict.fromkeys(board.cells(cells), area.place)
                    unlisted ^= cells
    return places


def misread(blocks: Sequence[Section], keyword: str) -> bool:
    """Whether the grid, or a line with this keyword, may say something else than was read."""
    grid = blocks[0].plain("grid")
    is_sound = grid is None or grid.value.sound
    return not is_sound or any(casts_doubt(block.doubtful, keyword) for block in blocks)


def finish(draft: Draft, rules: Rules, mode: Mode) -> Map:
    """The model's map for a draft.

    `mode` has the systems that markers hide from, and the events that place markers.
    """
    assert draft.board
    markers, placed = [], mode.placed_markers
    for name, merged in rules.markers.items():
        if (cells := draft.marks.get(name, 0)) or name in placed:
            fields = dict(fields_of("marker", merged))
            if fields["hides_from"]:
                fields["hides_from"] = rules.covered(fields["hides_from"], mode.system_ids)
            markers.append(Marker(name, *merged.texts, cells=cells, **fields))
    return Map(draft.board, *draft.sector_shape, tuple(markers))


def uneven_sectors(draft: Draft) -> Diagnostic | None:
    board, (across, down) = draft.board, draft.sector_shape
    if board is None or not (board.width % across or board.height % down):
        return None
    if misread(draft.blocks, "sector-size"):
        return None
    widths = fitting_sector_sides(board.width, across)[:4]
    heights = fitting_sector_sides(board.height, down)[:4]
    shapes = [(side, side) for side in widths if side in heights]
    shapes += [(w, h) for w in widths[:2] for h in heights[:2] if w != h and len(shapes) < 3]
    sizes = listing(f"{width}x{height}" for width, height in shapes)
    place = draft.sector_size.place if draft.sector_size else draft.start
    message = say(
        "sectors of {sector} do not divide a map of {size}",
        sector=f"{across}x{down}",
        size=f"{board.width}x{board.height}",
    )
    help = say("'sector-size' could be {sizes}", sizes=sizes)
    return UNEVEN_SECTORS.at(place.location, message, help)
