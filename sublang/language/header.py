"""A file's first statement, which says what it is."""

import os

from sublang.diagnostics import declare, span
from sublang.language.arguments import Arguments, Unreadable
from sublang.language.layer import EVERYTHING, Layer, keyword_place
from sublang.language.repeats import said_twice
from sublang.language.table import BLOCKS
from sublang.language.unknown_keywords import likely_keyword
from sublang.model.vocabulary import FILE_KINDS, PACK_FILE
from sublang.syntax.tree import Statement
from sublang.text.phrases import quote

MISSING_HEADER = declare(
    "missing-header",
    "error",
    "A file does not start by saying what it is.",
    why="The first statement is 'scenario ID', 'ruleset ID' or 'pack ID'. The id names the "
    "compiled file.",
    bad="// The lagoon\nmap { size 10x10 }",
    good="// The lagoon\nscenario lagoon\nmap { size 10x10 }",
)


def read_header(layer: Layer) -> list[Statement]:
    """Sets the file's kind and id, and returns its other statements."""
    statements, report = layer.tree.statements, layer.diagnostics.append
    headers = [found for found in statements if found.keyword.word in FILE_KINDS]
    if not headers:
        return _guess_header(layer)
    header = headers[0]
    layer.kind, layer.header = header.keyword.word, keyword_place(header)
    if header is not statements[0] and not statements[0].broken:
        message = f"'{layer.kind}' must be the first statement of the file"
        report(MISSING_HEADER.at(header.locate(), message, "move it to the top"))
    for further in headers[1:]:
        help = "each scenario, ruleset and pack has its own file"
        report(said_twice(further.locate(), header.locate(), "what it is", help))
    arguments = Arguments(header, f"{layer.kind} ID")
    try:
        if not header.broken:
            layer.header = arguments.new_name("id")
            layer.id = layer.header.word
            if arguments:
                help = 'an id is one word, such as the-lagoon; add: title "The Lagoon"'
                raise arguments.refuse(arguments.rest(), "an id has no spaces", help)
            if header.body is not None:
                help = "remove this { and its }"
                raise arguments.refuse(keyword_place(header), "this line opens no block", help)
    except Unreadable as mistake:
        report(mistake.diagnostic)
    others = [found for found in statements if found.keyword.word not in FILE_KINDS]
    return [*(header.body or ()), *others]


def _guess_header(layer: Layer) -> list[Statement]:
    statements, report = layer.tree.statements, layer.diagnostics.append
    if os.path.basename(layer.path) == PACK_FILE:
        layer.kind = "pack"
    first = statements[0] if statements else None
    if first and (kind := likely_keyword(first.keyword.word, FILE_KINDS)):
        layer.kind = kind
        message = f"a file cannot start with {quote(first.keyword.text)}"
        report(MISSING_HEADER.unknown(first.locate(), message, kind, FILE_KINDS))
        return statements[1:]
    known = {*FILE_KINDS, *BLOCKS[layer.kind]}
    if first and not any(each.keyword.word in known for each in statements):
        help = "start it with 'scenario ID'; 'sublang import' converts another tool's map"
        location, message = first.locate(), "this file is not written in sublang"
        layer.diagnostics[:] = [MISSING_HEADER.at(location, message, help)]
        layer.doubts.add(EVERYTHING)
        return []
    if not (layer.tree.partial or (first and first.broken)):
        location = first.locate() if first else span(layer.path)
        message = "this file does not say what it is" if first else "this file is empty"
        help = f"start it with a line such as: {layer.kind} my-{layer.kind}"
        report(MISSING_HEADER.at(location, message, help))
    if not first:
        layer.doubts.add(EVERYTHING)
    return statements
