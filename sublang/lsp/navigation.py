"""Go to definition, and the outline of a file."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import SymbolKind

from sublang.diagnostics import Location
from sublang.ide.cursor import Spot
from sublang.ide.names import name_at, named_source, rules_at, start_of
from sublang.lsp.snapshot import Snapshot
from sublang.lsp.values import address_of, key_of
from sublang.model.vocabulary import FILE_KINDS
from sublang.resolve.origins import Origins
from sublang.syntax.tree import Statement
from sublang.text.phrases import printable

_LONGEST_LABEL = 80
_SYMBOL_KINDS = {
    **dict.fromkeys(FILE_KINDS, SymbolKind.File),
    "define": SymbolKind.Class,
    "system": SymbolKind.Class,
    "marker": SymbolKind.Constant,
    "example": SymbolKind.Function,
}


def definitions(snapshot: Snapshot, path: str, spot: Spot) -> list[types.Location]:
    examined, parameter = snapshot.examine(path), spot.parameter
    found: list[Location | None] = []
    if parameter and parameter.kind == "sources" and not spot.on_keyword:
        layer = named_source(snapshot.project.loader, spot.place)
        found = [start_of(layer)] if layer else []
    elif name := name_at(snapshot.project, examined, spot):
        found = [name.definition]
    elif examined.resolved:
        found = list(_replaced(examined.resolved.origins, spot))
    return [snapshot.location(place) for place in dict.fromkeys(found) if place]


def _replaced(origins: Origins, spot: Spot) -> Iterator[Location]:
    """From a parameter, the way leads to the line that it overrides."""
    address = address_of(spot)
    for rules in rules_at(origins, spot).values():
        block = address.within(rules) if address else None
        setting = block.settings.get(key_of(spot)) if block else None
        if setting and setting.place.statement is spot.statement and setting.replaces:
            yield setting.replaces.place.statement.locate()


def symbols(
    snapshot: Snapshot, statements: list[Statement], *, top: bool = True
) -> list[types.DocumentSymbol]:
    """The file's first line, its definitions and its blocks."""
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
