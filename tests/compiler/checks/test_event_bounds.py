"""The bounds that the checks rest on, against games under random events."""

import random

import pytest
from host.game.random_events import random_event_mode

from sublang.compiler.checks.event_bounds import event_bounds
from sublang.host.game.match import Match
from sublang.rules.referee.outcomes import Damaged, EventStopped, Jumped, TrackChanged


@pytest.mark.parametrize("seed", range(12))
def test_no_game_exceeds_them(seed):
    mode, rng = random_event_mode(seed), random.Random(seed)
    match, known = Match(mode, seed), event_bounds(mode)
    while (view := match.waiting) and match.round <= 25:
        match.choose(rng.choice(view.choices()))
    reached = {(run.event.id, run.team.id): run.reached for run in known.runs}
    hurt = dict.fromkeys(match.position.boats, 0)
    outcomes = [outcome for played in match.log for outcome in played.outcomes]
    assert outcomes
    for each in outcomes:
        if isinstance(each, EventStopped):
            assert each.line <= reached[each.event.id, each.team]
        elif isinstance(each, TrackChanged):
            assert each.value <= known.most(mode.team(each.team), each.track)
        elif isinstance(each, Jumped) and isinstance(each.to, int):
            assert any(to & each.to for _, to in known.jumps(mode.team(each.team)))
        elif isinstance(each, Damaged) and any(each.cause is event for event in mode.events):
            hurt[each.team] += each.amount
            assert hurt[each.team] <= known.damage[each.team]
