"""Bytes to text, as editors really save it."""

import re
from typing import NamedTuple

from sublang import limits
from sublang.diagnostics import Diagnostic, Location, SublangError, declare, span
from sublang.syntax.refusals import LIMIT_EXCEEDED
from sublang.text.phrases import describe_character

UNREADABLE_FILE = declare(
    "unreadable-file",
    "error",
    "A file cannot be opened, or is not plain text.",
    why="A scenario is plain text. A word processor's document or a picture is not, whatever its "
    "name, and a file that mixes two encodings has no one right reading.",
    bad="scenario demo\x00",
    good="scenario demo\nmap { size 10x10 }",
)
GUESSED_ENCODING = declare(
    "guessed-encoding",
    "warning",
    "A file is not UTF-8, so its accents were guessed.",
    why="Bytes that are not UTF-8 are read as Windows-1252, which is right for French and German "
    "from older editors and wrong for Polish or Russian. Save the file as UTF-8.",
    bad='title "R\udce9cif"',
    good='title "Récif"',
)

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n|\r|\n")

# UTF-32 comes first: its little-endian mark starts like UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be")
_SAVE_AS_UTF8 = "save it as plain text with the encoding UTF-8"


class Decoded(NamedTuple):
    text: str  # With its own line ends, and no byte-order mark.
    encoding: str = "utf-8"
    mark: bytes = b""
    warning: Diagnostic | None = None

    def encode(self, text: str) -> bytes:
        """A new text for the file, saved the way that it was."""
        return self.mark + text.encode(self.encoding)


def split_lines(text: str) -> list[str]:
    """Lines end only at LF, CRLF and CR, as in editors and unlike `str.splitlines`."""
    return LINE_END.split(text) if "\r" in text else text.split("\n")


def decode(path: str, data: bytes, limit: int = limits.FILE_BYTES) -> Decoded:
    """Raises SublangError for what is too large, or no text."""
    if len(data) > limit:
        message = f"this file is larger than {limit >> 20} MiB"
        raise SublangError([LIMIT_EXCEEDED.at(span(path), message)])
    decoded = _decode(path, data)
    if "\0" in decoded.text or decoded.text.startswith(("{\\rtf", "%PDF-")):
        raise _unreadable(span(path), "this is not a plain text file")
    return decoded


def _decode(path: str, data: bytes) -> Decoded:
    for encoding in _MARKED:
        if data.startswith(mark := BOM.encode(encoding)):
            try:
                return Decoded(data[len(mark) :].decode(encoding).lstrip(BOM), encoding, mark)
            except UnicodeDecodeError as error:
                before = error.object[: error.start].decode(encoding)
                message = f"this file is marked as {encoding.upper()}, but is damaged here"
                raise _unreadable(_after(path, before), message) from None
    if b"\0" in data:
        return _decode_unmarked_utf16(path, data)
    try:
        return Decoded(data.decode())
    except UnicodeDecodeError as error:
        return _decode_windows(path, data, _after(path, data[: error.start].decode()), error.start)


def _decode_unmarked_utf16(path: str, data: bytes) -> Decoded:
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            try:
                text = data.decode(encoding)
            except UnicodeDecodeError:
                break
            message = "this file is not UTF-8; it was read as UTF-16"
            return Decoded(
                text, encoding, b"", GUESSED_ENCODING.at(span(path), message, _SAVE_AS_UTF8)
            )
    raise _unreadable(span(path), "this is not a plain text file")


def _decode_windows(path: str, data: bytes, location: Location, offset: int) -> Decoded:
    # Lead bytes C2, C3 and E2 are 'Â', 'Ã' and 'â': before a symbol they are UTF-8, not French.
    if re.search(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]", data):
        raise _unreadable(location, "this file mixes UTF-8 with another encoding, first used here")
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        raise _unreadable(location, "this file is neither UTF-8 nor Windows-1252") from None
    read_as = describe_character(text[offset])
    message = f"this file is not UTF-8; read as Windows-1252, this is {read_as}"
    return Decoded(text, "cp1252", b"", GUESSED_ENCODING.at(location, message, _SAVE_AS_UTF8))


def _after(path: str, before: str) -> Location:
    lines = split_lines(before)
    return span(path, len(lines), len(lines[-1]) + 1, 1)


def _unreadable(location: Location, message: str) -> SublangError:
    return SublangError([UNREADABLE_FILE.at(location, message, _SAVE_AS_UTF8)])
