"""Which cells the chart outlines for a finding, in each mode."""

import pytest
from support import scenario

from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.view import view
from sublang.rules.model.geometry import Cell

RACE = "marker dock { }\nmarker port { }\nstart dock\nvictory { reach port }\n"
REEF = "hull 1\nmarker reef { entry-damage 1 }\n"
CURRENTS = "marker up { push north }\nmarker down { push south }\n"


def sea(*lines, mode=""):
    return "\n".join([f"map {mode} {{", *([] if mode else ["size 10x10"]), *lines, "}\n"])


def outlined(tmp_path, check, text):
    findings = view(OpenFile(str(tmp_path / "demo.sonar")), text)["findings"]
    (own,) = (each for each in findings if each["check"] == check)
    return [
        " ".join(Cell(index % 10, index // 10).name for index in own["cells"][mode])
        for mode in ("real-time", "turn-by-turn")
    ]


@pytest.mark.parametrize(
    ("check", "text", "cells"),
    [
        ("disconnected-water", sea("island C1 C2 A3 B3"), "A1 B1 A2 B2"),
        (
            "no-legal-move",
            RACE + sea("island B1 A2 I1 J2", "mark dock A1 J1", "mark port E5"),
            "A1 J1",
        ),
        (
            "unreachable-goal",
            RACE + sea("island E1..E10", "mark dock A1", "mark port J8 J9"),
            "J8 J9",
        ),
        ("start-on-goal", RACE + sea("mark dock A1..B2", "mark port B1..B3"), "B1 B2"),
        (
            "hopeless-goal",
            RACE + REEF + sea("mark dock A1", "mark port J8 J9", "mark reef J8 J9"),
            "J8 J9",
        ),
        ("overruled-line", sea("island C3..D3", "water C3..E3"), "C3 D3"),
        ("overruled-line", CURRENTS + sea("mark up C3 D3 E3", "mark down C3 E3"), "C3 E3"),
        ("marker-without-effect", "marker reef { }\n" + sea("mark reef C3 H8"), "C3 H8"),
        (
            "unknown-glyph",
            sea("grid {", *["?........?", *["." * 10] * 8, ".?........"], "}"),
            "A1 J1 B10",
        ),
    ],
)
def test_every_cell_that_a_finding_is_about(tmp_path, check, text, cells):
    assert outlined(tmp_path, check, scenario(text)) == [cells, cells]


@pytest.mark.parametrize(("change", "cells"), [("water C1", ""), ("island B1", "A1")])
def test_each_mode_has_its_own_cells(tmp_path, change, cells):
    text = scenario(sea("island C1 A2 B2"), sea(change, mode="turn-by-turn"))
    findings = view(OpenFile(str(tmp_path / "demo.sonar")), text)["findings"]
    assert {i for each in findings for i in each["cells"]["real-time"]} == {0, 1}
    names = [Cell(i, 0).name for each in findings for i in each["cells"]["turn-by-turn"]]
    assert names == cells.split()


def test_a_finding_on_an_inherited_map_has_its_cells(tmp_path):
    (tmp_path / "base.sonar").write_text("scenario base\n" + sea("island C1 A2 B2"))
    text = 'scenario child\nextends "base.sonar"\n'
    assert outlined(tmp_path, "disconnected-water", text) == ["A1 B1", "A1 B1"]
