"""Today's code, held to each release that record.py has kept."""

import json
from pathlib import Path
from types import NoneType

import pytest
from promises.archives import ARCHIVES, SINCE_THE_FIRST, commit_of, unpack
from promises.games import json_lines, output_of, replies_with_passes
from promises.record import report, surface

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.compiler.examples.playing import run_example

GRAVITY = ["off", "hint", "warning", "error"]
EFFECTS = ("range", "min-range", "damage", "splash", "on-mine", "splash-on-mine")


with_games = pytest.mark.parametrize("unpacked", SINCE_THE_FIRST, ids=commit_of, indirect=True)


@pytest.fixture(scope="module", params=ARCHIVES, ids=commit_of)
def unpacked(request, tmp_path_factory):
    return unpack(request.param, tmp_path_factory.mktemp("release"))


@pytest.fixture
def release(unpacked, cli, monkeypatch):
    monkeypatch.chdir(unpacked)
    return json.loads(Path("release.json").read_bytes())


def lost(old, new, same=lambda old, new: old == new, where=""):
    """The places of `old` that `new` lacks or has changed. New fields are welcome."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old:
            if name in new:
                yield from lost(old[name], new[name], same, f"{where}/{name}")
            else:
                yield f"{where}/{name}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, same, f"{where}/{index}")
    elif not same(old, new):
        yield where


def without_outdated_notes(then, today):
    """A system whose effect a scenario has changed may have lost the notes that it inherited."""
    for old_mode, new_mode in zip(then["modes"], today["modes"], strict=True):
        for old, new in zip(old_mode["teams"], new_mode["teams"], strict=True):
            tuned = {each["system"] for each in old["departures"] if each["parameter"] in EFFECTS}
            for was, now in zip(old["systems"], new["systems"], strict=True):
                if was["id"] in tuned and not now["notes"]:
                    was["notes"] = []
    return then


def types_by_place(value, where=""):
    """Pairs of a place and a JSON type. A list's items share a place; each `kind` has its own."""
    yield where, float if type(value) is int else type(value)
    if isinstance(value, dict):
        if "kind" in value:
            yield (where := f"{where}({value['kind']})"), dict
        for name, each in value.items():
            yield from types_by_place(each, f"{where}/{name}")
    elif isinstance(value, list):
        for each in value:
            yield from types_by_place(each, f"{where}/[]")


def lost_fields(old, new):
    """The fields of `old` that `new` lacks or gives another type. Luck may empty a list or null."""
    then, now = set(types_by_place(old)), set(types_by_place(new))
    objects = {place for place, kind in now if kind is dict}
    known = {place for place, kind in then if kind is not NoneType}
    missing = {place for place, _ in then if not place.endswith(")")} - {place for place, _ in now}
    retyped = {place for place, kind in now - then if kind is not NoneType and place in known}
    return sorted(retyped | {place for place in missing if place.rpartition("/")[0] in objects})


def errors(*paths):
    return [str(found) for found in sublang.check(*paths) if found.severity == "error"]


def test_a_loss_is_noticed():
    old = {"a": [{"b": 1, "c": 2}], "d": 3, "e": [1]}
    new = {"a": [{"b": 5, "x": 0}], "d": 3, "e": [], "y": 0}
    assert list(lost(old, new)) == ["/a/0/b", "/a/0/c", "/e"]


def test_a_lost_field_is_noticed_whatever_the_luck():
    old = {"a": [{"b": 1, "c": 2}], "d": {"e": 1}, "f": [{"g": 1}], "h": None, "i": 1, "j": None}
    new = {"a": [{"b": 0.5}, {"b": 7}], "d": None, "f": [], "h": {"x": 1}, "i": "1", "y": 0}
    assert lost_fields(old, new) == ["/a/[]/c", "/i", "/j"]


def test_its_sources_are_accepted(release):
    assert len(release["accepted"]) > 100
    # A pack's file stands for its scenarios too, and the release refused some of those.
    refused = {path.as_posix() for path in Path("sources").rglob("*.sonar")} - {
        *release["accepted"]
    }
    for path in release["accepted"]:
        faulty = {Path(e.path).as_posix() for e in sublang.check(path) if e.severity == "error"}
        assert faulty <= (refused if Path(path).name == "pack.sonar" else set()), path


def test_its_sources_compile_to_all_that_they_did(release):
    documents = sorted(Path("documents").rglob("*.json"))
    assert len(documents) > 100
    for path in documents:
        today = sublang.compile_file(Path("sources", *path.parts[1:]).with_suffix(".sonar"))
        then = without_outdated_notes(json.loads(path.read_bytes()), today)
        assert list(lost(then, today)) == [], path


