"""The report's sections and charts as elements, which the studio shows and the web page writes out.

An element is what the page's `h` describes. Strings in it only ever become text.
"""

from collections.abc import Callable

from sublang.base.text.messages import say, say_count
from sublang.rules.model.scenario import Json
from sublang.tools.playtest import sections
from sublang.tools.playtest.plays import Play
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.wording import Row, Section, percent, with_interval

Words = Callable[[str], str]
_MOST_COLUMNS = 30


def h(tag: str, look: str, *children: Json | str | None, **attributes: object) -> Json:
    """An HTML or SVG element as JSON, with `look` as its class."""
    attributes = {"class": look, **attributes} if look else attributes
    return {"tag": tag, "attributes": attributes, "children": list(filter(None, children))}


def cards(report: Report, words: Words) -> list[Json]:
    charts = {
        "length": _length_histogram(report.results.deciding, words),
        "upgrades": _duel_table(report, words),
    }
    return [card(section, words, charts.get(section.id)) for section in report.sections()]


def card(section: Section, words: Words, *more: Json | None) -> Json:
    return h(
        "section",
        f"card {section.id}",
        h("h3", "", words(section.title)),
        h("p", "verdict", words(section.verdict)) if section.verdict else None,
        *(h("p", "evidence", words(each)) for each in section.findings),
        h("div", "bars", *(_bar(row, words) for row in section.rows)) if section.rows else None,
        *more,
        *(h("p", "aside", words(note)) for note in section.notes),
    )


def _span(look: str, start: float, end: float) -> Json:
    return h("i", look, style=f"left:{start:.1%};width:{end - start:.1%}")


def _bar(row: Row, words: Words) -> Json:
    marks = [_span("amount", 0, row.size)]
    if row.expected is not None:
        marks.append(_span("expected", row.expected, row.expected))
    if row.interval:
        marks.append(_span("interval", *row.interval))
    texts = h("span", "", words(row.label)), h("b", "", words(row.figure))
    return h("div", "bar", *texts, h("div", "track", *marks))


def _length_histogram(play: Play, words: Words) -> Json | None:
    if not play.lengths:
        return None
    longest, short, long = max(play.lengths), play.length(10) or 0, play.length(90) or 0
    start = min(1, *play.lengths)  # A game that ends in set-up has 0 rounds.
    step = -(-(longest + 1 - start) // _MOST_COLUMNS)
    spans = [range(first, first + step) for first in range(start, longest + 1, step)]
    counts = [sum(play.lengths.get(rounds, 0) for rounds in span) for span in spans]

    def column(span: range, games: int) -> Json:
        hint = say("Rounds {first} to {last}: {games:,}", first=span[0], last=span[-1], games=games)
        look = "usual" if span[-1] >= short and span[0] <= long else ""
        return h("i", look, style=f"height:{games / max(counts):.1%}", title=words(hint))

    end = say_count("{n} round", "{n} rounds", spans[-1][-1])
    axis = h("div", "axis", h("span", "", str(start)), h("span", "", words(end)))
    return h("div", "", h("div", "columns", *map(column, spans, counts)), axis)


def _duel_table(report: Report, words: Words) -> Json | None:
    results = report.results
    if not (title := sections.duels_title(results)):
        return None
    names = {each.id: words(report.upgrade(each.id)) for each in results.upgrades}

    def cell(one: str, other: str) -> Json:
        share, leaning = results.duel(one, other), results.duel_leaning(one, other)
        look, hint = {1: "above", 0: "", -1: "below"}[leaning], with_interval(share)
        return h("td", look, words(percent(share.value)), title=words(hint))

    head = h("tr", "", h("td", ""), *(h("th", "", h("span", "", n)) for n in names.values()))
    rows = [
        h("tr", "", h("th", "", name), *(cell(one, other) for other in names))
        for one, name in names.items()
    ]
    key = say("A coloured figure is too far from 50% to be chance.")
    return h(
        "div",
        "duels",
        h("p", "aside", words(title)),
        h("table", "", h("thead", "", head), h("tbody", "", *rows)),
        h("p", "aside", words(key)) if results.is_alike else None,
    )


def heat(results: Results) -> Json:
    """The heat map of where boats were hit, as an SVG group in units of one cell."""
    hits, board = results.main.hits, results.mode.map.board
    most, squares = max(hits.values(), default=1), []
    for x, y in board.cells(board.water):
        if count := hits[str(y * board.width + x)]:
            opacity = f"{0.06 + 0.72 * count / most:.2f}"
            squares.append(h("rect", "", x=x, y=y, width=1, height=1, opacity=opacity))
    return h("g", "hits", *squares)


HEAT_TITLE = say("Where are boats hit?")
HEAT_KEY = say("The redder a cell, the more often a boat was hit there.")
