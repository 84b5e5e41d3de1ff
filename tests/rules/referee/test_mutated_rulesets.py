from collections import Counter

import pytest
from rules.referee.mutate_rulesets import conformance_files, fate, fates, mutants

pytestmark = pytest.mark.thorough


def test_every_change_to_a_built_in_ruleset_fails_an_example():
    results = fates()
    assert [str(mutant) for mutant, result in results.items() if result == "survived"] == []
    assert Counter(results.values())["failed"] > 250
    # Only a change of kind can leave a system with the wrong parameters; numbers and flags count.
    invalid = {
        mutant.before.split()[0] for mutant, result in results.items() if result == "invalid"
    }
    assert invalid <= {"action", "aim"}


def test_a_hole_in_the_examples_would_show():
    mutant = next(each for each in mutants() if each.after == "range 7")
    without_equipment = [path for path in conformance_files() if "weapons" in path]
    assert fate(mutant, without_equipment) == "survived"
