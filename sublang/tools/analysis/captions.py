"""The sentences and scales that the terminal report and the picture share."""

from typing import NamedTuple

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.base.text.phrases import printable, quote
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Scenario, for_reader
from sublang.rules.stealth.figures import FOUND, LONGEST_HUNT, STEALTH_MOVES
from sublang.tools.analysis.report import ModeReport

CURVE_TITLE = say("Cells where the boat could be, move by move")
STARTS_TITLE = say("Stealth by starting cell")
TRAPS_TITLE = say("Traps")
SECTORS_TITLE = say("Stealth by starting sector")
ISLAND, DEAD_END, CHOKEPOINT = say("island"), say("dead end"), say("chokepoint")
NO_ROOM = say("no room for ten moves")
RISKS = (0.15, 0.3)  # The chances of being boxed in that a map of traps shows.
RISK_LABELS = [say("{share:.0%}+", share=share) for share in RISKS]
RISK_TITLE = say("starts boxed in before move {moves}", moves=STEALTH_MOVES)
BEYOND_THE_MAP = say(
    "These figures are about the map. To learn who wins, how long it takes and how strong a "
    "weapon is, run 'sublang playtest'."
)
_NARROWEST_SCALE = 0.1  # Either side of the middle, so that an even map looks even.


class Scale(NamedTuple):
    """Equal bands that span the values of a heat map."""

    least: float
    most: float
    bands: int

    @classmethod
    def of(cls, heat: dict[Cell, float], bands: int) -> "Scale | None":
        if not (values := heat.values()):
            return None
        middle = (min(values) + max(values)) / 2
        half = max(max(values) - middle, _NARROWEST_SCALE * middle)
        least = max(middle - half, 1)
        return cls(least, least + 2 * half, bands)

    def band(self, value: float) -> int:
        share = (value - self.least) / (self.most - self.least)
        return max(min(int(share * self.bands), self.bands - 1), 0)


def figure(value: float | None) -> Message:
    return say("none") if value is None else say("{figure:.1f}", figure=value)


def title_of(scenario: Scenario, language: str) -> str:
    title = for_reader(scenario.title, scenario.language, language, otherwise=scenario.id)
    return printable(" ".join(title.split()))


def risk(report: ModeReport, cell: Cell) -> int:
    """How many of the RISKS a start on this cell runs."""
    return sum(report.boxed_in[cell] >= chance for chance in RISKS)


def heading(*reports: ModeReport) -> Message:
    """The names of modes that have one map, with its size and its number of islands."""
    board, modes = reports[0].mode.map.board, listing((each.mode.id for each in reports), "and")
    size, n = f"{board.width}x{board.height}", board.islands.bit_count()
    said = say_count("{modes}: {size}, {n:,} island", "{modes}: {size}, {n:,} islands", n)
    return said.fill(modes=modes, size=size)


def headline(report: ModeReport) -> Message:
    if report.stealth is None:
        return say("No stealth to measure: this map boxes in every boat before its tenth move.")
    return say("Stealth {stealth:.1f}: {verdict}.", stealth=report.stealth, verdict=report.verdict)


def hunt(report: ModeReport) -> Message:
    """The sentence on how many moves it takes to find a boat."""
    if report.median_moves is not None:
        return say_count(
            "Half of all boats are narrowed down to {cells} cells or fewer after {n:,} move.",
            "Half of all boats are narrowed down to {cells} cells or fewer after {n:,} moves.",
            report.median_moves,
            cells=FOUND,
        )
    return say(
        "Most boats are not narrowed down to {cells} cells before they are boxed in or "
        "have made {moves} moves.",
        cells=FOUND,
        moves=LONGEST_HUNT,
    )


def ignored(report: ModeReport) -> Message | None:
    """The sentences on the markers and events that the figures ignore or simplify, or None."""
    markers = report.ignored_markers
    pushing = listing((quote(marker.id) for marker in markers if marker.push), "and")
    others = listing((quote(marker.id) for marker in markers if not marker.push), "and")
    carried = say("boats are carried along by {markers}", markers=pushing)
    sought = say("captains will seek or avoid {markers}", markers=others)
    effects = carried if pushing else sought
    if pushing and others:
        effects = say("{one}, and {other}", one=carried, other=sought)
    remark = say("These figures ignore markers. In play, {effects}.", effects=effects)
    remarks = [remark] * bool(markers)
    if barriers := listing((quote(marker.id) for marker in markers if marker.blocks), "and"):
        remarks.append(say("Boats are at times blocked by {markers}.", markers=barriers))
    if lasting := listing((quote(marker.id) for marker in report.mode.walls), "and"):
        counted = say(
            "The cells blocked for good by {markers} count as islands, but not for weapons."
        )
        remarks.insert(0, counted.fill(markers=lasting))
    if report.mode.is_mission:
        remarks.append(say("A mission has no enemy to hide from, so stealth decides nothing here."))
    if events := listing((quote(event.id) for event in report.mode.events), "and"):
        remarks.append(say("These figures ignore events: {events}.", events=events))
    return joined(remarks) or None


def shares_map(report: ModeReport, other: ModeReport) -> bool:
    one, two = ((each.mode.map, each.exact_moves, ignored(each)) for each in (report, other))
    return one == two
