"""Setting and resetting one parameter in the source. `mode` is None for both modes."""

from collections.abc import Sequence
from unicodedata import normalize

from sublang.ide.edits import blocks, statements
from sublang.ide.edits.blocks import Found
from sublang.ide.edits.source import Declined, Source
from sublang.ide.subjects import Subject
from sublang.language.arguments import is_name
from sublang.language.parameter import Parameter
from sublang.language.table import BLOCKS
from sublang.model.vocabulary import FILE_KINDS
from sublang.syntax.writer import text_lines


def written_for(
    source: Source, subject: Subject, parameter: Parameter, mode: str | None
) -> list[Found]:
    """The statements that a new value replaces."""
    said = blocks.statements_in(source, subject)
    found = [each for each in said if each.statement.keyword.word == parameter.name]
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
    subject = subject.for_team(None if parameter.kind == "text" else subject.team)
    for rules in blocks.rules_for(source, mode, subject.team).values():
        blocks.merged_block(subject, rules)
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
    result = blocks.without_empty_blocks(result, subject)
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


def _write(
    source: Source, subject: Subject, parameter: Parameter, mode: str | None, words: Sequence[str]
) -> Source:
    tree, qualifier = source.tree, mode
    old = next(iter(written_for(source, subject, parameter, mode)), None)
    if old:
        qualifier = old.statement.values[0].text if blocks.qualifier_of(old.statement) else None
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
        if len(lines) > 1 and (unfolded := blocks.with_own_line(source, old)) is not source:
            return _write(unfolded, subject, parameter, mode, words)
        return source.edited([statements.replace(tree, old.statement, lines)])
    about = [*FILE_KINDS, "title"] if parameter.kind == "text" else []
    akin = ["equipment"] * (parameter.name == "swap")
    return blocks.add_lines(source, subject, lines, [parameter.name, *about, *akin])
