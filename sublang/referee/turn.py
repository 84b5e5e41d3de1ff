"""A step being played: a working copy of the position, which a refusal throws away."""

from typing import Any

from sublang.model.geometry import Cell
from sublang.model.scenario import Mode, Reach, System, Team
from sublang.referee.blasts import Chain
from sublang.referee.position import Boat, Outcome, Position, Refusal, decide, with_entry


class Refused(Exception):
    def __init__(self, reason: str, message: str) -> None:
        self.refusal = Refusal(reason, message)


class Turn:
    def __init__(self, mode: Mode, position: Position, team: Team) -> None:
        self.mode, self.board, self.team = mode, mode.map.board, team
        self.boats, self.spent = dict(position.boats), position.spent
        self.reports: dict[str, str] = {}
        self.chain = Chain()
        self.events: list[str] = []
        self.arrived = False

    @property
    def boat(self) -> Boat:
        return self.boats[self.team.id]

    def outcome(self) -> Outcome:
        arrived = self.team.id if self.arrived else None
        position = decide(self.mode, Position(self.boats, self.spent), arrived)
        return Outcome(position, self.reports, self.chain, tuple(self.events))

    def change(self, team: Team, **fields: Any) -> None:
        self.boats[team.id] = self.boats[team.id]._replace(**fields)

    def set_charge(self, team: Team, gauge: str, marks: int) -> None:
        self.change(team, charges=with_entry(self.boats[team.id].charges, gauge, marks))

    def is_afloat(self, team: Team) -> bool:
        return self.boats[team.id].damage < team.hull

    def hurt(self, team: Team, damage: int, cause: str = "") -> None:
        if not damage or not self.is_afloat(team):
            return
        self.change(team, damage=min(self.boats[team.id].damage + damage, team.hull))
        if cause:
            self.events.append(f"{team.id} takes {damage} damage {cause}")
        if not self.is_afloat(team):
            self.events.append(f"{team.id} sinks: its hull is {team.hull}")

    def check_goals(self, *, surfaced: bool) -> None:
        cell = self.boat.cell
        here = self.board.bit(cell) if cell and self.is_afloat(self.team) else 0
        for line in (line for line in self.team.victory if isinstance(line, Reach)):
            if line.surfaced == surfaced and self.mode.map.marked(line.marker) & here:
                self.arrived = True
                self.events.append(f"{self.team.id} has reached {line.marker}")

    def cell_of(self, team: Team) -> Cell:
        if cell := self.boats[team.id].cell:
            return cell
        raise Refused("no-position", f"{team.id} is nowhere; add 'given {team.id} at CELL'")

    def enemy(self, name: str | None) -> Team:
        enemy = next((each for each in self.mode.enemies(self.team) if each.id == name), None)
        if enemy is None:
            raise Refused("not-an-enemy", f"{name} is no enemy of {self.team.id}")
        if not self.is_afloat(enemy):
            raise Refused("not-an-enemy", f"{name} has sunk and left the game")
        return enemy

    def aboard(self, name: str | None) -> System:
        team, system = self.team.id, self.team.system(name or "")
        if system is None:
            raise Refused("not-aboard", f"{team} has no {name} in this scenario")
        if not self.boat.has_aboard(system):
            carried = self.boat.carries or "no upgrade"
            raise Refused("not-aboard", f"{team} carries {carried}, not {system.id}")
        return system

    def require_working(self, team: Team, system: System) -> None:
        if system.id in self.boats[team.id].disabled:
            raise Refused("disabled", f"{team.id} has given up its {system.id}")

    def require_unbroken(self, team: Team, system: System, colour: str | None) -> None:
        marked = self.boats[team.id].breakdowns
        for panel in team.engineer.panels if team.engineer and marked else ():
            for symbol in panel.symbols:
                if symbol.kind == colour and symbol.id in marked:
                    message = f"{team.id}'s {colour} breakdown {symbol.id} blocks {system.id}"
                    raise Refused("breakdown", message)

    def discharge(self, team: Team, system: System) -> None:
        """One use of a system that is aboard. If that is refused, nothing has changed."""
        boat = self.boats[team.id]
        self.require_working(team, system)
        used = boat.uses.get(system.id, 0)
        if used == system.uses:
            raise Refused("used-up", f"{team.id} has no use of {system.id} left, of {used} a game")
        if boat.charge(system) < system.gauge:
            marks = f"{boat.charge(system)} of {system.gauge}"
            raise Refused("not-charged", f"the gauge of {team.id}'s {system.id} is at {marks}")
        self.require_unbroken(team, system, system.blocked_by)
        self.set_charge(team, system.gauge_id, 0)
        self.change(team, uses=with_entry(boat.uses, system.id, used + 1))
