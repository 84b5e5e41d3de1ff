"""The signs on charts and sheets. Each is drawn about (0, 0) and fits a cell.

Shape alone tells them apart; colour only helps.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from math import cos, pi, sin

from sublang.base.text.labels import column_label
from sublang.compiler.describe import svg
from sublang.compiler.describe.svg import INK, WHITE, element, number, path
from sublang.rules.model.scenario import Marker, Mode, Team

CELL = 40
BEARINGS = {"north": 0, "east": 90, "south": 180, "west": 270}
TINTS = {"red": svg.PALE_RED, "green": svg.PALE_GREEN, "yellow": svg.PALE_YELLOW}


def _star(*radii: float, times: int) -> str:
    step = 2 * pi / (len(radii) * times)
    corners = (
        f"{number(radius * sin(index * step))} {number(-radius * cos(index * step))}"
        for index, radius in enumerate(radii * times)
    )
    return f"M{'L'.join(corners)}Z"


def disc(radius: float, fill: str, stroke: str = "none", width: float = 1.4) -> str:
    return element("circle", r=radius, fill=fill, stroke=stroke, stroke_width=width)


def faint(drawing: str) -> str:
    """A drawing so pale that a pencil can overrule it."""
    return element("g", drawing, opacity=0.55)


def arrow(direction: str, colour: str = INK) -> str:
    return svg.placed(path("M0-14 9-2H3V13H-3V-2H-9Z", fill=colour), 0, 0, turn=BEARINGS[direction])


def burst(fill: str = svg.PALE_RED) -> str:
    return path(_star(16, 10.5, times=9), svg.RED, 1.4, fill)


def boat(colour: str = INK) -> str:
    hull = "M-17 3Q-17-3-8-3H-3V-9H0V-13H2V-9H5V-3H9Q18-3 18 3T9 9H-8Q-13 9-15 6L-19 9V-3L-15 0Z"
    return path(hull, fill=colour)


def compass(initials: Sequence[str]) -> str:
    """A compass rose, about 84 across. The initials go clockwise from north."""
    point = path("M0-27 5-5 0 0Z", INK, 0.7, INK) + path("M0-27-5-5 0 0Z", INK, 0.7, WHITE)
    rose = "".join(svg.placed(point, 0, 0, 0.62, turn + 45) for turn in BEARINGS.values())
    rose += "".join(svg.placed(point, 0, 0, 1, turn) for turn in BEARINGS.values())
    rings = disc(20, "none", INK, 0.7) + disc(17.5, "none", INK, 0.35)
    places = zip(initials, ((0, -35), (34, 0), (0, 35), (-35, 0)), strict=True)
    return rings + rose + "".join(svg.label(s, *at, 13, font_weight="bold") for s, at in places)


def breakdown(kind: str) -> str:
    if kind == "red":
        return path("M0-14 13 9H-13Z", INK, 1.2, svg.RED)
    if kind == "green":
        return disc(12, svg.GREEN, INK, 1.2) + disc(5.5, WHITE, INK, 1.2)
    if kind == "yellow":
        return path("M-10-10H10V10H-10Z", INK, 1.2, svg.YELLOW)
    blade = path("M-2.2-3.8-7-12.1A14 14 0 0 1 7-12.1L2.2-3.8A4.4 4.4 0 0 0-2.2-3.8Z", fill=INK)
    return disc(2.6, INK) + "".join(svg.placed(blade, 0, 0, 1, turn) for turn in (60, 180, 300))


_SHAPES = {
    "barrier": path("M-7-16H7L16-7V7L7 16H-7L-16 7V-7Z", INK, 3.4, WHITE),
    "hazard": burst(),
    "target": path(_star(16, 0, times=8), INK, 2.6, stroke_linecap="round")
    + disc(10.5, svg.PALE_RED, INK, 1.8),
    "goal": path(_star(17, times=4), svg.GREEN, 1.8, svg.PALE_GREEN),
    "start": svg.rectangle(-12, -12, 24, 24, rx=4, fill=WHITE, stroke=svg.VIOLET, stroke_width=1.6),
    "shelter": path(_star(15.5, 13, 15, times=4), svg.DEEP, 1.5, WHITE) + disc(9.5, svg.SHALLOWS),
    "plain": disc(12, WHITE, svg.VIOLET, 1.6),
}
_CURRENT = path("M-9-3 0-12 9-3M-9 13 0 4 9 13", svg.DEEP, 2.4, stroke_linecap="round")
_ALWAYS_LETTERED = ("barrier", "goal", "start", "plain")
# The Cyrillic and Greek capitals that are printed like Latin ones.
_LATIN_TWINS = str.maketrans("АВЕІЈКМНОРЅСТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEIJKMHOPSCTXABEZHIKMNOPTYX")


def _shape(marker: Marker, teams: Sequence[Team]) -> str:
    """The shape of a marker's sign, chosen by what the marker does, whatever it is called."""
    name = marker.id
    uses = {
        "barrier": marker.blocks,
        "hazard": marker.entry_damage,
        marker.push or "": marker.push,
        "target": any(system.aim_marker == name for team in teams for system in team.systems),
        "goal": any(name in team.goal_markers for team in teams),
        "start": any(team.start_marker == name for team in teams),
        "shelter": any(name in team.surfacing.safe_markers for team in teams),
    }
    return next((shape for shape, is_used in uses.items() if is_used), "plain")


