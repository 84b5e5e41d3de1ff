"""Runs compiled examples on the naive engine, as a frontend's author would on theirs."""

from rules.referee.naive_chance import NotGiven
from rules.referee.naive_engine import Game
from rules.referee.naive_events import round_of
from rules.referee.naive_sea import xy


def _mines(game, team, system):
    laid = game.state["mines"].items()
    return {key[1] for key, mine in laid if key[0] == team and system in (None, mine["id"])}


def give(game, fact):
    kind, team = fact["kind"], fact["team"]
    boat, systems = game.boat(team), game.systems[team]
    if kind == "charge":
        boat["marks"][systems[fact["system"]]["gauge_id"]] = fact["marks"]
    elif kind == "laid":
        for cell in _mines(game, team, fact["system"]):
            del game.state["mines"][team, cell]
        game.state["mines"] |= {(team, xy(c)): systems[fact["system"]] for c in fact["cells"]}
    elif kind == "has":
        game.set_track(team, fact["track"], fact["value"])
    elif kind == "hacked":
        enemies = set(game.teams) - {team, *game.teams[team]["allies"]}
        boat["hacks"] = {(name, enemy) for name in fact["system_ids"] for enemy in enemies}
    else:
        boat[kind] = _value(fact)


def _value(fact):
    if fact["kind"] == "at":
        return xy(fact)
    if "cells" in fact:
        return set(map(xy, fact["cells"]))
    value = list(fact.values())[-1]
    return set(value) if isinstance(value, list) else value


def holds(game, fact):
    kind, team, winners = fact["kind"], fact.get("team"), game.state["winners"]
    match kind:
        case "refused":
            return game.refusal is not None and fact["reason"] in (None, game.refusal)
        case "blast":
            return game.hit == _value(fact)
        case "map":
            return game.cells_of(fact["marker"]) == _value(fact)
        case "winner":
            return team in (winners or ()) if team else winners == (set() if fact["draw"] else None)
        case "report":
            return game.reports.get(team, (None, None)) == (fact["report"], fact["sector"])
        case "has":
            return game.boat(team)["tracks"][fact["track"]] == fact["value"]
        case "reveals":
            revealed = {each[1:] for each in game.revealed if each[0] == team}
            return (fact["reveals"], fact["label"]) in (revealed or {(None, None)})
        case "laid":
            return _mines(game, team, fact["system"]) == _value(fact)
        case "charge":
            gauge = game.systems[team][fact["system"]]["gauge_id"]
            return game.boat(team)["marks"].get(gauge, 0) == fact["marks"]
        case "hacked":
            return set(dict(game.boat(team)["hacks"])) == _value(fact)
        case "route":
            return game.boat(team)["route"] == _value(fact) - {game.boat(team)["at"]}
    return game.boat(team)[kind] == _value(fact)


def first_failure(document, example):
    """The first line of the script that does not hold, or None. Or else what it does not give."""
    try:
        return _first_false_line(document, example)
    except NotGiven as missing:
        return missing


def _first_false_line(document, example):
    mode = next(mode for mode in document["modes"] if mode["id"] == example["mode"])
    game, script, given = Game(mode, example["map"]), example["script"], set()
    for index, line in enumerate(script):
        following = script[index + 1 :]
        if line["kind"] == "given":
            give(game, line["fact"])
            given.add(line["fact"]["kind"])
            if not following or following[0]["kind"] != "given":
                for boat in game.state["boats"].values():
                    boat["route"].discard(boat["at"])
                game.forget()
                if game.state["winners"] is None and not _is_set_up(given, following):
                    game.judge()
                given = set()
        elif line["kind"] == "dice":
            game.state["dice"] += line["rolls"]
        elif line["kind"] == "after":
            game.state["cards"] = list(line.get("cards", []))
            game.pass_time(round_of(line))
        elif line["kind"] != "expect":
            game.play(line)
            if game.refusal and not _expects_refusal(following):
                return line
        elif not holds(game, line["expectation"]):
            return line
    return None


def _is_set_up(given, following):
    following = [line for line in following if line["kind"] != "dice"]
    is_start = following and following[0]["kind"] == "after" and round_of(following[0]) == 0
    return is_start and given <= {"at", "carries"}


def _expects_refusal(lines):
    for line in lines:
        if line["kind"] != "expect" or line["expectation"]["kind"] == "refused":
            return line["kind"] == "expect"
    return False
