"""The formats of `check`, held against what their readers require."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from jsonschema import Draft4Validator, FormatChecker
from support import CORPUS, needs_corpus, scenario

from sublang.base.diagnostics import Diagnostic, Location, span
from sublang.tools.commands.reference import checks
from sublang.tools.report import FORMATS, Findings, write_report

ISLE = "my maps/île #1.sonar"
# An error with a fix, one with a second place, and a warning.
FLAWED = scenario("map {", "size 10x10", "island C2 C2", "}", "hull = 3", "hull 2")
WARNED = scenario("map {", "size 10x10", "island C2 C2", "}")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def report_of(format_name, message, location=None, severity="error"):
    found = Diagnostic("invalid-value", severity, message, location or span("a.sonar", 2, 3, 4))
    return write_report(format_name, Findings([found.path], [found], lambda _: []))


def sarif_run(text):
    (run,) = json.loads(text)["runs"]
    return run


def every_check_once():
    found = [check.at(span(ISLE), "{x}") for check in checks()]
    return write_report("sarif", Findings([ISLE], found, lambda _: []))


@pytest.mark.parametrize("format_name", FORMATS)
def test_every_format_has_the_same_exit_status_and_a_summary(cli, format_name):
    write("a.sonar", WARNED)
    lenient, strict = (cli("check", "--format", format_name, *more) for more in ([], ["--strict"]))
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert "duplicate-cell" in lenient.stdout
    summary = lenient.stdout if format_name == "full" else lenient.stderr
    assert "Checked 1 file: 1 warning." in summary


@pytest.mark.parametrize("format_name", FORMATS)
def test_standard_input_is_reported_under_its_given_name(cli, format_name):
    arguments = ["-", "--format", format_name, "--stdin-filename", "maps/new.sonar"]
    result = cli("check", *arguments, input=FLAWED)
    assert (result.exit_code, "maps/new.sonar" in result.stdout) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("format_name", FORMATS)
def test_a_hostile_file_name_stays_text(cli, format_name):
    write(os.fsdecode(b"\xe9\x1b[2J\n::error::<x>.sonar"), FLAWED)
    output = cli("check", "--format", format_name).stdout_bytes.decode()
    assert "stray-separator" in output
    assert "\x1b" not in output
    assert "\n::error::" not in output


@needs_corpus
def test_sarif_validates(cli):
    schema = json.loads((CORPUS / "sarif-schema-2.1.0.json").read_text(encoding="utf-8"))
    validator = Draft4Validator(schema, format_checker=FormatChecker())
    assert not FormatChecker().conforms(ISLE, "uri-reference")
    write(ISLE, FLAWED)
    write("clean.sonar", scenario())
    logs = [cli("check", "--format=sarif", path).stdout for path in (ISLE, "clean.sonar")]
    for log in [*logs, every_check_once()]:
        validator.validate(json.loads(log))


@pytest.mark.parametrize(
    "spelling", [lambda: ISLE, lambda: f"./{ISLE}", lambda: Path(ISLE).absolute()]
)
def test_sarif_has_relative_encoded_uris_and_whole_regions(cli, spelling):
    write(ISLE, FLAWED)
    run = sarif_run(cli("check", "--format=sarif", spelling()).stdout)
    results = {result["ruleId"]: result for result in run["results"]}
    slip = results["stray-separator"]
    assert slip["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20maps/%C3%AEle%20%231.sonar"},
        "region": {"startLine": 6, "startColumn": 6, "endLine": 6, "endColumn": 7},
    }
    assert run["columnKind"] == "unicodeCodePoints"
    assert run["tool"]["driver"]["rules"][slip["ruleIndex"]]["id"] == "stray-separator"
    (first,) = results["duplicate-statement"]["relatedLocations"]
    assert first["physicalLocation"]["region"]["startLine"] == 6
    (change,) = slip["fixes"][0]["artifactChanges"][0]["replacements"]
    start, end = (change["deletedRegion"][key] - 1 for key in ("startColumn", "endColumn"))
    assert "hull = 3"[:start] + change["insertedContent"]["text"] + "hull = 3"[end:] == "hull 3"


def test_sarif_describes_every_check_as_github_wants():
    rules = sarif_run(every_check_once())["tool"]["driver"]["rules"]
    assert len(rules) == len(checks())
    for rule in rules:
        texts = [rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")]
        assert all(texts)
        assert len(texts[1]) <= 1024
        assert not re.search("[{}]", re.sub("{{|}}", "", "".join(texts)))
        "".join(texts).encode()  # No lone surrogate.


def test_sarif_messages_hold_no_placeholder_or_link():
    (result,) = sarif_run(report_of("sarif", "'{0}' [a](1)", severity="hint"))["results"]
    assert (result["message"]["text"], result["level"]) == (r"'{{0}}' \[a\](1)", "note")


def test_sarif_links_each_related_place_from_the_message(cli):
    write("a.sonar", scenario("hull 3", "hull 2"))
    (result,) = sarif_run(cli("check", "--format=sarif").stdout)["results"]
    (related,) = result["relatedLocations"]
    assert f"[{related['message']['text']}]({related['id']})" in result["message"]["text"]


@pytest.mark.parametrize("paths", [[], ["gone"]])
def test_with_nothing_to_read_a_service_gets_a_report_that_fails(cli, paths):
    results = {name: cli("check", "--format", name, *paths) for name in FORMATS}
    assert {result.exit_code for result in results.values()} == {2}
    (found,) = sarif_run(results["sarif"].stdout)["results"]
    assert (found["ruleId"], found["level"]) == ("unreadable-file", "error")
    assert [each["severity"] for each in json.loads(results["gitlab"].stdout)] == ["major"]
    assert ElementTree.fromstring(results["junit"].stdout_bytes).get("failures") == "1"


def read_annotation(output):
    command, properties, message = re.fullmatch(
        r"::(\w+) ([^:\r\n]*)::([^\r\n]*)\n", output
    ).groups()
    pairs = (pair.split("=", 1) for pair in properties.split(","))
    return command, {key: unquote(value) for key, value in pairs}, unquote(message)


def test_github_gets_one_well_formed_annotation():
    output = report_of("github", "100%25 sure\nor not", span("a,b: 5%.sonar", 2, 3, 4))
    command, properties, message = read_annotation(output)
    assert (command, message) == ("error", "a,b: 5%.sonar:2:3: 100%25 sure\nor not")
    assert properties == {
        "title": "sublang (invalid-value)",
        "file": "a,b: 5%.sonar",
        "line": "2",
        "endLine": "2",
        "col": "3",
        "endColumn": "7",
    }


def test_github_gets_no_columns_on_several_lines():
    output = report_of("github", "x", Location("a.sonar", 2, 3, 4, 5), "hint")
    command, properties, _ = read_annotation(output)
    assert (command, set(properties)) == ("notice", {"title", "file", "line", "endLine"})


def test_gitlab_fingerprints_are_distinct_and_outlast_a_line_above(cli):
    def issues(*above):
        for name in "ab":
            source = scenario(*above, "# why", "# why", "speeds {", " fast 3", "hull 2")
            write(f"{name}.sonar", source.replace("demo", name))
        return json.loads(cli("check", "--format=gitlab", "./a.sonar", "b.sonar").stdout)

    before, after = issues(), issues("// new")
    prints = [issue["fingerprint"] for issue in before]
    assert len(set(prints)) == len(prints) == 6
    assert [issue["fingerprint"] for issue in after] == prints
    assert after[0]["location"] == {"path": "a.sonar", "lines": {"begin": 4, "end": 4}}
    assert (after[0]["check_name"], after[0]["severity"]) == ("hash-comment", "major")
    assert after[0]["description"].startswith("a comment starts with //")


@pytest.mark.parametrize("variable", ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"])
def test_in_a_job_paths_start_from_the_top_of_the_repository(cli, variable, monkeypatch):
    write("maps/a.sonar", WARNED)
    monkeypatch.setenv(variable, os.getcwd())
    monkeypatch.chdir("maps")
    assert read_annotation(cli("check", "--format=github").stdout)[1]["file"] == "maps/a.sonar"


def junit(cli, *arguments):
    return ElementTree.fromstring(cli("check", "--format=junit", *arguments).stdout_bytes)


def test_junit_has_a_passing_case_for_a_clean_run(cli):
    write("a.sonar", scenario())
    root = junit(cli)
    (case,) = root.iter("testcase")
    assert (root.get("tests"), root.get("failures"), len(case)) == ("1", "0", 0)


def test_junit_has_only_the_attributes_of_jenkins_xunit(cli):
    allowed = {
        "testsuites": {"name", "time", "tests", "failures", "errors"},
        "testsuite": {"name", "time", "tests", "failures", "errors", "skipped", "file"},
        "testcase": {"name", "time", "classname", "group"},
        "failure": {"type", "message"},
        "system-out": set(),
    }
    write("a.sonar", FLAWED)
    write("b.sonar", scenario().replace("demo", "other"))
    elements = list(junit(cli).iter())
    assert {element.tag for element in elements} == set(allowed)
    assert all(set(element.attrib) <= allowed[element.tag] for element in elements)


def test_junit_fails_just_when_the_run_does(cli):
    write("a.sonar", FLAWED)
    assert [junit(cli, *more).get("failures") for more in ([], ["--strict"])] == ["2", "3"]


def test_junit_parses_with_any_character_in_a_message():
    report = report_of("junit", "\x00\x1b\ufffe\udce9 <b>&]]> é", span("\x07.sonar"))
    failure = ElementTree.fromstring(report.encode()).find(".//failure")
    assert failure.get("message") == "<U+0000><U+001B><U+FFFE>? <b>&]]> é"


def test_sarif_describes_a_check_that_only_a_worker_has_loaded(tmp_path):
    for number in range(130):
        write(tmp_path / f"{number:03}.sonar", scenario().replace("demo", f"s{number}"))
    write(tmp_path / "last.json", "{}")
    command = [sys.executable, "-m", "sublang", "check", "--format", "sarif"]
    paths = sorted(tmp_path.iterdir())
    run = sarif_run(subprocess.run([*command, *paths], capture_output=True).stdout)
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["invalid-document"]
