"""Plain crews for the classic rules, in three styles, for the veteran to be measured against.

They track cells without routes, and share nothing else with the crews under test. They work their
circuits, keep room, move into range, shoot at good odds, ask, and fall silent once found.
"""

import random
from typing import NamedTuple

from sublang.host.crews.caches import sea_of
from sublang.host.crews.listening import Listener
from sublang.host.game.choices import END, SURFACE, open_gauges, open_symbols
from sublang.rules.model.geometry import indexes
from sublang.rules.model.steps import Choice
from sublang.rules.referee.sheet import first_complete


class Habits(NamedTuple):
    order: tuple[str, ...]  # Of charging.
    hides_at: int  # With so few cells left to be on, it charges and uses its silence.
    colours: dict[str, float]  # How much it minds a breakdown.
    fires_at: float = 0.7  # Expected damage.
    triggers_at: float = 0.5


STYLES = {
    "mines first": Habits(
        ("mine", "torpedo", "silence", "sonar", "drone"), 4, {"red": 5, "green": 0.5, "yellow": 1}
    ),
    "torpedoes first": Habits(
        ("torpedo", "sonar", "drone", "mine", "silence"), 4, {"red": 4, "green": 1.5, "yellow": 1}
    ),
    "hiding": Habits(
        ("torpedo", "silence", "mine", "sonar", "drone"), 12, {"red": 4, "green": 0.5, "yellow": 3}
    ),
}


