"""Tracks and events, from the source to the document: mistakes, layers, limits and names."""

import json
import zipfile

import pytest
from compiler.language.plain_lark import is_in_grammar
from support import DEMO, ROOT, check_names, compiled, findings, marked, scenario, team_of, unsaved

import sublang
from sublang.base import limits
from sublang.compiler.document.loading import load_scenario
from sublang.compiler.document.scenario import scenario_document
from sublang.compiler.project.pipeline import Project


def event(*lines, name="e"):
    return "\n".join([f"event {name} {{", *lines, "}"])


def example(*lines):
    return "\n".join(['example "x" {', *lines, "}"])


def errors(source, **beside):
    return [found for found in findings(source, **beside) if found.severity == "error"]


@pytest.mark.parametrize(
    ("lines", "check", "at"),
    [
        (event("when moves", "damage 1"), "invalid-value", "moves"),
        (event("when every 0 turns", "damage 1"), "invalid-value", "0"),
        (event("when enter reef", "damage 1"), "unknown-marker", "reef"),
        (event("when use torpedoe", "damage 1"), "unknown-system", "torpedoe"),
        (event("when hit drone", "damage 1"), "invalid-target", "drone"),
        (event("when move", "gain air 1"), "unknown-track", "air"),
        (event("when move", "if team red", "damage 1"), "unknown-team", "red"),
        (event("when move", "damge 1"), "unknown-parameter", "damge"),
        (event("when move", "attacker damage 1"), "inapplicable-parameter", "attacker"),
        (event("when hit", "attacker if damage 1"), "invalid-value", "if"),
        (event("damage 1"), "missing-parameter", "e"),
        (event("when move", "damage 1") + "\nevent e { }", "duplicate-definition", "e"),
        ("track air {\nmax 3\nstart 4\n}", "invalid-value", "4"),
        ("track air { max 100 }", "limit-exceeded", "100"),
        ("team blue { track air { max 3 } }", "unknown-track", "air"),
        ("victory { have air 3 }", "unknown-track", "air"),
        ("victory { after 9 turns most air }", "unknown-track", "air"),
        ("system mine { costs air 1 }", "unknown-track", "air"),
        ("system mine { only-on reef }", "unknown-marker", "reef"),
        ("system mine {\nonly-on hole\nonly-on any\n}", "duplicate-statement", "only-on"),
        ("system mine { gauge 0 }", "invalid-value", "0"),
        ("system mine { answers one-true }", "inapplicable-parameter", "answers"),
        ("system sonar { kinds row }", "invalid-value", "row"),
        ("marker hole { hides-from mine }", "invalid-target", "mine"),
        (example("after 3 turns", "expect winner none"), "invalid-example", "turns"),
        (
            example("after 3 minutes", "after 2 minutes", "expect winner none"),
            "invalid-example",
            "2",
        ),
        (example("after 3 minutes", "expect refused"), "invalid-example", "expect"),
        (example("expect blue has air 1"), "unknown-track", "air"),
        (example("expect blue reveals row 11"), "invalid-example", "11"),
    ],
)
def test_a_mistake_gets_one_error_at_its_place(lines, check, at):
    source = scenario(lines)
    assert [(found.check, marked(source, found)) for found in errors(source)] == [(check, at)]


def test_a_broken_track_is_not_also_unknown():
    source = scenario("track air 3", event("when move", "gain air 1"), "victory { have air 3 }")
    assert check_names(source) == ["invalid-value"]


BASE = scenario(
    "track air { max 5 }",
    event("when move", "when surface", "lose air 1", name="first"),
    event("when move", "gain air 2", "damage 1", name="second"),
).replace("demo", "base")


def test_a_later_layer_replaces_the_when_lines_or_the_body_and_keeps_the_order():
    child = scenario(
        'extends "base.sonar"',
        event("repair 1", name="second"),
        event("when every 2 turns", name="first"),
        "team blue { track air { start 3 } }",
    )
    document = compiled(child, base=BASE)
    real_time, by_turns = (
        [(e["id"], [w["kind"] for w in e["when"]], [b["kind"] for b in e["body"]]) for e in events]
        for events in (mode["events"] for mode in document["modes"])
    )
    assert by_turns == [("first", ["every"], ["lose"]), ("second", ["move"], ["repair"])]
    assert real_time == by_turns[1:]
    tracks = (team_of(document, team)["tracks"][0] for team in ("yellow", "blue"))
    assert [(track["start"], track["max"]) for track in tracks] == [(0, 5), (3, 5)]


def test_origins_know_each_line():
    child = scenario('extends "base.sonar"', event("repair 1", name="second"))
    origins = Project(unsaved(child, base=BASE)).examine(DEMO).playable().origins
    opener, (when,), (line,) = origins.events["real-time", "second"]
    places = [(p.path == DEMO, p.location.line) for p in (opener, when, line)]
    assert places == [(False, 9), (False, 10), (True, 4)]
    assert origins.track("real-time", "air").location.line == 3


def many(tracks=1, events=1, lines=1):
    body = ["when every 1 turns", *["gain t0 1", "lose t0 1"] * lines][: lines + 1]
    blocks = [f"track t{n}" for n in range(tracks)]
    return scenario(*blocks, *(event(*body, name=f"e{n}") for n in range(events)))


