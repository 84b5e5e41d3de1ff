"""The one loader: a document of any release to the model, or findings at the very value."""

import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest
from compiler.document.edits import changed, paths_in, value_at
from support import SCENARIOS, compiled, marked, model, scenario

import sublang
from sublang.compiler.document.loading import load_document, load_scenario
from sublang.compiler.document.scenario import scenario_document
from sublang.compiler.document.serialising import encode
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import After, Reach, Sink

SOURCE = scenario(
    "map real-time {\n size 4x2\n sector-size 2x2\n island A2\n mark hole D1\n}",
    "surfacing {\n damage 1\n safe hole\n}",
    "victory {\n reach hole surfaced\n after 9 minutes draw\n}",
    'example "Trail" {\n given yellow at A1\n yellow move east\n expect yellow route A1 B1\n}',
)
DOCUMENT = compiled(SOURCE)
MAP, TEAM = ("modes", 0, "map"), ("modes", 0, "teams", 1)


def findings(document):
    text = encode(document).decode()
    found = sublang.check("a.json", sources={"a.json": text})
    return [(each.severity, marked(text, each), each.message) for each in found]


@pytest.mark.parametrize("folder", [SCENARIOS, SCENARIOS / "conformance"], ids=lambda f: f.name)
def test_nothing_is_lost_on_the_way_to_the_model(folder):
    *documents, index = sublang.compile_pack(folder).values()
    for document in documents:
        assert encode(scenario_document(load_scenario(document))) == encode(document)
    assert [entry.id for entry in load_document(index).model.entries] == [
        d["id"] for d in documents
    ]


def test_the_model_is_that_of_the_source():
    loaded, resolved = load_scenario(DOCUMENT), model(SOURCE)
    assert loaded.examples == resolved.examples
    assert loaded.modes[0].map == resolved.modes[0].map
    team = loaded.modes[0].teams[1]
    assert team._replace(departures=()) == resolved.modes[0].teams[1]
    assert {each.parameter: each.victories for each in team.departures} == {
        "victory": ((Sink(("all",)),), (Reach("hole", True), After(None, 9, "draw"))),
        "damage": None,
        "safe": None,
    }


def test_unknown_fields_are_ignored_at_any_depth():
    """Even those that mean something in another record, or to another action."""
    strays = dict.fromkeys(("new", "aim", "range", "teams", "team", "cells", "victories"), "marker")
    document = copy.deepcopy(DOCUMENT)
    for path in [*paths_in(DOCUMENT), ()]:
        record = value_at(document, path)
        is_keyed_by_the_designer = isinstance(record, dict) and ("en" in record or not record)
        if isinstance(record, dict) and not is_keyed_by_the_designer:
            record.update(strays | record)
    assert load_document(document) == load_document(DOCUMENT)


def test_an_unknown_mechanism_is_the_one_finding():
    newer = changed(DOCUMENT, (*TEAM, "systems", 0, "action"), "ram")
    assert findings(changed(newer, ("requires", 0), "action:ram")) == [
        ("error", '"action:ram"', "this file requires 'action:ram', which this sublang lacks")
    ]


@pytest.mark.parametrize(
    ("path", "value", "caret", "message"),
    [
        ((*MAP, "rows", 1), "#..", '"#.."', "modes[0].map.rows[1] must be 4 cells"),
        ((*MAP, "sectors", 1, "id"), "7", '"7"', "modes[0].map.sectors[1].id must be 2"),
        ((*MAP, "row_labels"), ["2", "1"], "[", "row_labels must run from 1 to 2"),
        ((*TEAM, "allies"), ["red"], "[", "teams[1].allies names 'red', which is no team"),
        ((*TEAM, "systems", 0, "aim"), "marker", '"marker"', "aim and its aim_marker disagree"),
        ((*TEAM, "surfacing", "free_turns"), ..., "{", "surfacing lacks 'free_turns'"),
    ],
)
def test_check_finds_a_contradiction_at_the_value(path, value, caret, message):
    ((severity, under, said),) = findings(changed(DOCUMENT, path, value))
    assert (severity, under, message in said) == ("error", caret, True)


@pytest.mark.parametrize(
    ("path", "value"),
    [(("mode",), "turn-by-turn"), (("script", 2, "expectation", "cells", 0, "x"), 9)],
)
def test_an_example_that_contradicts_its_scenario_is_left_out_with_a_warning(path, value):
    loaded, (warning,) = load_document(changed(DOCUMENT, ("examples", 0, *path), value))
    assert (loaded.examples, warning.severity) == ((), "warning")


def test_sectors_of_unlike_sizes_are_kept(cli):
    def sector(name, x, columns):
        bounds = {"x": x, "y": 0, "width": len(columns), "height": 2}
        return {"id": name, "bounds": bounds, "cells": [c + row for row in "12" for c in columns]}

    document = changed(DOCUMENT, (*MAP, "sectors"), [sector("1", 1, "BCD"), sector("2", 0, "A")])
    chart = load_scenario(document).modes[0].map
    assert [chart.sector_of(Cell(x, 1)) for x in range(4)] == [2, 1, 1, 1]
    assert scenario_document(load_scenario(document)) == document
    Path("a.json").write_text(json.dumps(document))
    assert cli("render", "a.json", "-o", "a.svg").exit_code == 0


def test_a_whole_number_may_have_a_point():
    assert (
        repr(load_scenario(changed(DOCUMENT, (*TEAM, "hull"), 3.0)).modes[0].teams[1].hull) == "3"
    )


def test_a_pack_is_no_scenario():
    with pytest.raises(sublang.SublangError, match="a scenario is needed"):
        load_scenario(sublang.compile_pack(SCENARIOS)["pack.json"])


def test_checking_a_source_does_not_import_jsonschema():
    script = "import sys, sublang.compiler.document.loading; sys.exit('jsonschema' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
