"""The bounds that the checks rest on, against games under random events."""

import random
from collections import Counter

import pytest
from host.game.random_events import random_event_mode

from sublang.compiler.checks import damage_bounds
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.host.game.match import Match
from sublang.rules.model.cues import due_round
from sublang.rules.model.steps import Wait
from sublang.rules.model.vocabulary import SEA
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import Damaged, EventRan, EventStopped, Jumped, TrackChanged

SEEDS = pytest.mark.parametrize("seed", range(24))


def random_game(seed):
    """Yields the match after each choice."""
    match, rng = Match(random_event_mode(seed), seed), random.Random(seed)
    while (view := match.waiting) and match.round <= 25:
        match.choose(rng.choice(view.choices()))
        yield match


@SEEDS
def test_no_event_gets_further_or_gives_more(seed):
    *_, match = random_game(seed)
    mode, known = match.position.mode, event_bounds(match.position.mode)
    reached = {
        (run.event.id, SEA if run.event.is_of_the_sea else run.team.id): run.reached
        for run in known.runs
    }
    hurt = Counter()
    assert any(played.outcomes for played in match.log)
    for played in match.log:
        stops = {(x.event.id, x.team) for x in played.outcomes if isinstance(x, EventStopped)}
        for each in played.outcomes:
            if isinstance(each, EventStopped):
                assert each.line <= reached[each.event.id, each.team]
            elif isinstance(each, EventRan) and (each.event.id, each.team) not in stops:
                assert reached[each.event.id, each.team] == len(each.event.body)
            elif isinstance(each, TrackChanged):
                team = mode.team(each.team) or mode.teams[0]
                for sharer in mode.sharers(team, team.track(each.track)):
                    assert each.value <= known.most(mode.team(sharer), each.track)
            elif isinstance(each, Jumped) and isinstance(each.to, int):
                assert any(to & each.to for _, to in known.jumps(mode.team(each.team)))
            elif isinstance(each, Damaged) and any(each.cause is event for event in mode.events):
                hurt[each.team] += each.amount
                assert hurt[each.team] <= known.damage[each.team]


@SEEDS
def test_no_marker_boat_or_blast_gets_anywhere_else(seed):
    mode = random_event_mode(seed)
    known = event_bounds(mode)
    waters = {
        team.id: damage_bounds.connected(
            known.fairway, mode.map.start_cells(team), known.jumps(team)
        )
        for team in mode.teams
    }
    for match in random_game(seed):
        position = match.position
        for marker, cells in position.marks.items():
            assert not cells & ~known.lies(marker)
            assert not known.stays(marker) & ~cells
            for boat in position.boats.values():
                assert not boat.spot & cells & ~known.under_boats(marker)
        assert not any(boat.spot & ~waters[boat.id] for boat in position.boats.values())
        if known.end:
            assert position.rounds_ended <= due_round(mode, Wait(known.end, known.end))
    for played in match.log:
        for chain in (each for each in played.outcomes if isinstance(each, Chain)):
            team = mode.team(played.step.team)
            direct = chain.blast.direct & mode.map.board.water
            assert not direct & ~known.targets(team, waters[team.id])
