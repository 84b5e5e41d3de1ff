import io
import re
import subprocess
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
from base.text.catalogue_upkeep import CATALOGUES, PACKAGE, extracted, key_of, read, translated
from pypdf import PdfReader
from support import compiled, require_program, scenario
from tools.render.render_extremes import EIGHT, EXTREMES, MARKUP

from sublang.base.text.messages import Message
from sublang.compiler.describe import parameters
from sublang.compiler.language.table import BLOCKS
from sublang.tools.render import kit_data, kit_pdf


@cache
def extreme(name):
    return kit_pdf([compiled(EXTREMES[name])], paper="letter")


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def game(*lines, mode="real-time", language="en"):
    return kit_data([compiled(scenario(*lines))], mode, language)["games"][0]


def departures(*lines, **options):
    groups = game(*lines, **options)["departures"]
    return [(group["crews"], *row) for group in groups for row in group["rows"]]


def test_every_crew_gets_its_own_sheets():
    source = scenario("team blue {\nengineer none\nequipment none\n}")
    found = pages(kit_pdf([compiled(source)], "turn-by-turn"))
    roles = ["Captain", "At the table", "Radio Operator", "First Mate", "Engineer", "Equipment"]
    wanted = [f"{role} Yellow" for role in roles] + [f"{role} Blue" for role in roles[:4]]
    assert [page[: len(head)] for page, head in zip(found[1:], wanted, strict=True)] == wanted
    for name in ("Kraken", "Kaos", "Asgard", "Trident", "Minos", "Ulysses"):
        assert name in found[6]


def test_eight_crews_each_track_their_enemies():
    crews = kit_data([compiled(EXTREMES["eight"])])["games"][0]["crews"]
    assert [crew["hull"]["value"] for crew in crews] == list(range(3, 25, 3))
    assert [enemy["name"] for enemy in crews[0]["enemies"]] == EIGHT[2:]


@pytest.mark.parametrize(
    ("mode", "standard", "upgrade"),
    [("real-time", [3, 3, 4, 3, 6], 4), ("turn-by-turn", [2, 3, 3, 2, 5], 3)],
)
def test_gauges_are_those_of_the_mode(mode, standard, upgrade):
    crew = game("equipment imposed kraken", mode=mode)["crews"][0]
    assert [system["gauge"]["value"] for system in crew["standard"]] == standard
    assert [card["gauge"]["value"] for card in crew["cards"]] == [upgrade]


def test_the_engineer_is_told_what_each_colour_stops():
    key = game("equipment imposed kaos")["crews"][0]["engineer"]["key"]
    meanings = {name: meaning for _, name, meaning in key}
    assert meanings["Green"].endswith("Drone and Sonar.")
    assert meanings["Yellow"].endswith("Silence and Kaos mine. Nor can you set off: Kaos mine.")


def test_departures_are_grouped_by_crew():
    assert departures("system torpedo { range 1 }", "team blue { hull 2 }") == [
        ("All crews", "Torpedo · Range", "up to 1 cell", "up to 4 cells"),
        ("Blue", "Hull", "sinks at 2 damage", "sinks at 4 damage"),
    ]
    assert departures("system drone { enabled no }", language="de") == [
        ("Alle Crews", "Drohne", "ist nicht im Spiel", "ist im Spiel")
    ]


EVERYTHING_CHANGED = (
    "map {\nsize 10x10\nmark hole A1\nmark archer J10\n}",
    "teams yellow blue rot\nallies blue rot\nhull 2\nstart hole\nswap no",
    "equipment choice kaos trident minos ulysses optional",
    "surfacing {\ndamage 1\nsafe hole\nfree-turns 1\n}",
    "movement {\nblocked-by none\nmove-between-uses no\n}",
    "victory {\nreach archer surfaced\nafter 9 turns least-damage\nafter 5 minutes draw\n}",
    "team yellow { engineer none }",
    "engineer {\npanel west red yellow green radiation\ncircuit W1 E1\n}",
    "system torpedo {\naim marker archer\nblast cross\non-mine detonate\nuses 2\n}",
    "system mine {\naim distance\nradius 2\nsplash-on-mine destroy\nblocked-by none\n}",
    'system kaos {\ntrigger-blocked-by red\nerased-on-swap no\nglyph "Q"\n}',
    "system trident {\ntargets mine\nrepeat once-per-victim\n}",
    "system minos { stops torpedo }",
    "system ulysses {\namount 2\nsacrifice no\n}",
    "system kraken { role standard }",
    "system drone { action ask-position }",
)


