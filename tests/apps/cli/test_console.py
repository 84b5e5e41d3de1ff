"""What reaches a CI log, and streams or names that are not there."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
from support import run, scenario

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")

# As GitHub's runner finds a command: `::` after any white space, or `##[` anywhere.
COMMAND = re.compile(r"^\s*::|##(vso|teamcity)?\[", re.MULTILINE)
TITLE = "::error::a ##[error]b ##vso[c]"
NAME = "::error::##[error].sonar"
HOSTILE = scenario(f'title   "{TITLE}"', f'note "\u00a0{TITLE}"', "allow nothing", size="5x5")


@pytest.mark.parametrize(
    "command",
    [
        *("show", "analyze", "analyze --format json", "compile", "fmt --check", "diff b.sonar"),
        *(f"check --format {name}" for name in ("full", "concise", "json", "gitlab", "junit")),
        "schema pack",  # Click's own complaint.
    ],
)
def test_no_title_or_name_becomes_a_command_in_a_log(cli, command):
    Path(NAME).write_text(HOSTILE, encoding="utf-8")
    Path("b.sonar").write_text(scenario())
    output = cli(*command.split(), NAME).output
    assert "error]" in output
    assert not COMMAND.search(output)


def test_a_related_place_needs_no_escape(cli):
    output = cli("check", "-", input=scenario("hull 3", "hull 4")).output
    assert output.count("<stdin>:") == 2
    assert "<U+" not in output


def test_escaped_json_keeps_its_values(cli):
    title = f"{TITLE}\x9b\u202e\\##["
    output = cli("compile", "-", input=scenario(f'title "{title}"')).stdout
    assert json.loads(output)["title"] == {"en": title}
    assert output.replace("\n", "").isprintable()


def test_a_source_is_exact_or_refused_but_never_changed(tmp_path):
    text = scenario(f'title "{TITLE}"')
    at_home = os.environ | {"GITHUB_ACTIONS": "", "TF_BUILD": "", "TEAMCITY_VERSION": ""}
    in_a_job = at_home | {"GITHUB_ACTIONS": "true"}
    assert run("fmt", "-", input=text, env=at_home).stdout == text
    refused = run("fmt", "-", input=text, env=in_a_job)
    assert (refused.returncode, refused.stdout) == (2, "")
    with open(tmp_path / "a.sonar", "w") as file:
        run("fmt", "-", input=text, env=in_a_job, capture_output=False, stdout=file)
    assert (tmp_path / "a.sonar").read_text() == text


@pytest.mark.parametrize("command", ["compile", "analyze", "render", "import"])
def test_an_empty_name_for_the_result_is_wrong_usage(cli, command):
    result = cli(command, "-", "-o", "", input=scenario())
    assert (result.exit_code, "the name is empty" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("closed", "command", "status", "complaint"),
    [
        (0, "check -", 2, "error: cannot go on: standard input is closed\n"),
        (0, "import -", 2, "error: cannot read -: standard input is closed\n"),
        (1, "show a.sonar", 2, "error: cannot go on: standard output is closed\n"),
        (1, "compile a.sonar", 2, "error: cannot go on: standard output is closed\n"),
        (1, "--help", 2, "error: cannot go on: standard output is closed\n"),
        (1, "compile a.sonar -o a.json", 0, ""),
        (2, "fmt", 0, ""),
    ],
)
def test_a_closed_stream_is_an_error_only_when_needed(tmp_path, closed, command, status, complaint):
    (tmp_path / "a.sonar").write_text(scenario())
    result = run(*command.split(), cwd=tmp_path, preexec_fn=lambda: os.close(closed))
    assert (result.returncode, result.stderr) == (status, complaint)
