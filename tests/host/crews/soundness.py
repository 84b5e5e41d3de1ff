"""Random games under random events, in which each tracker must keep each boat's true cell.

For a sweep over more of them: PYTHONPATH=tests python -m host.crews.soundness FIRST LAST
"""

import random
import sys

from host.game.random_events import random_event_document
from host.game.random_scenarios import lively_choice

import sublang
from sublang.host.crews.caches import sea_of
from sublang.host.crews.listening import Listener
from sublang.host.game.public import match_of

WAYS = [("turn-by-turn", False), ("real-time", False), ("turn-by-turn", False), ("real-time", True)]


def random_game(document, seed, rounds):
    """Yields a game of random choices after each of them. One in four is live."""
    rng, (mode, live) = random.Random(seed), WAYS[seed % len(WAYS)]
    game = sublang.Game(document, mode, seed, live=live)
    while game.winners is None and game.round <= rounds:
        yield game
        if live and game.round and (not game.waiting or rng.random() < 0.15):
            game.tick(rng.choice([4, 10, 25]))
        else:
            team = rng.choice(game.waiting)
            since = len(match_of(game).heard)
            game.choose(lively_choice(rng, game.view(team, since)["choices"]), team)


def listeners_of(mode):
    """One of each kind that a skill has, but for the one that mishears. None knows a secret."""
    mode, teams = mode.known_to(None), [team.id for team in mode.teams]
    kinds = [(False, ()), (True, ()), (True, teams)]
    return [Listener(mode, sea_of(mode), follows_routes=r, weighed=w) for r, w in kinds]


def assert_true(listener, match):
    listener.listen(match.heard, match.round)
    assert listener.sea.marks == match.position.marks
    for name, contact in listener.contacts.items():
        if (boat := match.position.boats[name]).is_afloat:
            followed = boat.tracks.keys() - (contact.secrets - contact.wages.keys())
            assert all(contact.tracks[track] == boat.tracks[track] for track in followed)
            assert not contact.tracker.contradictions
            assert contact.tracker.cells & boat.spot


def follow(seed, rounds=30):
    """Checks one game, and returns at how many moments."""
    listeners, checked = [], 0
    for game in random_game(random_event_document(seed), seed, rounds):
        match = match_of(game)
        listeners = listeners or listeners_of(match.mode)
        for listener in listeners if game.round else ():
            assert_true(listener, match)
        checked += 1
        heard, round = list(match.heard), match.round
    # It makes no difference at which moments an operator has listened.
    for late, listener in zip(listeners_of(match.mode), listeners if round else (), strict=False):
        late.listen(heard, round)
        for name, contact in late.contacts.items():
            assert contact.tracker.cells == listener.contacts[name].tracker.cells
    return checked


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    print(len(seeds), "games,", sum(map(follow, seeds)), "moments")
