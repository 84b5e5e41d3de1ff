"""Setting and resetting one parameter in the source. `mode` is None for both modes."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from sublang.commands.naming import id_for, title_for
from sublang.ide.edits import statements
from sublang.ide.edits.source import Declined, Source
from sublang.ide.subjects import Subject
from sublang.language.arguments import is_name
from sublang.language.parameter import Parameter
from sublang.language.table import BLOCKS
from sublang.model.vocabulary import FILE_KINDS, MODES, RESERVED
from sublang.resolve.rules import Merged, Rules
from sublang.syntax.grids import MARKER_SYMBOLS, is_marker_glyph
from sublang.syntax.tree import Statement
from sublang.syntax.writer import block_lines, text_lines


class Written(NamedTuple):
    statement: Statement
    block: Statement | None
    qualifier: str | None  # Its own, or that of its block.


def rules_for(source: Source, mode: str | None) -> dict[str, Rules]:
    """By mode, for those meant that the scenario has."""
    modes = [each.id for each in source.resolved.scenario.modes]
    chosen = [mode] if mode in modes else modes
    return {str(each): source.origins.rules[str(each), None] for each in chosen}


def merged_block(subject: Subject, rules: Rules) -> Merged:
    block = subject.within(rules)
    if block is None or (subject.name and block.id != subject.name):
        raise Declined("out-of-date")
    return block


def blocks_of(source: Source, subject: Subject) -> list[Statement]:
    """This file's blocks about the subject, for any mode."""
    rules = next(iter(rules_for(source, None).values()))
    found = []
    for statement in source.tree.statements:
        keyword = statement.keyword.word
        if subject.block == ("system" if keyword == "define" else keyword) != "scenario":
            name = next((value.word for value in statement.values if value.word not in MODES), "")
            system = rules.system(name) if subject.block == "system" else None
            if subject.name == (system.id if system else name):
                found.append(statement)
    return found


def written_for(
    source: Source, subject: Subject, parameter: Parameter, mode: str | None
) -> list[Written]:
    """The statements that a new value replaces."""
    places = [None] if subject.block == "scenario" else blocks_of(source, subject)
    found = [
        Written(each, block, _qualifier(each) or (_qualifier(block) if block else None))
        for block in places
        for each in ((block.body or ()) if block else source.tree.statements)
        if each.keyword.word == parameter.name
    ]
    if parameter.qualifier == "language":
        language = source.resolved.scenario.language.lower()
        return [each for each in found if each.qualifier in (None, language)]
    return [each for each in found if each.qualifier == mode or not (mode and parameter.qualifier)]


def set_value(
    source: Source, subject: Subject, name: str, mode: str | None, words: Sequence[str] | None
) -> Source:
    """`words` are the statement's values, or one text. None goes back to the inherited value."""
    parameter = BLOCKS[subject.block][name]
    mode = mode if parameter.qualifier == "mode" else None
    for rules in rules_for(source, mode).values():
        merged_block(subject, rules)
    # Where a broken statement ends is a guess, and replacing it could lose what follows.
    said = [each.statement for each in written_for(source, subject, parameter, mode)]
    if source.tree.partial or any(each.broken or each.body is not None for each in said):
        raise Declined("mend-first")
    result = source
    # Of several, the one that stays is an unqualified one, if any.
    while old := written_for(result, subject, parameter, mode):
        fitting = (o for o in old if parameter.qualifier == "language" or o.qualifier == mode)
        stays = next(fitting, None) if words else None
        if (stale := next((each for each in old if each is not stays), None)) is None:
            break
        result = result.edited([statements.remove(result.tree, stale.statement)])
    if words:
        result = _write(result, subject, parameter, mode, words)
    emptied = [each for each in blocks_of(result, subject) if _only_tunes(result, each)]
    result = result.edited(e for b in emptied for e in statements.remove_if_empty(result.tree, b))
    # The language's own reader judges the value, and a text must come back as it was typed.
    known = {found.message for found in source.layer.diagnostics}
    if fresh := [found for found in result.layer.diagnostics if found.message not in known]:
        raise Declined("invalid-value", fresh[0].message)
    if words and parameter.kind == "text":
        written = written_for(result, subject, parameter, mode)
        read = [value.text.split() for each in written for value in each.statement.values[-1:]]
        if read != [normalize("NFC", words[0]).split()]:
            raise Declined("cannot-write")
    return result


def create(source: Source, title: str, like: str | None) -> Source:
    """A system like another one or, with none, a marker. Its name is made from its title."""
    subject = Subject("system" if like else "marker", id_for(title, "system" if like else "marker"))
    rules = next(iter(rules_for(source, None).values()))
    if like and like not in rules.systems:
        raise Declined("out-of-date")
    is_taken = rules.system(subject.name) if like else subject.name in rules.markers
    if is_taken or subject.name in RESERVED[subject.block]:
        raise Declined("name-taken", subject.name)
    body = text_lines("title", title_for(title))
    taken = {str(marker["glyph"]).lower() for marker in rules.markers.values()}
    glyphs = (g for g in subject.name + MARKER_SYMBOLS if is_marker_glyph(g) and g not in taken)
    if not like and (glyph := next(glyphs, None)):
        body += text_lines("glyph", glyph)
    opening = f"define {subject.name} like {like}" if like else f"marker {subject.name}"
    lines = block_lines(opening, body)
    return source.edited([statements.add_to_file(source.tree, lines, opening.split()[:1])])


def _qualifier(statement: Statement) -> str | None:
    first, second, *_ = (*statement.values, None, None)
    is_language = first and second and first.word and second.quoted
    return first.word if first and (first.word in MODES or is_language) else None


def _only_tunes(source: Source, block: Statement) -> bool:
    """As against making something new, which even an empty block does."""
    if block.keyword.word != "marker":
        return block.keyword.word != "define"
    marker = next(iter(rules_for(source, None).values())).markers.get(block.values[0].word)
    return bool(marker and marker.opener and marker.opener.statement is not block)


def _write(
    source: Source, subject: Subject, parameter: Parameter, mode: str | None, words: Sequence[str]
) -> Source:
    tree, qualifier = source.tree, mode
    old = next(iter(written_for(source, subject, parameter, mode)), None)
    if old:
        qualifier = old.statement.values[0].text if _qualifier(old.statement) else None
    opening = " ".join(
        filter(None, [old.statement.keyword.text if old else parameter.name, qualifier])
    )
    if parameter.kind in ("text", "letter"):
        lines = text_lines(opening, words[0])
    elif strange := next((word for word in words if not (is_name(word) or word.isdigit())), None):
        raise Declined("invalid-value", strange[:48])
    else:
        lines = [" ".join([opening, *words])]
    if old:
        if len(lines) > 1 and old.block and not statements.starts_its_line(tree, old.statement):
            unfolded = source.edited([statements.unfold(tree, old.block)])
            return _write(unfolded, subject, parameter, mode, words)
        return source.edited([statements.replace(tree, old.statement, lines)])
    if subject.block == "scenario":
        about = [*FILE_KINDS, "title"] if parameter.kind == "text" else []
        akin = ["equipment"] * (parameter.name == "swap")
        return source.edited([statements.add_to_file(tree, lines, [parameter.name, *about, *akin])])
    if plain := [block for block in blocks_of(source, subject) if not _qualifier(block)]:
        return source.edited([statements.add_to_block(tree, plain[-1], lines)])
    lines = block_lines(" ".join(filter(None, subject)), lines)
    return source.edited([statements.add_to_file(tree, lines, [subject.block])])
