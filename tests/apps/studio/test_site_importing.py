"""Every doubt about an imported map can be settled on the page, which has no flags."""

import json
import re

import pytest
from support import compiled

from sublang.apps.studio.site.importing import imported

SEA = [".....", ".#...", "...#.", "...#.", "....."]
DRAWING = "\n".join(SEA)
FRAMED = ["#" * 7, *(f"#{row}#" for row in SEA), "#" * 7]
WIDE = [row + "....." for row in SEA]
FOR_A_TERMINAL = re.compile(r"--[a-z]|flag|'sublang \w")
TILED = {
    "type": "map",
    "orientation": "orthogonal",
    "tilewidth": 16,
    "tileheight": 16,
    "width": 5,
    "height": 5,
    "tilesets": [{"firstgid": 1, "source": "../tiles/sea.tsj"}],
    "layers": [
        {"type": "tilelayer", "name": "a", "data": [".#".index(c) + 1 for c in "".join(SEA)]}
    ],
}


def read(text, answers=(), beside=None):
    result = imported("map.txt", text.encode(), beside or {}, list(answers), "en")
    assert not FOR_A_TERMINAL.search(json.dumps(result | {"text": ""}))
    return json.loads(json.dumps(result))


def answer(question, wish):
    """As the page does: to a size, a meaning for each symbol, or the label of a choice."""
    if isinstance(wish, tuple):
        assert question["size"]
        return {"size": list(wish)}
    if isinstance(wish, dict):
        assert all(wish[each["symbol"]] in dict(each["meanings"]) for each in question["symbols"])
        return {
            "meanings": [[each["symbol"], wish[each["symbol"]]] for each in question["symbols"]]
        }
    [choice] = [each for each in question["choices"] if wish in each["label"]]
    return choice["answer"]


def drawn(water, island, rows=SEA):
    return "\n".join(rows).translate(str.maketrans(".#", water + island))


@pytest.mark.parametrize(
    ("text", "wishes", "rows"),
    [
        (drawn("q", "z"), [{"q": "water", "z": "island"}], SEA),
        (drawn(".", "*"), [{".": "water", "*": "island"}], SEA),
        (drawn("1", "0"), ["a coast", "the water"], SEA),
        (drawn("0", "1", ["##...", "##..."] * 2 + ["##..."]), ["the islands"], ["##..."] * 5),
        ("\n".join(FRAMED), ["a frame"], SEA),
        ("\n".join(FRAMED), ["a coast"], FRAMED),
        ("B2 D3 D4", [(3, 3), (5, 5)], SEA),
        ("[[1, 1], [2, 3], [3, 3]]", [(5, 5), "(row, column) counted from 0"], SEA),
        ("[[2, 2], [4, 3], [4, 4]]", [(5, 5), "(column, row) counted from 1"], SEA),
        ("".join(SEA), ["5x5"], SEA),
        (f"{DRAWING}\n\n{DRAWING}", ["One map of 5x10"], SEA * 2),
        ("\n".join([*WIDE, "", "", *SEA]), ["Map 2"], SEA),
        ("\n".join(f"{row}  {row}" for row in WIDE), ["20x5"], [row * 2 for row in WIDE]),
        (f"10x10\n{DRAWING}", ["5x5"], SEA),
        (",,,\n,x,,\n,,,x\n,,,x\n", [(5, 5)], SEA),
        (json.dumps({"width": 5, "height": 10, "map": [*map(list, WIDE)]}), ["is a row"], WIDE),
    ],
)
def test_answers_lead_to_the_map_that_was_meant(text, wishes, rows):
    answers = []
    for wish in wishes:
        answers.append(answer(read(text, answers), wish))
    assert compiled(read(text, answers)["text"])["modes"][0]["map"]["rows"] == rows


@pytest.mark.parametrize("glyphs", [".#", "qz"])
def test_each_map_comes_with_its_chart(glyphs):
    maps = [drawn(*glyphs, rows).split() for rows in (SEA, WIDE[::-1])]
    assert [choice["chart"] for choice in read(json.dumps(maps))["choices"]] == [
        {"width": 5, "height": 5, "islands": [6, 13, 18]},
        {"width": 10, "height": 5, "islands": [13, 23, 31]},
    ]


def test_a_symbol_can_become_a_marker():
    text = DRAWING.replace(".....", "..?..", 1)
    question = read(text)
    own, _ = question["symbols"][0]["meanings"][-1]
    result = read(text, [answer(question, {".": "water", "#": "island", "?": own})])
    [marker] = compiled(result["text"])["modes"][0]["map"]["markers"]
    assert "C1" in json.dumps(marker)


@pytest.mark.parametrize(
    ("text", "answers", "advice"),
    [
        ("scenario a\nmap {\n}\n", [], "ends in .sonar"),
        ('{"format": "sublang.scenario"}', [], "the .sonar file"),
        ("%PDF-1.7", [], "PNG or JPEG"),
        (DRAWING, [{"size": [9, 9]}], "is 5x5, not 9x9"),
    ],
)
def test_what_no_answer_mends_is_worded_for_the_page(text, answers, advice):
    assert advice in read(text, answers)["problem"]


def test_a_tileset_is_found_by_its_name_whatever_its_path():
    classes = [{"id": 0, "type": "water"}, {"id": 1, "type": "island"}]
    beside = {"sea.tsj": json.dumps({"type": "tileset", "tiles": classes}).encode()}
    result = read(json.dumps(TILED), beside=beside)
    assert compiled(result["text"])["modes"][0]["map"]["rows"] == SEA
    assert "sea.tsj" in read(json.dumps(TILED))["problem"]
