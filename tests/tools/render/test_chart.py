import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import compiled, scenario
from tools.render.render_extremes import EXTREMES, GERMAN_TITLE, MARKUP

from sublang.compiler.describe.svg import text_width, wrapped
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.geometry import Board
from sublang.rules.model.vocabulary import Traits
from sublang.tools.render import map_svg
from sublang.tools.render.coast import coastline, shores
from sublang.tools.render.diagrams import blast_sample, diagrams, reach_sample
from sublang.tools.render.symbols import CELL, boat, marker_symbols


def first_mode(source):
    return load_scenario(compiled(source)).modes[0]


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def outlines(data):
    """Each closed curve of some path data, as a polygon."""
    for curve in data.split("Z")[:-1]:
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", curve)]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        yield [
            (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
            for start, control, end in zip(points[:-1:2], points[1::2], points[2::2], strict=True)
            for t in (0, 0.5)
        ]


def encloses(polygons, x, y):
    crossings = sum(
        x < a.real + (y - a.imag) / (b.imag - a.imag) * (b.real - a.real)
        for polygon in polygons
        for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True)
        if (a.imag > y) != (b.imag > y)
    )
    return crossings % 2 == 1


@settings(max_examples=40)
@given(st.integers(0, 2**25 - 1))
def test_land_covers_the_islands_and_leaves_every_route_free(islands):
    board = Board(5, 5, islands)
    rows = board.rows()
    land = list(outlines(coastline(shores(board), CELL, -0.02, 0.17)))
    for y, x in ((y, x) for y in range(5) for x in range(5)):
        for dx, dy in ((0, 0), (1, 0), (0, 1)):
            if x + dx < 5 and y + dy < 5 and rows[y][x] == rows[y + dy][x + dx]:
                between = (x + 0.5 + dx / 2) * CELL, (y + 0.5 + dy / 2) * CELL
                assert encloses(land, *between) == (rows[y][x] == "#")


