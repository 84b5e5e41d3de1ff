"""What `diff` prints. Signs carry all the meaning, and colour only repeats it."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import Message, say, say_count
from sublang.base.text.phrases import printable
from sublang.compiler.describe.comparison import CellChange, Comparison, Difference, MapChanges
from sublang.compiler.describe.text_chart import grid_lines
from sublang.compiler.syntax.writer import indented
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Marker
from sublang.tools.report.patches import LineMatcher, coloured_by_sign

_WIDTH = 90


def describe(comparison: Comparison, *, colour: bool, language: str = ENGLISH) -> str:
    sections = {
        say("Scenario"): _difference_lines(dict.fromkeys(comparison.about, ()), colour, language)
    }
    for modes, changes in comparison.maps:
        sections[say("Map ({modes})", modes=", ".join(modes))] = list(
            _map_lines(changes, colour, language)
        )
    sections[say("Rules")] = _difference_lines(comparison.rules, colour, language)
    shown = [
        "\n".join([translate(title, language), *indented(lines)])
        for title, lines in sections.items()
        if lines
    ]
    return "\n\n".join(shown) + "\n" if shown else ""


def _difference_lines(
    scopes: Mapping[Difference, Sequence[str]], colour: bool, language: str
) -> list[str]:
    lines = []
    for (subject, before, after, is_text), scope in scopes.items():
        holders = ", ".join(translate(each, language) for each in scope)
        label = printable(f"{subject} ({holders})" if scope else subject)
        if is_text:
            lines += [f"{label}:", *indented(list(_text_lines(before, after, colour)))]
        elif before is None:
            lines.append(f"{label}: {printable(translate(after or '', language))}".rstrip())
        else:
            now = "none" if after is None else after
            lines.append(f"{label}: {printable(before)} -> {printable(now)}")
    return lines


def _text_lines(before: str | None, after: str | None, colour: bool) -> Iterator[str]:
    old, new = ([] if text is None else text.split("\n") for text in (before, after))
    for tag, start, end, new_start, new_end in LineMatcher(old, new).get_opcodes():
        for sign, lines in (("-", old[start:end]), ("+", new[new_start:new_end])):
            if tag != "equal":
                yield from (
                    coloured_by_sign(f"{sign} {printable(line)}".rstrip(), colour) for line in lines
                )


def _glyph(marker: Marker | None) -> str:
    return (marker.glyph or "?") if marker else "#"


def _symbol(change: CellChange) -> str:
    """A + or -, and the glyph of what was added or removed."""
    return ("+" if change.added else "-") + _glyph(change.marker)


def _sentence(change: CellChange) -> Message:
    n = len(change.cells)
    if change.marker is None and change.added:
        return say_count("{n:,} island added: {cells}", "{n:,} islands added: {cells}", n)
    if change.marker is None:
        return say_count("{n:,} island removed: {cells}", "{n:,} islands removed: {cells}", n)
    id = change.marker.id
    if change.added:
        return say_count(
            "{n:,} {id} marker added: {cells}", "{n:,} {id} markers added: {cells}", n, id=id
        )
    return say_count(
        "{n:,} {id} marker removed: {cells}", "{n:,} {id} markers removed: {cells}", n, id=id
    )


def _map_lines(changes: MapChanges, colour: bool, language: str) -> Iterator[str]:
    yield from _difference_lines(dict.fromkeys(changes.differences, ()), colour, language)
    for change in changes.cells:
        names = " ".join(cell.name for cell in change.cells)
        first, *rest = wrap(translate(_sentence(change).fill(cells=names), language), _WIDTH)
        yield f"{coloured_by_sign(_symbol(change), colour)} {first}"
        yield from (f"   {line}" for line in rest)
    old, new = changes.old, changes.new
    if old is None or changes.cells or old.board != new.board:
        yield ""
        yield from _drawing(changes, colour)


def _drawing(changes: MapChanges, colour: bool) -> Iterator[str]:
    """The new map, large enough for the old one too, with a sign before each changed cell."""
    new = changes.new.board
    old = changes.old.board if changes.old else new
    width, height = max(old.width, new.width), max(old.height, new.height)
    glyphs = dict.fromkeys(new.cells(new.islands), "#")
    for marker in reversed(changes.new.markers):
        glyphs |= dict.fromkeys(new.cells(marker.cells), _glyph(marker))
    # Where a cell has several changes, an island's shows before a marker's, and + before -.
    ranked = sorted(changes.cells, key=lambda change: (not change.marker, change.added))
    symbols = {cell: _symbol(change) for change in ranked for cell in change.cells}

    def drawn(cell: Cell) -> str:
        if cell in symbols:
            return coloured_by_sign(symbols[cell], colour)
        if new.holds(cell) != old.holds(cell):
            return coloured_by_sign("+." if new.holds(cell) else "-.", colour)
        return f" {glyphs.get(cell, '.')}" if new.holds(cell) else "  "

    yield from grid_lines(range(width), range(height), drawn, width=2, margin=len(str(height)))
