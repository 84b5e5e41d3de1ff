import copy
import io
import json
import re
import struct
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from support import compiled, scenario

from sublang.apps.cli import render_command
from sublang.compiler.document.validation import schema_errors
from sublang.tools.render import CannotRender, kit_data, map_svg

SOURCE = scenario(
    "map real-time {\nsize 5x5\nisland B2\nmark hole D4\n}",
    "equipment choice kaos trident",
    "victory {\nreach hole\nafter 5 minutes draw\n}",
    "system torpedo { range 2 }",
)


@pytest.fixture
def demo(cli):
    Path("demo.sonar").write_text(SOURCE)
    return "demo.sonar"


@pytest.fixture
def pack(cli):
    Path("pack").mkdir()
    Path("pack/pack.sonar").write_text('pack seas\ntitle "Two Seas"\norder zulu')
    for name, mode in (("alpha", "turn-by-turn"), ("zulu", "real-time")):
        source = f'scenario {name}\ntitle "Sea {name}"\nrules classic\nmap {mode} {{ size 5x5 }}'
        Path(f"pack/{name}.sonar").write_text(source)
    return "pack"


def test_source_and_compiled_file_give_one_picture(cli, demo):
    cli("compile", demo, "-o", "demo.json")
    Path("floats.json").write_text(Path("demo.json").read_text().replace('": 5,', '": 5.0,'))
    pictures = {
        cli("render", name, "-o", "-").stdout for name in (demo, "demo.json", "floats.json")
    }
    assert pictures == {map_svg(compiled(SOURCE))}


def test_png(cli, demo):
    assert cli("render", demo, "-o", "MAP.PNG").exit_code == 0
    assert struct.unpack(">4s12xI", Path("MAP.PNG").read_bytes()[:20]) == (b"\x89PNG", 1520)


@pytest.mark.parametrize("out", ["map.png", "kit.pdf"])
def test_a_character_that_no_font_has(cli, out, monkeypatch):
    real = typst.compile
    own_fonts = {"ignore_system_fonts": True}
    monkeypatch.setattr(typst, "compile", lambda *args, **kw: real(*args, **kw | own_fonts))
    for title, is_lacking in (("Море ≥ 海", True), ("Море ≥", False)):
        Path("sea.sonar").write_text(scenario(f'title "{title}"', "map real-time { size 5x5 }"))
        result = cli("render", "sea.sonar", "-o", out)
        assert result.exit_code == 0
        assert ("no font on this computer has '海';" in result.stderr) == is_lacking
        assert "≥" not in result.stderr


def test_a_terminal_sees_the_seconds_of_a_long_wait(monkeypatch):
    written = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            written.set()

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(render_command, "_PATIENCE", 0)
    with render_command._waiting("Typesetting"):
        assert written.wait(30)
    assert re.fullmatch(r"(\rTypesetting: \d+ s)+\r +\r", terminal.getvalue())


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_paper(cli, demo, paper, size):
    cli("render", demo, "-o", "kit.pdf", "--paper", paper, "--language", "de")
    pages = PdfReader("kit.pdf").pages
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    assert "Kapitän" in pages[1].extract_text()


def test_a_pack_is_one_booklet_compiled_or_not(cli, pack):
    cli("compile", pack, "-o", "built")
    for path in (pack, "built"):
        assert cli("render", path, "-o", "book.pdf").exit_code == 0
        pages = [" ".join(page.extract_text().split()) for page in PdfReader("book.pdf").pages]
        assert len(pages) == 2 + 6 + 5  # Both crews share each sheet, both games the Radio's.
        assert "Two Seas" in pages[0]
        assert "Sea zulu Real time · 5 × 5 · 1 sector 3 Sea alpha" in pages[1]
        assert "Sea alpha" in pages[8]
        assert "Captain 10 · At the table 11 · Radio Operator 6 · First Mate 12" in pages[8]


def headings(path):
    pages = PdfReader(path).pages
    return [" ".join(page.extract_text().split()[:3]) for page in pages]


def test_only_the_wanted_sheets_are_printed(cli, demo):
    cli("render", demo, "-o", "kit.pdf", "--sheets", "mate, radio", "--team", "blue")
    assert headings("kit.pdf") == ["Radio Operator Blue", "First Mate Blue"]
    cli("render", demo, "-o", "kit.pdf", "--sheets", "Mate", "--sheets", "briefing")
    assert headings("kit.pdf")[1:] == ["First Mate Yellow", "First Mate Blue"]


def test_a_booklet_without_briefings_lists_the_pages_in_its_contents(cli, pack):
    cli("render", pack, "-o", "book.pdf", "--sheets", "radio")
    _, contents, _ = PdfReader("book.pdf").pages
    assert " ".join(contents.extract_text().split()).count("Yellow, Blue Radio Operator 3") == 2


