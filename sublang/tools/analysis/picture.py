"""The curve and the heat maps as one SVG, with a band for each map."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from itertools import takewhile
from textwrap import shorten, wrap

from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.labels import column_label
from sublang.base.text.messages import joined, say
from sublang.compiler.describe.svg import Picture, element, placed
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Scenario
from sublang.rules.stealth.figures import CURVE_MOVES, FOUND, STEALTH_MOVES
from sublang.rules.stealth.published import PUBLISHED
from sublang.tools.analysis import captions
from sublang.tools.analysis.captions import Scale, figure
from sublang.tools.analysis.report import ModeReport

_MARGIN, _PANEL, _GAP = 48, 340, 52
_WIDTH = 2 * _MARGIN + 4 * _PANEL + 3 * _GAP
_LINE, _LINE_CHARACTERS = 20, 210
_INK, _FAINT, _RULE, _WATER, _LAND = "#1d2b36", "#5c6b77", "#d5dde3", "#f1f6f9", "#3b3a36"
_PALE_LAND = "#c4c2bc"  # Under figures.
_BLUE, _ORANGE = "#2166ac", "#b35806"
# Orange to blue, which colour-blind readers can tell apart too.
_HEAT = ("#e08214", "#fdb863", "#fee0b6", "#f3f1ec", "#d1e5f0", "#92c5de", "#4393c3")
_RISKY = ("#fee0b6", "#fdb863")
_TRAP = "#b2182b"
_HALO: dict[str, str | float] = {"stroke": "white", "stroke_width": 3, "paint_order": "stroke"}

_Words = Callable[[str], str]  # Puts a message into the picture's language.


def _tag(name: str, content: str = "", /, **attributes: str | float) -> str:
    return element(name, content, 1, **attributes)


def _text(x: float, y: float, text: str, size: float = 12, /, **attributes: str | float) -> str:
    return _tag("text", escape(text), x=x, y=y, font_size=size, **attributes)


def _curve(report: ModeReport, words: _Words) -> Iterator[str]:
    board = report.mode.map.board
    points = [point for point in takewhile(bool, report.curve) if point]
    top = max(1.15 * points[0].mean, 10)

    def x(moves: int) -> float:
        return _PANEL * moves / CURVE_MOVES

    def y(cells: float) -> float:
        return _PANEL * (1 - math.log(min(cells, top), top))

    def path(values: Sequence[tuple[int, float]]) -> str:
        return " ".join(f"{x(moves):.1f},{y(cells):.1f}" for moves, cells in values)

    yield _tag("rect", y=y(FOUND), width=_PANEL, height=_PANEL - y(FOUND), fill=_WATER)
    yield _text(6, _PANEL - 8, words(say("as good as found")), 11, fill=_FAINT)
    for cells in (lead * 10**power for power in range(4) for lead in (1, 3)):
        if cells <= top:
            yield _tag("line", x2=_PANEL, y1=y(cells), y2=y(cells), stroke=_RULE)
            yield _text(-6, y(cells) + 4, str(cells), 11, text_anchor="end", fill=_FAINT)
    for moves in range(0, CURVE_MOVES + 1, 5):
        yield _text(x(moves), _PANEL + 16, str(moves), 11, text_anchor="middle", fill=_FAINT)
    yield _text(0, _PANEL + 38, words(say("Moves announced. Band: 95% confidence.")))
    low, high = ([(k, point.interval[end]) for k, point in enumerate(points)] for end in (0, 1))
    yield _tag("polygon", points=path([*low, *reversed(high)]), fill=_HEAT[-2])
    means = path([(moves, point.mean) for moves, point in enumerate(points)])
    yield _tag("polyline", points=means, fill="none", stroke=_BLUE, stroke_width=2)
    at = x(STEALTH_MOVES)
    yield _tag("line", x1=at, x2=at, y2=_PANEL, stroke=_RULE)
    lowest = float(_PANEL)
    for name, value in PUBLISHED.get((board.width, board.height), {}).items():
        lowest = min(y(value) + 4, lowest - 11)  # Names of close figures must not overlap.
        yield _tag("line", x1=at - 4, x2=at + 4, y1=y(value), y2=y(value), stroke=_FAINT)
        yield _text(at - 8, lowest, name, 10, text_anchor="end", fill=_FAINT, **_HALO)
    if report.stealth is not None:
        yield _tag("circle", cx=at, cy=y(report.stealth), r=4.5, fill=_ORANGE)
        label = words(say("stealth {mean:.1f}", mean=report.stealth))
        yield _text(at + 9, y(report.stealth) - 6, label, 13, fill=_ORANGE, font_weight="bold")


def _cell_side(report: ModeReport) -> float:
    board = report.mode.map.board
    return _PANEL / max(board.width, board.height, 6)


def _map(report: ModeReport, fill: Callable[[Cell], str], land: str = _LAND) -> Iterator[str]:
    chart, board, side = report.mode.map, report.mode.map.board, _cell_side(report)
    squares: dict[str, list[str]] = {}
    for cell in board.cells(board.everything):
        colour = fill(cell) if board.is_water(cell) else land
        squares.setdefault(colour, []).append(f"M{cell.x} {cell.y}h1v1h-1z")
    areas = [_tag("path", d="".join(own), fill=colour) for colour, own in squares.items()]
    lines = [f"M{x} 0v{board.height}" for x in range(0, board.width + 1, chart.sector_width)]
    lines += [f"M0 {y}h{board.width}" for y in range(0, board.height + 1, chart.sector_height)]
    areas.append(_tag("path", d="".join(lines), stroke=_FAINT, stroke_width=f"{1 / side:.3f}"))
    yield _tag("g", "\n".join(areas), transform=f"scale({side:.4f})", shape_rendering="crispEdges")
    every = math.ceil((16 if board.width <= 26 else 22) / side)  # Two letters are wider.
    for x in range(0, board.width, every):
        yield _text((x + 0.5) * side, -6, column_label(x), 10, text_anchor="middle", fill=_FAINT)
    for y in range(0, board.height, every):
        yield _text(-5, (y + 0.5) * side + 3.5, str(y + 1), 10, text_anchor="end", fill=_FAINT)


def _swatch(x: float, y: float, colour: str, width: int = 12) -> str:
    return _tag("rect", x=x, y=y - 10, width=width, height=12, fill=colour)


def _brief(value: float, whole_from: int = 10) -> str:
    return figure(value) if value < whole_from else f"{value:.0f}"


def _colour(scale: Scale | None, value: float | None) -> str:
    return _HEAT[scale.band(value)] if scale and value is not None else _WATER


def _starts(report: ModeReport, words: _Words) -> Iterator[str]:
    scale, side = Scale.of(report.starts, len(_HEAT)), _cell_side(report)
    yield from _map(report, lambda cell: _colour(scale, report.starts.get(cell)))
    if not scale:
        return
    if side >= 18:
        for (x, y), value in report.starts.items():
            place = ((x + 0.5) * side, (y + 0.5) * side + 3.5)
            yield _text(*place, words(_brief(value)), 10, text_anchor="middle")
    base = side * report.mode.map.board.height + 22
    worse = say("worse {figure}", figure=_brief(scale.least))
    yield _text(70, base, words(worse), text_anchor="end")
    yield from (_swatch(76 + 18 * band, base, colour, 18) for band, colour in enumerate(_HEAT))
    yield _text(208, base, words(say("{figure} better", figure=_brief(scale.most))))
    yield _swatch(290, base, _LAND) + _text(307, base, words(captions.ISLAND))


def _sectors(report: ModeReport, words: _Words) -> Iterator[str]:
    """The heat map of stealth by sector, in the colours of the map of starts."""
    chart, side = report.mode.map, _cell_side(report)
    scale = Scale.of(report.starts, len(_HEAT))

    def fill(cell: Cell) -> str:
        return _colour(scale, report.sectors[chart.sector_of(cell) - 1])

    yield from _map(report, fill, _PALE_LAND)
    size = min(side * min(chart.sector_width, chart.sector_height) / 3.6, 18.0)
    if size >= 7:
        for (first, last), value in zip(chart.sector_corners, report.sectors, strict=True):
            x, y = ((first[axis] + last[axis] + 1) * side / 2 for axis in (0, 1))
            if value is not None:
                yield _text(x, y + size / 3, words(_brief(value, 100)), size, text_anchor="middle")


def _dead_end(x: float, y: float, radius: float) -> str:
    return _tag("circle", cx=x, cy=y, r=radius, fill=_TRAP)


def _chokepoint(x: float, y: float, radius: float) -> str:
    size = radius * 0.8
    return _tag("circle", cx=x, cy=y, r=size, fill="white", stroke=_TRAP, stroke_width=radius / 2)


def _traps(report: ModeReport, words: _Words) -> Iterator[str]:
    board, side = report.mode.map.board, _cell_side(report)
    colours = (_WATER, *_RISKY)
    yield from _map(report, lambda cell: colours[captions.risk(report, cell)])
    for draw, cells in ((_dead_end, report.dead_ends), (_chokepoint, report.chokepoints)):
        for x, y in board.cells(cells):
            yield draw((x + 0.5) * side, (y + 0.5) * side, side * 0.3)
    base = side * board.height + 22
    yield _dead_end(6, base - 4, 6) + _text(17, base, words(captions.DEAD_END))
    yield _chokepoint(96, base - 4, 6) + _text(107, base, words(captions.CHOKEPOINT))
    for x, colour, risk in zip((0, 60), _RISKY, captions.RISK_LABELS, strict=True):
        yield _swatch(x, base + 18, colour) + _text(x + 17, base + 18, words(risk))
    yield _text(118, base + 18, words(captions.RISK_TITLE))


_PANELS = (
    (captions.CURVE_TITLE, _curve),
    (captions.STARTS_TITLE, _starts),
    (captions.SECTORS_TITLE, _sectors),
    (captions.TRAPS_TITLE, _traps),
)


def report_svg(scenario: Scenario, reports: Sequence[ModeReport], language: str = ENGLISH) -> str:
    words = partial(translate, language=language)
    title = shorten(captions.title_of(scenario, language), 80, placeholder="...")
    parts, y = [_text(_MARGIN, 48, title, 24, font_weight="bold")], 88
    for index, report in enumerate(reports):
        if any(captions.shares_map(report, other) for other in reports[:index]):
            continue
        twins = [other for other in reports if captions.shares_map(report, other)]
        summary = joined([captions.heading(*twins), captions.headline(report)], ". ")
        parts.append(_text(_MARGIN, y, words(summary), 16, font_weight="bold"))
        hunt = captions.hunt(report) if report.stealth else None
        remarks = joined(filter(None, [hunt, captions.ignored(report)]))
        for line in wrap(words(remarks), _LINE_CHARACTERS):
            parts.append(_text(_MARGIN, y := y + _LINE, line, 13, fill=_FAINT))
        y += 58
        for column, (name, panel) in enumerate(_PANELS):
            heading = _text(0, -26, words(name), 14, font_weight="bold")
            drawn = "\n".join(["", heading, *panel(report, words), ""])
            parts.append(placed(drawn, _MARGIN + column * (_PANEL + _GAP), y))
        y += _PANEL + 90
    height = y - 24
    paper = _tag("rect", width=_WIDTH, height=height, fill="white")
    content = "\n".join(["", _tag("title", escape(title)), paper, *parts, ""])
    font = "Helvetica, Arial, sans-serif"
    return Picture(_WIDTH, height, content).document(font_family=font, fill=_INK) + "\n"
