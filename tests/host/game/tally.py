"""Counts what really comes about on the naive host, so that agreeing about nothing shows."""

import pickle
from collections import Counter

from host.game.naive_host import Host
from rules.referee import naive_engine, naive_events


def start_tally(monkeypatch):
    """A counter that games fill with triggers met, conditions, and effects that did something."""
    seen = Counter()
    run_events, holds, affect = naive_events.run_events, naive_events._holds, naive_events._affect
    refusal = Host.refusal

    def counting_triggers(game, is_met, actor=None):
        def counted(trigger, *whom):
            met = is_met(trigger, *whom)
            seen[f"when:{trigger['kind']}"] += met
            return met

        run_events(game, counted, actor)

    def counting_conditions(game, condition, *whom):
        held = holds(game, condition, *whom)
        seen[f"if:{condition['kind']}", held] += 1
        return held

    def counting_effects(game, effect, team):
        before = pickle.loads(pickle.dumps((game.state, game.told)))
        affect(game, effect, team)
        seen[f"effect:{effect['kind']}"] += before != (game.state, game.told)

    def counting_refusals(host, team, step):
        reason = refusal(host, team, step)
        seen[reason] += 1
        return reason

    monkeypatch.setattr(naive_engine, "run_events", counting_triggers)
    monkeypatch.setattr(naive_events, "_holds", counting_conditions)
    monkeypatch.setattr(naive_events, "_affect", counting_effects)
    monkeypatch.setattr(Host, "refusal", counting_refusals)
    return seen


def count_ending(host, seen):
    """Adds what a finished or abandoned game has announced, shared and come to."""
    game = host.game
    for each in host.heard:
        seen[each["kind"], "crew" if each["team"] else "sea"] += 1
        if each["kind"] == "track" and each["team"] and len(game.side(each["team"])) > 1:
            seen["shared", game.tracks[each["team"]][each["track"]].get("shared", "no")] += 1
    cards = [(each["deck"], each["event"]) for each in host.heard if each["kind"] == "draw"]
    seen["a card came again"] += len(set(cards)) < len(cards)
    is_mission = len(set(map(game.side, game.teams))) == 1
    if is_mission and host.winners is not None and any(map(game.afloat, game.teams)):
        loss = "lost at a limit" if any(map(game.has_lost, game.teams)) else "lost by the clock"
        seen["mission", "won" if host.winners else loss] += 1
