"""A scenario as a page of text for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from sublang.describe.rules import crew_facts, marker_effects, system_effect
from sublang.describe.text_chart import Paint, chart_lines, covered_cells, marker_glyphs
from sublang.document.scenario import text_document
from sublang.model.scenario import Map, Mode, Scenario, Text
from sublang.text.messages import listing
from sublang.text.phrases import counted, printable

_NARROWEST_TEXT = 24
_HEADINGS = ("system", "gauge", "blocked by", "effect")


def scenario_lines(
    scenario: Scenario, modes: Sequence[Mode], columns: int, paint: Paint
) -> Iterator[str]:
    """What modes or crews share is shown once. Colour adds nothing that the text lacks."""
    page = _Page(scenario.language, columns, paint)
    yield from page.heading(page.said(scenario.title, scenario.id))
    for label, texts in (("", [scenario.briefing]), ("Note: ", scenario.notes)):
        for text in filter(None, texts):
            yield from page.wrapped(label, page.said(text, ""))
    is_one_map = all(mode.map == modes[0].map for mode in modes)
    for group in [modes] if is_one_map else [[mode] for mode in modes]:
        yield ""
        yield from page.chart(group)
        yield from page.crews(group)


def _without_gauges(mode: Mode) -> list[object]:
    return [
        ([*crew_facts(mode, team)], [system._replace(gauge=0) for system in team.systems])
        for team in mode.teams
    ]


class _Page:
    def __init__(self, language: str, columns: int, paint: Paint) -> None:
        self.language, self.columns, self.paint = language, columns, paint

    def said(self, text: Text, fallback: str) -> str:
        return text_document(text, self.language, None if text else fallback)[self.language]

    def named(self, title: Text, id: str) -> str:
        """The rules speak of ids, so one that differs from the title stands beside it."""
        name = " ".join(self.said(title, id).split())
        return name if name.lower() == id else f"{name} ({id})"

    def wrapped(self, label: str, text: str) -> Iterator[str]:
        room = max(self.columns - len(label), _NARROWEST_TEXT)
        for paragraph in text.split("\n"):
            for line in textwrap.wrap(printable(paragraph), room, break_on_hyphens=False) or [""]:
                yield (label + line).rstrip()
                label = " " * len(label)

    def heading(self, text: str) -> Iterator[str]:
        return (self.paint(line, "heading") for line in self.wrapped("", text))

    def chart(self, modes: Sequence[Mode]) -> Iterator[str]:
        chart = modes[0].map
        sectors = counted(len(chart.sector_corners), "sector")
        yield from self.heading(
            f"Map, {listing((mode.id for mode in modes), 'and')}: {chart.board.width}x"
            f"{chart.board.height}, {sectors} of {chart.sector_width}x{chart.sector_height}"
        )
        yield ""
        yield from chart_lines(chart, self.columns, self.paint)
        yield from self.legend(chart)

    def legend(self, chart: Map) -> Iterator[str]:
        yield f"  .  water: {counted(chart.board.water.bit_count(), 'cell')}"
        yield f"  #  island: {counted(chart.board.islands.bit_count(), 'cell')}"
        glyphs = marker_glyphs(chart)
        for marker in chart.markers:
            facts = [counted(marker.cells.bit_count(), "cell"), *marker_effects(marker)]
            if covered := covered_cells(chart, marker):
                facts.append(f"under another marker at {listing((c.name for c in covered), 'and')}")
            facts += [self.said(note, "") for note in marker.notes]
            text = f"{self.named(marker.title, marker.id)}: {'; '.join(facts)}"
            yield from self.wrapped(f"  {glyphs[marker.id]}  ", text)

    def crews(self, modes: Sequence[Mode]) -> Iterator[str]:
        """Modes share a table where they differ in gauges alone."""
        is_alike = all(_without_gauges(mode) == _without_gauges(modes[0]) for mode in modes)
        for group in [modes] if is_alike else [[mode] for mode in modes]:
            crews: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
            for index, team in enumerate(group[0].teams):
                facts = crew_facts(group[0], team)
                lines = [
                    line for label, text in facts for line in self.wrapped(f"  {label:<11}", text)
                ]
                key = tuple(lines), tuple(self.systems(group, index))
                crews.setdefault(key, []).append(self.named(team.title, team.id))
            shown: dict[tuple[str, ...], str] = {}
            for (fact_lines, systems), names in crews.items():
                yield ""
                in_mode = "" if is_alike else f", {group[0].id}"
                yield from self.heading(listing(names, "and") + in_mode)
                yield from fact_lines
                if systems in shown:
                    yield from self.wrapped(f"  {'systems':<11}", f"as for {shown[systems]}")
                else:
                    shown[systems] = names[0]
                    yield from systems

    def systems(self, modes: Sequence[Mode], index: int) -> Iterator[str]:
        rows = [_HEADINGS]
        for in_modes in zip(*(mode.teams[index].systems for mode in modes), strict=True):
            system = in_modes[0]
            gauges = " / ".join(dict.fromkeys(str(each.gauge) for each in in_modes))
            name = system.id + " *" * (system.role != "standard")
            rows.append((name, gauges, system.blocked_by or "-", system_effect(system)))
        if len(rows) == 1:
            return
        widths = [max(len(row[column]) for row in rows) for column in range(3)]
        yield ""
        for row in rows:
            cells = "".join(f"{cell:<{width}}  " for cell, width in zip(row, widths, strict=False))
            for line in self.wrapped(f"  {cells}", row[-1]):
                yield self.paint(line, "faint") if row is _HEADINGS else line
        remarks = ["* is charged on the scenario gauge."] * any(r[0].endswith("*") for r in rows)
        if any("/" in row[1] for row in rows):
            remarks.append(f"Gauges: {' / '.join(mode.id for mode in modes)}.")
        for remark in remarks:
            yield from (self.paint(line, "faint") for line in self.wrapped("  ", remark))
