"""The one file that the studio may write."""

import os
import threading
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
_IN_USE = threading.RLock()  # Also for reading: Windows cannot replace a file that is open.


class OnDisk(NamedTuple):
    text: str  # With LF.
    revision: str  # Differs whenever the bytes on the disk do.


class OpenFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self._last = Decoded("")  # How the file was saved when it could last be read.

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

    def save(self, text: str, revision: str) -> tuple[str, bool]:
        """Writes the text. Returns the new revision, and whether the encoding had to change.

        `revision` is the one that the text was made from, or that the user chose to replace.
        """
        with _IN_USE:
            if self.revision() != revision:
                raise Declined("changed-on-disk")
            saved = self.as_saved(_with_line_ends(text, self._last.text))
            try:
                data = saved.encode(saved.text)
                written = decode(self.path, data, limits.FILE_BYTES)
                if "\0" in text:  # Early in a file, a NUL would have it read as UTF-16.
                    raise Declined("cannot-save", say("this is not a plain text file"))
                if revision != MISSING and not os.access(self.path, os.W_OK):
                    raise Declined("read-only")
                write_atomically(self.path, data)
            except SublangError as refusal:
                raise Declined("cannot-save", refusal.diagnostics[0].message) from None
            except (OSError, UnicodeEncodeError) as error:
                raise Declined("cannot-save", str(getattr(error, "strerror", error))) from None
            recoded, self._last = saved.encoding != self._last.encoding, written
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
