"""The outline of a file."""

from lsprotocol import types
from lsprotocol.types import SymbolKind

from sublang.apps.lsp.snapshot import Snapshot
from sublang.base.diagnostics import Location
from sublang.base.text.phrases import printable
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.vocabulary import FILE_KINDS

_LONGEST_LABEL = 80
_SYMBOL_KINDS = {
    **dict.fromkeys(FILE_KINDS, SymbolKind.File),
    "define": SymbolKind.Class,
    "system": SymbolKind.Class,
    "marker": SymbolKind.Constant,
    "track": SymbolKind.Variable,
    "event": SymbolKind.Event,
    "deck": SymbolKind.Array,
    "example": SymbolKind.Function,
}


def symbols(
    snapshot: Snapshot, statements: list[Statement], *, top: bool = True
) -> list[types.DocumentSymbol]:
    """The outline's entries: the file's first line, its definitions and its blocks."""
    found = []
    for statement in statements:
        keyword = statement.keyword.word
        if keyword and (statement.body is not None or (top and keyword in _SYMBOL_KINDS)):
            label = " ".join(value.text for value in (statement.keyword, *statement.values))
            extent = statement.extent
            if statement.body and not statement.closer:
                last = statement.end_line
                end = len(snapshot.lines(extent.path)[last - 1]) + 1
                extent = Location(extent.path, extent.line, extent.column, last, end)
            found.append(
                types.DocumentSymbol(
                    printable(label[:_LONGEST_LABEL]),
                    _SYMBOL_KINDS.get(keyword, SymbolKind.Struct),
                    snapshot.range(extent),
                    snapshot.range(statement.locate()),
                    children=symbols(snapshot, statement.body or [], top=False),
                )
            )
    return found