class Rival:
    def __init__(self, mode, team, style, seed):
        self.habits, self.rng = STYLES[style], random.Random(f"{seed} {team}")
        self.sea = sea_of(mode)
        self.listener = Listener(mode, self.sea, follows_routes=False)
        self.own = self.listener.contacts[team]
        (self.enemy,) = (each for each in self.listener.contacts.values() if each is not self.own)

    def decide(self, view):
        self.listener.listen(view.heard)
        self.view, self.boat = view, view.boat
        if view.asked == "move":
            return self.trigger() or self.move()
        if view.asked == "act":
            return self.trigger() or self.act()
        if view.asked == "answer":
            return max(view.choices(), key=self.cells_left)
        return self.rng.choice(view.choices())

    def cells_left(self, choice):
        one, other = (self.sea.regions[kind][number - 1] for kind, number in choice.answers)
        return (self.own.tracker.cells & (one ^ other)).bit_count()

    def best_shot(self, name, targets, spot):
        best, cells = (0, None), self.enemy.tracker.cells
        for index in indexes(targets) if cells.bit_count() <= 25 else ():
            direct, indirect = self.own.gear[name].blast(index)
            if not spot & (direct | indirect):
                damage = 2 * (cells & direct).bit_count() + (cells & indirect).bit_count()
                best = max(best, (damage / cells.bit_count(), index), key=lambda shot: shot[0])
        return best

    def torpedo_from(self, spot):
        reach = self.own.gear["torpedo"].aim(spot.bit_length() - 1)
        damage, index = self.best_shot("torpedo", reach, spot)
        return (damage, index) if damage >= self.habits.fires_at else (0, None)

    def trigger(self):
        damage, index = self.best_shot("mine", self.view.live_mines(), self.boat.spot)
        if damage >= self.habits.triggers_at:
            return Choice("trigger", cell=self.sea.cells[index])
        return None

    def mark(self, direction, colours):
        """The cheapest symbol, with its cost. It finishes circuits, and spares what it needs."""
        sheet, marked, options = self.boat.sheet, self.boat.breakdowns, []
        for name in open_symbols(self.boat, direction):
            bit, overloads = sheet.bits[name], sheet.overloads_with[name]
            circuit = sum(each.symbols for each in overloads if each.kind == "circuit")
            kind = next(kind for kind, bits in sheet.kinds.items() if bits & bit)
            cost = 0 if marked & sheet.kinds[kind] & ~circuit else colours.get(kind, 0)
            cost = cost - 0.7 * (marked & circuit).bit_count() if circuit else 2 * cost + 1
            if marked & circuit & sheet.kinds["red"]:
                cost -= 2
            if complete := first_complete(overloads, marked | bit):
                cost = -4 if complete.kind == "circuit" else 100
            options.append((cost, name))
        return min(options)

    def charge(self, emptied=None):
        wanted, gauges = list(self.habits.order), open_gauges(self.boat, emptied)
        if self.own.tracker.count <= self.habits.hides_at and not emptied:
            wanted.insert(1, "silence")
        if self.enemy.tracker.count <= 12:
            wanted.insert(0, "torpedo")
        if self.enemy.tracker.count <= 3:
            wanted.sort(key=lambda name: name in ("sonar", "drone"))
        return next((name for name in wanted if name in gauges), None)

    def room(self, spot, passed=0):
        free = self.sea.water & ~(self.boat.route | self.boat.mined | self.boat.spot | passed)
        return self.sea.room(spot, free, 16)

    def move(self):
        options, marks = [], self.boat.charges.get("torpedo", 0)
        for direction in self.view.directions():
            spot = self.sea.board.shift(self.boat.spot, direction)
            shot = self.torpedo_from(spot)[0] if marks >= 2 else 0
            cost, symbol = self.mark(direction, {"red": 20} if shot else self.habits.colours)
            red = self.boat.sheet.kinds["red"]
            if cost > -4 and (self.boat.breakdowns | self.boat.sheet.bits[symbol]) & red:
                shot = 0
                cost, symbol = self.mark(direction, self.habits.colours)
            value = 0.6 * self.room(spot) - cost + 8 * shot + self.rng.random()
            if marks >= 2 and self.enemy.tracker.count <= 8:
                value -= len(self.sea.discs(self.enemy.tracker.cells, self.sea.water, spot))
            charge = "torpedo" if shot and marks == 2 else self.charge()
            if cost < 9:  # Or else it would be damaged, or lose its weapons until it surfaces.
                move = Choice("move", direction=direction, charge=charge, symbol=symbol)
                options.append((value, move))
        return max(options, key=lambda option: option[0])[1] if options else SURFACE

    def act(self):
        ready = {system.id: system for system in self.view.ready()}
        enemy, sea = self.enemy.tracker, self.sea
        if "torpedo" in ready and (shot := self.torpedo_from(self.boat.spot))[0]:
            return Choice("strike", system="torpedo", cell=sea.cells[shot[1]])
        is_found = self.own.tracker.count <= self.habits.hides_at
        if "silence" in ready and is_found and (dash := self.silence(ready["silence"])):
            return dash
        if "mine" in ready and (sites := indexes(self.view.targets(ready["mine"]))):
            return Choice("lay", system="mine", cell=sea.cells[max(sites, key=self.site)])
        inside = [(enemy.cells & sector).bit_count() for sector in sea.regions["sector"]]
        if max(inside) < enemy.count:
            if "drone" in ready:
                sector = inside.index(max(inside)) + 1
                return Choice("ask-sector", system="drone", sector=sector, enemy=self.enemy.id)
            if "sonar" in ready:
                return Choice("ask-position", system="sonar", enemy=self.enemy.id)
        return END

    def site(self, index):
        mine = self.own.gear["mine"]
        fresh = mine.blast(index).cells & ~mine.hitting(self.boat.mined)
        return fresh.bit_count() + self.room(self.boat.spot, 1 << index) + self.rng.random()

    def silence(self, system):
        options = []
        for dash in self.view.uses(system):
            cost, symbol = self.mark(dash.direction, self.habits.colours)
            spot, passed = self.boat.spot, 0
            for _ in range(dash.distance):
                passed, spot = passed | spot, self.sea.board.shift(spot, dash.direction)
            if cost < 9:
                value = 0.6 * self.room(spot, passed) - cost + 2 * self.rng.random()
                options.append((value, dash._replace(symbol=symbol, charge=self.charge("silence"))))
        return max(options, key=lambda option: option[0])[1] if options else None
