"""The schema, the documents that it describes, and `check` of a compiled file."""

import copy
import json
import os
from pathlib import Path

import pytest
from compiler.document.edits import changed, paths_in
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from support import SCENARIOS, compiled, marked, run, scenario, systems_of, team_of

import sublang
from sublang.compiler.document.serialising import encode
from sublang.compiler.document.validation import schema_errors

KINDS = pytest.mark.parametrize("kind", ["scenario", "pack"])
SMALL = compiled(scenario("map real-time {\n size 5x5\n island C2\n}", "equipment imposed kraken"))


@KINDS
def test_the_schema_is_valid_and_documents_everything(kind, cli):
    schema = sublang.json_schema(kind)
    Draft202012Validator.check_schema(schema)
    assert json.loads(cli("schema", kind).stdout) == schema
    for name, definition in {schema["title"]: schema, **schema["$defs"]}.items():
        assert (definition["title"], bool(definition["description"])) == (name, True)
        fields = definition.get("properties", {})
        assert all(field["description"] for field in fields.values())
        required = definition.get("required", [])
        assert required == [
            key for key in fields if key in required or "default" not in fields[key]
        ]


def test_shipped_documents_fit_by_the_standard_validator():
    for name, document in sublang.compile_pack(SCENARIOS).items():
        schema = sublang.json_schema("pack" if name == "pack.json" else "scenario")
        Draft202012Validator(schema).validate(document)


@settings(max_examples=120)
@given(
    st.sampled_from(list(paths_in(SMALL))),
    st.sampled_from([..., None, True, -1, 1, 1.5, "", "lay", [], {}]),
)
def test_the_quick_validator_agrees_with_the_standard_one(path, value):
    document = changed(SMALL, path, value)
    is_valid = Draft202012Validator(sublang.json_schema()).is_valid(document)
    assert (not list(schema_errors(document, "scenario"))) == is_valid
    # What fits the schema may still contradict itself.
    assert is_valid or sublang.check("a.json", sources={"a.json": json.dumps(document)})


def test_the_contracts_names():
    team = team_of(SMALL)
    assert SMALL["modes"][0]["map"]["islands"] == [{"cell": "C2", "x": 2, "y": 1}]
    assert team["surfacing"] == {"damage": 0, "safe_markers": [], "free_turns": None}
    assert team["equipment"] == {
        "policy": "imposed",
        "options": ["kraken"],
        "optional": False,
        "swap": False,
    }
    kraken = systems_of(SMALL)["kraken"]
    assert kraken == kraken | {
        "role": "upgrade",
        "action": "strike",
        "gauge_id": "scenario",
        "gauge": 4,
        "speed": "fast",
        "blocked_by": "yellow",
        "uses": None,
        "aim": "anywhere",
        "aim_marker": None,
        "min_range": None,
        "range": None,
        "blast": "area",
        "damage": 1,
        "splash": 0,
        "radius": 0,
        "on_mine": "detonate",
        "splash_on_mine": "ignore",
    }


def test_requires_lists_only_what_is_used():
    assert SMALL["requires"] == [
        *("action:ask-position", "action:ask-sector", "action:dash", "action:lay", "action:strike"),
        *("aim:anywhere", "aim:around", "aim:path", "blast:area", "victory:sink"),
    ]
    assert "marker:push" in sublang.compile_file(SCENARIOS / "maelstrom.sonar")["requires"]


def test_the_same_source_gives_the_same_bytes_anywhere():
    path = SCENARIOS / "convoy.sonar"
    first = run("compile", path, env=os.environ | {"PYTHONHASHSEED": "1"}, encoding=None).stdout
    second = run(
        "compile", path.name, cwd=SCENARIOS, env=os.environ | {"PYTHONHASHSEED": "2"}, encoding=None
    ).stdout
    assert first == second
    assert first.startswith(b"{\n") and b"\r" not in first and path.name.encode() not in first


def test_changing_one_result_does_not_change_the_next():
    first = compiled(scenario())
    expected = copy.deepcopy(first)
    for path in reversed(list(paths_in(first))):
        holder = first
        for step in path[:-1]:
            holder = holder[step]
        del holder[path[-1]]
    assert compiled(scenario()) == expected


TORPEDO = ("modes", 0, "teams", 1, "systems", 1)


@pytest.mark.parametrize(
    ("path", "value", "caret", "message"),
    [
        ((*TORPEDO, "range"), "far", '"far"', "systems[1].range must be a whole number or null"),
        ((*TORPEDO, "damage"), ..., "{", "systems[1] lacks 'damage'"),
        ((*TORPEDO, "action"), "ram", '"ram"', 'action must be "strike", "lay"'),
        (("format_version",), 2, "2", "newer format"),
    ],
)
def test_check_points_at_the_wrong_value_of_a_compiled_file(path, value, caret, message):
    text = encode(changed(SMALL, path, value)).decode()
    (found,) = sublang.check("a.json", sources={"a.json": text})
    assert (marked(text, found), message in found.message) == (caret, True)


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "null", "[" * 100_000, '{"a": 1' + "0" * 5000 + "}", '{"format": []}']
)
def test_what_is_no_document_gets_one_error(text, cli):
    Path("a.json").write_text(text)
    result = cli("check", "--format=concise", "a.json")
    assert (result.exit_code, result.stdout.count("invalid-document")) == (1, 1)
