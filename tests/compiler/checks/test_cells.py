"""A finding about cells carries them, so that nobody has to read them out of its message."""

import pytest

from sublang.base.diagnostics import cells_of
from sublang.compiler.project.pipeline import Project
from sublang.rules.model.geometry import Cell

RACE = "marker dock { }\nmarker port { }\nstart dock\nvictory { reach port }\n"


@pytest.mark.parametrize(
    ("check", "rules", "lines", "cells"),
    [
        ("disconnected-water", "", ["island B1 A2"], "A1"),
        ("sector-without-water", "", ["sector-size 2x2", "island C1..D2"], "C1 D1 C2 D2"),
        ("no-legal-move", RACE, ["island B1 A2", "mark dock A1", "mark port J9"], "A1"),
        ("unreachable-goal", RACE, ["island E1..E10", "mark dock A1", "mark port J9"], "J9"),
        ("start-on-goal", RACE, ["mark dock A1..B2", "mark port B2"], "B2"),
    ],
)
def test_a_finding_has_its_cells(check, rules, lines, cells):
    source = "\n".join(["scenario a", rules, "map {", "size 10x10", *lines, "}"])
    found = Project({"a.sonar": source}).examine_alone("a.sonar").diagnostics
    (own,) = (each for each in found if each.check == check)
    assert [Cell(*cell).name for cell in cells_of(own)] == cells.split()
