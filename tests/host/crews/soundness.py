"""Random games under random events, in which each tracker must keep each boat's true cell.

For a sweep over more of them: PYTHONPATH=tests python -m host.crews.soundness FIRST LAST
"""

import random
import sys
from contextlib import suppress

from host.game.random_events import condition_line, effect_line, random_event_source, trigger_lines
from host.game.random_scenarios import block, lively_choice
from support import compiled

import sublang
from sublang.host.crews.caches import sea_of
from sublang.host.crews.crew import STYLES
from sublang.host.crews.listening import Listener
from sublang.host.game.public import match_of

WAYS = [("turn-by-turn", False), ("real-time", False), ("turn-by-turn", False), ("real-time", True)]


_KEEN_SKILLS = [skill for skill, style in STYLES.items() if not style.mishears]
_WHENS = "every", "every", "move", "enter", "enemy-use", "blast", "hit", "surface"
_IFS = "near", "near", "on", "on", "meets", "after", "roll"
_SIGNS = "damage", "gain", "lose", "reveal", "place", "jump", "move", "move-toward", "spread"


def telling_document(seed):
    """A random scenario, with more events from which an operator can tell where a boat is."""
    rng = random.Random(seed)
    while True:
        source = random_event_source(rng).replace("\nhull ", "\nhull 1")
        for number in range(rng.randint(0, 4)):
            lines = trigger_lines(rng, rng.choice(_WHENS))
            lines += [condition_line(rng, kind) for kind in rng.sample(_IFS, rng.randint(1, 2))]
            lines += [effect_line(rng, kind) for kind in rng.sample(_SIGNS, rng.randint(1, 2))]
            source += block(f"event sign-{number}", lines) + "\n"
        with suppress(sublang.SublangError):
            return compiled(source)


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
    for game in random_game(telling_document(seed), seed, rounds):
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


def follow_in_json(seed, rounds=30):
    """Checks the public crews of one game, and returns how many of their beliefs."""
    document, crews, checked = telling_document(seed), [], 0
    for game in random_game(document, seed, rounds):
        crews = crews or [sublang.Crew(document, game.mode, "blue", s, seed) for s in _KEEN_SKILLS]
        view = game.view("blue")
        for crew in crews if game.round else ():
            for enemy, cells in crew.belief(view).items():
                assert game.view(enemy, len(view["heard"]))["boat"]["cell"] in cells
                checked += 1
    return checked


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    print(len(seeds), "games,", sum(map(follow, seeds)), "moments")
    print(len(seeds[::5]), "games in JSON,", sum(map(follow_in_json, seeds[::5])), "beliefs")
