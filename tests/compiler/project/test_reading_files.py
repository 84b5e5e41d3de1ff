"""Files that cannot be read, files that rest on others, and what a terminal is shown."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import SUBLANG, run

import sublang

GOOD = "scenario {}\nmap {{ size 5x5 }}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs pipes and links")
def test_unreadable_files_are_named_and_the_others_still_checked(cli):
    Path("a.sonar").write_text(GOOD.format("a") + "oops")
    Path("b.sonar").write_bytes(bytes(range(256)))
    os.symlink("gone", "c.sonar")
    os.mkfifo("d.sonar")
    Path("e.sonar").write_text(GOOD.format("e") + "oops")
    result = cli("check", "--format=json")
    assert [(found["path"][0], found["check"]) for found in json.loads(result.stdout)] == [
        ("a", "unknown-statement"),
        *((name, "unreadable-file") for name in "bcd"),
        ("e", "unknown-statement"),
    ]


def test_exit_status(cli):
    Path("empty").mkdir()
    Path("bad.sonar").write_text("scenario bad")
    Path("good.sonar").write_text(GOOD.format("good"))
    Path("warned.sonar").write_text(GOOD.format("warned") + "allow nothing")
    Path("hinted.sonar").write_text(GOOD.format("hinted") + "hull 4")
    expected = {
        "good.sonar": 0,
        "bad.sonar good.sonar": 1,
        "warned.sonar": 0,
        "--strict warned.sonar": 1,
        "--strict hinted.sonar": 0,
        "empty": 2,
        "gone.sonar": 2,
        "--format=xml good.sonar": 2,
    }
    assert {line: cli("check", *line.split()).exit_code for line in expected} == expected


def test_a_parents_error_is_reported_once(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "base.sonar").write_text(GOOD.format("base") + "equipment imposed krakken")
    for n in range(5):
        (tmp_path / "sub" / f"c{n}.sonar").write_text(f'scenario c{n}\nextends "../base.sonar"')
    for target in (tmp_path, tmp_path / "sub"):
        assert [Path(found.path).name for found in sublang.check(target)] == ["base.sonar"]


def test_a_circle_of_files_is_reported_once(tmp_path):
    for name, parent in ("ab", "bc", "ca", "da"):
        (tmp_path / f"{name}.sonar").write_text(f'scenario {name}\nextends "{parent}.sonar"')
    assert [found.check for found in sublang.check(tmp_path)] == ["extends-cycle"]


def test_the_api_reports_what_it_cannot_open(tmp_path):
    for path in (tmp_path / "gone.sonar", "nul\0.sonar", "x" * 5000):
        assert [found.check for found in sublang.check(path)] == ["unreadable-file"]
        with pytest.raises(sublang.SublangError) as raised:
            sublang.compile_file(path)
        assert raised.value.diagnostics == sublang.check(path)


def test_unsaved_text_counts_instead_of_the_disk(tmp_path):
    base, child = tmp_path / "base.sonar", tmp_path / "child.sonar"
    base.write_text("scenario base")
    sources = {base: GOOD.format("base"), str(child): 'scenario child\nextends "base.sonar"'}
    assert sublang.check(tmp_path, sources=sources) == []
    assert list(sublang.compile_pack(tmp_path, sources=sources)) == [
        "base.json",
        "child.json",
        "pack.json",
    ]


def test_a_terminal_never_gets_a_files_control_characters(cli):
    Path("a.sonar").write_text(GOOD.format("a") + 'oops\x1b[2J "\x9b\u202e"', encoding="utf-8")
    output = cli("check").stdout
    assert "<U+001B>[2J" in output
    assert not set(output) & set("\x1b\x9b\u202e")


def test_the_caret_stands_under_the_word_after_wide_characters(cli):
    Path("a.sonar").write_text(GOOD.format("a") + 'title "海図"\toops', encoding="utf-8")
    assert ' 3 | title "海図" oops\n   |              ^^^^\n' in cli("check").stdout


def test_json_is_utf8_whatever_the_terminal(tmp_path):
    (tmp_path / "a.sonar").write_text(GOOD.format("a") + 'title "≥"', encoding="utf-8")
    result = run("compile", tmp_path / "a.sonar", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert json.loads(result.stdout)["title"] == {"en": "≥"}


def test_eight_first_runs_at_once_need_nowhere_to_write(tmp_path):
    (tmp_path / "a.sonar").write_text(GOOD.format("a"))
    # Not even root can create anything below a file.
    nowhere = str(tmp_path / "a.sonar" / "home")
    env = os.environ | dict.fromkeys(
        ("HOME", "TMPDIR", "XDG_CACHE_HOME", "PYTHONPYCACHEPREFIX"), nowhere
    )
    runs = [subprocess.Popen([*SUBLANG, "check"], cwd=tmp_path, env=env) for _ in range(8)]
    assert [process.wait(120) for process in runs] == [0] * 8
    assert os.listdir(tmp_path) == ["a.sonar"]


def test_plain_check_loads_nothing_heavy(tmp_path):
    (tmp_path / "a.sonar").write_text(GOOD.format("a"))
    imported = run("check", tmp_path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imported
    heavy = "jsonschema pygls typst starlette multiprocessing sublang.rules.stealth"
    heavy += " sublang.rules.referee"
    assert [name for name in heavy.split() if f" {name}\n" in imported] == []
