"""`sublang.Game`: a match in plain JSON values."""

import json
from itertools import chain

from sublang.host.game import arguments, plain_json
from sublang.host.game.as_example import record
from sublang.host.game.match import Match, not_offered
from sublang.rules.model.scenario import Json, Mode, Scenario


class Game:
    """One game of a compiled scenario. It knows every secret, so show a crew only its view.

    `mode` is turn-by-turn by default, if the scenario has it. `seed` draws the first team.
    Raises SublangError if the document is broken.
    """

    def __init__(self, document: Json, mode: str | None = None, seed: int | None = None) -> None:
        scenario = arguments.scenario_of(document)
        self._begin(scenario, arguments.mode_of(scenario, mode), seed)

    def _begin(self, scenario: Scenario, mode: Mode, seed: int | None) -> None:
        self._match, self._title = Match(mode, arguments.seed_of(seed)), scenario.title
        self._heard: list[str] = []  # As text, from which fresh values are quickest made.

    @property
    def teams(self) -> list[str]:
        """The ids of the teams, in the document's order."""
        return list(self._match.position.boats)

    @property
    def round(self) -> int:
        """The number of the present round; 0 in set-up."""
        return self._match.round

    @property
    def waiting_for(self) -> str | None:
        """The team that must choose; None once the game has ended."""
        return self._match.waiting.team if self._match.waiting else None

    @property
    def winners(self) -> list[str] | None:
        """The ids of the winning teams: empty for a draw, None while the game goes on."""
        return None if self._match.winners is None else list(self._match.winners)

    def view(self, team: str) -> Json:
        """The view of this team's crew, which is all that it knows, as a fresh value."""
        arguments.require_one_of("team", team, self.teams)
        boats = self._match.position.boats
        for heard in self._match.heard[len(self._heard) :]:
            self._heard.append(json.dumps(plain_json.heard_document(heard, boats[heard.team])))
        return plain_json.view_document(
            self._match.view(team), json.loads(f"[{','.join(self._heard)}]")
        )

    def choose(self, choice: Json) -> None:
        """Plays one of the waiting crew's `choices`, or raises IllegalChoice, changing nothing."""
        view = self._match.waiting
        if view and isinstance(choice, dict):
            named = (each for each in view.usable() if each.id == choice.get("system"))
            for offered in chain(view.choices_but_uses(), *map(view.uses, named)):
                is_alike = offered.kind == choice.get("kind")
                if is_alike and plain_json.choice_document(offered) == choice:
                    return self._match.choose(offered)
        raise not_offered(view)

    def record(self) -> Json:
        """The game so far, as an entry of a document's `examples`."""
        return record(self._match, self._title)


def hosted(scenario: Scenario, mode: Mode, seed: int | None) -> Game:
    """A game of a scenario that is loaded already."""
    game = Game.__new__(Game)
    game._begin(scenario, mode, seed)
    return game
