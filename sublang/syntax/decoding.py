"""Bytes to text, as editors really save it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sublang import limits
from sublang.diagnostics import Diagnostic, Location, SublangError, declare, span
from sublang.syntax.refusals import LIMIT_EXCEEDED
from sublang.text.messages import Message, say
from sublang.text.phrases import describe_character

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

# UTF-32 comes first: its little-endian mark starts like UTF-16's.
_UNICODE = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be")
# Lead bytes C2, C3 and E2 are 'Â', 'Ã' and 'â': before a symbol they are UTF-8, not French.
_UTF8_SIGN = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_SAVE_AS_UTF8 = say("save it as plain text with the encoding UTF-8")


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
        message = say("this file is larger than {limit} MiB", limit=limit >> 20)
        raise SublangError([LIMIT_EXCEEDED.at(span(path), message)])
    marked = next((name for name in _UNICODE if data.startswith(BOM.encode(name))), None)
    decoded = next(_readings(data, marked), None)
    if marked and not decoded:
        message = say("this file is marked as {name}, but is damaged here", name=marked.upper())
        raise _unreadable(_first_misfit(path, data, marked)[0], message)
    if b"\0" not in data and (not decoded or decoded.encoding == "cp1252"):
        decoded = _as_guess(path, data, decoded)
    if not decoded or "\0" in decoded.text or decoded.text.startswith(("{\\rtf", "%PDF-")):
        raise _unreadable(span(path), say("this is not a plain text file"))
    if marked or "16" not in decoded.encoding:
        return decoded
    message = say("this file is not UTF-8; it was read as UTF-16")
    return decoded._replace(warning=GUESSED_ENCODING.at(span(path), message, _SAVE_AS_UTF8))


def _readings(data: bytes, marked: str | None) -> Iterator[Decoded]:
    """Those that could be meant, the likeliest first."""
    from charset_normalizer import from_bytes

    # Asked for one at a time, because comparing several costs a check a tenth of its time.
    for name in [marked] if marked else ["utf-8", "cp1252", "utf-16-le", "utf-16-be"]:
        # A drawn map is no prose, so no reading is dropped for looking like noise.
        match = from_bytes(
            data, 4, chunk_size=16, threshold=100, cp_isolation=[name], preemptive_behaviour=False
        ).best()
        if match is None:
            continue
        text = str(match)
        if marked:
            yield Decoded(text.lstrip(BOM), name, BOM.encode(name))
        # Nearly any bytes are UTF-16 for something, so that must be mostly Latin.
        elif "\0" not in text and (
            "16" not in name or len(text.encode("latin-1", "ignore")) * 2 > len(text)
        ):
            yield Decoded(text, name)


def _as_guess(path: str, data: bytes, decoded: Decoded | None) -> Decoded:
    """Says where a file leaves UTF-8: in a warning if Windows-1252 reads it, else in a refusal."""
    location, offset = _first_misfit(path, data, "utf-8")
    if _UTF8_SIGN.search(data):
        raise _unreadable(
            location, say("this file mixes UTF-8 with another encoding, first used here")
        )
    if not decoded:
        raise _unreadable(location, say("this file is neither UTF-8 nor Windows-1252"))
    message = say(
        "this file is not UTF-8; read as Windows-1252, this is {character}",
        character=describe_character(decoded.text[offset]),
    )
    return decoded._replace(warning=GUESSED_ENCODING.at(location, message, _SAVE_AS_UTF8))


def _first_misfit(path: str, data: bytes, encoding: str) -> tuple[Location, int]:
    """Its place, and the number of bytes before it."""
    offset = 0
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        offset = error.start
    lines = split_lines(data[:offset].decode(encoding).removeprefix(BOM))
    return span(path, len(lines), len(lines[-1]) + 1, 1), offset


def _unreadable(location: Location, message: Message) -> SublangError:
    return SublangError([UNREADABLE_FILE.at(location, message, _SAVE_AS_UTF8)])
