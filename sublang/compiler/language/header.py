"""A file's first statement, which says what it is."""

import os

from sublang.base.diagnostics import declare, span
from sublang.base.text.guesses import likely
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.layer import EVERYTHING, Layer, keyword_place
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.repeats import DUPLICATE_STATEMENT, first_said
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.shapes import rule
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.vocabulary import PACK_FILE

MISSING_HEADER = declare(
    "missing-header",
    "error",
    say("A file does not start by saying what it is."),
    why=say(
        "The first statement is 'scenario ID', 'ruleset ID' or 'pack ID'. The id names the "
        "compiled file."
    ),
    bad="// The lagoon\nmap { size 10x10 }",
    good="// The lagoon\nscenario lagoon\nmap { size 10x10 }",
)

# What follows each keyword that a file may start with.
_HEADERS = {line.words[0]: line.parts[1] for line in rule("file").parts}
_FILE_KINDS = tuple(_HEADERS)


def read_header(layer: Layer) -> list[Statement]:
    """Sets the file's kind and id, and returns its other statements."""
    statements, report = layer.tree.statements, layer.diagnostics.append
    headers = [found for found in statements if found.keyword.word in _FILE_KINDS]
    if not headers:
        return _guess_header(layer)
    header = headers[0]
    layer.kind, layer.header = header.keyword.word, keyword_place(header)
    if header is not statements[0] and not statements[0].broken:
        message = say("'{keyword}' must be the first statement of the file", keyword=layer.kind)
        report(MISSING_HEADER.at(header.locate(), message, say("move it to the top")))
    for further in headers[1:]:
        message = say("this file says what it is twice")
        help = say("each scenario, ruleset and pack has its own file")
        related = [first_said(header.locate())]
        report(DUPLICATE_STATEMENT.at(further.locate(), message, help, related=related))
    shape = _HEADERS[layer.kind]
    arguments = ParsedLine(header, "file", Parameter(layer.kind, Message(), shape=shape))
    try:
        if not header.broken:
            arguments.read()
            layer.header = arguments.parts[0].place
            layer.id = layer.header.word
            if arguments:
                help = say('an id is one word, such as the-lagoon; add: title "The Lagoon"')
                raise arguments.refuse(arguments.rest(), say("an id has no spaces"), help)
            if header.body is not None:
                message, help = say("this line opens no block"), say("remove this { and its }")
                raise arguments.refuse(keyword_place(header), message, help)
    except Unreadable as mistake:
        report(mistake.diagnostic)
    others = [found for found in statements if found.keyword.word not in _FILE_KINDS]
    return [*(header.body or ()), *others]


def _guess_header(layer: Layer) -> list[Statement]:
    statements, report = layer.tree.statements, layer.diagnostics.append
    if os.path.basename(layer.path) == PACK_FILE:
        layer.kind = "pack"
    first = statements[0] if statements else None
    if first and (kind := likely(first.keyword.word, _FILE_KINDS)):
        layer.kind = kind
        message = say("a file cannot start with {word}", word=quote(first.keyword.text))
        report(MISSING_HEADER.unknown(first.locate(), message, kind, _FILE_KINDS))
        return statements[1:]
    known = {*_FILE_KINDS, *BLOCKS[layer.kind]}
    if first and not any(each.keyword.word in known for each in statements):
        help = say("start it with 'scenario ID'; 'sublang import' converts another tool's map")
        location, message = first.locate(), say("this file is not written in sublang")
        layer.diagnostics[:] = [MISSING_HEADER.at(location, message, help)]
        layer.doubts.add(EVERYTHING)
        return []
    if not (layer.tree.partial or (first and first.broken)):
        location = first.locate() if first else span(layer.path)
        message = say("this file does not say what it is") if first else say("this file is empty")
        help = say("start it with a line such as: {line}", line=f"{layer.kind} my-{layer.kind}")
        report(MISSING_HEADER.at(location, message, help))
    if not first:
        layer.doubts.add(EVERYTHING)
    return statements
