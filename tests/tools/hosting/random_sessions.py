"""Random games through the protocol, in turns and live."""

import random

from host.game.random_events import random_event_document
from host.game.random_scenarios import lively_choice, random_document

from sublang.tools.hosting.session import Session

# The mode, and whether it is live.
PACES = [("turn-by-turn", False), ("real-time", False), ("real-time", True)]


def ask(session, kind, **fields):
    reply = session.reply({"kind": kind, **fields})
    assert reply["kind"] != "error", reply
    return reply


def view_of(session, team):
    return ask(session, "view", team=team)["view"]


def random_session(seed):
    """A document, and a session with a new game of it."""
    document = (random_event_document if seed % 2 else random_document)(seed)
    session, (mode, live) = Session(document), PACES[seed % 3]
    ask(session, "new", mode=mode, seed=seed, live=live)
    return document, session


def states(session, seed, decisions, resigning=0.003):
    """Plays to the end, and gives each state. After so many decisions, the crews resign."""
    rng = random.Random(seed)
    while (state := ask(session, "state"))["winners"] is None:
        yield state
        decisions -= 1
        if decisions < 0 or rng.random() < resigning:
            session.reply({"kind": "resign", "team": rng.choice(state["teams"])})
        elif state["seconds"] is not None and (not state["waiting"] or rng.random() < 0.1):
            ask(session, "tick", seconds=rng.choice([0.5, 4, 35]))
        else:
            team = rng.choice(state["waiting"])
            choice = lively_choice(rng, view_of(session, team)["choices"])
            ask(session, "choose", team=team, choice=choice)
    yield state