def test_its_documents_pass_check(release):
    documents = [*Path("documents/unusual").glob("*.json"), *Path("pack").glob("*.json")]
    assert errors(*documents, *Path("documents/scenarios/conformance").glob("*.json")) == []


def test_its_documents_render(release, cli, tmp_path):
    for path in [*Path("documents/unusual").glob("*.json"), Path("pack/convoy.json")]:
        picture = tmp_path / f"{path.stem}.svg"
        result = cli("render", path, "-o", picture, "--mode", "real-time")
        assert result.exit_code == 0, result.output
        assert "<svg" in picture.read_text(encoding="utf-8")


def test_its_commands_and_flags_are_there(release):
    today = surface()["commands"]
    for name, then in release["commands"].items():
        now = today[name]
        assert len(now["required"]) <= len(then["required"]), name
        assert len(now["arguments"]) >= len(then["arguments"]), name
        for old, new in zip(then["arguments"], now["arguments"], strict=False):
            assert new["nargs"] in (old["nargs"], -1), name
            assert set(old["choices"]) <= set(new["choices"]), name
        for flag, old in then["options"].items():
            assert now["options"][flag]["is_flag"] == old["is_flag"], (name, flag)
            assert set(old["choices"]) <= set(now["options"][flag]["choices"]), (name, flag)


def test_its_checks_keep_their_names_and_grow_no_graver(release):
    today = surface()["checks"]
    for name, level in release["checks"].items():
        assert GRAVITY.index(today[name]) <= GRAVITY.index(level), name


def test_its_python_api_takes_the_same_calls(release):
    today = surface()["api"]
    for name, then in release["api"].items():
        now = today[name]
        assert now["positional"][: len(then["positional"])] == then["positional"], name
        assert set(then["keywords"]) <= {*now["keywords"], *now["positional"]}, name
        assert set(now["required"]) <= set(then["required"]), name
        assert set(then["attributes"]) <= set(now["attributes"]), name


def test_its_json_reports_keep_their_fields_and_types(release):
    for command, then in release["reports"].items():
        assert then
        assert list(lost(then, report(command), lambda a, b: type(a) is type(b))) == [], command


@with_games
def test_its_requests_to_the_referee_get_replies_with_all_that_they_had(release):
    transcripts = json.loads(Path("transcripts.json").read_bytes())
    assert len(transcripts) > 10
    for transcript in transcripts:
        today = replies_with_passes(transcript["command"], transcript["requests"])
        for reply in (*transcript["replies"], *today):
            if reply["kind"] == "error":  # Its wording is free.
                reply["message"] = bool(reply["message"])
        assert list(lost(transcript["replies"], today))[:5] == [], transcript["command"]


@with_games
def test_its_records_replay(release):
    games = [
        (each["document"], json_lines(Path(each["records"]).read_text("utf-8")))
        for each in json.loads(Path("playtests.json").read_bytes())
    ]
    for each in json.loads(Path("transcripts.json").read_bytes()):
        document = json.loads(Path(each["command"].split()[1]).read_bytes())
        games.append((document, [each["replies"][-1]["record"]]))
    for document, records in games:
        replay = load_scenario(document | {"examples": records})
        assert len(replay.examples) == len(records) > 0
        for record, example in zip(records, replay.examples, strict=True):
            assert run_example(replay.mode(record["mode"]), example) is None, record["title"]


@with_games
def test_its_playtests_keep_their_fields_and_what_they_were_asked(release):
    def asked(report):
        (scenario,) = report["scenarios"]
        modes = [(m["id"], m["games"], [s["teams"] for s in m["sides"]]) for m in scenario["modes"]]
        heading = [report[name] for name in ("format", "format_version", "skill", "seed")]
        return heading, scenario["id"], modes

    for then in json.loads(Path("playtests.json").read_bytes()):
        today = json.loads(output_of(f"{then['command']} --record today.jsonl"))
        assert lost_fields(then["report"], today) == [], then["command"]
        assert asked(today) == asked(then["report"])
        old, new = (
            json_lines(Path(n).read_text("utf-8")) for n in (then["records"], "today.jsonl")
        )
        assert len(new) == len(old)
        assert lost_fields(old, new) == [], then["command"]


def test_findings_hold_plain_values():
    """So that they still go through yaml.safe_dump, marshal and the like."""
    source = "scenario s\nmap { size 10x10 }\nhull 3\nhull 4\n"
    (found,) = sublang.check(sources={"s.sonar": source})
    assert {type(found.message), type(found.help), type(found.related[0].message)} == {str}
