"""Each recipe of docs/cookbook.md owes its example to its rules. test_docs.py runs them whole."""

import re

import pytest
from snippets import snippets_of
from support import ROOT, findings

RECIPES = {each.options["file"]: each.text for each in snippets_of(ROOT / "docs" / "cookbook.md")}
RULE = re.compile(
    r"^(?:event|victory|team \w+) [^{\n]*{\n(?s:.*?)^}\n"
    r"|^ *(?:hides-from|rules) .*\n|blocks yes|shared \w+",
    re.MULTILINE,
)
# Without a ruleset, a card, a shared track or a mission's goal, a recipe cannot be played.
NOT_EVEN_PLAYED = {"unknown-track", "invalid-example", "needs-a-boat", "no-way-to-win"}


@pytest.mark.parametrize("name", RECIPES)
def test_the_example_fails_without_any_one_rule(name):
    recipe = RECIPES[name]
    assert findings(recipe) == []
    assert not re.search(r"^ *note ", recipe, re.MULTILINE)
    rules = RULE.findall(recipe)
    assert rules
    for rule in rules:
        errors = {f.check for f in findings(recipe.replace(rule, "")) if f.severity == "error"}
        assert errors & {"example-failed", *NOT_EVEN_PLAYED}, rule


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_has_at_most_40_lines_beside_its_map(name):
    beside = re.sub(r"^map [^\n]*(?:}|{\n(?s:.*?)^})\n", "", RECIPES[name], flags=re.MULTILINE)
    assert len(beside.partition("\nexample ")[0].splitlines()) <= 40