def marker_symbols(mode: Mode, names: Mapping[str, str]) -> dict[str, str]:
    """A different sign for each marker, with no mine's letter. Signs and `names` are by id."""
    shapes = {marker.id: _shape(marker, mode.teams) for marker in mode.map.markers}
    alike = Counter(shapes.values())
    mines = [letter for team in mode.teams for letter in mine_letters(team).values()]
    letters = distinct_letters({m.id: (_glyph(m), names[m.id]) for m in mode.map.markers}, mines)
    symbols = {}
    for name, shape in shapes.items():
        lettered = shape in _ALWAYS_LETTERED or alike[shape] > 1
        size = 15 if len(letters[name]) == 1 else 12
        centre = svg.label(letters[name], 0, 0, size, font_weight="bold") if lettered else ""
        if shape not in BEARINGS:
            outline = _SHAPES[shape]
        elif lettered:
            pointer = path("M0-18 12-5V12H-12V-5Z", svg.DEEP, 1.6, WHITE)
            outline = svg.placed(pointer, 0, 0, turn=BEARINGS[shape])
        else:
            outline = svg.placed(_CURRENT, 0, 0, turn=BEARINGS[shape])
        symbols[name] = outline + (centre or disc(2.4, INK))
    return symbols


def mine_letters(team: Team) -> dict[str, str]:
    """The letter that the Captain draws on the chart for each kind of mine, by id."""
    return distinct_letters({s.id: (s.glyph, s.id) for s in team.systems if s.glyph})


def distinct_letters(
    wishes: Mapping[str, tuple[str | None, str]], reserved: Iterable[str] = ()
) -> dict[str, str]:
    """A different letter for each id, which comes with a glyph and a name.

    It is the glyph, or else a free letter, from the name if it can be.
    """
    letters: dict[str, str] = {}
    taken = set(map(_look, reserved))
    for id, (glyph, _) in wishes.items():
        if glyph and _look(glyph) not in taken:
            letters[id] = glyph
            taken.add(_look(glyph))
    spare = map(column_label, count())
    for id, (_, name) in wishes.items():
        if id not in letters:
            candidates = chain(filter(str.isalpha, name.upper()), spare)
            letters[id] = next(letter for letter in candidates if _look(letter) not in taken)
            taken.add(_look(letters[id]))
    return letters


def _look(letter: str) -> str:
    return letter.upper().translate(_LATIN_TWINS)


def _glyph(marker: Marker) -> str | None:
    """The marker's glyph if it can stand in a sign. A digit would read as a sector's number."""
    glyph = marker.glyph or ""
    return glyph if len(glyph) == 1 and glyph.isprintable() and not glyph.isdigit() else None
