"""Each recipe of docs/cookbook.md owes its example to its rules. test_docs.py runs them whole."""

import re

import pytest
from snippets import snippets_of
from support import ROOT, findings

RECIPES = {each.options["file"]: each.text for each in snippets_of(ROOT / "docs" / "cookbook.md")}
RULE = re.compile(r"^(?:event|victory) (?s:.*?)^}\n|^ *(?:hides-from|rules) .*\n", re.MULTILINE)


@pytest.mark.parametrize("name", RECIPES)
def test_the_example_fails_without_any_one_rule(name):
    recipe = RECIPES[name]
    assert findings(recipe) == []
    assert not re.search(r"^ *note ", recipe, re.MULTILINE)
    rules = RULE.findall(recipe)
    assert rules
    for rule in rules:
        errors = {f.check for f in findings(recipe.replace(rule, "")) if f.severity == "error"}
        # Without its ruleset, the example names a track that does not exist.
        assert errors == {"unknown-track" if rule.startswith("rules") else "example-failed"}, rule
