"""From a click on the chart to its finding in the list, timed inside a real Chromium."""

import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from timing import ROOT, command, row, seconds
from workload import draw

from sublang.compiler.syntax.writer import block_lines, map_lines
from sublang.rules.model.geometry import Cell

EDITS = 30
PATIENCE_MS = 600_000  # A busy machine gives poor figures, but should give them.
PAUSE_MS = 100  # Before a press and before its release, as with a quick hand.
# Each click on A2 shuts A1 in or frees it again, so the list of findings has to change.
# A cell is painted when the button goes down, and erased when it comes up.
_WATCH = """() => {
  window.delays = [];
  let [clicked, clicks] = [null, 0];
  for (const [turn, type] of ["pointerdown", "pointerup"].entries()) {
    addEventListener(type, (e) => clicks % 2 === turn && (clicked = e.timeStamp), true);
  }
  addEventListener("pointerup", () => (clicks += 1));
  new MutationObserver(() => {
    if (clicked !== null) delays.push(performance.now() - clicked);
    clicked = null;
  }).observe(document.getElementById("findings"), { childList: true, subtree: true });
}"""
_KEEP_BUSY = """async () => {
  const { ask } = await import("./api.js");
  for (let seed = 1; ; seed += 1) {
    await ask("generate", { size: [64, 64], preset: "medium", seed });
  }
}"""


def source(side, drawn):
    rows = draw(random.Random(side), side)
    rows[:3] = [".#".ljust(side, "."), "." * side, "." * side]
    sector = 5 if side % 5 == 0 else 8
    lines = map_lines(rows, sector_size=(sector, sector))
    if not drawn:
        islands = (
            " ".join(Cell(x, y).name for x, glyph in enumerate(glyphs) if glyph == "#")
            for y, glyphs in enumerate(rows)
        )
        sizes = [f"size {side}x{side}", f"sector-size {sector}x{sector}"]
        lines = block_lines("map", [*sizes, *(f"island {cells}" for cells in islands if cells)])
    return "\n".join(["scenario edited", *lines, "system torpedo { range 5 }", ""])


def delays(studio, busy, edits=EDITS):
    """Closes the page."""
    studio.page.set_default_timeout(PATIENCE_MS)
    studio["#stealth:not(.stale)"].wait_for()
    if busy:
        studio.page.evaluate(f"() => void ({_KEEP_BUSY})().catch(() => null)")
    studio.page.evaluate(_WATCH)
    studio.page.mouse.move(*studio.point("A2"))
    for edit in range(edits):
        studio.page.wait_for_timeout(PAUSE_MS)
        studio.page.mouse.down()
        studio.page.wait_for_timeout(PAUSE_MS)
        studio.page.mouse.up()
        studio["#all-clear" if edit % 2 else "[data-check=disconnected-water]"].wait_for()
        studio.settle()
    times = studio.page.evaluate("delays")
    studio.context.close()
    assert len(times) == edits
    return times


def run():
    sys.path.append(str(ROOT / "tests"))
    from apps.studio.studio_page import StudioPage, chromium, serving

    if not (program := shutil.which("chromium")):
        return row("this benchmark needs chromium", "")
    cases = [(15, True, False), (15, False, False), (64, True, False), (64, False, False)]
    medians = []
    with tempfile.TemporaryDirectory() as folder, chromium(program) as browser:
        path = Path(folder) / "edited.sonar"
        for side, drawn, busy in [*cases, (15, True, True)]:
            path.write_text(source(side, drawn))
            with serving(path) as server:
                times = delays(StudioPage(browser, server.address), busy)
            medians.append(statistics.median(times))
            what = f"click to finding, {side}x{side} {'drawn' if drawn else 'in coordinates'}"
            measured = f"{medians[-1]:.0f} ms, worst {max(times):.0f}"
            target = f"under {50 if side == 15 else 300} ms"
            row(what + ", while generating 64x64" * busy, measured, target)
        [cold] = seconds(command("sublang", "check", path))
    ratio = f"{cold * 1000 / medians[0]:.0f}x"
    return row("a new run of 'sublang check' on the 15x15, against a click", ratio)
