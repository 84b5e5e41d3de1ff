"""An editor for tests: pytest-lsp's client on the real server, with its own count of positions."""

import asyncio
import re
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities
from support import SUBLANG

CURSOR = "‸"
PATIENCE = 30
CONFIG = ClientServerConfig([*SUBLANG, "lsp", "--stdio"])


def capabilities(encoding="utf-16", client="visual-studio-code"):
    found = client_capabilities(client)
    found.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    return found


def uri_of(name):
    return name.as_uri() if isinstance(name, Path) else name


class Cursor(NamedTuple):
    document: types.TextDocumentIdentifier
    position: types.Position


class Editor:
    def __init__(self, client, encoding="utf-16"):
        self.client, self.encoding = client, encoding
        self.texts, self.version = {}, 0
        self.published = {}
        self.listen()

    def listen(self, sent=None):
        """Asks for the next notification at once, so that none slips through between two waits."""
        if sent:
            self.published.setdefault((sent.uri, sent.version), list(sent.diagnostics))
        self.client.protocol.wait_for_notification("textDocument/publishDiagnostics", self.listen)

    def units(self, text):
        widths = {"utf-8": lambda c: len(c.encode()), "utf-16": lambda c: 1 + (ord(c) > 0xFFFF)}
        return sum(map(widths.get(self.encoding, lambda c: 1), text))

    def position_after(self, before):
        lines = re.split(r"\r\n|\r|\n", before)
        return types.Position(len(lines) - 1, self.units(lines[-1]))

    def offset(self, text, position):
        """Fails for a position that is past its line or inside a character."""
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        line = re.match(r"[^\r\n]*", text[start:])[0]
        return start + [self.units(line[:n]) for n in range(len(line) + 1)].index(
            position.character
        )

    def covered(self, text, span):
        return text[self.offset(text, span.start) : self.offset(text, span.end)]

    def applied(self, text, edits):
        spans = [
            (self.offset(text, e.range.start), self.offset(text, e.range.end), e) for e in edits
        ]
        for start, end, edit in sorted(spans, key=lambda each: -each[0]):
            text = text[:start] + edit.new_text + text[end:]
        return text

    def send(self, name, marked):
        """Opens a document or replaces its text; ‸ in it marks the cursor."""
        uri, text = uri_of(name), marked.replace(CURSOR, "")
        self.version += 1
        if uri in self.texts:
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(
                    types.VersionedTextDocumentIdentifier(self.version, uri),
                    [types.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        else:
            item = types.TextDocumentItem(uri, "sublang", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        position = self.position_after(marked.partition(CURSOR)[0])
        return Cursor(types.TextDocumentIdentifier(uri), position)

    def close(self, name):
        del self.texts[uri_of(name)]
        document = types.TextDocumentIdentifier(uri_of(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def findings(self, name, text):
        """Those published for just this text."""
        self.send(name, text)
        async with asyncio.timeout(PATIENCE):
            while (uri_of(name), self.version) not in self.published:
                await asyncio.sleep(0.005)
        return self.published[uri_of(name), self.version]

    async def settles_on(self, name, *checks):
        """Waits, without an edit, until a document has these findings."""
        async with asyncio.timeout(PATIENCE):
            while [each.code for each in self.client.diagnostics[uri_of(name)]] != list(checks):
                await asyncio.sleep(0.01)
        return list(self.client.diagnostics[uri_of(name)])

    async def completions(self, name, text):
        params = types.CompletionParams(*self.send(name, text))
        return {
            item.label: item for item in await self.client.text_document_completion_async(params)
        }

    async def hover(self, name, text):
        return await self.client.text_document_hover_async(
            types.HoverParams(*self.send(name, text))
        )

    async def definitions(self, name, text):
        params = types.DefinitionParams(*self.send(name, text))
        return list(await self.client.text_document_definition_async(params) or ())

    async def fixes(self, name, text, only=None):
        document, position = self.send(name, text)
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(document, types.Range(position, position), context)
        return list(await self.client.text_document_code_action_async(params))

    async def formatted(self, name, text):
        options = types.FormattingOptions(8, False)
        params = types.DocumentFormattingParams(self.send(name, text).document, options)
        return self.applied(text, await self.client.text_document_formatting_async(params))

    async def symbols(self, name, text):
        params = types.DocumentSymbolParams(self.send(name, text).document)
        return list(await self.client.text_document_document_symbol_async(params))
