"""The conformance set leaves nothing out, and is enough to test another engine with."""

import copy
import re
from itertools import pairwise

import pytest
from rules.referee.broken_engines import faults, unnoticed
from rules.referee.naive_runner import first_failure
from support import ROOT, SCENARIOS, by_id

import sublang
from sublang.compiler.document.examples import STEP_FIELDS
from sublang.compiler.document.schema import build_schema
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.parameter_blocks import default_of
from sublang.rules.model.examples import BOAT_FACTS, GAME_FACTS
from sublang.rules.model.steps import REASONS, REPORTS
from sublang.rules.model.vocabulary import POLICIES

FOLDER = SCENARIOS / "conformance"
ACTIONS_PAGE = ROOT / "docs" / "actions.md"

# The reasons that docs/actions.md gives each step, read off its sections.
MOVING = (
    "no-position off-map island own-route own-mine not-aboard disabled gauge-full wrong-panel "
    "already-marked"
)
SPENDING = "disabled used-up not-charged breakdown cannot-pay not-here"
AIMING = "no-position island out-of-range marker-spent"
REFUSALS = {
    "move": MOVING,
    "surface": "no-swap not-on-offer",
    "trigger": "no-mine disabled breakdown",
    "strike": f"not-aboard {SPENDING} move-first {AIMING}",
    "lay": f"{AIMING} own-route own-mine",
    "ask-sector": "not-an-enemy no-position",
    "ask-position": "not-an-enemy no-position wrong-kind same-kind not-one-true",
    "dash": f"out-of-range {MOVING}",
    "hack": "not-an-enemy invalid-target already-hacked",
    "repair": "no-damage invalid-target",
    "countered attack": f"not-an-enemy cannot-counter {SPENDING}",
    "countered use": "not-an-enemy cannot-counter",
}


@pytest.fixture(scope="module")
def documents():
    compiled = sublang.compile_pack(FOLDER)
    return [document for name, document in compiled.items() if name != "pack.json"]


@pytest.fixture(scope="module")
def played(documents):
    """Each line of each example, with its mode and map."""
    return [
        (line, mode, example["map"] or mode["map"])
        for document in documents
        for example in document["examples"]
        for mode in [by_id(document["modes"])[example["mode"]]]
        for line in example["script"]
    ]


def expectations(played, kind):
    facts = (line["expectation"] for line, _, _ in played if line["kind"] == "expect")
    return [fact for fact in facts if fact["kind"] == kind]


def test_the_set_and_the_training_scenario_have_no_finding():
    assert sublang.check(FOLDER, SCENARIOS / "training.sonar") == []


def test_a_second_engine_passes_from_the_json_alone(documents):
    for document in [*documents, sublang.compile_file(SCENARIOS / "training.sonar")]:
        assert document["examples"]
        for example in document["examples"]:
            assert first_failure(document, example) is None, example["title"]


def test_that_engine_fails_under_other_rules(documents):
    document = copy.deepcopy(by_id(documents)["weapons"])
    by_id(document["modes"][0]["teams"][0]["systems"])["torpedo"]["range"] = 5
    assert any(first_failure(document, example) for example in document["examples"])


@pytest.mark.thorough
def test_each_broken_engine_fails_an_example(documents):
    assert len(faults()) > 400
    assert list(unnoticed(documents)) == []


@pytest.mark.parametrize("kind", REFUSALS)
def test_each_step_is_refused_for_each_of_its_reasons(played, kind):
    def kind_of(step):
        is_attack = step["kind"] in ("strike", "trigger")
        countered = "countered attack" if is_attack else "countered use"
        return countered if step.get("countered_by") else step["kind"]

    expected = {
        following.get("expectation", {}).get("reason")
        for (step, _, _), (following, _, _) in pairwise(played)
        if kind_of(step) == kind
    }
    assert set(REFUSALS[kind].split()) - expected == set()


