"""New systems, markers, tracks, events and decks, named after the title that was typed."""

from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase
from unicodedata import normalize

from sublang.base import limits
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.rules import Rules
from sublang.compiler.syntax.grids import MARKER_SYMBOLS, is_marker_glyph
from sublang.compiler.syntax.writer import block_lines, text_lines
from sublang.tools.commands.naming import id_for
from sublang.tools.edits.blocks import add_lines, common_rules
from sublang.tools.edits.languages import typed_in
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.statements import typed_lines
from sublang.tools.queries.subjects import Subject
from sublang.tools.queries.values_in_force import has_use_for, words_of


def new_name(source: Source, block: str, title: str) -> str:
    """The id that a new thing gets, a team too. Titles that only sound alike are numbered."""
    rules, name = common_rules(source), id_for(title, block)
    stem, numbers = name[: limits.NAME_CHARACTERS - 4].rstrip("-"), count(2)
    while holder := Subject(block, name).within(rules):
        known = (name, *(holder["title"] or {}).values())
        if _as_typed(title).casefold() in map(str.casefold, known):
            raise Declined("name-taken", title)
        name = f"{stem}-{next(numbers)}"
    return name


def title_lines(source: Source, title: str, language: str | None = None) -> list[str]:
    """The `title` lines that the block of a new thing starts with. `language` is the page's."""
    main = source.layer.language
    tag = typed_in(source, language) if language else main
    return typed_lines("title" if tag == main else f"title {tag}", _as_typed(title))


def _as_typed(title: str) -> str:
    return " ".join(normalize("NFC", title).split())


def create(
    source: Source,
    title: str,
    like: str | None,
    block: str = "marker",
    body: Sequence[str] = (),
    language: str | None = None,
) -> Source:
    """Adds a system `like` another one or, with none, a `block` with these further lines."""
    block, rules = "system" if like else block, common_rules(source)
    if like and like not in rules.systems:
        raise Declined("out-of-date")
    name, lines = new_name(source, block, title), [*title_lines(source, title, language), *body]
    if like and rules.systems[like]["role"] == "scenario" and rules.systems[like]["enabled"]:
        lines.append("role standard")  # There is only one scenario gauge.
    if like and (letter := _free_letter(rules, name, like)):
        lines += text_lines("glyph", letter)
    if block == "marker" and (glyph := _free_glyph(rules, name)):
        lines += text_lines("glyph", glyph)
    opening = f"{'define' if block == 'system' else block} {name}" + f" like {like}" * bool(like)
    return add_lines(source, Subject(), block_lines(opening, lines), opening.split()[:1])


def _free_glyph(rules: Rules, name: str) -> str | None:
    taken = {str(marker["glyph"]).lower() for marker in rules.markers.values()}
    glyphs = (g for g in name + MARKER_SYMBOLS if is_marker_glyph(g) and g not in taken)
    return next(glyphs, None)


def _free_letter(rules: Rules, name: str, like: str) -> str | None:
    """A letter that no system has yet; None if the model has no use for one.

    Without it, the copy of a mine would look like its model on the Captain's map.
    """
    row = BLOCKS["system"]["glyph"]
    if not has_use_for(rules.systems[like], row):
        return None
    drawn = (each for each in rules.systems.values() if has_use_for(each, row))
    words = (words_of(each.settings.get(row.name), row, each, rules) for each in drawn)
    taken = "".join(map("".join, words)).upper()
    return next((g for g in name.upper() + ascii_uppercase if g.isalpha() and g not in taken), None)
