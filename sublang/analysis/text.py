"""The report for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from click import style, unstyle

from sublang.analysis import charts, wording
from sublang.analysis.figures import STEALTH_MOVES
from sublang.analysis.published import PUBLISHED
from sublang.analysis.report import ModeReport
from sublang.analysis.teams import Goal
from sublang.analysis.wording import figure
from sublang.model.geometry import Cells
from sublang.model.scenario import Scenario, System
from sublang.syntax.writer import INDENT, indented
from sublang.text.messages import listing
from sublang.text.phrases import counted

_COLUMNS = 80 - len(INDENT)
_LISTED_CELLS = 8
_MOST_SECTORS = 64  # More than that make no short report; the JSON has them all.
_SHORT_WAVE = 2.5


def _prose(*sentences: str | None) -> list[str]:
    text = " ".join(filter(None, sentences))
    return textwrap.wrap(text, _COLUMNS, break_on_hyphens=False, break_long_words=False)


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", style(title, bold=True), *indented(lines)] if lines else []


def _table(*rows: Sequence[str]) -> list[str]:
    """Names to the left, figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "   ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for name, *rest in rows
    ]


def _summary(report: ModeReport) -> Iterator[str]:
    board, point = report.mode.map.board, report.curve[STEALTH_MOVES]
    yield from (style(line, bold=True) for line in _prose(wording.headline(report)))
    if point:
        low, high = map(figure, point.interval)
        sure = (
            "exact: every route is counted"
            if report.exact_moves
            else f"{low} to {high} with 95% confidence; sampled, as boats may cross their route"
        )
        yield from _prose(
            f"After hearing {STEALTH_MOVES} headings, the enemy still has {figure(point.mean)} of "
            f"{board.water.bit_count()} cells to choose from on average ({sure})."
        )
        yield from _prose(wording.hunt(report))
        if published := PUBLISHED.get((board.width, board.height)):
            others = ", ".join(f"{name} {figure(value)}" for name, value in published.items())
            yield from _prose(f"Published maps: {others}.")
    yield from _prose(wording.ignored(report))


def _places(report: ModeReport) -> Iterator[str]:
    board = report.mode.map.board

    def ranked(best: bool) -> str:
        cells = report.ranked_starts(best=best)
        return ", ".join(f"{cell.name} ({figure(value)})" for cell, value in cells)

    def named(cells: Cells) -> str:
        return listing((cell.name for cell in board.cells(cells)), "and", _LISTED_CELLS) or "none"

    yield from charts.side_by_side(
        charts.starts_lines(report), charts.traps_lines(report), _COLUMNS
    )
    yield ""
    figures = {figure(value) for row in report.starts for value in row if value is not None}
    if len(figures) == 1:
        yield "Best starts:  any that leaves room for ten moves; they all hide alike"
    elif figures:
        yield f"Best starts:  {ranked(True)}"
        yield f"Worst starts: {ranked(False)}"
    yield f"Dead ends:    {named(report.dead_ends)}"
    yield f"Chokepoints:  {named(report.chokepoints)}"
    share = f"{report.boxed_in_share:.0%}"
    yield f"Boxed in:     {share} of random routes, before move {STEALTH_MOVES}"


def _sectors(report: ModeReport) -> list[str]:
    known = {n: value for n, value in enumerate(report.sectors, 1) if value is not None}
    if len(known) < 2:
        return []
    if len(report.sectors) <= _MOST_SECTORS:
        return charts.sector_lines(report)
    low, high = (pick(known, key=known.__getitem__) for pick in (min, max))
    return [f"From {figure(known[low])} in sector {low} to {figure(known[high])} in sector {high}."]


def _way(goal: Goal) -> str:
    if goal.nearest is None:
        return f"cannot reach {goal.marker}"
    return f"{counted(goal.nearest, 'move')} to {goal.marker}"


def _teams(report: ModeReport) -> Iterator[str]:
    for team, point, goals in report.teams:
        where = f"on {team.start_marker}" if team.start_marker else "anywhere"
        margin = f" ±{point.margin:.1f}" if point and not report.exact_moves else ""
        stealth = f"stealth {figure(point.mean)}{margin}" if point else "no room for ten moves"
        yield from _prose(f"{team.id} starts {where}: {', '.join([stealth, *map(_way, goals)])}.")
    if any(start.team.start_marker for start in report.teams):
        yield "These figures assume that the enemy knows the start zones."
    yield from _prose(report.fairness)


def _name(report: ModeReport, system: System) -> str:
    carriers = report.carriers(system)
    everyone = len(carriers) == len(report.mode.teams)
    return system.id if everyone else f"{system.id} ({', '.join(carriers)})"


def _weapons(report: ModeReport) -> Iterator[str]:
    if not report.weapons:
        return
    rows = [("", "can aim at", "blast covers", "damage per box")]
    for weapon in report.weapons:
        about = "" if weapon.exact else "about "
        aim, blast = (f"{about}{figure(n)} cells" for n in (weapon.aim_cells, weapon.blast_cells))
        rows.append((_name(report, weapon.system), aim, blast, f"{weapon.damage_per_box:.2f}"))
    yield from _table(*rows)
    for weapon in report.weapons:
        if (length := weapon.wave_length) is not None:
            fate = "dies after only" if length < _SHORT_WAVE else "runs"
            yield from _prose(
                f"The wave of {_name(report, weapon.system)} {fate} {figure(length)} cells "
                "in each direction, on average."
            )


def _clues(report: ModeReport) -> Iterator[str]:
    for system, alone, tracked in report.clues:
        if alone.after == alone.before:
            yield from _prose(f"{_name(report, system)} changes nothing on this map.")
            continue
        if system.action == "dash":
            verb, effects = "spreads", [f"one known cell to {figure(alone.after)}"]
        else:
            verb, effects = "narrows", [f"the whole sea to {figure(alone.after)} cells"]
        if tracked:
            left = f"the {figure(tracked.before)} left after {STEALTH_MOVES} headings"
            effects.append(f"{left} to {figure(tracked.after)}")
        yield from _prose(f"{_name(report, system)} {verb} {', and '.join(effects)}.")


def _mode(report: ModeReport, earlier: Sequence[ModeReport]) -> Iterator[str]:
    yield from ("", style(wording.heading(report), bold=True, underline=True))
    twin = next((other for other in earlier if wording.shares_map(report, other)), None)
    if twin:
        yield from indented(_prose(f"The same map as {twin.mode.id}.", wording.headline(report)))
    else:
        yield from indented(list(_summary(report)))
        yield from _section(wording.CURVE_TITLE, charts.curve_lines(report))
        yield from _section("Where to hide", list(_places(report)))
        yield from _section(wording.SECTORS_TITLE, _sectors(report))
    for title, describe in (
        ("Teams", _teams),
        ("Weapons, from an average cell", _weapons),
        ("Finding and hiding, in one use", _clues),
    ):
        lines = list(describe(report))
        if not twin or lines != list(describe(twin)):
            yield from _section(title, lines)


def report_text(scenario: Scenario, reports: Sequence[ModeReport], *, colour: bool) -> str:
    lines = [style(wording.title_of(scenario), bold=True)]
    for index, report in enumerate(reports):
        lines += _mode(report, reports[:index])
    return "".join(f"{(line if colour else unstyle(line)).rstrip()}\n" for line in lines)
