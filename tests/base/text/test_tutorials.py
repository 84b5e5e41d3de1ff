"""test_docs.py runs the snippets of each tutorial, and test_install.py the English `sh` ones."""

import re

import pytest
from snippets import snippets_of
from support import ROOT


def commands_of(snippets):
    lines = (each.text for each in snippets if each.kind == "sh")
    return [re.sub(r"--language \w+ |\w+\.sonar", "", line) for line in lines]


@pytest.mark.parametrize("name", ["tutorial.fr.md", "tutorial.de.md"])
def test_a_translated_tutorial_takes_the_steps_of_the_english_one(name):
    english, own = (snippets_of(ROOT / "docs" / each) for each in ("tutorial.md", name))
    assert [each.kind for each in own] == [each.kind for each in english]
    assert commands_of(own) == commands_of(english)
