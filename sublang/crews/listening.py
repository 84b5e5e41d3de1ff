"""The Radio Operator: from the announcements to what is known of every boat, its own too."""

from collections.abc import Sequence
from functools import reduce
from operator import xor
from typing import assert_never

from sublang.crews.gear import Gear
from sublang.crews.mine_map import MineMap
from sublang.crews.sea import Sea, steps_to
from sublang.crews.tables import gear_of
from sublang.crews.tracking import Tracker
from sublang.game.announcements import Heard
from sublang.game.turns import free_turns
from sublang.model.geometry import Cell, Cells
from sublang.model.scenario import Mode, Reach, Team
from sublang.model.vocabulary import REAL_TIME


class Contact:
    """One boat, as everyone knows it."""

    def __init__(self, sea: Sea, team: Team, *, follows_routes: bool) -> None:
        self._sea = sea
        self.team, self.id, self.gear = team, team.id, gear_of(sea, team)
        goals = [line for line in team.victory if isinstance(line, Reach)]
        # It wins by entering its goal, or by surfacing in its harbour.
        self.goal = sea.marked([line.marker for line in goals if not line.surfaced])
        self.harbour = sea.marked([line.marker for line in goals if line.surfaced])
        self.destination = self.goal | self.harbour
        self.safe = sea.marked(team.surfacing.safe_markers)
        start = sea.chart.start_cells(team)
        self.tracker = Tracker(sea, start, self.goal, follows_routes=follows_routes)
        self.mines = MineMap(self.tracker)
        self.hull_left = team.hull
        self.carries: str | None = None
        self.disabled: tuple[str, ...] = ()
        self.aboard: list[Gear] = []
        self.strikes: list[Gear] = []
        self.moves = self.marks_spent = 0
        self.seat = 0  # In the order of play.
        self.wakes = 0  # The round of its next turn, after a surfacing.
        self.emptied: dict[str, int] = {}  # By gauge: after how many moves it was last empty.
        self.refit()

    def refit(self) -> None:
        self.aboard = [
            gear
            for gear in self.gear.values()
            if (gear.system.role != "upgrade" or gear.id == self.carries)
            and gear.id not in self.disabled
        ]
        self.strikes = [gear for gear in self.aboard if gear.action == "strike" and gear.power]

    def moves_until(self, gear: Gear) -> int:
        """The fewest that it needs to fill that gauge."""
        since = self.moves - self.emptied.get(gear.gauge_id, 0)
        return gear.gauge - min(since, self.moves - self.marks_spent)

    def steps_to_go(self) -> int:
        """The fewest that can be left to its destination."""
        return steps_to(self._sea.discs_around(self.destination), self.tracker.cells)

    def nearest_to_destination(self) -> Cells:
        """The better third of its cells, where a boat in a hurry is likely to be."""
        cells, count = self.tracker.cells, self.tracker.count
        discs = self._sea.discs_around(self.destination)
        return next((cells & d for d in discs if 3 * (cells & d).bit_count() >= count), cells)

    def spend(self, gear: Gear) -> None:
        self.emptied[gear.gauge_id] = self.moves
        self.marks_spent += gear.gauge


