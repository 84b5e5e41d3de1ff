"""`sublang.Game`: a match in plain JSON values."""

import json
from itertools import chain
from typing import Self

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.host.game import arguments, plain_json, saves
from sublang.host.game.as_example import record
from sublang.host.game.felt import SecretLogs
from sublang.host.game.live import SECOND, LiveMatch
from sublang.host.game.match import NOT_OFFERED, Match
from sublang.host.game.refusals import IllegalChoice, Refused
from sublang.host.game.schema import SAVE_FORMAT, SAVE_VERSION
from sublang.host.game.view import View
from sublang.rules.model.scenario import Json, Scenario
from sublang.rules.model.vocabulary import REAL_TIME

DRILL_SECONDS = 30
_ENDED = say("the game has ended")


class Game:
    """One game of a compiled scenario. It knows every secret, so show a crew only its view.

    `mode` is turn-by-turn by default, if the scenario has it. `seed` decides all chance.
    A `live` game is in real time without turns, and a surfacing then takes `drill` seconds.
    Raises SublangError if the document is broken.
    """

    def __init__(
        self,
        document: Json,
        mode: str | None = None,
        seed: int | None = None,
        *,
        live: bool = False,
        drill: float = DRILL_SECONDS,
    ) -> None:
        self._begin(arguments.scenario_of(document), mode, seed, live, drill)

    def _begin(
        self,
        scenario: Scenario,
        name: str | None,
        seed: int | None,
        live: bool,
        drill: float,
        first: str | None = None,
    ) -> Self:
        arguments.require_one_of("live", live, (False, True))
        mode = arguments.mode_of(scenario, REAL_TIME if live and name is None else name)
        self._scenario, self._seed = scenario, arguments.seed_of(seed)
        self._drill = arguments.time_of("drill", drill, limits.LIVE_SECONDS)
        if first is not None:
            arguments.require_one_of("first", first, [team.id for team in mode.teams])
        if live and mode.id != REAL_TIME:
            raise Refused(say("only a game in real time can be live"))
        self._live = LiveMatch(mode, self._seed, first, self._drill) if live else None
        self._match = self._live or Match(mode, self._seed, first)
        self._secret_logs = SecretLogs(self._match)
        self._decisions = dict.fromkeys(self.teams, 0)
        # Both as text, from which fresh values are quickest made.
        self._heard: list[str] = []
        self._log: list[str] = []
        self._logged_time = 0
        return self

    @classmethod
    def load(cls, document: Json, saved: Json) -> "Game":
        """The game that `save` gave. Raises ValueError if it is damaged, or of other rules."""
        return resumed(arguments.scenario_of(document), saved)

    @property
    def teams(self) -> list[str]:
        """The ids of the teams, in the document's order."""
        return list(self._match.position.boats)

    @property
    def mode(self) -> str:
        return self._match.mode.id

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def round(self) -> int:
        """The number of the present round; 0 in set-up."""
        return self._match.round

    @property
    def seconds(self) -> float | None:
        """The time that a live game has had; None in any other."""
        return self._live.time / SECOND if self._live else None

    @property
    def waiting(self) -> list[str]:
        """The teams that are asked, of which only a live game has several."""
        return self._match.asked_teams

    @property
    def waiting_for(self) -> str | None:
        """The first team that is asked. None at the end, or while all are at their drill."""
        return next(iter(self.waiting), None)

    @property
    def winners(self) -> list[str] | None:
        """The ids of the winning teams: empty for a draw, None while the game goes on."""
        return None if self._match.winners is None else list(self._match.winners)

    def view(self, team: str, since: int = 0) -> Json:
        """All that this team's crew knows, as a fresh value, less `since` announcements."""
        arguments.require_one_of("team", team, self.teams)
        match = self._match
        since = arguments.whole_number("since", since)
        if not 0 <= since <= len(match.heard):
            message = say("since must be from 0 to {most}, the number of announcements so far")
            raise Refused(message.fill(most=len(match.heard)))
        for heard in match.heard[len(self._heard) :]:
            self._heard.append(json.dumps(plain_json.heard_document(heard, match.position)))
        return plain_json.view_document(match, team) | {
            "decision": self._decisions[team],
            "seconds": self.seconds,
            "winners": self.winners,
            "since": since,
            "heard": _values(self._heard[since:]),
            "felt": [*map(plain_json.felt_document, self._secret_logs.of(team, since))],
        }

    def choose(self, choice: Json, team: str | None = None, decision: int | None = None) -> None:
        """Plays one of a crew's `choices`, or raises IllegalChoice, changing nothing.

        It is refused unless it is for this `team`, and for this `decision` of its view.
        """
        if decision is not None:
            arguments.whole_number("decision", decision)
        view = self._view_that_chooses(team)
        if decision not in (None, self._decisions[view.team]):
            late = say("this choice is not for the decision that is due")
            raise IllegalChoice(late if team else NOT_OFFERED)  # Or it tells another's count.
        if isinstance(choice, dict):
            named = (each for each in view.usable() if each.id == choice.get("system"))
            for offered in chain(view.choices_but_uses(), *map(view.uses, named)):
                is_alike = offered.kind == choice.get("kind")
                if is_alike and (written := plain_json.choice_document(offered)) == choice:
                    self._add_to_log({"kind": "choose", "team": view.team, "choice": written})
                    self._decisions[view.team] += 1
                    return self._match.choose(offered, view.team)
        raise IllegalChoice(NOT_OFFERED)

    def _view_that_chooses(self, team: str | None) -> View:
        if self.winners is not None:
            raise IllegalChoice(_ENDED)
        if team is None and self._live:
            raise IllegalChoice(say("in a live game, a choice must name its team"))
        team = self.waiting[0] if team is None else team
        arguments.require_one_of("team", team, self.teams)
        if not (view := self._match.view(team)).asked:
            raise IllegalChoice(say("{team} is not asked now", team=team))
        return view

    def tick(self, seconds: float) -> None:
        """Gives a live game time, which is lost in set-up and while a step waits for a crew."""
        if not self._live:
            raise Refused(say("only a live game is given time"))
        left = (limits.LIVE_SECONDS * SECOND - self._live.time) / SECOND
        self._live.tick(arguments.time_of("seconds", seconds, left))

    def resign(self, team: str) -> None:
        """Sinks a team's boat. Raises IllegalChoice if it has sunk, or the game has ended."""
        arguments.require_one_of("team", team, self.teams)
        if self.winners is not None:
            raise IllegalChoice(_ENDED)
        if not self._match.position.boats[team].is_afloat:
            raise IllegalChoice(say("{team} has sunk already", team=team))
        self._add_to_log({"kind": "resign", "team": team})
        self._match.resign(team)

    def _add_to_log(self, entry: Json) -> None:
        self._log += map(json.dumps, [*self._unlogged_ticks(), entry])
        self._logged_time = self._live.time if self._live else 0

    def _unlogged_ticks(self) -> list[Json]:
        """All the time since the last entry as one, so that small ticks do not swell a save."""
        time = self._live.time - self._logged_time if self._live else 0
        return [{"kind": "tick", "seconds": time / SECOND}] if time else []

    def save(self) -> Json:
        """The game so far, for `load`. It holds every secret."""
        return {
            "format": SAVE_FORMAT,
            "format_version": SAVE_VERSION,
            "scenario": self._scenario.id,
            "rules": saves.rules_digest(self._scenario, self._match.mode),
            "mode": self.mode,
            "seed": self._seed,
            "live": bool(self._live),
            "drill": self._drill / SECOND,
            "first": self._match.first,
            "log": _values(self._log) + self._unlogged_ticks(),
        }

    def record(self) -> Json:
        """The game so far, as an entry of a document's `examples`."""
        return record(self._match, self._scenario.title)


