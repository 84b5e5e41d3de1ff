"""Which form a file is in, told by what it holds, and the maps in it."""

import re
import unicodedata
from collections.abc import Collection
from functools import partial

from sublang.base import limits
from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import Message, joined, say
from sublang.compiler.syntax.decoding import decode, split_lines
from sublang.rules.model.vocabulary import FILE_KINDS
from sublang.tools.importers.bare_tables import find_bare
from sublang.tools.importers.choosing import Found
from sublang.tools.importers.drawings import find_boxes, find_drawings
from sublang.tools.importers.labelled_tables import find_labelled
from sublang.tools.importers.lists import find_lists, require_few_cells
from sublang.tools.importers.points import sketch_points
from sublang.tools.importers.refusals import (
    OWN_FILE,
    Question,
    Unimportable,
    are_few_rows,
    require_at_most,
    require_few_rows,
)
from sublang.tools.importers.sketch import Candidate
from sublang.tools.importers.tables import read_delimited
from sublang.tools.importers.tiled import ReadBeside, is_tiled, read_tiled
from sublang.tools.importers.vocabulary import legend_in

WORKBOOK_BYTES = limits.COMPILED_BYTES  # It may hold pictures, which are never unpacked.

_FORMS = say("sublang reads text grids, JSON, lists of cells, CSV, .xlsx and Tiled maps")
# Files that are known by their first bytes, and what to do with them.
_UNREADABLE_FORMATS: dict[bytes, tuple[Message, Message, Question | None]] = {
    rb"PK.{0,60}application/vnd\.oasis\.opendocument": (
        say("this is an OpenDocument file"),
        say("save it as .xlsx or .csv"),
        None,
    ),
    rb"\xd0\xcf\x11\xe0": (
        say("this is an old or encrypted Office file"),
        say("save it as .xlsx or .csv, without a password"),
        None,
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*|\0...ftyp|8BPS"
    rb"|gimp xcf|%PDF-|(?:\xef\xbb\xbf)?\s*+(?:<[?!][^>]*+>\s*+)*+<svg\b": (
        say("this is a picture or a PDF, which sublang does not read"),
        say("paint the map in 'sublang studio', or type its rows: . is water, # an island"),
        Question(say("to trace it, drop it on the chart as a PNG or JPEG picture")),
    ),
}
_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u3000": " ", "\ufe0f": None, "\x1a": None})
# What no drawing, table or title holds: nested brackets, a lone brace, a statement, a definition.
_CODE = re.compile(
    r"""[\[{]\s*+[\[({"']|^[ \t]*+(?:[{}]++|[])}]++;) *+$|^(?=.*\) *+[;{] *+$).*\w\("""
    r"""|^[ \t]*+(?:(?:const|let|var) \w++ *+[=:]|def \w++\(|#include|(?:package|using) \S+;)""",
    re.MULTILINE,
)
# A key, then an item that is no spaced row of a map with dashes in it.
_YAML = re.compile(r"""^ *+[\w-]++: *+\n *+- (?:[\[{"']|\w++: |\S{4}|- [0-9]+\n)""", re.MULTILINE)
# An assigned value, or one that starts a line, a call on a call or string, or lines of strings.
_MAYBE_CODE = re.compile(
    r"""[=:] *+(?:\w[\w.! ]{0,40}+)?(?:[\[({`]|"{3}|'{3}|["']\S{25})"""
    r"""|^ *+[\[({]|\(\s*+[\w. ]{1,40}+\(|\w\(["'`]|" ?\+\n"""
    r"""|^ *+(["'])[^"'\n,;\t]{3,}+\1,? *+\n *+\1""",
    re.MULTILINE,
)


def find_maps(data: bytes, markers: Collection[str], beside: ReadBeside) -> Found:
    """Every map that a file in any known form may hold. No flag has a say in this.

    Raises Unimportable, and ModuleNotFoundError for a workbook without the extra.
    """
    notes: list[Message] = []
    legend: set[tuple[str, str]] = set()
    for start, (message, help, question) in _UNREADABLE_FORMATS.items():
        if re.match(start, data, re.DOTALL):
            raise Unimportable(message, help, question=question)
    if data.startswith(b"PK\x03\x04"):
        if len(data) > WORKBOOK_BYTES:
            limit = WORKBOOK_BYTES >> 20
            raise Unimportable(say("this workbook is larger than {limit} MiB", limit=limit))
        from sublang.tools.importers.workbook import find_sheets

        found = find_sheets(data)
    elif is_tiled(text := _decoded(data, notes)):
        found = [Candidate("", lambda options: read_tiled(text, options, markers, beside))]
    else:
        found, legend = _find_in_text(text), legend_in(text)
    if not found:
        raise Unimportable(say("there is no map in this file"), _FORMS)
    return Found(found, notes, legend)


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


def _find_in_text(text: str) -> list[Candidate]:
    texts = split_lines(unicodedata.normalize("NFC", text).translate(_SPACES))
    require_at_most(len(texts), limits.VALUES, say("this file has more than {limit:,} lines"))
    if re.fullmatch(r"```\w*", texts[0]):  # Pasted from a chat or a page.
        texts = ["" if text == "```" else text for text in texts[1:]]
    text = "\n".join(texts)
    require_few_cells(text)
    if re.search(rf"^({'|'.join(FILE_KINDS)}) [a-z][\w-]* *$", text, re.MULTILINE) and "{" in text:
        message, help = say("this is a sublang file already"), say("try 'sublang check' on it")
        question = Question(say("rename it so that its name ends in .sonar"))
        raise Unimportable(message, help, question=question)
    if re.search(r'"format": ?"sublang\.', text):
        message = say("this is a file that sublang compiled")
        question = Question(say("open the .sonar file that it was made from"))
        raise Unimportable(message, say("'sublang render' can draw it"), question=question)
    if re.match(r"\s*+<[?!]?\w[^<>]*+>", text) and "</" in text:
        raise Unimportable(say("this is XML or HTML, but no Tiled map"), OWN_FILE)
    if "".join(text.split()) == "[]":
        return [Candidate("", partial(sketch_points, [], None))]
    is_code = _CODE.search(text)
    # Only JSON and code, which may have a line for every value, are ever longer.
    is_plain = not is_code and are_few_rows(texts)
    if is_plain and (found := find_boxes(texts) or find_lists(texts)):
        return found
    if yaml := _YAML.search(text):
        raise Unimportable(
            say("this is a list in YAML, which sublang does not read"),
            say("save it as JSON, or copy the rows of the map into a file without the dashes"),
            text.count("\n", 0, yaml.end()) + 1,
        )
    if is_code or _MAYBE_CODE.search(text):
        from sublang.tools.importers.structures import find_structures

        try:
            if found := find_structures(text):
                return found
        except Unimportable:
            if is_code or text.lstrip()[0] in "[{":
                raise
        if is_code:
            raise Unimportable(
                say("there is no map in this file, and code is never run"),
                say("a map is a list of rows with every cell written out, or a list of cells"),
            )
    require_few_rows(texts)
    if table := read_delimited(texts):
        return find_labelled(table) or find_bare(table)
    return find_drawings(texts)
