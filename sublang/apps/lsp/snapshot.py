"""The editor's documents and the disk at one moment, with conversions to LSP positions."""

import os
from collections.abc import Iterable
from functools import cache, partial
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import TextDocument

from sublang.base.diagnostics import Diagnostic, Location, SublangError
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.compiler.project.batch import examine_all
from sublang.compiler.project.loader import Loader, Sources
from sublang.compiler.project.packs import Packs, is_pack_file
from sublang.compiler.project.pipeline import Project
from sublang.compiler.project.severities import capped
from sublang.compiler.syntax.decoding import BOM, Decoded, split_lines
from sublang.tools.commands.watching import Stamp, is_stale, stamp_of
from sublang.tools.queries.markup import Markup

# No such folder exists, so an unsaved document has no pack and no files beside it.
_NO_FOLDER = os.path.abspath("/sublang-unsaved")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def path_of(uri: str) -> str:
    return to_fs_path(uri) or os.path.join(_NO_FOLDER, quote(uri, safe=""), "untitled.sonar")


def markup_content(markup: Markup, *paragraphs: str) -> types.MarkupContent:
    kind = types.MarkupKind.Markdown if markup.is_markdown else types.MarkupKind.PlainText
    said = (translate(each, markup.language) for each in paragraphs if each)
    return types.MarkupContent(kind, "\n\n".join(said))


class _WatchingLoader(Loader):
    """A loader that keeps a stamp of each file that it looks for, the missing ones too."""

    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self.stamps: dict[str, Stamp] = {}

    def watch(self, path: str) -> None:
        if path not in self.stamps:
            self.stamps[path] = stamp_of(path)

    def exists(self, path: str) -> bool:
        self.watch(path)
        return super().exists(path)

    def read(self, path: str) -> Decoded:
        self.watch(path)
        return super().read(path)


class Snapshot:
    """The open documents and their findings, valid until any change in the editor or on disk."""

    def __init__(
        self, documents: Iterable[TextDocument], encoding: str, language: str = ENGLISH
    ) -> None:
        self.language = language
        self._codec, self._unit = _CODECS[encoding]
        opened = {path_of(document.uri): document for document in documents}
        self._loader = _WatchingLoader({path: each.source for path, each in opened.items()})
        self._documents = {self._loader.identity(path): each for path, each in opened.items()}
        self.project = Project()
        self.project.loader, self.project.packs = self._loader, Packs(self._loader)
        self.examine = cache(partial(self.project.examine, quick=True))
        self.lines = cache(lambda path: split_lines(self.text(path)))
        self._all_findings: dict[str, list[Diagnostic]] = {}

    def examine_fully(self, path: str) -> bool:
        """Adds the slow findings, about the file's whole pack or its stealth; True if any."""
        if path not in self._all_findings:
            self._loader.watch(os.path.dirname(path))  # A new file beside it may take its id.
            self._all_findings[path] = examine_all(self.project, [path]).diagnostics
        return not set(self._all_findings[path]) <= set(self.examine(path).diagnostics)

    def findings(self, path: str) -> list[Diagnostic]:
        """A file's findings: after `examine_fully`, just those that `sublang check` gives."""
        if is_pack_file(path):
            self.examine_fully(path)
        return self._all_findings.get(path) or capped(self.examine(path).diagnostics)

    def is_outdated(self) -> bool:
        """Whether a file that was consulted has changed on disk since."""
        return is_stale(self._loader.stamps)

    def same_file(self, path: str, other: str) -> bool:
        return self._loader.identity(path) == self._loader.identity(other)

    def document(self, path: str) -> TextDocument | None:
        return self._documents.get(self._loader.identity(path))

    def text(self, path: str) -> str:
        if document := self.document(path):
            return document.source
        try:
            return self._loader.read(path).text
        except SublangError:
            return ""

    def uri(self, path: str) -> str:
        """The URI of a path, in the editor's own spelling if the file is open."""
        document = self.document(path)
        return document.uri if document else from_fs_path(os.path.abspath(path)) or ""

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def _line(self, path: str, index: int) -> tuple[int, str]:
        """The code units of a line's byte-order mark, which columns leave out, and its text."""
        whole = self.lines(path)[index]
        text = whole if index else whole.lstrip(BOM)
        return self._units(whole[: len(whole) - len(text)]), text

    def position(self, path: str, line: int, column: int) -> types.Position:
        if line > len(self.lines(path)):
            return self.end(path)
        mark, text = self._line(path, line - 1)
        return types.Position(line - 1, mark + self._units(text[: column - 1]))

    def end(self, path: str) -> types.Position:
        lines = self.lines(path)
        return types.Position(len(lines) - 1, self._units(lines[-1]))

    def range(self, place: Location) -> types.Range:
        start = self.position(place.path, place.line, place.column)
        return types.Range(start, self.position(place.path, place.end_line, place.end_column))

    def location(self, place: Location) -> types.Location:
        return types.Location(self.uri(place.path), self.range(place))

    def rewriting(self, path: str, text: str) -> list[types.TextEdit]:
        """The edits that give a file a new text. A byte-order mark stays."""
        whole, text = types.Range(self.position(path, 1, 1), self.end(path)), text.lstrip(BOM)
        return [types.TextEdit(whole, text)] if text != self.text(path).lstrip(BOM) else []

    def line_and_column(self, path: str, position: types.Position) -> tuple[int, int]:
        """The line and column of a position, from 1 and in code points, kept within the file."""
        if position.line >= len(self.lines(path)):
            position = self.end(path)
        units, text = self._line(path, position.line)
        for column, character in enumerate(text, 1):
            units += self._units(character)
            if units > position.character:
                return position.line + 1, column
        return position.line + 1, len(text) + 1
