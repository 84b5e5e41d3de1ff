"""A playtest's report for the terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from click import style, unstyle

from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import say
from sublang.base.text.phrases import printable
from sublang.compiler.describe.rules import Description
from sublang.compiler.syntax.writer import indented
from sublang.tools.analysis.captions import title_of
from sublang.tools.analysis.text import table
from sublang.tools.playtest import sections
from sublang.tools.playtest.charts import Words
from sublang.tools.playtest.running import ModeTest, ScenarioTest
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.wording import Section, percent

_COLUMNS = 78
_MOST_DUELLISTS = 8  # A wider table fits no terminal; the web page and the JSON have it.


def _wrapped(paragraphs: Iterable[str | None], words: Words) -> Iterator[str]:
    for each in filter(None, paragraphs):
        yield from textwrap.wrap(printable(words(each)), _COLUMNS, break_on_hyphens=False)


def _duels(report: Report, words: Words) -> list[str]:
    names, duel = [each.id for each in report.results.upgrades], report.results.duel
    if len(names) > _MOST_DUELLISTS or not (title := sections.duels_title(report.results)):
        return []
    rows = [[one, *(percent(duel(one, other).value) for other in names)] for one in names]
    return [words(title), *indented(table(["", *names], *([*map(words, row)] for row in rows)))]


def _section(section: Section, words: Words, more: Sequence[str] = ()) -> list[str]:
    width = max((len(words(row.label)) for row in section.rows), default=0)
    rows = [f"{words(row.label):<{width}}   {words(row.figure)}" for row in section.rows]
    body = [
        *_wrapped([section.verdict, *section.findings], words),
        *indented(rows),
        *_wrapped(section.notes, words),
        *more,
    ]
    return ["", style(words(section.title), bold=True), *indented(body)]


def _mode(test: ModeTest, words: Words) -> Iterator[str]:
    results = test.results
    report = Report(results, Description(results.mode))
    heading = say("{label}: {value}", label=results.mode.id, value=report.played)
    yield from ("", style(words(heading), bold=True, underline=True))
    yield from indented(list(_wrapped([sections.assumptions(results)], words)))
    for section in report.sections():
        yield from _section(
            section, words, _duels(report, words) if section.id == "upgrades" else ()
        )
    if advice := test.advice:
        lines = []
        for each in advice.suggestions:
            lines += ["", *_wrapped([each.effect(report.rules), each.where], words)]
            lines += indented([printable(line) for line in each.lines], 2)
        yield from _section(advice.section, words, lines)


def report_text(
    tests: Sequence[ScenarioTest], *, colour: bool, has_page: bool, language: str = ENGLISH
) -> str:
    words, lines = partial(translate, language=language), []
    for test in tests:
        lines.append(style(title_of(test.scenario, language), bold=True))
        for mode in test.modes:
            lines += _mode(mode, words)
        lines.append("")
    advice = say("'-o report.html' writes a page with charts, and games to replay.")
    lines += _wrapped([sections.BRACKETS, sections.NOT_PEOPLE, None if has_page else advice], words)
    return "".join(f"{(line if colour else unstyle(line)).rstrip()}\n" for line in lines)
