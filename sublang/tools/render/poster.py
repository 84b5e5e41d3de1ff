"""The chart with its title and legend: the picture of a map."""

from html import escape

from sublang.base.text.messages import joined, say
from sublang.compiler.describe import svg
from sublang.compiler.describe.rules import Description
from sublang.compiler.describe.sea import wandering_markers
from sublang.compiler.describe.svg import INK, Picture, rectangle, text, text_width, wrapped
from sublang.rules.model.geometry import Board
from sublang.rules.model.scenario import Mode, Scenario
from sublang.tools.render.areas import drawing_remarks, legend_signs
from sublang.tools.render.chart import chart, is_far, land, sector_sign
from sublang.tools.render.sheet_words import SheetWords, summary
from sublang.tools.render.symbols import CELL, compass, disc, marker_symbols

_WIDTH, _PAD = 760, 44
_INNER = _WIDTH - 2 * _PAD
_TALLEST_CHART = 900
_SMALLEST_CELL = 22  # Pixels; a larger map makes a larger picture.


def poster(scenario: Scenario, mode: Mode, words: SheetWords) -> str:
    rules = Description(mode, words.name).known_to(None)
    symbols = marker_symbols(rules.mode, rules.markers)
    sea = chart(mode.map, symbols, wandering_markers(mode))
    scale = min((_INNER + 24) / sea.width, _TALLEST_CHART / sea.height, 1.5)
    heading = _heading(words.text(scenario.title), words(summary(mode)), words.initials)
    legend = _legend(rules, words, legend_signs(mode.map, symbols))
    chart_top = _PAD + heading.height
    legend_top = chart_top + sea.height * scale + 10
    height = round(legend_top + legend.height + _PAD - 10)
    parts = [
        svg.element("title", escape(words.name(scenario.title, scenario.id), quote=False)),
        rectangle(0, 0, _WIDTH, height, fill=svg.PAPER),
        rectangle(12, 12, _WIDTH - 24, height - 24, fill="none", stroke=INK, stroke_width=2),
        rectangle(17, 17, _WIDTH - 34, height - 34, fill="none", stroke=INK, stroke_width=0.6),
        heading.at(_PAD, _PAD),
        sea.at((_WIDTH - sea.width * scale) / 2, chart_top, scale),
        legend.at(_PAD, legend_top),
    ]
    zoom = max(1, _SMALLEST_CELL / (CELL * scale))
    picture = Picture(_WIDTH, height, "\n".join(parts))
    return picture.document(zoom, role="img", lang=words.language) + "\n"


def _heading(title: str, subtitle: str, initials: list[str]) -> Picture:
    room = _INNER - 100
    widest = max(map(text_width, title.split()), default=0)
    fitting = (
        size
        for most_lines, sizes in ((1, range(42, 29, -2)), (3, range(30, 12, -1)))
        for size in sizes
        if widest <= room / size and len(wrapped(title, room / size)) <= most_lines
    )
    size = next(fitting, 16)
    body, y = "", -size * 0.25
    for line in wrapped(title, room / size):
        y += size * 1.15
        body += text(line, 14, y, size, font_weight="bold")
    body += text(subtitle, 14, y + 26, 17, font_style="italic", fill=svg.DEEP)
    body += svg.placed(compass(initials), _INNER - 42, 38)
    return Picture(_INNER, max(y + 40, 76), body)


def _legend(rules: Description, words: SheetWords, symbols: dict[str, str]) -> Picture:
    islet = svg.placed(land(Board(1, 1, 1)), -CELL * 0.35, -CELL * 0.35, 0.7)
    far = is_far(rules.mode.map.board)
    entries = [
        (disc(3.4, INK), words(say("Open water")), ""),
        (islet, words(say("Island")), ""),
        (sector_sign("1", 36 if far else 17, far=far), words(say("Sector")), ""),
    ]
    for marker in rules.mode.map.markers:
        effects = words(joined([*rules.effects(marker), *drawing_remarks(rules.mode, marker)]))
        entries.append((symbols[marker.id], rules.markers[marker.id], effects))
    columns = 3
    pitch = (_INNER - 14) / columns
    body, top = "", 0.0
    for first in range(0, len(entries), columns):
        bottom = top + 32
        for column, (symbol, name, effects) in enumerate(entries[first : first + columns]):
            x, y = 14 + column * pitch, top + 3
            body += svg.placed(symbol, x + 14, top + 15, 0.8)
            for line in wrapped(name, (pitch - 44) / 15):
                y += 17
                body += text(line, x + 36, y, 15, font_weight="bold")
            for line in wrapped(effects, (pitch - 36) / 13):
                y += 15
                body += text(line, x + 36, y, 13, font_style="italic")
            bottom = max(bottom, y + 8)
        top = bottom
    return Picture(_INNER, top, body)