@pytest.mark.parametrize("language", ["fr", "de"])
@pytest.mark.parametrize("mode", ["real-time", "turn-by-turn"])
def test_no_departure_is_told_in_keywords(language, mode):
    document = compiled(scenario(*EVERYTHING_CHANGED))
    teams = next(each for each in document["modes"] if each["id"] == mode)["teams"]
    changes = {repr(change): change for team in teams for change in team["departures"]}
    rows = departures(*EVERYTHING_CHANGED, mode=mode, language=language)
    assert len(rows) == len(changes) > 35
    keywords = {
        word
        for change in changes.values()
        for words in (change["parameter"], *change["before"], *change["after"])
        for word in words.split()
        if word.islower()
    }
    also_french = {"mine", "mines", "minutes", "radiation", "standard", "circuit"}
    said = set(re.findall(r"[\w-]+", " ".join(" ".join(row[1:]) for row in rows)))
    assert said & keywords <= also_french | {"rot"}


def test_every_value_of_a_system_has_its_words():
    for name, parameter in BLOCKS["system"].items():
        for word in set(parameter.choices) - {"fast", "slow", "marker"}:
            assert isinstance(parameters.meaning(f"system {name}", word), Message), (name, word)


def test_every_parameter_of_a_system_has_its_label():
    for name in BLOCKS["system"].keys() - {"title", "note", "alias", "enabled", "allow"}:
        assert isinstance(parameters.label(f"system {name}"), Message), name


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.stem)
def test_every_message_of_the_sheets_is_translated(catalogue):
    """The refusals in render/__init__.py are on no sheet."""
    sources = [path for path in PACKAGE.glob("tools/render/*.py") if path.stem != "__init__"]
    sources += [
        PACKAGE / "compiler" / "describe" / name
        for name in ("rules.py", "parameters.py", "endings.py", "procedure.py")
    ]
    said = extracted("python", sources)
    assert len(said) > 150
    assert said - {key_of(each) for each in translated(read(catalogue))} == set()


def test_markup_stays_text():
    found = pages(extreme("markup"))
    assert f"{MARKUP} $x$ @y _z_ `q` -- ~ \\ // ]" in found[0]
    assert all(MARKUP in page for page in found)
    assert PdfReader(io.BytesIO(extreme("markup"))).metadata.title == MARKUP


def test_a_long_briefing_is_whole():
    assert len(re.findall(r"niemand\b", " ".join(pages(extreme("german"))))) == 244


def words_by_page(pdf):
    command = [require_program("pdftotext"), "-bbox", "-", "-"]
    listing = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    for page in ElementTree.fromstring(listing).iterfind(".//{*}page"):
        edges = ("xMin", "yMin", "xMax", "yMax")
        words = [(word.text, *(float(word.get(edge)) for edge in edges)) for word in page]
        yield float(page.get("width")), float(page.get("height")), words


def overlap(one, other):
    """A word's box includes the gap between lines, so only its middle counts."""
    across = min(one[3], other[3]) - max(one[1], other[1])
    down = min(one[4], other[4]) - max(one[2], other[2])
    return across > 1 and down > 0.45 * min(one[4] - one[2], other[4] - other[2])


@pytest.mark.parametrize("name", EXTREMES)
def test_no_word_leaves_the_page_or_covers_another(name):
    margin = 38  # Points; the sheets have 14 mm at the sides.
    for width, height, words in list(words_by_page(extreme(name)))[:10]:
        for word in words:
            assert margin < word[1] < word[3] < width - margin, word
            assert 20 < word[2] < word[4] < height - 10, word
        assert not [pair for pair in combinations(words, 2) if overlap(*pair)]


@pytest.mark.parametrize("name", ["narrow", "wide", "vast", "markers"])
def test_both_maps_have_one_scale(name):
    def column_pitch(words):
        first = next(word for word in words if word[0] == "A")
        fifth = next(word for word in words if word[0] == "E" and abs(word[2] - first[2]) < 1)
        return fifth[1] - first[1]

    sheets = [words for _, _, words in words_by_page(extreme(name))]
    maps = [words for words in sheets if {"Captain", "Radio"} & {word[0] for word in words[:2]}]
    assert [column_pitch(words) for words in maps] == [pytest.approx(column_pitch(maps[0]))] * 4
