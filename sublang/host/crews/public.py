"""`sublang.Crew`: a computer crew on plain JSON values."""

from sublang.host.crews import crew
from sublang.host.game import arguments
from sublang.host.game.plain_json import choice_document
from sublang.host.game.view_reader import ViewReader
from sublang.rules.model.scenario import Json


class Crew:
    """A computer crew for one team. It knows only the document and the views that it is shown.

    Raises SublangError if the document is broken.
    """

    def __init__(
        self,
        document: Json,
        mode: str | None,
        team: str,
        skill: crew.Skill = "veteran",
        seed: int | None = None,
    ) -> None:
        self._mode = arguments.mode_of(arguments.scenario_of(document), mode)
        arguments.require_one_of("team", team, [each.id for each in self._mode.teams])
        arguments.require_one_of("skill", skill, crew.SKILLS)
        self._team, self._skill, self._seed = team, skill, arguments.seed_of(seed)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._reader = ViewReader(self._mode, self._team)
        self._crew = crew.Crew(self._mode, self._team, self._skill, self._seed)

    def decide(self, view: Json) -> Json:
        """One of the view's `choices`. On a view of another game, it starts afresh."""
        if not isinstance(view, dict) or view.get("team") != self._team:
            raise ValueError(f"view must be what Game.view({self._team!r}) gives")
        if not view.get("asked"):
            raise ValueError(f"this view asks {self._team!r} nothing")
        try:
            if not self._reader.follows(view):
                self._start_afresh()
            self._reader.read(view)
        except (LookupError, TypeError, ValueError) as error:
            self._start_afresh()
            raise ValueError(f"this is no view of this scenario and mode: {error!r}") from None
        return choice_document(self._crew.decide(self._reader.view))
