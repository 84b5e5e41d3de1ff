"""Which form a file is in, told by what it holds, and which of its maps is wanted."""

import re
import unicodedata
from collections.abc import Collection

from sublang.base import limits
from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.syntax.decoding import decode, split_lines
from sublang.rules.model.vocabulary import FILE_KINDS
from sublang.tools.importers.bare_tables import find_bare
from sublang.tools.importers.drawings import find_boxes, find_drawings
from sublang.tools.importers.labelled_tables import find_labelled
from sublang.tools.importers.lists import find_lists, require_few_cells
from sublang.tools.importers.points import sketch_points
from sublang.tools.importers.refusals import (
    Question,
    Unimportable,
    are_few_rows,
    require_at_most,
    require_few_rows,
)
from sublang.tools.importers.sketch import Candidate, Options, Sketch
from sublang.tools.importers.tables import read_delimited
from sublang.tools.importers.tiled import ReadBeside, is_tiled, read_tiled

WORKBOOK_BYTES = limits.COMPILED_BYTES  # It may hold pictures, which are never unpacked.

_MOST_TRIED = 12  # Of several maps, so as to offer only those that can be read.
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
# A value that is assigned or starts a line, calls within a call, or lines that are each a string.
_MAYBE_CODE = re.compile(
    r"""[=:] *+(?:\w[\w.! ]{0,40}+)?(?:[\[({`]|"{3}|'{3}|["']\S{25})"""
    r"""|^ *+[\[({]|\(\s*+[\w. ]{1,40}+\("""
    r"""|^ *+(["'])[^"'\n,;\t]{3,}+\1,? *+\n *+\1""",
    re.MULTILINE,
)


def read_map(data: bytes, options: Options, markers: Collection[str], beside: ReadBeside) -> Sketch:
    """The chosen map of a file in any known form, as a sketch.

    Raises Unimportable, and ModuleNotFoundError for a workbook without the extra.
    """
    notes: list[Message] = []
    for start, (message, help, question) in _UNREADABLE_FORMATS.items():
        if re.match(start, data, re.DOTALL):
            raise Unimportable(message, help, question=question)
    if data.startswith(b"PK\x03\x04"):
        if len(data) > WORKBOOK_BYTES:
            limit = WORKBOOK_BYTES >> 20
            raise Unimportable(say("this workbook is larger than {limit} MiB", limit=limit))
        from sublang.tools.importers.workbook import find_sheets

        found = find_sheets(data, options)
    elif is_tiled(text := _decoded(data, notes)):
        found = [Candidate("", lambda: read_tiled(text, options, markers, beside))]
    else:
        found = _find_in_text(text, options)
    chosen = _chosen(found, options.map)
    sketch = chosen.read()
    sketch.title = chosen.title or sketch.title
    if len(found) > 1:
        notes.append(say("this is map {map} of {n}", map=_label(options.map, chosen), n=len(found)))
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
    if "".join(text.split()) == "[]":
        return [Candidate("", lambda: sketch_points([], None, options))]
    is_code = _CODE.search(text)
    # Only JSON and code, which may have a line for every value, are ever longer.
    is_plain = not is_code and are_few_rows(texts)
    if is_plain and (found := find_boxes(texts, options) or find_lists(texts, options)):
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
            if found := find_structures(text, options):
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
    if table := read_delimited(texts, [value for value, _ in options.meanings]):
        return find_labelled(table, options) or find_bare(table, options)
    return find_drawings(texts, options)


def _chosen(found: list[Candidate], number: int | None) -> Candidate:
    if not found:
        raise Unimportable(say("there is no map in this file"), _FORMS)
    if (number or len(found)) == 1 or (number and number <= len(found)):
        return found[(number or 1) - 1]
    message = say_count("this file holds {n:,} map", "this file holds {n:,} maps", len(found))
    if number:
        message = say("{holds}, not {number}", holds=message, number=number)
    readable, faults = {}, []
    for place, each in enumerate(found[:_MOST_TRIED], 1):
        try:
            each.read()
        except Unimportable as fault:
            if "--" not in (fault.help or ""):  # No flag would mend it.
                faults.append(say("map {map}: {why}", map=_label(place, each), why=fault.message))
                continue
        readable[place] = _label(place, each)
    choices = list(readable.values())
    if untried := found[_MOST_TRIED:]:
        choices.append(say_count("{n} more", "{n} more", len(untried)))
    advice = [say("choose with --map {choices}", choices=listing(choices))] * bool(choices)
    readable |= {n: _label(n, each) for n, each in enumerate(untried, _MOST_TRIED + 1)}
    offered = [(say("Map {map}", map=label), Options(map=n)) for n, label in readable.items()]
    question = Question(joined(faults, "\n"), offered)
    raise Unimportable(message, joined([*advice, *faults], "\n"), question=question)


def _label(number: int | None, candidate: Candidate) -> Message:
    known = [candidate.line and say("line {n}", n=candidate.line), candidate.name]
    where = joined(filter(None, known), ", ")
    return joined([number, " (", where, ")"] if where else [number], "")
