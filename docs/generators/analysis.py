"""The figures and the picture of docs/analysis.md."""

from pathlib import Path

from sublang.compiler.project.pipeline import Project
from sublang.rules.stealth.figures import DEFAULT_ROUTES
from sublang.rules.stealth.published import PUBLISHED
from sublang.tools.analysis.picture import report_svg
from sublang.tools.analysis.report import analyze_modes

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def table(*rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def published():
    large, small = PUBLISHED[15, 15], PUBLISHED[10, 10]
    rows = ((name, f"{large[name]:.1f}", f"{small[name]:.1f}") for name in sorted(large))
    return table(("map", "real-time, 15x15", "turn-by-turn, 10x10"), *rows)


def generate():
    shown = Project().examine(str(SCENARIOS / "convoy.sonar")).playable().scenario
    return {
        "docs/analysis.md#published": published(),
        "docs/images/analysis.svg": report_svg(
            shown, analyze_modes(shown.modes[:1], DEFAULT_ROUTES, 0)
        ),
    }