class Listener:
    def __init__(self, mode: Mode, sea: Sea, *, follows_routes: bool) -> None:
        self._mode, self._sea, self._read = mode, sea, 0
        self.contacts = {t.id: Contact(sea, t, follows_routes=follows_routes) for t in mode.teams}

    def listen(self, heard: Sequence[Heard]) -> None:
        """`heard` goes on from what it was the last time, and ends with a whole step."""
        for at in range(self._read, len(heard)):
            news = heard[at]
            contact = self.contacts[news.team]
            match news.kind:
                case "move":
                    assert news.direction
                    contact.moves += 1
                    heading = self._sea.headings[news.direction]
                    contact.tracker.move(heading, self._ends(contact, heard, at))
                case "use":
                    self._hear_use(contact, heard, at)
                case "trigger":
                    contact.mines.explode(contact.gear[news.system], self._index(news.cell))
                    self._hear_attack(heard, at)
                case "explosion":
                    contact.mines.explode(contact.gear[news.system], self._index(news.cell))
                case "surface":
                    self._hear_surfacing(contact, heard, at)
                case "equip":
                    if news.system != contact.carries:
                        contact.carries = news.system
                        contact.refit()
                        contact.mines.erase()
                case "counter":
                    contact.spend(contact.gear[news.system])
                case "answer" | "reveal":  # Just one of the answers is true.
                    if regions := [self._sea.regions[kind][n - 1] for kind, n in news.answers]:
                        contact.tracker.keep(reduce(xor, regions))
                case "track" | "remove" | "place":
                    pass
                case "damage":
                    contact.hull_left = contact.team.hull - (news.damage or 0)
                case "first":
                    first = list(self.contacts).index(news.team)
                    for place, each in enumerate(self.contacts.values()):
                        each.seat = (place - first) % len(self.contacts)
                case "report":  # It is read with its step.
                    pass
                case _:
                    assert_never(news.kind)
        self._read = len(heard)

    def _index(self, cell: Cell | None) -> int:
        assert cell
        return self._sea.index_of(cell)

    def _ends(self, contact: Contact, heard: Sequence[Heard], at: int) -> Cells:
        """Where a move can have ended, by the damage that came of it."""
        sea = self._sea
        if not sea.harmful:
            return sea.water
        if not _is_hurt(heard, at):
            return sea.water & ~sea.harmful
        return sea.water if contact.team.engineer else sea.harmful

    def _hear_surfacing(self, contact: Contact, heard: Sequence[Heard], at: int) -> None:
        within = self._sea.regions["sector"][(heard[at].sector or 0) - 1]
        if contact.team.surfacing.damage:
            within &= ~contact.safe if _is_hurt(heard, at) else contact.safe
        contact.tracker.surface(within)
        contact.wakes = heard[at].round + free_turns(self._mode, contact.team)
        for enemy in self._mode.enemies(contact.team) if self._mode.id != REAL_TIME else ():
            self.contacts[enemy.id].wakes = 0

    def _hear_use(self, contact: Contact, heard: Sequence[Heard], at: int) -> None:
        news, sea, tracker = heard[at], self._sea, contact.tracker
        contact.spend(gear := contact.gear[news.system])
        match gear.action:
            case "strike":
                if not gear.aims_from_afar:
                    tracker.keep(gear.aim(self._index(news.cell)))
                self._hear_attack(heard, at)
            case "lay":
                contact.mines.lay(gear, sea.board.bit(news.cell) if news.cell else 0)
                if sea.currents:
                    tracker.mined |= gear.aim_from(tracker.cells)
            case "ask-sector":
                sector = sea.regions["sector"][(news.sector or 0) - 1]
                reply = next(each for each in heard[at + 1 :] if each.kind == "report")
                self.contacts[reply.team].tracker.keep(sector if reply.report == "yes" else ~sector)
            case "dash":
                contact.moves += 1
                least, most = gear.system.min_range or 0, gear.system.range or sea.size
                tracker.dash(least, most, self._ends(contact, heard, at))
            case "hack":
                assert news.enemy
                victim = self.contacts[news.enemy]
                victim.emptied[victim.gear[news.target].gauge_id] = victim.moves
            case "repair":
                if news.target:
                    contact.disabled += (news.target,)
                    contact.refit()
            case "ask-position" | "counter" | "event":
                pass
            case _:
                assert_never(gear.action)

    def _hear_attack(self, heard: Sequence[Heard], at: int) -> None:
        direct = indirect = 0
        reports: dict[str, str | None] = {}
        for offset in range(at, len(heard)):
            news = heard[offset]
            if offset == at or news.kind == "explosion":
                blast = self.contacts[news.team].gear[news.system].blast(self._index(news.cell))
                direct, indirect = direct | blast.direct, indirect | blast.indirect
            elif news.kind == "report":
                reports[news.team] = news.report
            elif news.kind == "counter":
                return
            elif news.kind != "track":
                break
        where: dict[str | None, Cells] = {"direct": direct, "indirect": indirect & ~direct}
        for name, contact in self.contacts.items():
            if contact.hull_left:
                contact.tracker.keep(where.get(reports.get(name), ~(direct | indirect)))


def _is_hurt(heard: Sequence[Heard], at: int) -> bool:
    """Whether a move or a surfacing damaged its boat. A swap is announced in between."""
    for news in heard[at + 1 : at + 3]:
        if news.kind != "equip":
            return news.kind == "damage"
    return False
