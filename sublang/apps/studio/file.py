"""The one file that the studio may write."""

import os
import threading
from contextlib import suppress
from difflib import SequenceMatcher
from hashlib import sha256
from typing import NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import say
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.saving import write_atomically
from sublang.compiler.syntax.decoding import LINE_END, Decoded, decode, split_lines
from sublang.tools.edits.source import Declined

MISSING = "missing"
_QUOTED_LINES, _QUOTED_LETTERS = 4, 120
_IN_USE = threading.RLock()  # Also for reading: Windows cannot replace a file that is open.


class OnDisk(NamedTuple):
    text: str  # With LF.
    revision: str  # Differs whenever the bytes on the disk do.


class OpenFile:
    def __init__(self, path: str, last: Decoded | None = None) -> None:
        self.path = path
        self._last = last or Decoded("")  # How the file was saved when it could last be read.

    @property
    def key(self) -> str:
        """A digest of the path, for use wherever the path itself should not show."""
        return sha256(os.fsencode(os.path.normcase(self.path))).hexdigest()[:16]

    def read(self) -> OnDisk:
        """The file's text and revision. Raises SublangError if it is there but is no text."""
        with _IN_USE:
            if not os.path.exists(self.path):
                return OnDisk("", MISSING)
            last = self._last = Loader().read(self.path)
        return OnDisk(LINE_END.sub("\n", last.text), _revision(last.encode(last.text)))

    def revision(self) -> str:
        try:
            return self.read().revision
        except SublangError as refusal:
            return _revision(f"{refusal} {os.stat(self.path).st_mtime_ns}".encode(errors="replace"))

    def as_saved(self, text: str) -> Decoded:
        """The text with the file's own encoding or, where that cannot hold it, with UTF-8."""
        saved = self._last._replace(text=text)
        try:
            if saved.mark or decode(self.path, saved.encode(text)).text == text:
                return saved
        except (UnicodeEncodeError, SublangError):
            pass
        return Decoded(text)

    def as_examined(self, text: str) -> Decoded | str:
        """The text with the warning of a guessed encoding, for as long as that guess is in it."""
        if self._last.warning and (self.guessed_lines(text) or self.as_saved(text).warning):
            with suppress(SublangError):
                read = decode(self.path, text.encode(self._last.encoding, "replace"))
                return read._replace(text=text)
        return text

    def guessed_lines(self, text: str) -> str:
        """The text's first few lines with letters that were only guessed when the file was read."""
        if not self._last.warning:
            return ""
        letters = {letter for letter in self._last.text if not letter.isascii()}
        lines = [line.strip() for line in split_lines(text) if not letters.isdisjoint(line)]
        return "\n".join(line[:_QUOTED_LETTERS] for line in lines[:_QUOTED_LINES])

    def encoded(self, text: str, recode: bool = False) -> bytes:
        """The bytes that saving writes. Guessed letters change encoding only with `recode`."""
        saved = self.as_saved(_with_line_ends(text, self._last.text))
        is_recoded = saved.encoding != self._last.encoding
        if is_recoded and not recode and (lines := self.guessed_lines(text)):
            raise Declined("guessed-letters", lines)
        if "\0" in text:  # Early in a file, a NUL would have it read as UTF-16.
            raise Declined("cannot-save", say("this is not a plain text file"))
        try:
            data = saved.encode(saved.text)
            decode(self.path, data, limits.FILE_BYTES)
        except SublangError as refusal:
            raise Declined("cannot-save", refusal.diagnostics[0].message) from None
        except UnicodeEncodeError as error:
            raise Declined("cannot-save", str(error)) from None
        return data

    def save(self, text: str, revision: str, recode: bool = False) -> tuple[str, bool]:
        """Writes the text. Returns the new revision, and whether the encoding had to change.

        `revision` is the one that the text was made from, or that the user chose to replace.
        """
        with _IN_USE:
            if self.revision() != revision:
                raise Declined("changed-on-disk")
            data = self.encoded(text, recode)
            if revision != MISSING and not os.access(self.path, os.W_OK):
                raise Declined("read-only")
            try:
                write_atomically(self.path, data)
            except OSError as error:
                raise Declined("cannot-save", str(error.strerror)) from None
            recoded = self.as_saved(text).encoding != self._last.encoding
            written = self._last = decode(self.path, data)
            return _revision(written.encode(written.text)), recoded


def _revision(data: bytes) -> str:
    return sha256(data).hexdigest()


def _with_line_ends(text: str, old: str) -> str:
    """The text with the line ends of `old`: an old line keeps its own, a new one gets the usual."""
    old_ends = LINE_END.findall(old)
    usual = max(("\n", "\r\n", "\r"), key=old_ends.count)
    if len(set(old_ends)) < 2:
        return text.replace("\n", usual)
    *lines, rest = text.split("\n")
    ends = [usual] * len(lines)
    matcher = SequenceMatcher(None, split_lines(old)[:-1], lines)
    for _, old_start, old_end, start, end in matcher.get_opcodes():
        count = min(old_end - old_start, end - start)
        ends[start : start + count] = old_ends[old_start : old_start + count]
    for index in range(1, len(lines)):
        if (ends[index - 1], lines[index], ends[index]) == ("\r", "", "\n"):
            ends[index] = "\r\n"  # Or the two ends would be read as one.
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + rest
