"""The ways in which Windows differs, each brought about here."""

import os
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import run, scenario

import sublang
from sublang.apps.cli import extras, import_command
from sublang.apps.cli.arguments import repaired_arguments

WINDOWS = SimpleNamespace(platform="win32", executable=r"C:\Python\python.exe")


def test_only_paths_are_expanded(cli, monkeypatch):
    monkeypatch.setattr("sublang.apps.cli.arguments.sys", WINDOWS)
    for name in ("a1.txt", "a[1].txt"):
        Path(name).touch()
    symbols = ["--island", "*", "--water", "~", "--marker=?=hole"]
    typed = [*symbols, "--force", "*.txt", "a[1].txt", "-o", "~/a.sonar"]
    paths = ["a1.txt", "a[1].txt", "a[1].txt", "-o", f"{Path.home()}/a.sonar"]
    assert repaired_arguments(import_command.command, typed) == [*symbols, "--force", *paths]


def test_the_advice_for_an_extra_holds_no_redirection(monkeypatch):
    monkeypatch.setattr(extras, "sys", WINDOWS)
    words = shlex.split(extras._install_command("editor"), posix=False)
    versions = [word for word in words if set(word) & set("<>")]
    assert len(versions) == 4
    assert all(word[0] == word[-1] == '"' for word in versions)


def test_piped_text_is_utf8_whatever_the_code_page():
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    result = run("show", "-", input=scenario('title "Île ≥ 海"'), env=os.environ | legacy)
    assert result.stdout.startswith("Île ≥ 海\n")


@pytest.mark.parametrize("typed", ["Maps/Reef.sonar", "maps/REEF.sonar"])
def test_an_unsaved_scenario_with_capitals_is_not_its_own_duplicate(cli, monkeypatch, typed):
    os.mkdir("Maps")
    os.symlink("Maps", "maps")
    Path("Maps/pack.sonar").write_text("pack p")
    Path("Maps/Reef.sonar").write_text(scenario())
    monkeypatch.setattr(os.path, "normcase", str.lower)
    assert sublang.check(typed, sources={typed: scenario()}) == []


def test_a_path_in_the_wrong_case_is_a_warning_where_it_works(cli, monkeypatch):
    os.mkdir("lib")
    Path("lib/base.sonar").write_text(scenario())
    Path("a.sonar").write_text('scenario a\nextends "lib/base.sonar"')
    assert sublang.check("a.sonar") == []
    names_in = os.listdir
    monkeypatch.setattr(os, "listdir", lambda at: [*map(str.capitalize, names_in(at.lower()))])
    (found,) = sublang.check("a.sonar")
    assert (found.severity, found.help) == ("warning", "did you mean 'Lib/Base.sonar'?")


def test_an_old_code_page_gets_stand_ins_for_what_it_lacks():
    source = scenario('title "L’Œil é"', "hul 3")
    options = {"input": source.encode(), "encoding": None}
    legacy = os.environ | {"PYTHONIOENCODING": "cp850"}
    printed = run("--language", "fr", "check", "-", env=legacy, **options).stdout.decode("cp850")
    assert "n'a pas d'instruction" in printed
    assert "\\u" not in printed
