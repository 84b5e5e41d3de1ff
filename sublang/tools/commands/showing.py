"""A scenario as a page of text for the terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from sublang.base.text.catalogues import translate
from sublang.base.text.messages import joined, listing, say, say_count
from sublang.base.text.phrases import printable
from sublang.compiler.describe.events import rules_for, track_words
from sublang.compiler.describe.parameters import marker_effects, meaning, spoken
from sublang.compiler.describe.rules import Description
from sublang.compiler.describe.sea import deck_words
from sublang.compiler.describe.text_chart import Paint, chart_lines, covered_cells, marker_glyphs
from sublang.rules.model.scenario import Mode, Scenario, Sink, Team, Text, for_reader

_NARROWEST_TEXT = 24
_HEADINGS = (say("system"), say("gauge"), say("blocked by"), say("effect"))
_NARROWEST_LABEL = 9
_CELLS = say_count("{n:,} cell", "{n:,} cells", 0)


def scenario_lines(
    scenario: Scenario, modes: Sequence[Mode], columns: int, paint: Paint, language: str
) -> Iterator[str]:
    """The lines that `show` prints.

    What modes or crews share is shown once. Colour adds nothing that the text lacks.
    """
    page = _Page(scenario.language, language, columns, paint)
    yield from page.heading(page.said(scenario.title, scenario.id))
    for label, texts in (("", [scenario.briefing]), (say("Note: "), scenario.notes)):
        for text in filter(None, texts):
            yield from page.wrapped(label, page.said(text, ""))
    is_one_map = all(mode.map == modes[0].map for mode in modes)
    for group in [modes] if is_one_map else [[mode] for mode in modes]:
        yield ""
        yield from page.chart(group)
        yield from page.crews(group)


def _crew_facts(rules: Description, team: Team) -> Iterator[tuple[str, str]]:
    """A crew's rules, each as a label and a text. Crews with the same rules get the same words."""
    mode, damage, safe = rules.mode, team.surfacing.damage, team.surfacing.safe_markers
    yield say("hull"), meaning("team hull", team.hull)
    if team.allies:
        yield say("allies"), rules.crews(team.allies)
    if team.start_marker:
        yield say("start"), say("on {marker}", marker=team.start_marker)
    is_usual = team.victory == (Sink(tuple(enemy.id for enemy in mode.enemies(team))),)
    is_plain = is_usual and not (team.victory_notes or team.victory_is_secret)
    yield say("victory"), say("sink every enemy") if is_plain else rules.goal(team)
    if damage:
        cost = meaning("surfacing damage", damage)
        excepted = say("{cost}, except on {place}", cost=cost, place=rules.place(*safe))
        yield say("surfacing"), excepted if safe else cost
    if team.engineer is None:
        yield say("engineer"), meaning("team engineer", "no")
    imposed = say("{system}, imposed", system=rules.equipment(team.equipment.options))
    is_imposed = team.equipment.policy == "imposed" and team.equipment.options
    yield say("equipment"), imposed if is_imposed else rules.offer(team)
    yield from _own_rules(rules, team)


def _own_rules(rules: Description, team: Team) -> Iterator[tuple[str, str]]:
    """Labels and texts for the rules that only some scenarios have, such as tracks and events."""
    if team.surfacing.reveals == "cell":
        yield say("surfacing"), say("announces the cell")
    if rules.mode.movement.is_move_or_use:
        yield say("turn"), meaning("movement turn", rules.mode.movement.turn)
    named = say("{label}: {value}")
    if tracks := [named.fill(label=t.id, value=track_words(rules, t)) for t in team.tracks]:
        yield say("tracks"), joined(tracks, "\n")
    if decks := [named.fill(label=d.id, value=deck_words(rules, d)) for d in rules.mode.decks]:
        yield say("decks"), joined(decks, "\n")
    if events := [named.fill(label=r.event.id, value=r.words) for r in rules_for(rules, team)]:
        yield say("events"), joined(events, "\n")
    if private := [rules.text(text) for text in (team.briefing, *team.notes) if text]:
        yield say("private"), joined(private, "\n")


def _without_gauges(mode: Mode) -> list[object]:
    rules = Description(mode)
    return [
        ([*_crew_facts(rules, team)], [system._replace(gauge=0) for system in team.systems])
        for team in mode.teams
    ]


