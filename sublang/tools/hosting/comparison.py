"""Plays the same seeded games on our host and on another, and compares every view."""

import json
import random
from collections.abc import Iterator
from typing import NamedTuple

from sublang.base.text.messages import Message, joined, say
from sublang.rules.model.scenario import Json
from sublang.tools.hosting.differences import Difference, differences
from sublang.tools.hosting.foreign_host import ForeignHost, HostFailure, excerpt
from sublang.tools.hosting.session import Session

_LAST_ROUND = 60
_CREWED = 0.4  # The share of seats that a crew takes. Crews reach goals, and chance tries all else.
_RARE = {"surface": 0.1, "end": 0.1, "trigger": 0.1}  # So that gauges fill and mines pile up.
_TICKING, _LONGEST_TICK = 0.2, 12


class Trial(NamedTuple):
    """One game to compare. All but its number decide how it is played."""

    number: int
    seed: int
    mode: str
    live: bool

    @property
    def reproduction(self) -> Message:
        options = f"--mode {self.mode}{' --live' * self.live} --seed {self.seed} --games 1"
        return say("To play this game alone, give: {options}", options=options)


class ViewsDiffer(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def trials(games: int, seed: int, modes: list[str], *, live: bool) -> list[Trial]:
    return [Trial(n + 1, seed + n, modes[n % len(modes)], live) for n in range(games)]


def compare(ours: Session, theirs: ForeignHost, trial: Trial) -> int:
    """The number of views that were compared. Raises ViewsDiffer or HostFailure."""
    heard: dict[str, int] = {}
    decisions = count = 0
    try:
        for request, teams in _play(ours, trial):
            theirs.ask(request, "state")
            decisions += request["kind"] == "choose"
            for team in teams:
                wanted = {"kind": "view", "team": team, "since": heard.get(team, 0)}
                view = ours.reply(wanted)["view"]
                for difference in differences(view, theirs.ask(wanted, "view").get("view")):
                    raise ViewsDiffer(_told(trial, decisions, request, wanted, difference))
                heard[team], count = view["since"] + len(view["heard"]), count + 1
    except HostFailure as failure:
        raise HostFailure(joined([failure.message, trial.reproduction], "\n")) from None
    return count


def _play(ours: Session, trial: Trial) -> Iterator[tuple[Json, list[str]]]:
    """Plays a game on our host. Yields each request once it is played, and the teams."""
    rng = random.Random(f"compared {trial.seed}")
    new: Json = {"kind": "new", "mode": trial.mode} | ({"live": True} if trial.live else {})
    teams = ours.reply(new)["teams"]
    new["first"] = rng.choice(teams)
    state = ours.reply(new | {"seed": trial.seed})
    crewed = [team for team in teams if rng.random() < _CREWED]
    yield new | ({"seed": trial.seed} if ours.has_chance else {}), teams
    while state["winners"] is None and state["round"] <= _LAST_ROUND:
        request: Json = {"kind": "tick", "seconds": rng.randint(1, _LONGEST_TICK)}
        if state["waiting"] and not (trial.live and rng.random() < _TICKING):
            team = rng.choice(state["waiting"])
            choice = _advice(ours, team) if team in crewed else _any_choice(ours, team, rng)
            request = {"kind": "choose", "team": team, "choice": choice}
        state = ours.reply(request)
        yield request, teams


def _advice(ours: Session, team: str) -> Json:
    choice: Json = ours.reply({"kind": "advise", "team": team, "skill": "novice"})["choice"]
    return choice


def _any_choice(ours: Session, team: str, rng: random.Random) -> Json:
    """First a kind is drawn, since a strike's many cells would crowd out all else."""
    choices: list[Json] = ours.reply({"kind": "view", "team": team})["view"]["choices"]
    kinds = list(dict.fromkeys(choice["kind"] for choice in choices))
    (kind,) = rng.choices(kinds, [_RARE.get(kind, 1) for kind in kinds])
    return rng.choice([choice for choice in choices if choice["kind"] == kind])


def _told(trial: Trial, decisions: int, last: Json, wanted: Json, found: Difference) -> Message:
    path, *values = found
    ours, theirs = (excerpt(value) if value else say("no such value") for value in values)
    heading = say(
        "Game {game} (seed {seed}), after decision {decision}: the view of {team} differs at {path}"
    )
    heading = heading.fill(game=trial.number, seed=str(trial.seed), decision=decisions)
    lines = [
        heading.fill(team=wanted["team"], path=excerpt(path)),
        say("sublang has: {value}", value=ours),
        say("the host has: {value}", value=theirs),
        say("The game's last request was: {request}", request=json.dumps(last)),
        say("The view was asked for with: {request}", request=json.dumps(wanted)),
        trial.reproduction,
    ]
    return joined(lines, "\n")
