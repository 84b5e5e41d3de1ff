import re

import pytest
from support import ROOT

from sublang.tools.commands.explaining import explain


def test_it_is_translated_before_it_is_laid_out():
    english, french = (explain("ellipsis", language).split("\n") for language in ("en", "fr"))
    assert english[3] == "  Dots were turned into the single character …."
    assert french[3] != english[3]
    assert french[3].startswith("  ")


@pytest.mark.parametrize(
    ("word", "line"),
    [("most", "after N turns|minutes (win|"), ("enter", "when start|"), ("have", "if on MARKER|")],
)
def test_a_word_inside_a_statement_leads_to_that_statement(cli, word, line):
    assert f"\n{line}" in cli("explain", word).stdout


def test_every_word_of_the_grammar_is_explained():
    grammar = (ROOT / "grammar" / "sublang.lark").read_text(encoding="utf-8")
    words = set(re.findall(r'"([a-z-]+)"i', grammar))
    assert len(words) > 100
    # Only a second spelling, which no usage line shows.
    assert {word for word in words if not explain(word)} == {"then", "minute"}


@pytest.mark.parametrize("word", ["spread", "toward", "move", "hit"])
def test_an_effect_on_a_marker_is_not_said_to_act_on_an_attacker(word):
    assert "attacker EFFECT" not in explain(word)


def test_a_choice_within_a_choice_has_brackets():
    assert "|every N (turns|minutes)|blast MARKER|enemy (use SYSTEM...|surface)|" in explain("when")