def test_a3_is_a4_enlarged(cli, demo):
    for paper in ("a4", "a3"):
        cli("render", demo, "-o", f"{paper}.pdf", "--paper", paper, "--team", "blue")
    box = PdfReader("a3.pdf").pages[0].mediabox
    assert (round(box.width / 72 * 25.4), round(box.height / 72 * 25.4)) == (297, 420)
    assert headings("a3.pdf") == headings("a4.pdf")


def test_a_booklet_names_what_lacks_the_mode(cli, pack):
    result = cli("render", pack, "-o", "book.pdf", "--mode", "real-time")
    assert "alpha" in result.stderr
    assert len(PdfReader("book.pdf").pages) == 2 + 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("demo.sonar -o out.pdf --sheets mate,cook", "'cook' is not one of 'briefing'"),
        ("demo.sonar -o out.pdf --team red", "no team called 'red'; choose yellow or blue"),
        ("demo.sonar -o out.svg --team blue", "choose pages of a kit"),
        ("pack -o out.pdf --sheets equipment", "nothing to print"),
        ("demo.sonar -o out.jpg", "must end in .svg, .png or .pdf"),
        ("demo.sonar -o out.svg --mode turn-by-turn", "has no turn-by-turn map"),
        ("demo.sonar -o out.pdf --language french", "choose en, fr or de"),
        ("pack -o out.svg", "a picture shows one map"),
        ("nothing.sonar -o out.svg", "there is no file"),
    ],
)
def test_refusals(cli, demo, pack, arguments, message):
    result = cli("render", *arguments.split())
    assert (result.exit_code, list(Path().glob("out.*"))) == (2, [])
    assert message in result.stderr


def test_only_svg_works_without_the_extra(cli, demo, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert cli("render", demo, "-o", "map.svg").exit_code == 0
    for out in ("map.png", "kit.pdf"):
        result = cli("render", demo, "-o", out)
        assert result.exit_code == 2
        assert "pip install" in result.stderr and "typst" in result.stderr


def edited(document, path, value):
    document = inner = copy.deepcopy(document)
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return document


MAP, TEAM = ("modes", 0, "map"), ("modes", 0, "teams", 0)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ((*MAP, "width"), "five", "width must be a whole number"),
        (("modes",), [], "modes must have 1 to 2 entries"),
        ((*MAP, "height"), 6, "modes[0].map.rows has 5 rows, but the height is 6"),
        ((*MAP, "rows", 0), "#....", "islands and rows disagree about A1"),
        ((*MAP, "rows", 0), "....\n", "rows[0] must be 5 cells"),
        ((*MAP, "markers", 0, "cells", 0, "x"), 60, "has D4 with the x and y of BI4"),
        ((*MAP, "sectors"), [], "sectors leave out A1"),
        ((*TEAM, "allies"), ["red"], "teams[0].allies names 'red'"),
        ((*TEAM, "engineer", "circuits", 0, 0), "W9", "circuits[0] names W9"),
        ((*TEAM, "victory", 1, "minutes"), None, "either turns or minutes"),
    ],
)
def test_an_edited_file_is_refused_with_the_place(cli, path, value, message):
    Path("demo.json").write_text(json.dumps(edited(compiled(SOURCE), path, value)))
    result = cli("render", "demo.json", "-o", "kit.pdf")
    assert (result.exit_code, Path("kit.pdf").exists()) == (1, False)
    assert message in result.stderr


def places(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value)
    for step, member in members:
        yield (*path, step), member
        if isinstance(member, dict | list) and (*path[-1:], step) != ("teams", 1):
            yield from places(member, (*path, step))


DOCUMENT = compiled(SOURCE)
ODD = {
    int: [0, 1, 7, 63, 9999, None],
    str: ["", " ", "x", "marker", "none", "{n}", "\x00\n", "line", "upgrade", "W1", "north", None],
    bool: [True, False],
    type(None): [0, 9999, "x", "north"],
}


@settings(max_examples=100)
@given(st.sampled_from(list(places(DOCUMENT))), st.data())
def test_no_edit_that_fits_the_schema_gives_a_traceback(place, data):
    path, old = place
    odd = [[], old[1:], old * 2] if isinstance(old, list) else ODD.get(type(old), [None])
    document = edited(DOCUMENT, path, data.draw(st.sampled_from(odd)))
    assume(not any(schema_errors(document, "scenario")))
    try:
        pictures = [map_svg(document), *kit_data([document])["pictures"]]
    except CannotRender as refusal:
        assert str(refusal).startswith("modes")
    else:
        assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in pictures)
