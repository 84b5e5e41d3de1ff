"""The Engineer's four panels, wired into circuits."""

from collections import defaultdict
from math import ceil

from sublang.base.text.labels import column_label
from sublang.compiler.describe import svg
from sublang.compiler.describe.rules import HEADINGS, symbol_name
from sublang.compiler.describe.svg import INK, WHITE, Picture, label, path, placed, rectangle
from sublang.rules.model.scenario import Engineer, Symbol
from sublang.tools.render.sheet_words import SheetWords
from sublang.tools.render.symbols import TINTS, arrow, breakdown, disc

_PITCH, _RADIUS = 80, 31
_LANE, _GAP = 12, 16
_HEADING = 104
_MOST_IN_A_LINE = 12
# With more circuits than kinds of wire, the letters alone say what belongs together.
_WIRES = (
    (svg.DEEP, "none"),
    ("#b8641b", "11 5"),
    (svg.VIOLET, "3 4"),
    (svg.GREEN, "14 4 3 4"),
    (INK, "22 5"),
    (svg.FADED, "6 8"),
)


def panels(engineer: Engineer, words: SheetWords) -> Picture:
    circuits = engineer.circuits
    circuit_of = {name: index for index, circuit in enumerate(circuits) for name in circuit}
    wired = len(circuits) <= len(_WIRES)
    longest = max(len(panel.symbols) for panel in engineer.panels)
    across = ceil(longest / ceil(longest / _MOST_IN_A_LINE))
    left = 2 + (_LANE + 3) * (len(circuits) + 0.5) * bool(wired and circuits)
    width = left + max(across, 6) * _PITCH + _HEADING + 12
    pitch = (width - left - _HEADING - 12) / across
    air = 26 if longest == across else 14
    boxes, symbols, y = "", "", 2.0
    taps: dict[int, dict[float, list[tuple[float, float]]]] = defaultdict(dict)
    for panel in engineer.panels:
        top = y
        for first in range(0, len(panel.symbols), across):
            y += 14 + air + _RADIUS
            lanes: dict[int, float] = {}
            for column, symbol in enumerate(panel.symbols[first : first + across]):
                x, circuit = left + 6 + (column + 0.5) * pitch, circuit_of.get(symbol.id)
                symbols += placed(_symbol(symbol, circuit, words), x, y)
                if wired and circuit is not None:
                    lane = lanes.setdefault(circuit, y + _RADIUS + _LANE * (len(lanes) + 1))
                    taps[circuit].setdefault(lane, []).append((x, y))
            y += _RADIUS + _LANE * len(lanes)
        y += air
        boxes += _panel(left, top, width - left - 2, y - top, panel.direction, words)
        y += _GAP
    # The shortest run lies innermost, so that few wires cross.
    inside_out = sorted(taps, key=lambda circuit: max(taps[circuit]) - min(taps[circuit]))
    wires = "".join(
        _wire(taps[circuit], left - (_LANE + 3) * (rank + 1), circuit)
        for rank, circuit in enumerate(inside_out)
    )
    return Picture(width, y - _GAP + 2, boxes + wires + symbols)


def _panel(
    x: float, y: float, width: float, height: float, direction: str, words: SheetWords
) -> str:
    split, middle, name = x + width - _HEADING, y + height / 2, words(HEADINGS[direction])
    return (
        rectangle(x, y, width, height, rx=10, fill=WHITE, stroke=INK, stroke_width=1.6)
        + rectangle(split + 6, y + 6, _HEADING - 12, height - 12, rx=6, fill=svg.SHELF)
        + placed(arrow(direction), split + _HEADING / 2, middle - 15, 1.6)
        + label(name, split + _HEADING / 2, middle + 26, 25, font_weight="bold")
    )


def _symbol(symbol: Symbol, circuit: int | None, words: SheetWords) -> str:
    body = disc(_RADIUS, TINTS.get(symbol.kind, WHITE), INK, 1.6)
    body += placed(breakdown(symbol.kind), 0, 0, 1.2)
    body += label(words(symbol_name(symbol.id)), 0, -_RADIUS - 10, 13, fill=svg.FADED)
    if circuit is not None:
        letter = column_label(circuit)
        size = 15 if len(letter) == 1 else 11
        tag = disc(11, _WIRES[circuit % len(_WIRES)][0], WHITE)
        body += placed(tag + label(letter, 0, 0, size, fill=WHITE, font_weight="bold"), 26, 23)
    return body


def _wire(taps: dict[float, list[tuple[float, float]]], trunk: float, circuit: int) -> str:
    """A circuit's wire: from each symbol down to its lane, and on to a trunk beside the panels."""
    d = f"M{trunk} {min(taps)}V{max(taps)}" if len(taps) > 1 else ""
    for lane, symbols in taps.items():
        d += f"M{trunk if len(taps) > 1 else symbols[0][0]:g} {lane}H{symbols[-1][0]:g}"
        d += "".join(f"M{x:g} {lane}V{y}" for x, y in symbols)
    colour, dashes = _WIRES[circuit]
    joints = [(x, lane) for lane, symbols in taps.items() for x, _ in symbols]
    joints += [(trunk, lane) for lane in taps if len(taps) > 1]
    wire = path(d, WHITE, 8) + path(d, colour, 3, stroke_dasharray=dashes)
    return wire + "".join(placed(disc(3.6, colour), x, y) for x, y in joints)
