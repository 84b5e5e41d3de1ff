"""The report of `analyze` for the terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from click import style, unstyle

from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.syntax.writer import INDENT, indented
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Scenario, System
from sublang.rules.model.vocabulary import DASHES
from sublang.rules.stealth.figures import STEALTH_MOVES
from sublang.rules.stealth.published import PUBLISHED
from sublang.tools.analysis import captions, charts
from sublang.tools.analysis.captions import figure
from sublang.tools.analysis.report import ModeReport
from sublang.tools.analysis.teams import Goal

_COLUMNS = 80 - len(INDENT)
_LISTED_CELLS = 8
_NARROWEST_LABEL = 13
_MOST_SECTORS = 64  # More than that make no short report; the JSON has them all.
_SHORT_WAVE = 2.5


def _laid_out(lines: Iterable[str | None], language: str) -> Iterator[str]:
    """The lines to print: a message is translated and wrapped, a mere `str` stays as it is."""
    for line in lines:
        if isinstance(line, Message):
            text = translate(line, language)
            yield from textwrap.wrap(text, _COLUMNS, break_on_hyphens=False, break_long_words=False)
        elif line is not None:
            yield line


def table(*rows: Sequence[str]) -> list[str]:
    """The rows in aligned columns: names to the left, figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "   ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for name, *rest in rows
    ]


def _summary(report: ModeReport) -> Iterator[Message | None]:
    board, point = report.mode.map.board, report.curve[STEALTH_MOVES]
    if point:
        low, high = point.interval
        sure = say("exact: every route is counted")
        if not report.exact_moves:
            sure = say(
                "{low:.1f} to {high:.1f} with 95% confidence; "
                "sampled, as boats may cross their route"
            ).fill(low=low, high=high)
        yield say(
            "After hearing {moves} headings, the enemy still has {mean:.1f} of {water} cells "
            "to choose from on average ({certainty})."
        ).fill(moves=STEALTH_MOVES, mean=point.mean, water=board.water.bit_count(), certainty=sure)
        yield captions.hunt(report)
        if published := PUBLISHED.get((board.width, board.height)):
            maps = (joined([name, figure(value)]) for name, value in published.items())
            yield say("Published maps: {maps}.", maps=joined(maps, ", "))
    yield captions.ignored(report)


def _places(report: ModeReport, language: str) -> Iterator[str]:
    def ranked(best: bool) -> Message:
        cells = report.ranked_starts(best=best)
        each = (joined([at.name, " (", figure(value), ")"], "") for at, value in cells)
        return joined(each, ", ")

    def named(cells: Cells) -> Message:
        names = (cell.name for cell in report.mode.map.board.cells(cells))
        return listing(names, "and", _LISTED_CELLS) or say("none")

    starts, traps = charts.starts_lines(report), charts.traps_lines(report)
    yield from charts.side_by_side(starts, traps, _COLUMNS, language)
    yield ""
    figures = set(map(figure, report.starts.values()))
    facts: dict[Message, Message] = {}
    if len(figures) == 1:
        facts[say("Best starts:")] = say("any that leaves room for ten moves; they all hide alike")
    elif figures:
        facts[say("Best starts:")] = ranked(True)
        facts[say("Worst starts:")] = ranked(False)
    facts[say("Dead ends:")] = named(report.dead_ends)
    facts[say("Chokepoints:")] = named(report.chokepoints)
    boxed_in = say("{share:.0%} of random routes, before move {moves}")
    facts[say("Boxed in:")] = boxed_in.fill(share=report.boxed_in_share, moves=STEALTH_MOVES)
    labels = [translate(label, language) for label in facts]
    width = max(_NARROWEST_LABEL, *map(len, labels)) + 1
    for label, fact in zip(labels, facts.values(), strict=True):
        for line in textwrap.wrap(translate(fact, language), _COLUMNS - width):
            yield label.ljust(width) + line
            label = ""


def _sectors(report: ModeReport, language: str) -> list[str]:
    known = {n: value for n, value in enumerate(report.sectors, 1) if value is not None}
    if len(known) < 2:
        return []
    if len(report.sectors) <= _MOST_SECTORS:
        return charts.sector_lines(report, language)
    low, high = (pick(known, key=known.__getitem__) for pick in (min, max))
    message = say("From {least:.1f} in sector {low} to {most:.1f} in sector {high}.")
    return [message.fill(least=known[low], low=low, most=known[high], high=high)]


def _way(goal: Goal, has_events: bool) -> Message:
    marker, moves = goal.marker, goal.nearest
    if moves is None and has_events:
        return say("no way to {marker} without events", marker=marker)
    if moves is None:
        return say("cannot reach {marker}", marker=marker)
    return say_count("{n:,} move to {marker}", "{n:,} moves to {marker}", moves, marker=marker)


