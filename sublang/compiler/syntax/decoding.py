"""Bytes to text, as editors really save it."""

import re
from json import detect_encoding
from typing import NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, Location, SublangError, declare, span
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import describe_character
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED

UNREADABLE_FILE = declare(
    "unreadable-file",
    "error",
    say("A file cannot be opened, or is not plain text."),
    why=say(
        "A scenario is plain text. A word processor's document or a picture is not, whatever its "
        "name, and a file that mixes two encodings has no one right reading."
    ),
    bad="scenario demo\x00",
    good="scenario demo\nmap { size 10x10 }",
)
GUESSED_ENCODING = declare(
    "guessed-encoding",
    "warning",
    say("A file is not UTF-8, so its accents were guessed."),
    why=say(
        "Bytes that are not UTF-8 are read as Windows-1252, which is right for French and German "
        "from older editors and wrong for Polish or Russian. Save the file as UTF-8."
    ),
    bad='title "R\udce9cif"',
    good='title "Récif"',
)

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n|\r|\n")

_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_ENCODING_OF_MARK = {BOM.encode(encoding): encoding for encoding in _UNICODE}
# 'Ã©', 'Â°', 'â€™' and the like: UTF-8 that was read as Windows-1252.
_MOJIBAKE = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|^\xef\xbb\xbf")
_DOCUMENTS = ("{\\rtf", "%PDF-")
SAVE_AS_UTF8 = say("save it as plain text with the encoding UTF-8")


class Decoded(NamedTuple):
    text: str  # With its own line ends, and no byte-order mark.
    encoding: str = "utf-8"
    mark: bytes = b""
    warning: Diagnostic | None = None

    def encode(self, text: str) -> bytes:
        """The bytes of a new text for the file, in its encoding and with its mark."""
        return self.mark + text.encode(self.encoding)


def split_lines(text: str) -> list[str]:
    """Lines end only at LF, CRLF and CR, as in editors and unlike `str.splitlines`."""
    return LINE_END.split(text) if "\r" in text else text.split("\n")


def decode(path: str, data: bytes, limit: int = limits.FILE_BYTES) -> Decoded:
    """Raises SublangError for what is too large, or no text."""
    if len(data) > limit:
        message = say("this file is larger than {limit} MiB", limit=limit >> 20)
        raise SublangError([LIMIT_EXCEEDED.at(span(path), message)])
    # Offered every form of Unicode, charset-normalizer takes some drawn maps in ASCII for UTF-16.
    offered = [detect_encoding(data).removesuffix("-sig"), "cp1252"]
    # A drawn map is no prose, so no sample of it is judged for noise.
    match = from_bytes(
        data, 1, chunk_size=0, threshold=100, cp_isolation=offered, preemptive_behaviour=False
    ).best()
    text = str(match).lstrip(BOM)
    is_mixed = match and match.encoding == "cp1252" and _MOJIBAKE.search(data)
    if match is None or is_mixed or "\0" in text or text.startswith(_DOCUMENTS):
        raise SublangError([UNREADABLE_FILE.at(*_why_unreadable(path, data), SAVE_AS_UTF8)])
    if (mark := identify_sig_or_bom(data)[1]) in _ENCODING_OF_MARK:
        return Decoded(text, _ENCODING_OF_MARK[mark], mark)
    encoding = match.encoding.replace("_", "-")
    return Decoded(text, encoding, warning=_guess_warning(path, data, encoding))


def _guess_warning(path: str, data: bytes, encoding: str) -> Diagnostic | None:
    if encoding == "utf-8":
        return None
    if encoding == "cp1252":
        location, offset = _first_misfit(path, data, "utf-8")
        character = describe_character(data[offset : offset + 1].decode(encoding))
        message = say(
            "this file is not UTF-8; read as Windows-1252, this is {character}", character=character
        )
        return GUESSED_ENCODING.at(location, message, SAVE_AS_UTF8)
    message = say("this file is not UTF-8; it was read as {name}", name=encoding[:6].upper())
    return GUESSED_ENCODING.at(span(path), message, SAVE_AS_UTF8)


def _why_unreadable(path: str, data: bytes) -> tuple[Location, Message]:
    marked, _ = identify_sig_or_bom(data)
    location, offset = _first_misfit(path, data, marked or "utf-8")
    if marked and offset < len(data):
        name = marked.upper().replace("_", "-")
        return location, say("this file is marked as {name}, but is damaged here", name=name)
    if offset == len(data) or b"\0" in data or data.decode("latin-1").startswith(_DOCUMENTS):
        return span(path), say("this is not a plain text file")
    if any(_MOJIBAKE.search(word) and _is_utf8(word) for word in data.split()):
        return location, say("this file mixes UTF-8 with another encoding, first used here")
    return location, say("this file is neither UTF-8 nor Windows-1252")


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _first_misfit(path: str, data: bytes, encoding: str) -> tuple[Location, int]:
    """Its place, and the number of bytes before it."""
    offset = len(data)
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        offset = error.start
    lines = split_lines(data[:offset].decode(encoding, "replace").removeprefix(BOM))
    return span(path, len(lines), len(lines[-1]) + 1, 1), offset
