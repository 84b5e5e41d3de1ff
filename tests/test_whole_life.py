"""Whatever passes `check` can be hosted, played by every skill, reported and printed in 1 GiB."""

import pytest
from support import model, peak_memory
from whole_life import mode_of, source_of

SEEDS = (2, 3)


def test_the_sample_has_events_tracks_two_maps_and_up_to_eight_teams():
    team_counts = set()
    for seed in SEEDS:
        scenario = model(source_of(seed))
        played, other = scenario.mode(mode_of(seed)), scenario.mode(mode_of(seed + 1))
        assert played.map.board != other.map.board
        named = {marker for event in played.events for marker in event.markers}
        assert any(other.map.marked(name) and not played.map.marked(name) for name in named)
        assert len(played.events) > 3 and all(team.tracks for team in played.teams)
        team_counts.add(len(played.teams))
    assert {2, 8} <= team_counts


@pytest.mark.parametrize("seed", SEEDS)
def test_it_is_hosted_played_reported_and_printed(seed):
    assert peak_memory("-m", "whole_life", seed) < 2**30