class _Page:
    def __init__(self, written_in: str, language: str, columns: int, paint: Paint) -> None:
        self.written_in, self.language = written_in, language
        self.columns, self.paint = columns, paint

    def said(self, text: Text, fallback: str) -> str:
        return for_reader(text, self.written_in, self.language) if text else fallback

    def rules(self, mode: Mode) -> Description:
        return Description(mode, text=lambda text: self.said(text, ""))

    def named(self, title: Text, id: str) -> str:
        """A title on one line, with its id beside it if that differs: the rules speak of ids."""
        name = " ".join(self.said(title, id).split())
        return name if name.lower() == id else f"{name} ({id})"

    def wrapped(self, label: str, text: str) -> Iterator[str]:
        label, text = translate(label, self.language), translate(text, self.language)
        room = max(self.columns - len(label), _NARROWEST_TEXT)
        for paragraph in text.split("\n"):
            for line in textwrap.wrap(printable(paragraph), room, break_on_hyphens=False) or [""]:
                yield (label + line).rstrip()
                label = " " * len(label)

    def facts(self, facts: Iterable[tuple[str, str]]) -> Iterator[str]:
        rows = [(translate(label, self.language), text) for label, text in facts]
        width = max(_NARROWEST_LABEL, *(len(label) for label, _ in rows))
        for label, text in rows:
            yield from self.wrapped(f"  {label:<{width}}  ", text)

    def heading(self, text: str) -> Iterator[str]:
        return (self.paint(line, "heading") for line in self.wrapped("", text))

    def chart(self, modes: Sequence[Mode]) -> Iterator[str]:
        chart = modes[0].map
        title = say_count(
            "Map, {modes}: {size}, {n:,} sector of {sides}",
            "Map, {modes}: {size}, {n:,} sectors of {sides}",
            len(chart.sector_corners),
            modes=listing((mode.id for mode in modes), "and"),
            size=f"{chart.board.width}x{chart.board.height}",
            sides=f"{chart.sector_width}x{chart.sector_height}",
        )
        yield from self.heading(title)
        yield ""
        yield from chart_lines(chart, self.columns, self.paint)
        yield from self.legend(self.rules(modes[0]))

    def legend(self, rules: Description) -> Iterator[str]:
        chart = rules.mode.map
        water, islands = chart.board.water.bit_count(), chart.board.islands.bit_count()
        yield from self.wrapped("  .  ", say("water: {cells}", cells=_CELLS.fill(n=water)))
        yield from self.wrapped("  #  ", say("island: {cells}", cells=_CELLS.fill(n=islands)))
        glyphs = marker_glyphs(chart)
        for marker in chart.markers:
            facts = [_CELLS.fill(n=marker.cells.bit_count()), *marker_effects(marker, brief=True)]
            if covered := [cell.name for cell in covered_cells(chart, marker)]:
                facts.append(say("under another marker at {cells}", cells=listing(covered, "and")))
            facts += filter(None, [joined(rules.hiding(marker))])
            said = joined([*facts, *(self.said(note, "") for note in marker.notes)], "; ")
            text = say("{label}: {value}", label=self.named(marker.title, marker.id), value=said)
            yield from self.wrapped(f"  {glyphs[marker.id]}  ", text)

    def crews(self, modes: Sequence[Mode]) -> Iterator[str]:
        """The crews' rules and systems. Modes share a table where they differ in gauges alone."""
        is_alike = all(_without_gauges(mode) == _without_gauges(modes[0]) for mode in modes)
        for group in [modes] if is_alike else [[mode] for mode in modes]:
            crews: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
            rules = self.rules(group[0])
            for index, team in enumerate(group[0].teams):
                facts = _crew_facts(rules, team)
                lines = self.facts(facts)
                key = tuple(lines), tuple(self.systems(group, index))
                crews.setdefault(key, []).append(self.named(team.title, team.id))
            shown: dict[tuple[str, ...], str] = {}
            for (fact_lines, systems), names in crews.items():
                yield ""
                in_mode = "" if is_alike else f", {group[0].id}"
                yield from self.heading(joined([listing(names, "and"), in_mode], ""))
                yield from fact_lines
                if systems in shown:
                    yield from self.facts(
                        [(say("systems"), say("as for {crew}", crew=shown[systems]))]
                    )
                else:
                    shown[systems] = names[0]
                    yield from systems

    def systems(self, modes: Sequence[Mode], index: int) -> Iterator[str]:
        rules = self.rules(modes[0])
        headings = tuple(translate(each, self.language) for each in _HEADINGS)
        rows = [headings]
        for in_modes in zip(*(mode.teams[index].systems for mode in modes), strict=True):
            system = in_modes[0]
            gauges = " / ".join(dict.fromkeys(str(each.gauge or "-") for each in in_modes))
            name = system.id + " *" * (system.role != "standard")
            colour = translate(spoken(system.blocked_by or "-"), self.language)
            rows.append((name, gauges, colour, rules.effect(system)))
        if len(rows) == 1:
            return
        widths = [max(len(row[column]) for row in rows) for column in range(3)]
        yield ""
        for row in rows:
            cells = "".join(f"{cell:<{width}}  " for cell, width in zip(row, widths, strict=False))
            for line in self.wrapped(f"  {cells}", row[-1]):
                yield self.paint(line, "faint") if row is headings else line
        remarks = [say("* is charged on the scenario gauge.")] * any("*" in row[0] for row in rows)
        if any("/" in row[1] for row in rows):
            remarks.append(say("Gauges: {modes}.", modes=" / ".join(mode.id for mode in modes)))
        for remark in remarks:
            yield from (self.paint(line, "faint") for line in self.wrapped("  ", remark))
