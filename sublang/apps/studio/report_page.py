"""A playtest's report as one web page that needs no server. Its replay is the studio's."""

import json
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files

from sublang.apps.studio.embedded_modules import import_map, modules_from
from sublang.base.text.catalogues import ENGLISH, catalogue, translate
from sublang.base.text.messages import joined, say
from sublang.compiler.describe import svg
from sublang.compiler.describe.rules import Description
from sublang.rules.model.geometry import indexes
from sublang.rules.model.scenario import Json, Map
from sublang.tools.playtest import charts, replays, sections
from sublang.tools.playtest.charts import h
from sublang.tools.playtest.running import ModeTest, ScenarioTest
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.wording import Section
from sublang.tools.playtest.workers import Workers
from sublang.tools.render.chart import chart
from sublang.tools.render.sheet_words import SheetWords, summary
from sublang.tools.render.symbols import CELL, marker_symbols

_STATIC = files(__package__) / "static"
_ENTRY = "report.js"
_STYLES = ("report.css", "playtest.css")


class _Markup(str):
    """HTML that is written as it stands, where any other string is escaped."""


def _html(node: Json | str, language: str) -> str:
    if isinstance(node, str):
        return node if isinstance(node, _Markup) else escape(translate(node, language))
    values = {
        k: _html(v if isinstance(v, str) else str(v), language)
        for k, v in node["attributes"].items()
    }
    attributes = "".join(f' {name}="{value}"' for name, value in values.items())
    children = "".join(_html(child, language) for child in node["children"])
    return f"<{node['tag']}{attributes}>{children}</{node['tag']}>"


def report_page(tests: Sequence[ScenarioTest], workers: Workers, language: str = ENGLISH) -> str:
    wordings = [SheetWords(test.scenario.language, language) for test in tests]
    titles = [
        words.name(test.scenario.title, test.scenario.id)
        for test, words in zip(tests, wordings, strict=True)
    ]
    title = say("Playtest: {title}", title=titles[0]) if len(tests) == 1 else say("Playtests")
    articles = [
        _article(words, name, mode, workers, f"part-{number}-{mode.results.mode.id}")
        for number, (test, words, name) in enumerate(zip(tests, wordings, titles, strict=True))
        for mode in test.modes
    ]
    header = h("header", "", h("h1", "", title), h("p", "", sections.NOT_PEOPLE))
    assumed = {sections.assumptions(mode.results) for test in tests for mode in test.modes}
    notes = (h("p", "assumed", each) for each in assumed if each)
    contents = h("nav", "", *(entry for entry, _ in articles), *notes) if articles[1:] else None
    main = h("main", "playtest", contents, *(article for _, article in articles))
    modules = modules_from(_STATIC, _ENTRY)
    catalogues = _json_script(
        {language: _catalogue_for("".join(modules.values()), language)}, id="catalogues"
    )
    parts = header, main, h("footer", "", sections.BRACKETS), catalogues
    content = "".join(_html(part, language) for part in parts)
    # A nonce, unlike a hash, also admits what a script imports. No text in the page can hold the
    # page's own digest, so that is as safe as a random one, and a seed still gives the same bytes.
    nonce = sha256(content.encode(errors="surrogatepass")).hexdigest()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-{nonce}'"
    styles = "\n".join((_STATIC / name).read_text("utf-8") for name in _STYLES)
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_html(title, language)}</title>
<style>{styles}</style>
</head>
<body>{content}
<script type="importmap" nonce="{nonce}">{import_map(modules)}</script>
<script type="module" nonce="{nonce}">import "{_ENTRY}";</script>
</body>
</html>
"""


def _json_script(value: object, **attributes: object) -> Json:
    # With no "<" in it, nothing in the data can end its element.
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return h("script", "", _Markup(text), type="application/json", **attributes)


def _catalogue_for(script: str, language: str) -> Json:
    """The translations of the sentences that stand in this script."""
    entries = catalogue(language).entries if language != ENGLISH else {}
    return {
        context: {sentence: forms for sentence, forms in own.items() if f'"{sentence}"' in script}
        for context, own in entries.items()
    }


def _article(
    words: SheetWords, name: str, test: ModeTest, workers: Workers, anchor: str
) -> tuple[Json, Json]:
    """One mode's entry in the table of contents, and its article."""
    results = test.results
    report = Report(results, Description(results.mode, words.name))
    about = joined([summary(results.mode), words(report.played)], " · ")
    assumed = sections.assumptions(results)
    heat = Section("where", charts.HEAT_TITLE, None, (), [charts.HEAT_KEY])
    cards = charts.cards(report, words)
    if results.main.hits:
        cards.append(
            charts.card(heat, words, _chart_with(report, results.mode.map, charts.heat(results)))
        )
    if advice := test.advice:
        changes = [
            h(
                "div",
                "",
                h("p", "", words(each.effect(report.rules)), " ", each.where),
                h("pre", "", words("\n".join(each.lines))),
            )
            for each in advice.suggestions
        ]
        cards.insert(1, charts.card(advice.section, words, *changes))
    article = h(
        "article",
        "",
        h("h2", "", name, h("small", "", about)),
        h("p", "assumed", assumed) if assumed else None,
        h("div", "cards", *cards),
        _replays(report, words, workers, anchor),
        id=anchor,
    )
    entry = h("b", "", name), h("small", "", about), h("span", "", words(report.fairness.headline))
    return h("a", "", *entry, href=f"#{anchor}"), article


def _replays(report: Report, words: SheetWords, workers: Workers, anchor: str) -> Json:
    games = []
    for game, title in replays.games_to_replay(report).items():
        games.append({"title": words(title), **replays.replay(report, game, words, workers.tick)})
        workers.games += 1
    mode = report.results.mode
    # The replay itself draws the markers that come and go, beside those that stay.
    moving, symbols = replays.moving_markers(mode), marker_symbols(mode, report.rules.markers)
    staying = tuple(marker for marker in mode.map.markers if marker.id not in moving)
    signs = (
        h("g", "", _Markup(svg.placed(symbols[name], 0, 0, 1 / CELL)), id=f"{anchor}-{name}")
        for name in moving
    )
    taken = {cell for marker in staying if moving for cell in indexes(marker.cells)}
    blocking = [marker.id for marker in mode.map.markers if marker.blocks]
    stage = h("g", "", h("defs", "", *signs), h("g", "stage"))
    return h(
        "section",
        "card replays",
        _chart_with(report, mode.map._replace(markers=staying), stage),
        h("div", "", h("h3", "", say("Replay")), h("div", "desk")),
        _json_script({"games": games, "taken": sorted(taken), "blocking": blocking}),
    )


def _chart_with(report: Report, sea: Map, layer: Json) -> Json:
    """The printed chart, under a layer in units of one cell."""
    mode = report.results.mode
    picture = chart(sea, marker_symbols(mode, report.rules.markers))
    margin = (picture.width - mode.map.board.width * CELL) / 2
    body = _Markup(picture.body + svg.placed(_html(layer, ENGLISH), margin, margin, CELL))
    box = f"0 0 {picture.width} {picture.height}"
    return h("svg", "sea", body, viewBox=box, role="img", **{"aria-label": say("Map")})
