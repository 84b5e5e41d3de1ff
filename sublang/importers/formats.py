"""Which form a file is in, told by what it holds, and which of its maps is wanted."""

import re
import unicodedata
from collections.abc import Collection

from sublang import limits
from sublang.diagnostics import SublangError
from sublang.importers.bare_tables import find_bare
from sublang.importers.drawings import find_boxes, find_drawings
from sublang.importers.labelled_tables import find_labelled
from sublang.importers.literals import parse_literals
from sublang.importers.points import find_lists, require_few_cells, sketch_points
from sublang.importers.sketch import (
    Candidate,
    Options,
    Sketch,
    Unimportable,
    are_few_rows,
    require_few_rows,
)
from sublang.importers.structures import find_structures
from sublang.importers.tables import read_delimited
from sublang.importers.tiled import ReadBeside, is_tiled, read_tiled
from sublang.model.vocabulary import FILE_KINDS
from sublang.syntax.decoding import decode, split_lines
from sublang.text.messages import Message, joined, listing, say, say_count

WORKBOOK_BYTES = limits.COMPILED_BYTES  # It may hold pictures, which are never unpacked.

_FORMS = say("sublang reads text grids, JSON, lists of cells, CSV, .xlsx and Tiled maps")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument"
_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u3000": " ", "\ufe0f": None, "\x1a": None})
_SURE_LITERAL = re.compile(r"""[\[{]\s*+[\[({"']""")
# A key, then an item that is no spaced row of a map with dashes in it.
_YAML = re.compile(r"""^ *+[\w-]++: *+\n *+- (?:[\[{"']|\w++: |\S{4}|- [0-9]+\n)""", re.MULTILINE)
# A value that is assigned or starts a line, calls within a call, or lines that are each a string.
_LITERAL = re.compile(
    r"""[=:] *+(?:\w[\w.! ]{0,40}+)?(?:[\[({`]|"{3}|'{3})|^ *+[\[({]|\(\s*+[\w. ]{1,40}+\("""
    r"""|^ *+(["'])[^"'\n,;\t]{3,}+\1,? *+\n *+\1""",
    re.MULTILINE,
)


def read_map(data: bytes, options: Options, markers: Collection[str], beside: ReadBeside) -> Sketch:
    """Raises Unimportable, and ModuleNotFoundError for a workbook without the extra."""
    notes: list[Message] = []
    if _OPEN_DOCUMENT in data[:100] and data.startswith(b"PK"):
        raise Unimportable(say("this is an OpenDocument file"), say("save it as .xlsx or .csv"))
    if data.startswith(b"PK\x03\x04"):
        if len(data) > WORKBOOK_BYTES:
            raise Unimportable(
                say("this workbook is larger than {limit} MiB", limit=WORKBOOK_BYTES >> 20)
            )
        from sublang.importers.workbook import find_sheets

        found = find_sheets(data, options)
    elif data.startswith(_OLD_OFFICE):
        help = say("save it as .xlsx or .csv, without a password")
        raise Unimportable(say("this is an old or encrypted Office file"), help)
    elif is_tiled(text := _decoded(data, notes)):
        found = [Candidate("", lambda: read_tiled(text, options, markers, beside))]
    else:
        found = _find_in_text(text, options)
    sketch = _chosen(found, options.map).read()
    if len(found) > 1:
        notes.append(say("this is map {number} of {count}", number=options.map, count=len(found)))
    sketch.notes[:0] = notes
    return sketch


def _decoded(data: bytes, notes: list[Message]) -> str:
    try:
        decoded = decode("", data)
    except SublangError as error:
        found = error.diagnostics[0]
        line = found.line if found.line > 1 else None
        raise Unimportable(joined([found.message]), _FORMS if found.help else None, line) from None
    if decoded.warning:
        notes.append(joined([decoded.warning.message]))
    return decoded.text


def _find_in_text(text: str, options: Options) -> list[Candidate]:
    texts = split_lines(unicodedata.normalize("NFC", text).translate(_SPACES))
    if len(texts) > limits.VALUES:
        raise Unimportable(say("this file has more than {limit:,} lines", limit=limits.VALUES))
    if re.fullmatch(r"```\w*", texts[0]):  # Pasted from a chat or a page.
        texts = ["" if text == "```" else text for text in texts[1:]]
    text = "\n".join(texts)
    require_few_cells(text)
    if re.search(rf"^({'|'.join(FILE_KINDS)}) [a-z][\w-]* *$", text, re.MULTILINE) and "{" in text:
        raise Unimportable(say("this is a sublang file already"), say("try 'sublang check' on it"))
    if re.search(r'"format": ?"sublang\.', text):
        raise Unimportable(
            say("this is a file that sublang compiled"), say("'sublang render' can draw it")
        )
    if "".join(text.split()) == "[]":
        return [Candidate("", lambda: sketch_points([], None, options))]
    # Only JSON and code, which may have a line for every value, are ever longer.
    if are_few_rows(texts) and (found := find_boxes(texts, options) or find_lists(texts, options)):
        return found
    if yaml := _YAML.search(text):
        raise Unimportable(
            say("this is a list in YAML, which sublang does not read"),
            say("save it as JSON, or copy the rows of the map into a file without the dashes"),
            text.count("\n", 0, yaml.end()) + 1,
        )
    is_sure = _SURE_LITERAL.search(text)
    if is_sure or _LITERAL.search(text):
        try:
            if found := find_structures(parse_literals(text), options):
                return found
        except Unimportable:
            if is_sure or text.lstrip()[0] in "[{":
                raise
        if is_sure:
            raise Unimportable(
                say("there is no map among the lists in this file, and code is never run"),
                say("a map is a list of rows with every cell written out, or a list of cells"),
            )
    require_few_rows(texts)
    if table := read_delimited(texts):
        return find_labelled(table, options) or find_bare(table, options)
    return find_drawings(texts, options)


def _chosen(found: list[Candidate], number: int | None) -> Candidate:
    if not found:
        raise Unimportable(say("there is no map in this file"), _FORMS)
    if (number or len(found)) == 1 or (number and number <= len(found)):
        return found[(number or 1) - 1]
    names = (
        joined([n, " (", each.name, ")"], "") if each.name else n for n, each in enumerate(found, 1)
    )
    message = say_count("this file holds {n:,} map", "this file holds {n:,} maps", len(found))
    if number:
        message = say_count(
            "this file holds {n:,} map, not {number}",
            "this file holds {n:,} maps, not {number}",
            len(found),
            number=number,
        )
    raise Unimportable(message, say("choose with --map {numbers}", numbers=listing(names, most=8)))
