"""The language server's request handlers, and the timing of its diagnostics."""

import asyncio
import logging
import signal
from importlib.metadata import version
from operator import attrgetter

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from sublang.apps.lsp import findings
from sublang.apps.lsp.completion import completions
from sublang.apps.lsp.outline import symbols
from sublang.apps.lsp.snapshot import Snapshot, markup_content, path_of
from sublang.base.diagnostics import Location, SublangError, span
from sublang.base.text.catalogues import ENGLISH, language_of
from sublang.tools.commands.formatting import format_text
from sublang.tools.queries.cursor import Spot, spot_at
from sublang.tools.queries.hover import hover
from sublang.tools.queries.markup import Markup
from sublang.tools.queries.names import definitions

# In seconds. Edits that have queued up are checked once; other files wait for a pause in typing.
_AFTER_EDIT = 0.005
_AFTER_TYPING = 0.15
# The disk is polled: editors watch only inside their workspace, and some not at all.
_BETWEEN_POLLS = 0.5


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would apply a partial change by Python's idea of a line.
        super().__init__("sublang", version("sublang"), types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self.language: str | None = None  # Unless it was asked for, the editor says.
        self._snapshot: Snapshot | None = None
        self._edited: set[str] = set()
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._clashes_in_pack: dict[str, bool] = {}
        self._publishing: asyncio.Task[None] | None = None

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            encoding = self.workspace.position_encoding or types.PositionEncodingKind.Utf16
            self._snapshot = Snapshot(
                self.workspace.text_documents.values(), encoding, self.language or ENGLISH
            )
        return self._snapshot

    def refresh(self, edited: str | None = None) -> None:
        self._snapshot = None
        self._edited.update(filter(None, [edited]))
        if self._publishing:
            self._publishing.cancel()
        self._publishing = asyncio.create_task(self._keep_published())

    async def _keep_published(self) -> None:
        await asyncio.sleep(_AFTER_EDIT)
        while self._edited:
            self._publish(self._edited.pop(), just_edited=True)
        await asyncio.sleep(_AFTER_TYPING)
        for document in list(self.workspace.text_documents.values()):
            self._publish(document.uri)
            await asyncio.sleep(_AFTER_EDIT)
        while not self.snapshot.is_outdated():
            await asyncio.sleep(_BETWEEN_POLLS)
        self.refresh()

    def _publish(self, uri: str, *, just_edited: bool = False) -> None:
        try:
            found = self._diagnostics(uri, just_edited) if self.is_open(uri) else []
        except Exception as error:  # A fault of ours with one file must not silence the others.
            logging.getLogger(__name__).exception("could not check %s", uri)
            self.report_server_error(error, JsonRpcException)
            return
        if just_edited or found != self._published.get(uri):
            self._published[uri] = found
            edition = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found, edition)
            )

    def _diagnostics(self, uri: str, hurried: bool) -> list[types.Diagnostic]:
        """A file's diagnostics. If `hurried`, without the slow ones, unless one would blink."""
        snapshot, path = self.snapshot, path_of(uri)
        if not hurried or self._clashes_in_pack.get(uri):
            self._clashes_in_pack[uri] = snapshot.examine_fully(path)
        return [
            findings.as_lsp_diagnostic(snapshot, path, found) for found in snapshot.findings(path)
        ]

    def is_open(self, uri: str) -> bool:
        return any(each.uri == uri for each in self.workspace.text_documents.values())

    def markup(self, capability: str) -> Markup:
        try:
            formats = attrgetter(capability)(self.client_capabilities.text_document)
        except AttributeError:  # The editor has left that part of its capabilities out.
            formats = None
        return Markup(types.MarkupKind.Markdown in (formats or ()), self.snapshot.language)

    def cursor(self, uri: str, position: types.Position) -> Location:
        return span(path_of(uri), *self.snapshot.line_and_column(path_of(uri), position))

    def spot(self, at: Location) -> Spot | None:
        layer = self.snapshot.examine(at.path).layer
        return spot_at(layer.kind, layer.tree.statements, at.line, at.column) if layer else None


server = Server()


@server.feature(types.INITIALIZE)
def _initialize(params: types.InitializeParams) -> None:
    server.language = server.language or language_of(params.locale or "")


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _document_changed(params: types.DidChangeTextDocumentParams) -> None:
    server.refresh(params.text_document.uri)


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "/"])
)
def _complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    at = server.cursor(params.text_document.uri, params.position)
    markup = server.markup("completion.completion_item.documentation_format")
    return completions(server.snapshot, at, markup)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    at = server.cursor(params.text_document.uri, params.position)
    snapshot, spot, markup = server.snapshot, server.spot(at), server.markup("hover.content_format")
    if spot is None:
        return None
    where, paragraphs = hover(snapshot.project, snapshot.examine(at.path), spot, at, markup)
    return (
        types.Hover(markup_content(markup, *paragraphs), snapshot.range(where))
        if paragraphs
        else None
    )


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _go_to_definition(params: types.DefinitionParams) -> list[types.Location]:
    at = server.cursor(params.text_document.uri, params.position)
    snapshot, spot = server.snapshot, server.spot(at)
    found = definitions(snapshot.project, snapshot.examine(at.path), spot) if spot else ()
    return [snapshot.location(place) for place in dict.fromkeys(found) if place]


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    layer = server.snapshot.examine(path_of(params.text_document.uri)).layer
    return symbols(server.snapshot, layer.tree.statements) if layer else []


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[findings.QUICK_FIX, findings.FIX_ALL]),
)
def _code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    path = path_of(params.text_document.uri)
    actions: list[types.CodeAction] = []
    # Kinds nest, so asking for `source` is asking for `source.fixAll.sublang` too.
    wanted = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
    if not wanted or f"{findings.QUICK_FIX}.".startswith(wanted):
        actions += findings.quick_fixes(server.snapshot, path, params.range)
    if f"{findings.FIX_ALL}.".startswith(wanted):
        actions += findings.fix_all(server.snapshot, path)
    return actions


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _format(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    path = path_of(params.text_document.uri)
    try:
        return server.snapshot.rewriting(path, format_text(server.snapshot.text(path), path))
    except SublangError:
        return []  # The syntax error is on show already.


@server.feature(types.SHUTDOWN)
def _shut_down(params: None) -> None:
    server.was_shut_down = True


def serve(language: str | None) -> int:
    """Runs until the editor leaves. The exit status is 1 if it left without a shutdown."""
    # Editors show standard error as a failure, and pygls warns there of every late cancellation.
    logging.basicConfig(level=logging.ERROR)
    # Nothing needs cleaning up, and an orderly end would wait for the thread that reads the input.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    server.language = language
    server.start_io()
    return 0 if server.was_shut_down else 1
