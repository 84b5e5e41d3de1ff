"""A document that was edited by hand is refused by the loader, or else it plays."""

import json
import random

import pytest
from host.game.hand_edits import edited, hand_edits

import sublang
from sublang.host.crews.crew import SKILLS

NOWHERE_TO_START = (("modes", 0, "teams", 0, "start_marker"), '"ghost"')
JUMP_TO_NOWHERE = (("modes", 0, "events", 0, "body", 2, "marker"), '"ghost"')


def is_refused(document, path, skill):
    """Whether `check` finds an error, which `Game` and `Crew` must then raise. Else they play."""
    path.write_text(json.dumps(document), "utf-8")
    if errors := [each.message for each in sublang.check(path) if each.severity == "error"]:
        for make in (sublang.Game, lambda document: sublang.Crew(document, None, "blue")):
            with pytest.raises(sublang.SublangError) as raised:
                make(document)
            # `check` makes one finding of those at one place.
            assert {each.message for each in raised.value.diagnostics} >= set(errors)
        return True
    game = sublang.Game(document, seed=0)
    crews = {team: sublang.Crew(document, None, team, skill, 0) for team in game.teams}
    while (team := game.waiting_for) and game.round <= 6:
        game.choose(crews[team].decide(game.view(team)))
    return False


def test_check_tells_of_a_team_that_cannot_start(tmp_path):
    assert is_refused(edited(NOWHERE_TO_START), tmp_path / "a.json", "random")


@pytest.mark.parametrize("skill", SKILLS)
def test_a_jump_to_a_marker_that_is_nowhere_plays(tmp_path, skill):
    assert not is_refused(edited(JUMP_TO_NOWHERE), tmp_path / "a.json", skill)


def test_any_edit_is_refused_or_plays(tmp_path):
    rng = random.Random(0)
    refused = [
        is_refused(edited(edit), tmp_path / "a.json", rng.choice(SKILLS))
        for edit in rng.sample(hand_edits(), 20)
    ]
    assert 4 <= sum(refused) <= 16
