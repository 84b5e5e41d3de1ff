"""Findings as someone reads them who only uses the forms, and their Fix buttons."""

import ast
import re

import pytest
from support import DEMO, ROOT, SCENARIOS, check_names, scenario

from sublang.apps.studio import handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.forms import table
from sublang.apps.studio.requests import Fields
from sublang.compiler.checks.discovery import all_checks
from sublang.tools.edits.advice import IN_FORMS
from sublang.tools.edits.fixes import REMOVABLE

CHECKS = all_checks()
# About lines that no form writes.
OF_TYPED_SOURCE = {
    "no mode uses this map: each starts its own afresh",
    "remove it, or take 'size' and 'grid' out of a mode's map to build on it",
    "this is also listed as 'water', which wins",
}


def examined(text, path=DEMO, language="en", **edit):
    request = Fields({"text": text, "edit": edit or None, "language": language})
    return handlers.examine(OpenFile(str(path)), request)


def fixed(text, finding, path=DEMO):
    fix = {"check": finding["check"], "title": finding["fix"], "line": finding["place"][0]}
    return examined(text, path, kind="fix", **fix)


def sentences_of_findings():
    for path in (ROOT / "sublang/compiler/checks").rglob("*.py"):
        calls = [n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if type(n) is ast.Call]
        called = {call: getattr(call.func, "id", "") for call in calls}
        declared = {n for call in calls if called[call] == "declare" for n in ast.walk(call)}
        yield from (c.args[0].value for c in calls if called[c] == "say" and c not in declared)


def test_no_finding_quotes_source_that_the_page_has_no_label_for():
    sentences = {*sentences_of_findings()}
    assert IN_FORMS.keys() <= sentences
    labelled = {"{keyword}", "{language}", *(name for rows in table().values() for name in rows)}
    for sentence in (IN_FORMS.get(each, each) for each in sentences - OF_TYPED_SOURCE):
        quoted = re.findall(r"(?<!\w)'(.+?)(?: \d+)?'", sentence)
        assert labelled.issuperset(quoted), f"give this an entry in IN_FORMS: {sentence}"


def test_things_are_called_by_their_titles_in_the_readers_language():
    text = scenario(
        'track air { title "Oxygen" }',
        'marker air {\ntitle "Vent"\ntitle fr "Évent"\n}',
        'event storm {\ntitle "Gale"\nwhen every 3 turns\nreveal row\n}',
        'event trap {\ntitle "Trap"\nwhen start\ndamage 4\n}',
    )
    said = {each["message"] for each in examined(text)["view"]["findings"]}
    assert said >= {
        "“Oxygen” starts at 0, and nothing adds to it",
        "the marker “Vent” lies nowhere on the map",
        "“Gale” never happens in “Real time” mode",
        "“Trap” sinks “Yellow” and “Blue” before the first move",
    }
    assert any("Évent" in f["message"] for f in examined(text, language="fr")["view"]["findings"])


def test_a_mistake_in_typing_keeps_the_words_that_are_typed():
    (finding,) = examined(scenario("system torpedoe { range 5 }"))["view"]["findings"]
    assert (finding["help"], finding["in_forms"]) == ("did you mean 'torpedo'?", False)


@pytest.mark.parametrize("name", [*REMOVABLE, "example-failed", "invalid-example"])
def test_what_can_go_has_a_button(name):
    (text,) = CHECKS[name].example_files(CHECKS[name].bad).values()
    finding = next(f for f in examined(text)["view"]["findings"] if f["check"] == name)
    assert not {name, "missing-map"} & {*check_names(fixed(text, finding)["text"])}


def test_a_block_goes_with_its_last_setting():
    text = scenario("system torpedo { range 4 }")
    (finding,) = examined(text)["view"]["findings"]
    assert fixed(text, finding)["text"].strip() == scenario().strip()


def test_painting_offers_to_drop_the_examples_that_it_breaks():
    path = SCENARIOS / "whalers.sonar"
    stroke = {"kind": "paint", "mode": "real-time", "brush": "island", "cells": [[3, 7]]}
    painted = examined(path.read_text("utf-8"), path, **stroke)
    failing = [each for each in painted["view"]["findings"] if each["severity"] == "error"]
    assert failing
    assert all(f["fix"] and f["example"] in painted["view"]["broken_examples"] for f in failing)
    dropped = examined(painted["text"], path, kind="drop-examples")
    assert dropped["view"]["findings"] == []
    assert painted["text"].count("\nexample ") - dropped["text"].count("\nexample ") == len(failing)
