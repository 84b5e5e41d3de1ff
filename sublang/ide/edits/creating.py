"""New systems, markers, tracks and events, named after the title that their designer typed."""

from collections.abc import Sequence

from sublang.commands.naming import id_for, title_for
from sublang.ide.edits.blocks import add_lines, common_rules
from sublang.ide.edits.source import Declined, Source
from sublang.ide.subjects import Subject
from sublang.syntax.grids import MARKER_SYMBOLS, is_marker_glyph
from sublang.syntax.writer import block_lines, text_lines


def new_name(source: Source, block: str, title: str) -> str:
    """The id that a new thing gets, a team too."""
    name = id_for(title, block)
    if Subject(block, name).within(common_rules(source)):
        raise Declined("name-taken", name)
    return name


def title_lines(source: Source, title: str) -> list[str]:
    """What the block of a new thing starts with."""
    return text_lines("title", title_for(title))


def create(
    source: Source, title: str, like: str | None, block: str = "marker", body: Sequence[str] = ()
) -> Source:
    """A system like another one or, with none, a `block` with these further lines."""
    block, rules = "system" if like else block, common_rules(source)
    if like and like not in rules.systems:
        raise Declined("out-of-date")
    name, lines = new_name(source, block, title), [*title_lines(source, title), *body]
    taken = {str(marker["glyph"]).lower() for marker in rules.markers.values()}
    glyphs = (g for g in name + MARKER_SYMBOLS if is_marker_glyph(g) and g not in taken)
    if block == "marker" and (glyph := next(glyphs, None)):
        lines += text_lines("glyph", glyph)
    opening = f"define {name} like {like}" if like else f"{block} {name}"
    return add_lines(source, Subject(), block_lines(opening, lines), opening.split()[:1])
