"""Real output, as a reader of each language would write it."""

import re

import pytest
from click.testing import CliRunner

from sublang.apps.cli import main
from sublang.base.text.catalogues import catalogue, translate
from sublang.base.text.guesses import TYPED
from sublang.base.text.messages import joined

SEA = 'scenario sea\ntitle "Sea"\nmap {\n  size 10x10\n  island C3 G7\n}\n'


@pytest.fixture
def run(tmp_path):
    def run(language, command, more=""):
        path = tmp_path / "sea.sonar"
        path.write_text(SEA + more)
        return CliRunner().invoke(main, ["--language", language, command, str(path)]).output

    return run


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "ends north of A1"), ("fr", "direction nord"), ("de", "in Richtung Nord")],
)
def test_a_direction_in_a_sentence_is_translated(run, language, words):
    example = 'example "Out" {\n  given yellow at A1\n  yellow move north\n}\n'
    assert words in run(language, "check", example)


@pytest.mark.parametrize(("damage", "words"), [(1, "subit 1 dégât en"), (2, "subit 2 dégâts en")])
def test_damage_has_a_plural(run, damage, words):
    steps = "  given yellow at A1\n  yellow surface\n  expect yellow damage 0\n"
    assert words in run(
        "fr", "check", f'surfacing {{ damage {damage} }}\nexample "Up" {{\n{steps}}}\n'
    )


@pytest.mark.parametrize(("language", "red"), [("en", "red"), ("fr", "rouge"), ("de", "Rot")])
def test_show_names_the_blocking_colour(run, language, red):
    assert re.search(rf"^  torpedo +3 +{red} ", run(language, "show"), re.MULTILINE)


def test_french_sets_a_space_before_a_semicolon():
    clauses = joined(["a", "b"], "; ")
    assert [translate(clauses, each) for each in ("en", "fr", "de")] == ["a; b", "a\xa0; b", "a; b"]


@pytest.mark.parametrize(
    ("language", "foreign"), [("de", "Anzeige|Störung"), ("fr", r"\b[Pp]annes\b")]
)
def test_gauges_and_breakdowns_are_called_as_in_the_printed_rules(language, foreign):
    entries = catalogue(language).entries
    said = [text for context in entries.keys() - {TYPED} for text in entries[context].values()]
    assert [forms for forms in said if re.search(foreign, " ".join(forms))] == []
