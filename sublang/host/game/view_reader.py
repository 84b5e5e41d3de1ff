"""Reads views in JSON back into the typed view."""

from sublang.compiler.document.cells import cell_of
from sublang.host.game.announcements import Heard, take_note
from sublang.host.game.choices import OFFERED
from sublang.host.game.plain_json import choice_of, heard_of
from sublang.host.game.view import Attack, View
from sublang.rules.model.scenario import Json, Mode
from sublang.rules.model.steps import Step
from sublang.rules.model.vocabulary import DASHES
from sublang.rules.referee.position import Position


class ViewReader:
    """Rebuilds, from one team's JSON views of one game, the `view` that a `Match` would show."""

    def __init__(self, mode: Mode, team: str) -> None:
        self._common = Position(mode.known_to(None))
        self.view = View(mode, self._common, Position(mode).boats[team], [])
        self._read: list[Json] = []

    def follows(self, written: Json) -> bool:
        """Whether this view goes on from the last one, and leaves out nothing that is new."""
        known = self._read[(since := written.get("since", 0)) :]
        return bool(since <= len(self._read) and written["heard"][: len(known)] == known)

    def news(self, written: Json) -> list[Json]:
        """The announcements of a view that have not been read."""
        known = len(self._read) - written.get("since", 0) if self.follows(written) else 0
        return list(written["heard"][known:])

    def read(self, written: Json) -> None:
        """Takes in a view, whose announcements it keeps."""
        view = self.view
        for announcement in self.news(written):
            self._hear(heard_of(announcement, self._common.board))
            self._read.append(announcement)
        self._read_boat(written["boat"])
        view.round, view.asked, attack = written["round"], written["asked"], written.get("attack")
        view.attack = Attack(attack["team"], attack["system"]) if attack else None
        view.is_live, step = written.get("seconds") is not None, written.get("step")
        view.step = Step._make(choice_of(step)) if step else None
        if view.asked in OFFERED:
            view.offered = [choice_of(choice) for choice in written["choices"]]

    def _hear(self, heard: Heard) -> None:
        view, boat = self.view, self.view.boat
        take_note(self._common, heard)
        view.heard.append(heard)
        if heard.team == boat.id and heard.kind == "move":
            view.used, boat.must_move = (), False
        elif heard.team == boat.id and heard.kind == "use" and heard.system:
            view.used += (heard.system,)
            is_move = boat.systems[heard.system].action in DASHES
            boat.must_move = view.position.mode.movement.needs_move_after_use and not is_move

    def _read_boat(self, written: Json) -> None:
        boat, board, known = self.view.boat, self._common.board, self._common.boats[self.view.team]
        boat.uses, boat.hacks, boat.disabled = dict(known.uses), known.hacks, known.disabled
        boat.spot = board.bit(cell_of(written)) if written["cell"] else 0
        boat.route = board.bits(map(cell_of, written["route"]))
        boat.carries, boat.damage = written["carries"], written["damage"]
        boat.charges = dict(written["charges"])
        boat.tracks = dict(written.get("tracks", {}))
        boat.breakdowns = boat.sheet.mask(written["breakdowns"])
        boat.mines = {}
        for mine in written["mines"]:
            name = boat.systems[mine["system"]].id
            boat.set_mines(name, boat.mines.get(name, 0) | board.bit(cell_of(mine)))
