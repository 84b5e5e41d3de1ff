"""The fixes that the studio offers with its findings: their own, or removing what they blame."""

from sublang.base.diagnostics import Diagnostic, Fix, fix_of
from sublang.base.text.messages import Message, say
from sublang.compiler.language.layer import Layer
from sublang.compiler.project.severities import UNUSED_ALLOW
from sublang.compiler.syntax.tree import Statement, walk
from sublang.tools.edits import blocks, statements
from sublang.tools.edits.source import Source

FAILING_EXAMPLE = ("example-failed", "invalid-example")
# The checks whose line or block is mended by removing it.
REMOVABLE = (
    "empty-text",
    "idle-event",
    "inapplicable-parameter",
    "ineffective-override",
    "pointless-clock",
    "redundant-override",
    "safe-without-damage",
    "swap-with-imposed",
    "unused-mode-value",
)


def fix_for(source: Source, found: Diagnostic) -> Fix | None:
    """A finding's own fix or else, since no form has a field for many lines, their removal."""
    layer = source.layer
    if fix_of(found) or layer.tree.diagnostics or found.path != source.path:
        return fix_of(found)
    if found.check == UNUSED_ALLOW.name:
        return _without_allow(layer, found)
    if found.check in FAILING_EXAMPLE and (example := example_at(source, found)):
        return _removal(source, example, say("Delete this example"))
    statement = _statement_at(layer, found) if found.check in REMOVABLE else None
    if statement and not blocks.defines(source, statement):
        return _removal(source, statement, say("Remove this setting"))
    return None


def example_at(source: Source, found: Diagnostic) -> Statement | None:
    examples = source.layer.examples if found.path == source.path else ()
    return next((each for each in examples if each.line <= found.line <= each.end_line), None)


def failing_examples(source: Source) -> list[Statement]:
    failures = (each for each in source.examined.diagnostics if each.check in FAILING_EXAMPLE)
    return list(dict.fromkeys(filter(None, (example_at(source, each) for each in failures))))


def example_title(example: Statement) -> Message:
    return say("“{title}”", title=" ".join(value.text for value in example.values))


def _statement_at(layer: Layer, found: Diagnostic) -> Statement | None:
    """The innermost statement that begins on a finding's line, and not after its place."""
    here = [each for each in walk(layer.tree.statements) if each.line == found.line]
    return next((each for each in here[::-1] if each.keyword.column <= found.column), None)


def _removal(source: Source, statement: Statement, title: Message) -> Fix:
    edits = statements.remove_all(source.tree, blocks.with_emptied(source, [statement]))
    return Fix(title, tuple(edits), certain=False)


def _without_allow(layer: Layer, found: Diagnostic) -> Fix | None:
    places = (allow.place for allow in layer.allows)
    place = next((each for each in places if each.location == found.location), None)
    if place is None:
        return None
    statement = place.statement
    if others := [value.text for value in statement.values if value is not place.first]:
        edit = statements.replace(layer.tree, statement, [" ".join(["allow", *others])])
    else:
        edit = statements.remove(layer.tree, statement)
    return Fix(say("Remove '{check}' here", check=place.word), (edit,), certain=False)
