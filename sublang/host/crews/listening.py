"""The Radio Operator: from the announcements to what is known of every boat, its own too."""

from collections.abc import Collection, Sequence
from functools import reduce
from operator import xor
from typing import assert_never

from sublang.host.crews.caches import gear_of
from sublang.host.crews.contact import Contact
from sublang.host.crews.ear import Ear
from sublang.host.crews.sea import Sea
from sublang.host.crews.sequels import STEPS, cues_of, is_hurt
from sublang.host.crews.signs import Spell
from sublang.host.crews.tracking import Tracker
from sublang.host.crews.weighing import WeighingTracker
from sublang.host.game.announcements import Heard
from sublang.host.game.turns import free_turns
from sublang.rules.model.cues import SET_UP, Cue
from sublang.rules.model.geometry import Cell, Cells
from sublang.rules.model.scenario import Mode
from sublang.rules.model.vocabulary import ANSWERED, REAL_TIME, SEA, traits


class Listener:
    def __init__(
        self,
        mode: Mode,
        sea: Sea,
        *,
        follows_routes: bool,
        ear: Ear | None = None,
        weighed: Collection[str] = (),
    ) -> None:
        """Without an `ear`, it hears every course right. It weighs the cells of `weighed` teams."""
        self._mode, self._read, self._ear = mode, 0, ear
        self.sea = sea.for_one_game()  # With the markers where they lie now.
        self.contacts: dict[str, Contact] = {}
        for team in mode.teams:
            start = sea.chart.start_cells(team)
            tracker = (
                WeighingTracker(self.sea, start)
                if team.id in weighed
                else Tracker(self.sea, start, follows_routes=follows_routes)
            )
            self.contacts[team.id] = Contact(self.sea, team, gear_of(sea, team), tracker)
        self._ending = SET_UP  # The end of the present round, with the cards heard so far.
        self._blasted: Cells = 0  # What the step that is being heard has hit directly.
        self._spell = Spell(self.sea, None, {}) if sea.rules.gives_signs else None

    def listen(self, heard: Sequence[Heard], round: int = 0) -> None:
        """Updates the contacts from the announcements that are new.

        `heard` goes on from what it was the last time, and ends with a whole step.
        `round` is the present one, since a round may have ended without an announcement.
        """
        follows_events = bool(self.sea.rules.jumps or self._spell)
        for at in range(self._read, len(heard)):
            news = heard[at]
            # Any boat has the sea's tracks.
            contact = self.contacts[news.team or self._mode.teams[0].id]
            if follows_events:
                self._reach(news.round)
                if news.kind in STEPS:
                    self._conclude()
            match news.kind:
                case "move":
                    assert news.direction
                    contact.moves += 1
                    if contact.wages:
                        contact.earn()
                    way, ear = news.direction, self._ear
                    heading = self.sea.headings[ear.hear(news.team, way, at) if ear else way]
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
                case "reveal":
                    contact.jumps.keep(self._told(news), self._ending)
                case "track":
                    self._hear_track(contact, news)
                case "remove" | "place" | "map":
                    self._hear_marker(contact, news)
                case "damage":
                    contact.hull_left = contact.team.hull - (news.damage or 0)
                case "first":
                    first = list(self.contacts).index(news.team)
                    for place, each in enumerate(self.contacts.values()):
                        each.seat = (place - first) % len(self.contacts)
                case "report" | "answer" | "resign":  # Read with its step, or by its damage.
                    pass
                case "draw":
                    assert news.deck and news.event
                    drawn = frozenset({*self._ending.drawn, (news.deck, news.event)})
                    self._ending = self._ending._replace(drawn=drawn)
                case "event" | "roll":  # What comes of them is announced too.
                    pass
                case _:
                    assert_never(news.kind)
            if follows_events and news.kind in STEPS:
                self._follow_step(heard, at)
            elif self._spell:
                self._spell.hear(news)
        if follows_events:
            self._reach(round)
            # Where the round's end may add to them, a step's signs wait for that or the next step.
            if self._spell and not self.sea.rules.is_eventful(self._ending.round or 0):
                self._conclude()
        self._read = len(heard)

    def _reach(self, round: int) -> None:
        """Follows the events at the end of each round before this one."""
        while self._ending.round is not None and self._ending.round < round:
            self._conclude(self._ending)
            for contact in self.contacts.values() if self.sea.rules.jumps else ():
                if contact.hull_left:
                    contact.jumps.follow(self._ending)
            self._ending = Cue(round=self._ending.round + 1)

    def _conclude(self, ending: Cue | None = None) -> None:
        """Reads the signs since the last step or round's end, and begins to gather new ones."""
        if self._spell:
            self._spell.conclude(self.contacts, self._ending.round or 0, ending)
            self._spell = Spell(self.sea, None, {})

    def _follow_step(self, heard: Sequence[Heard], at: int) -> None:
        step, marks = heard[at], self.sea.marks
        blasted = frozenset(name for name in marks if name and marks[name] & self._blasted)
        cues, self._blasted = cues_of(self.contacts, heard, at, blasted), 0
        if self._spell:
            self._spell = Spell(self.sea, step.team, cues)
        has_hit = any(cue.is_hit for name, cue in cues.items() if name != step.team)
        for name, contact in self.contacts.items() if self.sea.rules.jumps else ():
            contact.jumps.follow(cues[name], is_attacker=name == step.team and has_hit)

    def _told(self, news: Heard) -> Cells:
        """The cells that an announcement allows: its own, or where just one answer is true."""
        if news.cell:
            return self.sea.board.bit(news.cell)
        return reduce(xor, (self.sea.regions[kind][n - 1] for kind, n in news.answers))

    def _hear_track(self, contact: Contact, news: Heard) -> None:
        assert news.track and news.value is not None
        if news.track not in contact.secrets:
            is_gain = news.value > contact.tracks[news.track]
            for team in contact.sharers[news.track]:
                self.contacts[team].tracks[news.track] = news.value
            if news.team != SEA:
                within = self.sea.rules.changing(contact.id, news.track, is_gain)
                contact.jumps.keep(within, self._ending)

    def _hear_marker(self, contact: Contact, news: Heard) -> None:
        assert news.marker
        placed, removed = news.placed, news.removed
        if news.cell:
            contact.jumps.keep(spot := self._told(news), self._ending)
            placed, removed = (spot, 0) if news.kind == "place" else (0, spot)
        self.sea.change_marker(news.marker, placed, removed)
        for each in self.contacts.values():
            each.survey()
            if placed:
                each.jumps.note_placed(news.marker, placed)

    def _note_place_of_use(self, news: Heard) -> None:
        contact = self.contacts[news.team]
        if markers := contact.gear[news.system].system.only_on:
            contact.tracker.keep(self.sea.marked(markers))

    def _index(self, cell: Cell | None) -> int:
        assert cell
        return self.sea.index_of(cell)

    def _ends(self, contact: Contact, heard: Sequence[Heard], at: int) -> Cells:
        """The cells on which a move can have ended, by the damage that came of it."""
        sea = self.sea
        if not sea.harmful or sea.rules.alters_damage:
            return sea.water
        if not is_hurt(heard, at):
            return sea.water & ~sea.harmful
        return sea.water if contact.team.engineer else sea.harmful

    def _hear_surfacing(self, contact: Contact, heard: Sequence[Heard], at: int) -> None:
        within = self.sea.regions["sector"][(heard[at].sector or 0) - 1]
        if contact.team.surfacing.damage and not self.sea.rules.alters_damage:
            within &= ~contact.safe if is_hurt(heard, at) else contact.safe
        contact.tracker.surface(within)
        contact.wakes = heard[at].round + free_turns(self._mode, contact.team)
        for enemy in self._mode.enemies(contact.team) if self._mode.id != REAL_TIME else ():
            self.contacts[enemy.id].wakes = 0

    def _hear_use(self, contact: Contact, heard: Sequence[Heard], at: int) -> None:
        news, sea, tracker = heard[at], self.sea, contact.tracker
        contact.spend(gear := contact.gear[news.system])
        self._note_place_of_use(news)
        match family := traits(gear.action).family:
            case "attack":
                if not gear.aims_from_afar:
                    tracker.keep(gear.aim(self._index(news.cell)))
                self._hear_attack(heard, at)
            case "mine":
                contact.mines.lay(gear, sea.board.bit(news.cell) if news.cell else 0)
                if sea.currents or sea.rules.jumps or sea.rules.placed:
                    tracker.mined |= gear.aim_from(tracker.cells)
            case "detector" if gear.action in ANSWERED:
                reply, fog = heard[at + 1], sea.hiding(gear.id)
                asked = self.contacts[reply.team].tracker
                asked.keep(self._told(reply) & ~fog if reply.answers else fog)
                asked.is_in_doubt = False
            case "detector" if news.sector:
                sector = sea.regions["sector"][news.sector - 1]
                sector &= ~sea.hiding(gear.id)
                reply = next(each for each in heard[at + 1 :] if each.kind == "report")
                asked = self.contacts[reply.team].tracker
                asked.keep(sector if reply.report == "yes" else ~sector)
                asked.is_in_doubt = False
            case "dash":
                contact.moves += 1
                least, most = gear.system.min_range or 0, gear.system.range or sea.size
                tracker.dash(least, most, self._ends(contact, heard, at))
            case "detector" | "scripted" | None:
                pass
            case _:
                assert_never(family)
        if gear.system.targets and news.enemy:
            victim = self.contacts[news.enemy]
            victim.emptied[victim.gear[news.target].gauge_id] = victim.moves
        if gear.system.sacrifice and news.target:
            contact.disabled += (news.target,)
            contact.refit()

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
                self._note_place_of_use(news)
                return
            elif news.kind != "track":
                break
        self._blasted = direct
        where: dict[str | None, Cells] = {"direct": direct, "indirect": indirect & ~direct}
        for name, contact in self.contacts.items():
            if contact.hull_left:
                contact.tracker.keep(where.get(reports.get(name), ~(direct | indirect)))