def test_the_limits():
    assert not errors(many(16, 64, 32))
    for over in ({"tracks": 17}, {"events": 65}, {"lines": 33}):
        assert [found.check for found in errors(many(**over))] == ["limit-exceeded"]


def test_rounds_that_repeat_are_not_played_one_by_one():
    rules = [
        "track air { max 99 }",
        event("when every 1 turns", "gain air 1"),
        event("when every 7 turns", "if have air 20", "lose air all", name="vent"),
        event("when after 5000 turns", "lose air all", name="once"),
    ]
    air = 0
    for round in range(1, 10_000):
        air = 0 if (round % 7 == 0 and air + 1 >= 20) or round == 5000 else air + 1
    long = example("mode turn-by-turn", "after 9999 turns", f"expect blue has air {air}")
    checks = check_names(scenario(*rules, *[long] * 20))
    assert not {"example-failed", "limit-exceeded"} & set(checks)


def test_examples_that_run_too_many_lines_are_left_with_a_warning():
    long = example("mode turn-by-turn", "after 9999 turns", "expect winner none")
    (found,) = [f for f in findings(many(1, 64, 32) + f"{long}\n" * 99) if "played" in f.message]
    assert (found.check, found.severity) == ("limit-exceeded", "warning")
    assert f"{limits.PLAYED_EVENT_LINES:,}" in found.message


@pytest.mark.parametrize("name", ["after", "event", "track", "attacker", "has", "hidden", "most"])
def test_the_new_words_are_still_names(name):
    source = scenario(
        "teams * blue\ndefine * like torpedo\nmarker * { entry-damage 1 }\ntrack *",
        "map real-time {\n  size 10x10\n  mark * B1\n}\nvictory { have * 2 }",
        event("  when enter *\n  when use *\n  if team *\n  charge * full\n  gain * 1", name="*"),
        example(
            "  given * at A1\n  after 1 minutes\n  * move east\n  expect * has * 1",
            "  * use * E1\n  expect * damage 1\n  expect winner *",
        ),
    ).replace("*", name)
    assert not errors(source)
    assert is_in_grammar(source) and is_in_grammar(source, "earley")
    assert sublang.format_source(source.upper()).lower() == sublang.format_source(source).lower()
    assert f"{name} use {name} E1" in sublang.format_source(source.lower())


def test_the_unusual_names_of_a_release_still_play():
    found = sublang.check(ROOT / "tests" / "promises" / "unusual" / "later-keywords.sonar")
    assert [each for each in found if each.severity == "error"] == []


def test_a_goal_that_people_judge_or_points_are_a_way_to_win():
    assert check_names(scenario('victory {\nnote "Sing."\nnote "Dance."\n}')) == []
    points = "track points\nvictory { have points 3 }", event("when hit", "attacker gain points 1")
    assert check_names(scenario(*points)) == ["endless-game"]  # And not no-way-to-win.


def test_a_scenario_that_uses_none_of_it_compiles_to_the_same_bytes(tmp_path):
    release = min(ROOT.glob("tests/promises/releases/*.zip"))
    with zipfile.ZipFile(release) as archive:
        archive.extractall(tmp_path)
    source = min(tmp_path.rglob("first-duel.sonar"))
    before = json.loads((tmp_path / "pack" / "first-duel.json").read_text("utf-8"))
    assert json.dumps(sublang.compile_file(source)) == json.dumps(before)


def test_a_changed_action_departs_in_no_parameter_that_it_does_not_use():
    departures = team_of(compiled(scenario("system drone { action ask-position }")))["departures"]
    assert [each["parameter"] for each in departures] == ["action"]


def conformance(name):
    return sublang.compile_file(ROOT / "scenarios" / "conformance" / f"{name}.sonar")


@pytest.mark.parametrize("name", ["triggers", "effects", "tracks", "fog", "family"])
def test_a_document_loads_whole(name):
    document = conformance(name)
    assert scenario_document(load_scenario(document)) == document


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('false, "track": "fuel"', 'false, "track": "air"', "which is no track"),
        ('{"track": "fuel"', '{"track": "air"', "which is no track"),
        ('"most", "track": "points"', '"most"', "must have a track"),
        ('"max": 5', '"max": 1', "must be at most 1"),
        ('"after", "turns": 20, "minutes": null}', '"after", "turns": 2, "minutes": 2}', "either"),
    ],
)
def test_a_document_that_contradicts_itself_is_refused(old, new, said):
    text = json.dumps(conformance("tracks"))
    assert old in text
    with pytest.raises(sublang.SublangError) as refusal:
        load_scenario(json.loads(text.replace(old, new, 1)))
    assert said in refusal.value.diagnostics[0].message


@pytest.mark.parametrize(
    ("line", "help"),
    [
        ("every 10 turns", "write it as: when every 10 turns"),
        ("when every turn", "write it as: when every 1 turn"),
        ("if not damage 1", "write it as: unless damage 1"),
        ("gain 1 air", "write it as: gain air 1"),
        ("if have 2 air", "write it as: if have air 2"),
        ("else", "write a second event, with 'unless' in place of 'if'"),
        ("if damage 1 and team blue", "give each condition a line of its own"),
        ("if damage 1 {\nrepair 1\n}", "leave out the braces"),
    ],
)
def test_a_habit_from_elsewhere_is_told_what_to_write(line, help):
    (found,) = errors(scenario("track air", event("when move", line, "gain air 1")))
    assert found.help.startswith(help)
