"""From an edit to its findings, as an editor sees it: through the real server's pipes."""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

from lsprotocol import types
from pytest_lsp import ClientServerConfig
from timing import BIN, command, row, seconds
from workload import draw, write_workload

from sublang.compiler.syntax.writer import map_lines

EDITS = 40


def versions(side):
    """A scenario in which each edit paints another island, and which always has one mistake."""
    rows = [list(row) for row in draw(random.Random(side), side)]
    sectors = (5, 5) if side % 5 == 0 else (8, 8)
    for edit in range(EDITS + 1):
        y, x = divmod(edit, side // 2)
        rows[2 * y + 1][2 * x + 1] = "." if rows[2 * y + 1][2 * x + 1] == "#" else "#"
        drawing = map_lines(["".join(row) for row in rows], sector_size=sectors)
        lines = ["scenario edited", *drawing, "equipment imposed kraken"]
        yield "\n".join([*lines, "system torpedo { range 5 }", "marker unplaced", ""])


async def delays(client, path, side):
    """Seconds for each edit."""
    uri, times = path.as_uri(), []
    for version, text in enumerate(versions(side)):
        started = time.perf_counter()
        if version:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(version, uri)
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            path.write_text(text)
            item = types.TextDocumentItem(uri, "sublang", version, text)
            client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        sent = None
        while not sent or (sent.uri, sent.version) != (uri, version):
            sent = await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        times.append(time.perf_counter() - started)
        assert "unused-definition" in [found.code for found in sent.diagnostics]
    return times[1:]


async def measure(folder):
    client = await ClientServerConfig([str(BIN / "sublang"), "lsp"]).start()
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    cases = [("15x15", folder / "small.sonar", 15, 50), ("64x64", folder / "large.sonar", 64, 300)]
    for count in (100, 1000):
        pack, _ = write_workload(folder / str(count), count)
        (pack / "pack.sonar").write_text("pack seas\n")
        cases.append((f"15x15 in a pack of {count:,}", pack / "small.sonar", 15, 50))
    medians = []
    for name, path, side, target in cases:
        times = await delays(client, path, side)
        medians.append(statistics.median(times))
        measured = f"{medians[-1] * 1000:.0f} ms, worst {max(times) * 1000:.0f}"
        row(f"edit to findings, {name}", measured, f"under {target} ms")
    await client.shutdown_session()
    await client.stop()
    return medians[0]


def run():
    with tempfile.TemporaryDirectory() as name:
        edit = asyncio.run(measure(Path(name)))
        [cold] = seconds(command("sublang", "check", Path(name) / "small.sonar"))
        row("a new run of 'sublang check' on the 15x15, against an edit", f"{cold / edit:.0f}x")
