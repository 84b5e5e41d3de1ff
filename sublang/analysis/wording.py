"""The sentences and scales that the terminal report and the picture share."""

from typing import NamedTuple

from sublang.analysis.figures import FOUND, LONGEST_HUNT, STEALTH_MOVES
from sublang.analysis.report import ModeReport
from sublang.analysis.stealth import Heat
from sublang.model.geometry import Cell
from sublang.model.scenario import Scenario
from sublang.text.messages import listing
from sublang.text.phrases import counted, printable, quote

CURVE_TITLE = "Cells where the boat could be, move by move"
STARTS_TITLE = "Stealth by starting cell"
TRAPS_TITLE = "Traps"
SECTORS_TITLE = "Stealth by starting sector"
RISKS = (0.15, 0.3)  # The chances of being boxed in that a map of traps shows.
RISK_TITLE = f"starts boxed in before move {STEALTH_MOVES}"
_NARROWEST_SCALE = 0.1  # Either side of the middle, so that an even map looks even.


class Scale(NamedTuple):
    """Equal bands that span the values of a heat map."""

    least: float
    most: float
    bands: int

    @classmethod
    def of(cls, heat: Heat, bands: int) -> "Scale | None":
        values = [value for row in heat for value in row if value is not None]
        if not values:
            return None
        middle = (min(values) + max(values)) / 2
        half = max(max(values) - middle, _NARROWEST_SCALE * middle)
        least = max(middle - half, 1)
        return cls(least, least + 2 * half, bands)

    def band(self, value: float) -> int:
        share = (value - self.least) / (self.most - self.least)
        return max(min(int(share * self.bands), self.bands - 1), 0)


def figure(value: float | None) -> str:
    return "none" if value is None else f"{value:.1f}"


def title_of(scenario: Scenario) -> str:
    return printable(" ".join(scenario.title.get(scenario.language, scenario.id).split()))


def risk(report: ModeReport, cell: Cell) -> int:
    """How many of the RISKS a start on this cell runs."""
    return sum((report.boxed_in[cell.y][cell.x] or 0) >= chance for chance in RISKS)


def heading(*reports: ModeReport) -> str:
    """For modes that have one map."""
    board, modes = reports[0].mode.map.board, listing((each.mode.id for each in reports), "and")
    islands = counted(board.islands.bit_count(), "island")
    return f"{modes}: {board.width}x{board.height}, {islands}"


def headline(report: ModeReport) -> str:
    if report.stealth is None:
        return f"No stealth to measure: this map {report.verdict}."
    return f"Stealth {figure(report.stealth)}: {report.verdict}."


def hunt(report: ModeReport) -> str:
    if report.median_moves is not None:
        moves = counted(report.median_moves, "move")
        return f"Half of all boats are narrowed down to {FOUND} cells or fewer after {moves}."
    return (
        f"Most boats are not narrowed down to {FOUND} cells before they are boxed in "
        f"or have made {LONGEST_HUNT} moves."
    )


def ignored(report: ModeReport) -> str | None:
    markers = report.ignored_markers
    pushing = [quote(marker.id) for marker in markers if marker.push]
    others = [quote(marker.id) for marker in markers if not marker.push]
    facts = [f"boats are carried along by {listing(pushing, 'and')}"] if pushing else []
    facts += [f"captains will seek or avoid {listing(others, 'and')}"] if others else []
    return f"These figures ignore markers. In play, {', and '.join(facts)}." if facts else None


def shares_map(report: ModeReport, other: ModeReport) -> bool:
    return (report.mode.map, report.exact_moves) == (other.mode.map, other.exact_moves)
