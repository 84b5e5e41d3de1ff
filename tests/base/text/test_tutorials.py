"""test_docs.py runs the snippets of each tutorial, all but the one that starts the studio."""

import pytest
from snippets import snippets_of
from support import ROOT


@pytest.mark.parametrize("name", ["tutorial.fr.md", "tutorial.de.md"])
def test_a_translated_tutorial_takes_the_steps_of_the_english_one(name):
    english, own = (snippets_of(ROOT / "docs" / each) for each in ("tutorial.md", name))
    assert [each.kind for each in own] == [each.kind for each in english]
    commands = [each.text.split()[:-1] for each in own + english if each.kind == "sh"]
    assert commands == [["sublang", "studio"]] * 2
