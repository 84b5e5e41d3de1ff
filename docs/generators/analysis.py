"""The figures and the picture of docs/analysis.md."""

from pathlib import Path

from sublang.compiler.project.pipeline import Project
from sublang.rules.stealth.figures import DEFAULT_ROUTES
from sublang.rules.stealth.measure import sea_of, stealth_map
from sublang.rules.stealth.published import PUBLISHED, verdict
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


def figures(mode):
    board, stealth = mode.map.board, stealth_map(*sea_of(mode)).stealth
    return f"{stealth:.1f}", verdict(board.width, board.height, stealth).removeprefix("hides ")


def generate():
    project = Project()
    paths = (path for path in sorted(SCENARIOS.glob("*.sonar")) if path.stem != "pack")
    games = {path.stem: project.examine(str(path)).playable().scenario for path in paths}
    rows = (
        (f"`{name}`", *(cell for mode in game.modes for cell in figures(mode)))
        for name, game in games.items()
    )
    shown = games["convoy"]
    return {
        "docs/analysis.md#published": published(),
        "docs/analysis.md#scenarios": table(
            ("scenario", "real-time", "hides", "turn-by-turn", "hides"), *rows
        ),
        "docs/images/analysis.svg": report_svg(
            shown, analyze_modes(shown.modes[:1], DEFAULT_ROUTES, 0)
        ),
    }
