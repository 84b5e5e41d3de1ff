"""Every check's own examples: the bad one gives that check alone, and the good one is clean."""

import os
import re
from pathlib import Path

import pytest
from support import NOWHERE, run

import sublang
from sublang.tools.commands.reference import checks

EACH_CHECK = pytest.mark.parametrize("check", checks(), ids=lambda check: check.name)


def findings_of(check, statements):
    files = check.example_files(statements)
    if check.level == "off":
        files["pack.sonar"] = f"pack demos\nseverity {check.name} warning\n"
    sources = {os.path.join(NOWHERE, name): text for name, text in files.items()}
    return sublang.check(next(iter(sources)), sources=sources)


@EACH_CHECK
def test_the_bad_example_fails_this_check_and_no_other(check):
    found = findings_of(check, check.bad)
    assert {each.check for each in found} == {check.name}
    assert found[0].severity == ("warning" if check.level == "off" else check.level)
    assert len(found) == 1 or check.level == "off"


@EACH_CHECK
def test_the_good_example_is_clean(check):
    assert findings_of(check, check.good) == []


@EACH_CHECK
def test_explain_shows_it(check, cli):
    result = cli("explain", check.name)
    assert result.exit_code == 0
    assert check.why in " ".join(result.stdout.split())


def test_a_fresh_process_knows_every_check_in_the_sources():
    sources = (path.read_text(encoding="utf-8") for path in Path(sublang.__path__[0]).rglob("*.py"))
    declared = {name for text in sources for name in re.findall(r'= declare\(\s*"(.+?)"', text)}
    assert declared
    assert declared <= set(run("explain").stdout.split())


def test_a_check_that_loads_late_can_be_named(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack demos\nseverity example-without-expect off\n")
    (tmp_path / "demo.sonar").write_text("scenario demo\nmap { size 10x10 }\n")
    assert run("check", "--strict", tmp_path).returncode == 0
