"""Reads source files and parses them into layers. No other module reads a source."""

import os
import re
import stat
from collections.abc import Mapping
from functools import cache, lru_cache

from sublang.base import limits
from sublang.base.diagnostics import SublangError, span
from sublang.base.text.messages import say
from sublang.base.text.phrases import cause_of
from sublang.compiler.language.layer import Layer
from sublang.compiler.language.statements import read_layer
from sublang.compiler.syntax.decoding import BOM, UNREADABLE_FILE, Decoded, decode, split_lines
from sublang.compiler.syntax.parser import parse
from sublang.compiler.syntax.tree import Tree
from sublang.rules.model.vocabulary import SUFFIX

COMPILED_MARK = re.compile(r'"format"\s*:\s*"sublang\.(scenario|pack)"')

Sources = Mapping[str, str | bytes | Decoded]


def is_compiled(path: str) -> bool:
    return path.lower().endswith(".json")


class Loader:
    """One consistent view of the files, with unsaved text laid over those on disk."""

    def __init__(self, sources: Sources | None = None) -> None:
        self.identity = lru_cache(maxsize=4096)(_identity)
        self.sources = {self.identity(path): text for path, text in (sources or {}).items()}
        # As they are spelled: on Windows an identity is all in lower case.
        self.unsaved_paths = {self.identity(path): _resolved(path) for path in sources or ()}
        self.names_in = cache(_names_in)
        self._shared: dict[str, Layer] = {}  # Parents, rulesets and packs: read once.
        self.opened: set[str] = set()  # All that was read from the disk.

    def exists(self, path: str) -> bool:
        return os.path.lexists(path) or (bool(self.sources) and self.identity(path) in self.sources)

    def read(self, path: str) -> Decoded:
        """The decoded text of a file. Raises SublangError if it cannot be read as text."""
        limit = limits.COMPILED_BYTES if is_compiled(path) else limits.FILE_BYTES
        data = self.sources.get(self.identity(path)) if self.sources else None
        if isinstance(data, Decoded):
            return data
        if isinstance(data, str):
            # Python reads bytes that are not UTF-8 as lone surrogates; they go back to bytes.
            text = data[: limit + 1]
            try:
                data = text.encode(errors="surrogateescape")
            except UnicodeEncodeError:
                data = BOM.encode() + text.encode(errors="surrogatepass")
        if data is not None:
            return decode(path, data, limit)
        self.opened.add(path)
        decoded = decode(path, _read_bytes(path, limit + 1), limit)
        if os.path.islink(path) and not _may_follow_link(path, decoded.text):
            raise _unreadable(path, say("it is a link to another kind of file"))
        return decoded

    def lines(self, path: str) -> list[str]:
        """The lines of a file, to show a finding in its place; none if it cannot be read."""
        try:
            return split_lines(self.read(path).text)
        except SublangError:
            return []

    def layer(self, path: str) -> Layer:
        try:
            decoded = self.read(path)
        except SublangError as refusal:
            return read_layer(Tree(path, [], [], {}, refusal.diagnostics, True))
        layer = read_layer(parse(path, decoded.text))
        layer.diagnostics += filter(None, [decoded.warning])
        return layer

    def shared_layer(self, path: str) -> Layer:
        identity = self.identity(path)
        if identity not in self._shared:
            self._shared[identity] = self.layer(path)
        return self._shared[identity]


def _resolved(path: str) -> str:
    try:
        return os.path.realpath(path)
    except ValueError:
        return path


def _identity(path: str) -> str:
    return os.path.normcase(_resolved(path))


def _names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder or os.curdir))
    except OSError:
        return []


def _may_follow_link(link: str, text: str) -> bool:
    """Whether a link leads to a file that findings may quote, and not to just any file."""
    if is_compiled(link):
        return bool(COMPILED_MARK.search(text))
    return _resolved(link).lower().endswith(SUFFIX) or bool(read_layer(parse(link, text)).header)


def _open_at_once(path: str, flags: int) -> int:
    """Opens a file without waiting, which a named pipe with no writer would do for ever."""
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _read_bytes(path: str, most: int) -> bytes:
    try:
        with open(path, "rb", opener=_open_at_once) as file:
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode):
                return file.read(min(most, status.st_size + 1))
            reason: str = say("it is not a regular file")
    except OSError as error:
        reason = cause_of(error)
    except ValueError:
        reason = say("its name is not valid")
    raise _unreadable(path, reason)


def _unreadable(path: str, reason: str) -> SublangError:
    message = say("this file cannot be read: {reason}", reason=reason)
    return SublangError([UNREADABLE_FILE.at(span(path), message)])
