"""The static studio: its start against that of Pyodide, and its strokes against the local one."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from bench_studio import PATIENCE_MS, delays, source
from timing import ROOT, row

STARTS, EDITS = 5, 16
_BARE = {
    "index.html": "<script>new Worker('bare.js', { type: 'module' }).onmessage = "
    "() => (window.startedAt = performance.now())</script>",
    "bare.js": "import { loadPyodide } from './pyodide.mjs';"
    "postMessage((await loadPyodide()).runPython('1 + 1'));",
}
_UNTIL_FINDINGS = """new MutationObserver(() => {
  if (document.querySelector("#findings > *")) window.startedAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def start(browser, address):
    """In seconds, with nothing in the browser's cache."""
    with browser.new_context() as context:
        context.add_init_script(_UNTIL_FINDINGS)
        page = context.new_page()
        page.goto(address)
        started = page.wait_for_function("() => window.startedAt", timeout=PATIENCE_MS)
        return started.json_value() / 1000


def compare_starts(browser, host):
    bare, own = [], []
    for _ in range(STARTS):
        bare.append(start(browser, f"{host.address}bare/"))
        host.sent.clear()
        own.append(start(browser, host.address))
    bare, own = statistics.median(bare), statistics.median(own)
    row("a bare start of Pyodide as npm has it, in a worker", f"{bare:.2f} s")
    row("first findings", f"{own:.2f} s, {own / bare:.2f}x", "under 1.5x")
    row(
        "fetched by then, uncompressed",
        f"{sum(dict(host.sent).values()) / 1e6:.1f} MB",
        "under 20 MB",
    )


def compare_strokes(browser, host, path):
    from apps.studio.site_page import SitePage, fragment
    from apps.studio.studio_page import StudioPage, serving

    for side, busy in ((15, False), (64, False), (15, True)):
        path.write_text(source(side, drawn=True))
        with serving(path) as server:
            local = statistics.median(delays(StudioPage(browser, server.address), busy, EDITS))
        # As a link, so that no other map is being measured meanwhile.
        link = fragment([{"name": path.name, "text": path.read_text()}])
        studio = SitePage(browser, host.address + link, path.parent)
        own = statistics.median(delays(studio, busy, EDITS))
        what = f"click to finding, {side}x{side}{', while generating' * busy}, against local"
        row(what, f"{own:.0f} ms, {own / local:.2f}x", "under 2x")


def run():
    sys.path.append(str(ROOT / "tests"))
    from apps.studio.site_page import SUB_PATH, built_site, hosting
    from apps.studio.studio_page import chromium

    from sublang.apps.studio.site.runtime import cached_runtime

    if not (program := shutil.which("chromium")):
        return row("this benchmark needs chromium", "")
    with tempfile.TemporaryDirectory() as folder:
        root = built_site(Path(folder))
        bare = shutil.copytree(cached_runtime().pyodide, root / SUB_PATH / "bare")
        for name, text in _BARE.items():
            (bare / name).write_text(text)
        with hosting(root) as host, chromium(program) as browser:
            compare_starts(browser, host)
            return compare_strokes(browser, host, root / "edited.sonar")