def _values(texts: list[str]) -> list[Json]:
    values: list[Json] = json.loads(f"[{','.join(texts)}]")
    return values


def match_of(game: Game) -> Match:
    """The typed game, for our own crews and replays."""
    return game._match


def hosted(
    scenario: Scenario,
    mode: str | None = None,
    seed: int | None = None,
    live: bool = False,
    drill: float = DRILL_SECONDS,
    first: str | None = None,
) -> Game:
    """A game of a scenario that is loaded already."""
    return Game.__new__(Game)._begin(scenario, mode, seed, live, drill, first)


def resumed(scenario: Scenario, saved: object) -> Game:
    """A saved game of a scenario that is loaded already. Raises BadSave."""
    saved = saves.checked(saved, scenario)
    game = begun_as(scenario, saved)
    for index, entry in enumerate(saved["log"]):
        try:
            play_entry(game, entry)
        except Refused:
            raise saves.damaged(f"log[{index}]") from None
    return game


def begun_as(scenario: Scenario, saved: Json) -> Game:
    """A saved game as it was before its log."""
    mode = arguments.mode_of(scenario, saved["mode"])
    if not mode.team(saved["first"]):
        raise saves.damaged("first")
    if saved["live"] and mode.id != REAL_TIME:
        raise saves.damaged("live")
    return hosted(scenario, mode.id, saved["seed"], saved["live"], saved["drill"], saved["first"])


def play_entry(game: Game, entry: Json) -> None:
    """Plays one entry of a saved game's log."""
    if entry["kind"] == "choose":
        game.choose(entry["choice"], entry["team"])
    elif entry["kind"] == "tick":
        game.tick(entry["seconds"])
    else:
        game.resign(entry["team"])