def _teams(report: ModeReport) -> Iterator[Message | None]:
    for team, point, goals in report.teams:
        stealth = say("stealth {mean:.1f}", mean=point.mean) if point else captions.NO_ROOM
        if point and not report.exact_moves:
            stealth = say("stealth {mean:.1f} ±{margin:.1f}", mean=point.mean, margin=point.margin)
        start = say("{team} starts anywhere: {facts}.")
        if team.start_marker:
            start = say("{team} starts on {marker}: {facts}.", marker=team.start_marker)
        ways = (_way(goal, bool(report.mode.events)) for goal in goals)
        yield start.fill(team=team.id, facts=joined([stealth, *ways], ", "))
    if any(start.team.start_marker for start in report.teams) and not report.mode.is_mission:
        yield say("These figures assume that the enemy knows the start zones.")
    yield report.fairness


def _name(report: ModeReport, system: System) -> str:
    carriers = report.carriers(system)
    everyone = len(carriers) == len(report.mode.teams)
    return system.id if everyone else f"{system.id} ({', '.join(carriers)})"


def _whole(cells: float) -> int:
    """The whole number that a figure's plural goes by: French says "1,5 case"."""
    return int(round(cells, 1))


def _weapons(report: ModeReport, language: str) -> Iterator[str]:
    headings = ("", say("can aim at"), say("blast covers"))
    rows: list[Sequence[str]] = [headings]
    for weapon in report.weapons:
        area = say_count("{cells:.1f} cells", "{cells:.1f} cells", 0)
        if not weapon.exact:
            area = say_count("about {cells:.1f} cells", "about {cells:.1f} cells", 0)
        sizes = (weapon.aim_cells, weapon.blast_cells)
        areas = (area.fill(cells=cells, n=_whole(cells)) for cells in sizes)
        rows.append((_name(report, weapon.system), *areas))
    if report.weapons:
        yield from table(*([translate(cell, language) for cell in row] for row in rows))
    for weapon in report.weapons:
        if (length := weapon.wave_length) is not None:
            fate = say_count(
                "The wave of {system} runs {cells:.1f} cells in each direction, on average.",
                "The wave of {system} runs {cells:.1f} cells in each direction, on average.",
                _whole(length),
            )
            if length < _SHORT_WAVE:
                fate = say_count(
                    "The wave of {system} dies after only {cells:.1f} cells "
                    "in each direction, on average.",
                    "The wave of {system} dies after only {cells:.1f} cells "
                    "in each direction, on average.",
                    _whole(length),
                )
            yield fate.fill(system=_name(report, weapon.system), cells=length)


def _clues(report: ModeReport) -> Iterator[Message]:
    for system, alone, tracked in report.clues:
        if alone.after == alone.before:
            effect = say("{system} changes nothing on this map.")
        elif system.action in DASHES and tracked:
            effect = say(
                "{system} spreads one known cell to {alone:.1f}, and the {before:.1f} left after "
                "{moves} headings to {after:.1f}."
            )
        elif system.action in DASHES:
            effect = say("{system} spreads one known cell to {alone:.1f}.")
        elif tracked:
            effect = say(
                "{system} narrows the whole sea to {alone:.1f} cells, and the {before:.1f} left "
                "after {moves} headings to {after:.1f}."
            )
        else:
            effect = say("{system} narrows the whole sea to {alone:.1f} cells.")
        if tracked:
            effect = effect.fill(before=tracked.before, moves=STEALTH_MOVES, after=tracked.after)
        yield effect.fill(system=_name(report, system), alone=alone.after)


def _mode(report: ModeReport, earlier: Sequence[ModeReport], language: str) -> Iterator[str]:
    def body(lines: Iterable[str | None]) -> list[str]:
        return list(_laid_out(lines, language))

    def section(title: Message, lines: list[str]) -> list[str]:
        return ["", style(translate(title, language), bold=True), *indented(lines)] if lines else []

    yield from ("", style(translate(captions.heading(report), language), bold=True, underline=True))
    twin = next((other for other in earlier if captions.shares_map(report, other)), None)
    if twin:
        same = say("The same map as {mode}.", mode=twin.mode.id)
        yield from indented(body([joined([same, captions.headline(report)])]))
    else:
        yield from indented([style(line, bold=True) for line in body([captions.headline(report)])])
        yield from indented(body(_summary(report)))
        yield from section(captions.CURVE_TITLE, charts.curve_lines(report, language))
        yield from section(say("Where to hide"), body(_places(report, language)))
        yield from section(captions.SECTORS_TITLE, body(_sectors(report, language)))
    for title, describe in (
        (say("Teams"), _teams),
        (say("Weapons, from an average cell"), lambda each: _weapons(each, language)),
        (say("Finding and hiding, in one use"), _clues),
    ):
        lines = body(describe(report))
        if not twin or lines != body(describe(twin)):
            yield from section(title, lines)


def report_text(
    scenario: Scenario,
    reports: Sequence[ModeReport],
    *,
    colour: bool,
    language: str = ENGLISH,
    closes: bool = True,
) -> str:
    """One scenario's report.

    Of several scenarios, only the last `closes` with what the figures cannot tell.
    """
    lines = [style(captions.title_of(scenario, language), bold=True)]
    for index, report in enumerate(reports):
        lines += _mode(report, reports[:index], language)
    if closes:
        lines += ["", *_laid_out([captions.BEYOND_THE_MAP], language)]
    return "".join(f"{(line if colour else unstyle(line)).rstrip()}\n" for line in lines)
