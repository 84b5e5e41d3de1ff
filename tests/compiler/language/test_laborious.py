"""Where work is cut short, the answer stays true. The times are in bench_limits.py."""

import re

import pytest
from compiler.language.laborious import CHASE, LARGEST_MAP, busy_sea, lines, mine_chains, names
from support import DEMO, findings, model, scenario, unsaved

from sublang.base.text.marks import without_surplus_marks
from sublang.compiler.project.pipeline import Project
from sublang.rules.model.geometry import Cell
from sublang.tools.render import map_svg

pytestmark = pytest.mark.thorough


def test_examples_past_the_allowance_are_skipped_with_a_warning():
    examined = Project(unsaved(mine_chains(7))).examine(DEMO)
    # Each sets off 2,047 mines, so the fifth takes the file past 10,000.
    assert [each.status for each in examined.verdicts] == ["passed"] * 5 + ["skipped"] * 2
    (found,) = examined.diagnostics
    assert (found.severity, found.line) == ("warning", examined.verdicts[5].line)
    assert len(examined.playable().scenario.examples) == 7


def test_a_chase_through_a_maze_is_given_up_with_a_warning():
    source = busy_sea("move", CHASE, examples=1, step="a move east")
    examined = Project(unsaved(source)).examine(DEMO)
    assert [each.status for each in examined.verdicts] == ["skipped"]
    assert any("lines of events" in each.message for each in examined.diagnostics)


def test_the_mistakes_that_are_shown_keep_their_guesses():
    found = findings(scenario(lines("NAME 1", names(1_500, "equipment"))))
    assert {each.help for each in found[:100]} == {"did you mean 'equipment'?"}


def test_only_a_heap_of_accents_is_thinned():
    assert without_surplus_marks("é" * 50 + "\u0301" * 99 + "ж") == "é" * 50 + "\u0301" * 30 + "ж"


def test_a_crowded_chart_still_has_each_sign_on_each_cell():
    # Cells that touch would be drawn as one area.
    apart = [Cell(x, y).name for y in range(64) for x in range(y % 2, 64, 2)]
    markers = "marker reef { entry-damage 1 }\nmarker flow { push east }"
    sea = LARGEST_MAP + lines(f"mark NAME {' '.join(apart)}", ["reef", "flow"])
    sea += "mark hole A1 C1\n}"
    chart = map_svg(model(scenario(markers, sea)))
    areas = re.findall(r'<path d="([^"]*)" fill="url', chart)
    assert sorted(area.count("M") for area in areas) == [2, 2048 - 2]
    tiles = re.findall(r"<pattern.*?</pattern>", chart, re.DOTALL)
    assert [tile.count("<use") for tile in tiles] == [3, 2]
