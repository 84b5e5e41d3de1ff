import ctypes
import json
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import run, scenario

import sublang
from sublang.apps.cli.language import language_for
from sublang.base.text import catalogues

TERMINAL, PIPE = SimpleNamespace(isatty=lambda: True), SimpleNamespace(isatty=lambda: False)
WRONG = scenario("system drone { enabled maybe }")
CHOICES = {"en": "yes or no", "fr": "yes ou no", "de": "yes oder no"}


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("flags", "variable", "language"),
    [
        ([], None, "en"),
        ([], "", "en"),
        ([], "fr_CA.UTF-8", "fr"),
        (["--language", "de-CH"], None, "de"),
        (["--language", "DE"], "fr", "de"),
        (["--language", "en"], "fr", "en"),
    ],
)
@pytest.mark.parametrize("report", ["full", "json", "sarif"])
def test_the_flag_comes_before_the_variable(cli, flags, variable, language, report):
    environment = {"SUBLANG_LANGUAGE": variable, "LANGUAGE": "de", "LANG": "de_DE.UTF-8"}
    result = cli(*flags, "check", "--format", report, "-", input=WRONG, env=environment)
    assert CHOICES[language] in result.stdout


@pytest.mark.usefixtures("no_locale")
@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "fr_BE.UTF-8"}, "fr"),
        ({"LANG": "de_DE@euro"}, "de"),
        ({"LANG": "it_IT.UTF-8"}, "en"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "de_AT"}, "de"),
        ({"LANG": "it_CH", "LANGUAGE": "it:fr:de"}, "fr"),
        ({"LANG": "fr_FR", "LANGUAGE": "en_GB:fr"}, "en"),
        ({"LANGUAGE": "fr", "LC_ALL": "C.UTF-8"}, "en"),
    ],
)
def test_the_system_counts_on_a_terminal_only(monkeypatch, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert (language_for(TERMINAL), language_for(PIPE)) == (language, "en")


@pytest.mark.usefixtures("no_locale")
def test_windows_is_asked_for_its_language(monkeypatch):
    swiss_german = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0807)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=swiss_german), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert language_for(TERMINAL) == "de"


def test_an_unknown_language_is_refused_with_the_known_ones(cli):
    for result in (
        cli("--language", "it", "explain"),
        cli("explain", env={"SUBLANG_LANGUAGE": "it"}),
    ):
        assert result.exit_code == 2
        assert result.stderr == "error: sublang does not speak 'it'; choose en, de or fr\n"


def test_the_flag_after_the_command_is_told_its_place(cli):
    assert "sublang --language fr check" in cli("check", "--language", "fr").stderr


def test_a_program_gets_english_unless_it_asks(monkeypatch):
    monkeypatch.setenv("SUBLANG_LANGUAGE", "de")
    for language, asked in (("en", {}), ("fr", {"language": "fr-CA"})):
        (found,) = sublang.check(sources={"demo.sonar": WRONG}, **asked)
        assert type(found.message) is str
        assert CHOICES[language] in found.message
    with pytest.raises(ValueError, match="does not speak 'it'"):
        sublang.check(language="it")


def test_what_workers_find_is_translated(tmp_path):
    for number in range(200):
        (tmp_path / f"s{number}.sonar").write_text(WRONG.replace("demo", f"s{number}"))
    report = json.loads(run("--language", "de", "check", "--format", "json", tmp_path).stdout)
    assert sum(CHOICES["de"] in found["message"] for found in report) == 200


def test_a_new_language_takes_only_a_catalogue(tmp_path):
    for name in ("sublang", "grammar"):
        source = Path(sublang.__file__).parents[1] / name
        shutil.copytree(source, tmp_path / "sublang" / ("" if name == "sublang" else name))
    (tmp_path / "sublang/base/text/locales/it.po").write_bytes(
        ITALIAN.replace("\n", "\r\n").encode()
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "SUBLANG_LANGUAGE": "it_IT"}
    source = scenario("mappa { size 5x5 }")
    output = run("check", "-", input=source, cwd=tmp_path, env=environment).stdout
    assert "intendevi \"'map'\"?" in output
    assert "Checked 1 file: 1 errore." in output
    assert "it" not in catalogues.languages()


# As a translator's editor saves it: with comments, wrapped lines and unfinished entries.
ITALIAN = r"""msgid ""
msgstr ""
"Plural-Forms: nplurals=2; "
"plural=(n != 1);\n"

#: diagnostics.py:1
msgid ""
"did you mean "
"'{word}'?"
msgstr "intendevi \"'{word}'\"?"

#, fuzzy
msgid "Checked {files}: {found}."
msgstr "Sbagliato"

msgid "{n:,} file"
msgid_plural "{n:,} files"
msgstr[0] ""
msgstr[1] ""

msgid "{n:,} error"
msgid_plural "{n:,} errors"
msgstr[0] "{n:,} errore"
msgstr[1] "{n:,} errori"

msgctxt "words typed for this keyword"
msgid "map"
msgstr "carta, mappa"

#~ msgid "Map"
#~ msgstr "Mappa"
"""
