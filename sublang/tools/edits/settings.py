"""Setting and resetting one parameter in the source. `mode` is None for both modes."""

from collections.abc import Sequence

from sublang.base.text.messages import joined
from sublang.compiler.language.arguments import is_name
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.vocabulary import FILE_KINDS
from sublang.tools.edits import blocks, statements
from sublang.tools.edits.blocks import Found
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.texts import Texts
from sublang.tools.queries.subjects import Subject

# For a new line's keyword, the keywords that it is put below.
_AKIN = {"swap": ("equipment",), "author": (*FILE_KINDS, "title"), "language": FILE_KINDS}
_AKIN |= {"happens-to": ("title",)}


def written_for(
    source: Source, subject: Subject, parameter: Parameter, mode: str | None
) -> list[Found]:
    """The statements that a new value replaces."""
    said = blocks.statements_in(source, subject)
    found = [each for each in said if each.statement.keyword.word == parameter.name]
    return [each for each in found if each.qualifier == mode or not (mode and parameter.qualifier)]


def set_value(
    source: Source, subject: Subject, name: str, mode: str | None, words: Sequence[str] | None
) -> Source:
    """Sets a parameter to `words`, the statement's values. None goes back to the inherited one."""
    parameter = BLOCKS[subject.block][name]
    if parameter.qualifier == "language":
        return Texts(source, subject, name).with_text(source.layer.language, " ".join(words or ()))
    mode = mode if parameter.qualifier == "mode" else None
    for rules in blocks.rules_for(source, mode, subject.team).values():
        blocks.merged_block(subject, rules)
    blocks.refuse_broken(source, written_for(source, subject, parameter, mode))
    result = source
    # Of several, the one that stays is an unqualified one, if any.
    while old := written_for(result, subject, parameter, mode):
        stays = next((each for each in old if each.qualifier == mode), None) if words else None
        if (stale := next((each for each in old[::-1] if each is not stays), None)) is None:
            break
        result = blocks.remove(result, stale)
    if words:
        result = _write(result, subject, parameter, mode, words)
    # The language's own reader judges the value.
    known = {found.message for found in source.layer.diagnostics}
    if fresh := [found for found in result.layer.diagnostics if found.message not in known]:
        problem, help = fresh[0].message, fresh[0].help
        # Only a glyph needs the help: any other field of a form shows what it takes.
        told = joined([problem, help], "; ") if help and parameter.kind == "glyph" else problem
        raise Declined("invalid-value", told)
    return result


def _write(
    source: Source, subject: Subject, parameter: Parameter, mode: str | None, words: Sequence[str]
) -> Source:
    old = next((each.statement for each in written_for(source, subject, parameter, mode)), None)
    keyword = old.keyword.text if old else parameter.name
    if old:
        mode = old.values[0].text if blocks.qualifier_of(old) else None
    opening = f"{keyword} {mode}" if mode else keyword
    if parameter.kind in ("letter", "glyph", "texts"):
        lines = [line for word in words for line in statements.typed_lines(opening, word)]
    elif strange := next((word for word in words if not (is_name(word) or word.isdigit())), None):
        raise Declined("invalid-value", strange[:48])
    else:
        lines = [" ".join([opening, *words])]
    if old:
        return source.edited([statements.replace(source.tree, old, lines)])
    akin = _AKIN.get(parameter.name, ()) if subject == Subject() or subject.name else ()
    return blocks.add_lines(source, subject, lines, [parameter.name, *akin], undoably=True)
