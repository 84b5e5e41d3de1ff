"""What a keyword, a name, a glyph or a cell means here."""

from collections.abc import Iterator

from lsprotocol import types

from sublang.commands.explaining import FILE_KIND_HELP
from sublang.diagnostics import Location
from sublang.ide.cursor import Spot
from sublang.ide.expectation import expected_at
from sublang.ide.names import Name, name_at, origins_of, rules_at
from sublang.language.parameter import Parameter
from sublang.lsp.markup import Markup
from sublang.lsp.snapshot import Snapshot
from sublang.lsp.values import Address, address_of, block_lines, key_of, value_lines
from sublang.model.geometry import Cell, parse_cell
from sublang.model.scenario import Map
from sublang.model.steps import REASONS
from sublang.model.vocabulary import FILE_KINDS
from sublang.project.pipeline import Examined
from sublang.syntax.grids import locate_glyph
from sublang.text.messages import listing
from sublang.text.phrases import counted

Paragraphs = list[str]


def hover(snapshot: Snapshot, spot: Spot, at: Location, markup: Markup) -> types.Hover | None:
    examined = snapshot.examine(at.path)
    where, keyword = spot.place.location, spot.statement.keyword.word
    paragraphs: Paragraphs = []
    if spot.value is None:
        if glyph := _glyph_at(spot, at):
            where, paragraphs = glyph[1], _cell(markup, examined, spot, glyph[0], glyph[0])
    elif name := name_at(snapshot.project, examined, spot):
        paragraphs = _name(markup, examined, spot, name)
    elif corners := _corners(examined, spot):
        paragraphs = _cell(markup, examined, spot, *corners)
    elif keyword in FILE_KINDS and not spot.outer:
        paragraphs = [markup.code(f"{keyword} ID"), markup.text(FILE_KIND_HELP[keyword])]
    elif reason := refusal_help(spot, spot.place.word):
        paragraphs = [markup.text(reason)]
    elif spot.parameter:
        paragraphs = describe_parameter(markup, examined, spot, spot.parameter, key_of(spot))
    return types.Hover(markup.content(*paragraphs), snapshot.range(where)) if paragraphs else None


def describe_parameter(
    markup: Markup, examined: Examined, spot: Spot, parameter: Parameter, key: str
) -> Paragraphs:
    paragraphs = [markup.code(parameter.synopsis), markup.text(parameter.help)]
    address = address_of(spot)
    if address and examined.resolved and _is_one_value(parameter):
        origins = examined.resolved.origins
        lines = value_lines(markup, origins, rules_at(origins, spot), address, key)
        paragraphs.append("\n".join(lines))
    return paragraphs


def refusal_help(spot: Spot, word: str) -> str | None:
    return REASONS.get(word) if [value.word for value in spot.before] == ["refused"] else None


def _is_one_value(parameter: Parameter) -> bool:
    """Texts, and lists of whole lines, say nothing that the source does not show better."""
    if parameter.name in ("allow", "extends", "language", "alias"):
        return False
    return parameter.kind == "names" or not (parameter.repeats or parameter.kind == "text")


def _name(markup: Markup, examined: Examined, spot: Spot, name: Name) -> Paragraphs:
    heading = markup.code(f"{name.kind} {name.word}")
    paragraphs = [f"{heading}: {markup.text(name.summary)}" if name.summary else heading]
    paragraphs.append(markup.text(name.about))
    if name.block:
        origins, address = origins_of(examined), Address(name.kind, name.word)
        views = rules_at(origins, spot)
        keys = [key for key, parameter in name.block.table.items() if _is_one_value(parameter)]
        paragraphs.append("\n".join(block_lines(markup, origins, views, address, keys)))
    return paragraphs


def _glyph_at(spot: Spot, at: Location) -> tuple[Cell, Location] | None:
    grid = spot.statement.grid
    assert grid
    y = next(y for y, row in enumerate(grid.rows) if row.line == at.line)
    for x in range(min(len(grid.glyphs[y]), grid.width)):
        where = locate_glyph(at.path, grid.rows[y], x)
        if where.column <= at.column < where.end_column:
            return Cell(x, y), where
    return None


def _corners(examined: Examined, spot: Spot) -> tuple[Cell, Cell] | None:
    first, dots, last = spot.place.word.partition("..")
    corner, opposite = parse_cell(first), parse_cell(last if dots else first)
    if corner and opposite and "cell" in expected_at(spot, examined.resolved).kinds:
        return corner, opposite
    return None


def _cell(markup: Markup, examined: Examined, spot: Spot, corner: Cell, other: Cell) -> Paragraphs:
    name = markup.code(corner.name if corner == other else f"{corner.name}..{other.name}")
    modes: dict[str, list[str]] = {}
    for mode, chart in _charts(examined, spot):
        modes.setdefault(_contents(chart, corner, other), []).append(mode)
    if len(modes) < 2:
        return [": ".join([name, *modes])]
    return [name, "\n".join(f"- {listing(each, 'and')}: {facts}" for facts, each in modes.items())]


def _charts(examined: Examined, spot: Spot) -> Iterator[tuple[str, Map]]:
    """The finished maps that the block around a spot has a part in, or is played on."""
    if (resolved := examined.resolved) is None:
        return
    for script in resolved.scripts:
        if script.statement is spot.enclosing("example") and (example := script.example):
            played = (mode.map for mode in resolved.scenario.modes if mode.id == example.mode)
            yield example.mode, example.map or next(played)
    for mode in resolved.scenario.modes:
        draft, opener = resolved.origins.drafts.get(mode.id), spot.enclosing("map")
        if draft and draft.board and any(b.opener.statement is opener for b in draft.blocks):
            yield mode.id, mode.map


def _contents(chart: Map, corner: Cell, opposite: Cell) -> str:
    board = chart.board
    if not (board.holds(corner) and board.holds(opposite)):
        return f"off the map, which is {board.width}x{board.height}"
    cells = board.rectangle(corner, opposite)
    sectors = [str(number) for number, sector in enumerate(chart.sectors, 1) if sector & cells]
    facts = [f"sector{'s' * (len(sectors) > 1)} {listing(sectors, 'and')}"]
    if corner == opposite:
        facts.append("water" if board.is_water(corner) else "island")
    else:
        islands = counted((cells & board.islands).bit_count(), "island")
        facts.append(f"{counted(cells.bit_count(), 'cell')} with {islands}")
    if markers := [marker.id for marker in chart.markers if marker.cells & cells]:
        facts.append(f"marked {listing(markers, 'and')}")
    return ", ".join(facts)
