"""The naive host's views. Run as a program, it is the least that `--against` needs of a host."""

import json
import sys
from pathlib import Path

from host.game.naive_host import LATER, Host


def view(host, team, since=0):
    asked, choices, state = host.asked(team), host.choices(team), host.game.state
    markers = [marker["id"] for marker in host.chart["markers"]]
    step = host.unmarked[team] if asked in ("charge", "break") else None
    attack = asked == "counter" and {"team": host.held[0], "system": host.held[1]["system"]}
    return {
        "team": team,
        "mode": host.mode["id"],
        "round": host.round,
        "seconds": host.time / 1000 if host.live else None,
        "winners": None if host.winners is None else list(host.winners),
        "asked": asked,
        "choices": choices,
        "decision": host.decisions[team],
        "step": step and {name: step[name] for name in step if name not in LATER},
        "attack": attack or None,
        "boat": _own_boat(host, team),
        "others": {name: _other_boat(host, name) for name in host.teams if name != team},
        "markers": {name: list(map(host.cell, state["marked"][name])) for name in markers},
        "spent_cells": {
            name: [host.cell(spot) for marker, spot in state["spent"] if marker == name]
            for name in markers
        },
        **({"decks": state["decks"]} if state["decks"] else {}),
        "heard": host.heard[since:],
        "since": since,
        "felt": [entry for entry in host.felt[team] if entry["after"] >= since],
    }


def _open_fields(host, team):
    boat, systems = host.game.boat(team), host.game.systems[team]
    uses = {name: boat["uses"].count(name) for name in systems}
    return {
        "damage": boat["damage"],
        "uses": uses,
        "spent": [name for name in systems if uses[name] == systems[name]["uses"]],
        "disabled": list(boat["disabled"]),
        "hacked": list(dict(boat["hacks"])),
        "waits": host.waits[team] / 1000 if host.live else host.waits[team],
    }


def _own_boat(host, team):
    boat, mines = host.game.boat(team), host.game.state["mines"]
    gauges = [system["gauge_id"] for system in host.game.systems[team].values()]
    return {
        **_open_fields(host, team),
        **(host.place(boat["at"]) or {"cell": None, "x": None, "y": None}),
        "route": [host.cell(spot) for spot in boat["route"]],
        "carries": boat["carries"],
        "charges": {gauge: boat["marks"].get(gauge, 0) for gauge in gauges},
        **({"tracks": dict(boat["tracks"])} if boat["tracks"] else {}),
        "breakdowns": list(boat["breakdown"]),
        "mines": [host.cell(c) | {"system": m["id"]} for (t, c), m in mines.items() if t == team],
    }


def _other_boat(host, team):
    said = (each for each in host.heard[::-1] if (each["kind"], each["team"]) == ("equip", team))
    values, tracks = host.game.boat(team)["tracks"], host.game.tracks[team]
    return {
        **_open_fields(host, team),
        "carries": next((each["system"] for each in said), None),
        "tracks": {name: values[name] for name in tracks if not tracks[name]["secret"]},
    }


def serve(document):
    modes = {mode["id"]: mode for mode in document["modes"]}
    print(json.dumps({"kind": "state"}), flush=True)
    for request in map(json.loads, sys.stdin):
        reply = {"kind": "state"}
        match request["kind"]:
            case "new":
                mode, live = modes[request["mode"]], request.get("live", False)
                host = Host(mode, request["first"], live, seed=request.get("seed"))
            case "choose":
                host.choose(request["team"], request["choice"])
            case "tick":
                host.tick(request["seconds"])
            case "view":
                reply = {"kind": "view", "view": view(host, request["team"], request["since"])}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(json.loads(Path(sys.argv[1]).read_bytes()))
