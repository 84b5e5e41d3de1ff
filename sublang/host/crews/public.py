"""`sublang.Crew`: a computer crew on plain JSON values."""

import json
from collections.abc import Callable
from typing import TypeVar

from sublang.compiler.document.loading import json_number
from sublang.host.crews import crew
from sublang.host.game import arguments
from sublang.host.game.choices import OFFERED
from sublang.host.game.plain_json import choice_document
from sublang.host.game.schema import first_misfit
from sublang.host.game.view import View
from sublang.host.game.view_reader import ViewReader
from sublang.rules.model.scenario import Json

_T = TypeVar("_T")
_UNREAD = ("others", "markers", "spent_cells", "felt")  # A crew works these out from `heard`.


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
        # Two, since a crew that has listened at other moments may decide otherwise.
        self._crew, self._listener = (
            crew.Crew(self._mode, self._team, self._skill, self._seed) for _ in range(2)
        )

    def decide(self, view: Json) -> Json:
        """One of the view's `choices`. On a view of another game, it starts afresh."""
        news = self._checked(view)
        if not view["asked"]:
            raise ValueError(f"this view asks {self._team!r} nothing")
        choice = self._having_read(news, lambda read: choice_document(self._crew.decide(read)))
        if choice not in view["choices"]:
            raise ValueError(f"this view's choices lack {choice}, which its boat is allowed")
        return choice

    def belief(self, view: Json) -> dict[str, list[str]]:
        """By the id of each enemy afloat, the names of the cells where it may be."""
        news = self._checked(view)
        return self._having_read(news, lambda read: belief_document(self._listener, read))

    def _checked(self, view: Json) -> Json:
        """The part of a view that the crew has yet to read."""
        if not isinstance(view, dict) or view.get("team") != self._team:
            raise ValueError(f"view must be what Game.view({self._team!r}) gives")
        read = {name: view[name] for name in view if name not in _UNREAD}
        # Of long lists, only the part that is read is worth the time.
        if isinstance(choices := read.get("choices"), list) and read.get("asked") not in OFFERED:
            read["choices"] = choices[:1]
        if isinstance(heard := read.get("heard"), list):
            since = read["since"] = arguments.whole_number("since", read.get("since", 0))
            if since >= 0:
                news = self._reader.news(read)
                read |= {"heard": news, "since": since + len(heard) - len(news)}
        if place := first_misfit("View", read):
            raise ValueError(f"this view is malformed at {place}")
        if view.get("mode", self._mode.id) != self._mode.id:
            raise ValueError(f"this view is not of the mode {self._mode.id!r}")
        if read["since"] and not self._reader.follows(read):
            raise ValueError("this view leaves out announcements that the crew has not heard")
        return read

    def _having_read(self, view: Json, think: Callable[[View], _T]) -> _T:
        try:
            if not self._reader.follows(view):
                self._start_afresh()
            self._reader.read(json.loads(json.dumps(view, default=str), parse_float=json_number))
            return think(self._reader.view)
        except Exception as error:  # A view can have the right shape, and tell of the impossible.
            self._start_afresh()
            raise ValueError(f"this is no view of this scenario and mode: {error!r}") from error


def belief_document(listener: crew.Crew, view: View) -> dict[str, list[str]]:
    board, belief = view.position.board, listener.belief(view.heard, view.round)
    return {team: [cell.name for cell in board.cells(cells)] for team, cells in belief.items()}
