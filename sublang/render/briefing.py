"""What is read out before the game."""

from collections import defaultdict

from sublang.render.sentences import Sentences
from sublang.render.values import Json
from sublang.render.wording import capitalised


def briefing(document: Json, say: Sentences) -> Json:
    words = say.words
    return {
        "story": words.text(document["briefing"]) if document["briefing"] else None,
        "notes": [words.text(note) for note in document["notes"]],
        "orders": _orders(say),
        "departures": _departures(say),
    }


def orders(say: Sentences, team: Json, *, brief: bool = False) -> list[tuple[str, str]]:
    """`brief` leaves out what the First Mate's sheet shows."""
    words, equipment = say.words, team["equipment"]
    own = [system["id"] for system in team["systems"] if system["role"] == "scenario"]
    listed = "imposed" if equipment["policy"] == "imposed" else "choice"
    offer = say.offer(
        listed if equipment["options"] else "none", equipment["options"], equipment["optional"]
    )
    if equipment["swap"]:
        offer = words("equipment.swap", offer=offer)
    start = team["start_marker"]
    carried = say.equipment(own) if own else capitalised(offer)
    rows = [
        (words("team.victory"), "\n".join(say.goal(team))),
        (words("team.allies"), say.crews(team["allies"]) if team["allies"] else ""),
        (words("team.start"), say.place(start) if start else capitalised(words("team.start=any"))),
        (words("team.hull"), "" if brief else capitalised(words("team.hull=N", team["hull"]))),
        (words("team.equipment"), "" if brief else carried),
        (words("surfacing"), say.surfacing(team)),
    ]
    return [(label, value) for label, value in rows if value]


def _audience(say: Sentences, ids: list[str]) -> str:
    everyone = len(ids) == len(say.teams)
    return say.words("all-crews") if everyone else say.crews(ids)


def _grouped(say: Sentences, rows: dict[str, list[tuple[str, ...]]]) -> list[Json]:
    """Each row once, under the crews that have it; what all have comes first."""
    holders: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for team, own in rows.items():
        for row in dict.fromkeys(own):
            holders[row].append(team)
    groups: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
    for row, teams in holders.items():
        groups[tuple(teams)].append(row)
    return [
        {"crews": _audience(say, list(teams)), "rows": groups[teams]}
        for teams in sorted(groups, key=len, reverse=True)
    ]


def _orders(say: Sentences) -> list[Json]:
    return _grouped(say, {team["id"]: [*orders(say, team)] for team in say.mode["teams"]})


def _departures(say: Sentences) -> list[Json]:
    teams = say.mode["teams"]
    return _grouped(say, {t["id"]: [_departure(say, c) for c in t["departures"]] for t in teams})


def _departure(say: Sentences, change: Json) -> tuple[str, ...]:
    """What it is about, how it is here, and how it is by the printed rules."""
    block, parameter = change["block"], change["parameter"]
    subject = say.label(block, parameter)
    if change["system"]:
        system = say.equipment([change["system"]])
        subject = system if parameter == "enabled" else f"{system} · {subject}"
    return subject, *(say.value(block, parameter, change[side]) for side in ("after", "before"))