def test_every_refusal_reason_is_expected_and_documented(played):
    assert {fact["reason"] for fact in expectations(played, "refused")} == set(REASONS)
    # The table at the end is generated; the rules above it must each name their reason too.
    page = ACTIONS_PAGE.read_text(encoding="utf-8").partition("## Refusal reasons")[0]
    assert [reason for reason in REASONS if f"`{reason}`" not in page] == []


def test_every_ruling_has_an_example(documents):
    titles = " ".join(each["title"]["en"] for d in documents for each in d["examples"])
    assert set(map(int, re.findall(r"Ruling (\d+):", titles))) == set(range(1, 13))


def test_every_kind_of_line_occurs(played):
    assert {line["kind"] for line, _, _ in played} == {
        "given",
        "expect",
        "after",
        "dice",
        *STEP_FIELDS,
    }
    given = {line["fact"]["kind"] for line, _, _ in played if line["kind"] == "given"}
    assert given == set(BOAT_FACTS)
    assert all(expectations(played, kind) for kind in (*BOAT_FACTS, *GAME_FACTS, "reveals"))
    assert {fact["report"] or "none" for fact in expectations(played, "report")} == set(REPORTS)


def test_every_mechanism_is_required_by_some_file(documents):
    known = build_schema("scenario")["$defs"]["Mechanism"]["enum"]
    assert {name for document in documents for name in document["requires"]} == set(known)


def systems_in_use(played):
    for line, mode, _ in played:
        teams = by_id(mode["teams"])
        if line.get("system"):
            yield from (s for s in teams[line["team"]]["systems"] if s["id"] == line["system"])
        if line.get("countered_by"):
            yield from (s for s in teams[line["countered_by"]]["systems"] if "stops" in s)
        if (fact := line.get("fact")) and fact["kind"] == "laid":
            yield from (s for s in teams[fact["team"]]["systems"] if s["id"] == fact["system"])


def word(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "N" if isinstance(value, (int, dict)) else value


@pytest.mark.parametrize(
    "parameter",
    [p for p in BLOCKS["system"].values() if (p.choices or p.bounds) and p.name != "enabled"],
    ids=lambda parameter: parameter.name,
)
def test_every_value_of_a_system_parameter_is_played(played, parameter):
    field = "speed" if parameter.name == "gauge" else parameter.field
    absent = {field: default_of(parameter)} if parameter.when_used else {}
    systems = (absent | system for system in systems_in_use(played))
    values = (system[field] for system in systems if field in system)
    seen = {word(each) for v in values for each in (v if isinstance(v, (list, tuple)) else [v])}
    wanted = {None if choice in ("any", "none") else choice for choice in parameter.choices}
    wanted |= {None if field == "speed" else "N"} if parameter.bounds else set()
    assert wanted <= seen


def test_every_value_of_the_other_parameters_is_played(played):
    steps = [(line, mode, chart) for line, mode, chart in played if line["kind"] in STEP_FIELDS]
    teams = [by_id(mode["teams"])[line["team"]] for line, mode, _ in steps]
    markers = [marker for _, _, chart in steps for marker in chart["markers"]]
    movements = [mode["movement"] for _, mode, _ in steps]
    assert {team["equipment"]["policy"] for team in teams} == set(POLICIES)
    assert {marker["push"] or "none" for marker in markers} == set(BLOCKS["marker"]["push"].choices)
    assert {" ".join(each["blocked_by"]) for each in movements} == {
        *("route mines", "route", "mines", "")
    }
    goals = [line for team in teams for line in team["victory"] if line["kind"] == "reach"]
    both_ways = [
        [marker["entry_damage"] for marker in markers],
        [each["move_between_uses"] for each in movements],
        [goal["surfaced"] for goal in goals],
        *([team[name] for team in teams] for name in ("allies", "engineer")),
        *([team["equipment"][name] for team in teams] for name in ("optional", "swap")),
        *([team["surfacing"][name] for team in teams] for name in ("damage", "safe_markers")),
    ]
    assert all(set(map(bool, values)) == {True, False} for values in both_ways)