def test_each_water_cell_has_a_dot_or_a_marker():
    svg = map_svg(compiled(scenario("map {\nsize 5x5\nisland B1 C4\nmark hole E2\n}")))
    dots = {(int(x) // CELL, int(y) // CELL) for x, y in re.findall(r"M(\d+) (\d+)h\.01", svg)}
    assert dots == {(x, y) for x in range(5) for y in range(5)} - {(1, 0), (2, 3), (4, 1)}
    assert f'translate({int(4.5 * CELL)} {int(1.5 * CELL)})"><use' in svg


def test_coordinates_sectors_and_legend():
    source = scenario("map {\nsize 6x2\nsector-size 2x2\nmark hole A1\n}")
    shown = texts(map_svg(compiled(source), language="fr"))
    assert [shown.count(label) for label in "AFG23"] == [2, 2, 0, 3, 1]
    assert {"Temps réel · 6 × 2 · 3 secteurs", "Île", "Trou dans la glace"} <= set(shown)


def test_markup_and_control_characters_stay_text():
    document = compiled(EXTREMES["markup"])
    assert texts(map_svg(document)).count(MARKUP) == 2
    document["title"]["en"] = "a\x07\x1b\ud800b"
    assert "a<U+0007><U+001B>?b" in texts(map_svg(document))


def test_a_long_title_is_wrapped_and_whole():
    lines = texts(map_svg(compiled(EXTREMES["german"])))
    title = lines[: next(n for n, line in enumerate(lines) if line.startswith("Echtzeit"))]
    assert len(title) > 1
    assert re.sub("[ -]", "", "".join(title)) == GERMAN_TITLE.replace(" ", "")


@given(st.text("iWü 字", max_size=80), st.integers(3, 30))
def test_wrapped_lines_fit_and_lose_nothing(words, ems):
    lines = wrapped(words, ems)
    assert all(text_width(line) <= ems + 1e-9 for line in lines)
    assert re.sub("[ -]", "", "".join(lines)) == words.replace(" ", "")


def test_no_two_markers_look_alike():
    mode = first_mode(EXTREMES["markers"])
    symbols = marker_symbols(mode, {marker.id: marker.title["en"] for marker in mode.map.markers})
    assert len(set(symbols.values())) == 32


def test_a_regional_language_uses_the_translations_of_its_family():
    source = scenario("language de-CH", "map {\nsize 5x5\nmark hole A1\n}")
    assert {"Insel", "Eisloch"} <= set(texts(map_svg(compiled(source))))


def drawn(sample):
    board = sample.board
    marks = (("+", sample.strong), ("-", sample.weak), ("#", board.islands), (".", -1))
    glyphs = "".join(
        next(glyph for glyph, cells in marks if cells >> bit & 1) for bit in range(board.width**2)
    )
    return " ".join(re.findall("." * board.width, glyphs))


@pytest.mark.parametrize(
    ("name", "tuning", "sample", "expected", "goes_on"),
    [
        ("mine", "", reach_sample, "..... .+++# .+.+# .+++. .....", False),
        ("torpedo", "range 2", reach_sample, "..+.. .+++# ++.+# .+++. ..+..", False),
        ("asgard", "range 2", reach_sample, "..+.. ..+.# ++.+# ..+.. ..+..", False),
        ("silence", "range 1", reach_sample, "..... ..+.# .+++# ..+.. .....", False),
        ("torpedo", "", blast_sample, "..... .---. .-+-. .---. .....", False),
        ("kraken", "", blast_sample, "..... ..... ..+.. ..... .....", False),
        ("kaos", "", blast_sample, "...+... ...+... ...+.#. +++++#. ...+... ...+... ...+...", True),
    ],
)
def test_diagrams_follow_the_parameters(name, tuning, sample, expected, goes_on):
    found = sample(first_mode(scenario(f"system {name} {{ {tuning} }}")).teams[0].system(name))
    assert (drawn(found), found.goes_on) == (expected, goes_on)


def test_a_huge_reach_is_shown_in_part():
    torpedo = first_mode(EXTREMES["huge"]).teams[0].system("torpedo")
    for sample in (reach_sample(torpedo), blast_sample(torpedo)):
        assert (sample.board.width, sample.goes_on) == (17, True)


def test_an_action_with_no_drawing_of_its_own_shows_a_boat(monkeypatch):
    drone = first_mode(scenario("")).teams[0].system("drone")
    monkeypatch.setattr("sublang.tools.render.diagrams.traits", lambda _: Traits(None, (), "boat"))
    [(picture, caption)] = diagrams(drone)
    assert (boat() in picture.body, caption) == (True, "")


def test_a_harmless_near_miss_is_still_drawn():
    torpedo = first_mode(scenario("system torpedo { splash 0 }")).teams[0].system("torpedo")
    assert drawn(blast_sample(torpedo)) == "..... .---. .-+-. .---. ....."


def dotted(svg):
    return {(int(x) // CELL, int(y) // CELL) for x, y in re.findall(r"M(\d+) (\d+)h\.01", svg)}


def test_a_large_area_has_an_outline_its_dots_and_few_signs():
    lava = "marker lava { entry-damage 1 }"
    svg = map_svg(compiled(scenario(lava, "map {\nsize 5x5\nmark lava A1..C3 E5\n}")))
    assert dotted(svg) == {(x, y) for x in range(5) for y in range(5)} - {(1, 1), (4, 4)}
    edge, _in_legend = re.findall(r'<path d="([^"]+)"[^>]*fill-opacity', svg)
    area = list(outlines(edge))
    inside = {
        (x, y)
        for x in range(5)
        for y in range(5)
        if encloses(area, (x + 0.5) * CELL, (y + 0.5) * CELL)
    }
    assert inside == {(x, y) for x in range(3) for y in range(3)}


def test_each_area_has_its_own_hatching_on_its_own_cells_and_in_the_legend():
    chart = "map {\nsize 5x5\nmark ring A1..E1 A5..E5 A2..A4 E2..E4\nmark fog B2..E4\n}"
    svg = map_svg(compiled(scenario("marker ring\nmarker fog", chart)))
    hatched = re.findall(r'<path d="([^"]+)" fill="url\(#(hatch\w+)', svg)
    strokes = dict(re.findall(r'<pattern id="(\w+)"[^>]*><path d="([^"]+)"', svg))
    cells, found = {(x, y) for x in range(5) for y in range(5)}, []
    for edge, _ in hatched[:2]:
        area = list(outlines(edge))
        found.append(
            {(x, y) for x, y in cells if encloses(area, (x + 0.5) * CELL, (y + 0.5) * CELL)}
        )
    ring = {cell for cell in cells if {0, 4} & {*cell}}
    assert sorted(found, key=len) == [{(x, y) for x, y in cells if x and 0 < y < 4}, ring]
    assert [name for _, name in hatched[2:]] == [name for _, name in hatched[:2]]
    assert len(set(strokes.values())) == 2
    assert "Every cell with this hatching counts." in " ".join(texts(svg))


def test_as_many_areas_as_a_map_can_have_are_all_hatched_differently():
    names = [f"m{n}" for n in range(28)]
    marks = "\n".join(f"mark {name} A{n}..J{n}" for n, name in enumerate(names, 1))
    markers = (f"marker {name}" for name in names)
    svg = map_svg(compiled(scenario(*markers, f"map {{\nsize 10x30\n{marks}\n}}")))
    assert len(set(re.findall(r'<pattern id="hatch[^>]*>(<path[^>]*>)', svg))) == len(names)


@pytest.mark.parametrize(
    ("title", "letter"), [("Monster", "O"), ("mist", "I"), ("\u041c\u044f\u0447", "\u042f")]
)
def test_no_marker_has_the_letter_of_a_mine(title, letter):
    mode = first_mode(scenario("rules classic", "marker it", "map {\nsize 5x5\nmark it B2\n}"))
    assert f">{letter}</text>" in marker_symbols(mode, {"it": title})["it"]


def test_stacked_markers_keep_the_dot():
    assert (1, 1) in dotted(
        map_svg(compiled(scenario("map {\nsize 5x5\nmark hole B2\nmark archer B2\n}")))
    )


def test_no_marker_is_drawn_like_a_sector():
    names = {marker.id: "H" for marker in first_mode(EXTREMES["markers"]).map.markers}
    for symbol in marker_symbols(first_mode(EXTREMES["markers"]), names).values():
        assert not re.search(r">\d+</text>", symbol)


def test_the_compass_has_the_initials_of_the_language():
    assert {"N", "O", "S", "W"} <= set(
        texts(map_svg(compiled(scenario("", size="5x5")), language="de"))
    )
