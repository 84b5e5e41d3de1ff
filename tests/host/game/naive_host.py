"""A second host, on the naive engine, that does what docs/games.md says.

It finds a crew's choices by trying every step that could be named. naive_views.py has its views.
"""

import pickle
from itertools import combinations, product

from rules.referee.naive_engine import Game
from rules.referee.naive_sea import HEADINGS, xy

LATER = {"charged_system": None, "symbol": None, "countered_by": None}
PUBLIC = {"strike": ("cell", "x", "y"), "ask-sector": ("enemy", "sector"), "repair": ("target",)}
PUBLIC |= {"ask-position": ("enemy",), "hack": ("enemy", "target"), "dash": (), "lay": ()}
PUBLIC |= {"event": ()}


class Host:
    def __init__(self, mode, first, live=False, drill=30, seed=None):
        self.mode, self.game, self.heard, self.round = mode, Game(mode, seed=seed), [], 0
        self.teams, self.chart, self.live, self.drill = self.game.teams, mode["map"], live, drill
        names = list(self.teams)
        self.order = names[names.index(first) :] + names[: names.index(first)]
        self.cells = [self.cell(spot) for spot in sorted(self.game.sea.cells)]
        self.labels = {"row": self.chart["row_labels"], "column": self.chart["column_labels"]}
        self.labels["sector"] = [sector["id"] for sector in self.chart["sectors"]]
        self.felt, self.decisions = {name: [] for name in names}, dict.fromkeys(names, 0)
        self.waits, self.time = dict.fromkeys(names, 0), 0  # Milliseconds in a live game.
        self.stage, self.undecided = "equip", [n for n in names if len(self.upgrades(n)) > 1]
        self.player, self.part, self.used = None, "move", []  # Of the turn, unless it is live.
        self.unmarked = {}  # By team, a move or dash that lacks a mark.
        self.held = None  # A team, its step that needs other crews, and those who are yet to speak.
        self.go_on()

    @property
    def winners(self):
        return self.game.state["winners"]

    def cell(self, spot):
        name = self.chart["column_labels"][spot[0]] + self.chart["row_labels"][spot[1]]
        return {"cell": name, "x": spot[0], "y": spot[1]}

    def say(self, kind, team, **fields):
        self.heard.append({"kind": kind, "team": team, "round": self.round, **fields})

    def refusal(self, team, step):
        before, events = pickle.dumps(self.game.state), self.game.events
        self.game.events = []  # No event refuses a step, so a trial is spared them.
        self.game.play(LATER | step | {"team": team})
        self.game.state, self.game.events = pickle.loads(before), events
        return self.game.refusal

    def legal(self, team, steps):
        return [step for step in steps if not self.refusal(team, step)]

    def upgrades(self, team):
        terms = self.teams[team]["equipment"]
        return terms["options"] + [None] * terms["optional"]

    def asked(self, team):
        if self.winners is not None or not self.game.afloat(team):
            return None
        if self.stage:
            return self.stage if team in self.undecided[: None if self.live else 1] else None
        if self.held:
            _, step, others = self.held
            return ("answer" if "enemy" in step else "counter") if team == others[0] else None
        if self.waits[team] if self.live else team != self.player:
            return None
        return self.marks(team)[0]["kind"] if team in self.unmarked else self.part

    def choices(self, team):
        match self.asked(team):
            case None:
                return []
            case "equip":
                return _all(kind=["equip"], system=self.upgrades(team))
            case "dive":
                sea = self.game.sea
                spots = sea.marked.get(self.teams[team]["start_marker"], sea.water)
                return [{"kind": "dive", **self.cell(spot)} for spot in spots - self.game.barred()]
            case "charge" | "break":
                return self.marks(team)
            case "answer":
                return self.answers(*self.held[:2])
            case "counter":
                return [*self.counters(*self.held[:2], team), {"kind": "pass"}]
        mines = {spot for _, spot in self.game.state["mines"]}
        steps = [{"kind": "trigger", **self.cell(spot)} for spot in mines]
        if self.part == "move":
            steps += _all(kind=["move"], direction=HEADINGS)
            steps += [{"kind": "surface", "swap": False, "swap_to": None}]
            steps += _all(kind=["surface"], swap=[True], swap_to=[None, *self.game.systems[team]])
        offered = [{"kind": "end"}] * (self.part == "act") + self.legal(team, steps)
        may_use = self.live or (self.part == "move") == self.game.move_or_use
        return offered + list(self.uses(team) if may_use else ())

    def uses(self, team):
        if self.used and self.mode["movement"]["move_between_uses"]:
            return
        names = {name for systems in self.game.systems.values() for name in systems}
        lengths = range(max(self.chart["width"], self.chart["height"]) + 1)
        tried = {
            "strike": self.cells,
            "lay": self.cells,
            "ask-sector": _all(enemy=self.teams, sector=self.labels["sector"]),
            "ask-position": _all(enemy=self.teams),
            "dash": _all(direction=HEADINGS, distance=lengths),
            "hack": _all(enemy=self.teams, target=names),
            "repair": _all(target=[None, *names]),
            "counter": [],
            "event": [{}],
        }
        for name, system in self.game.systems[team].items():
            for fields in tried[system["action"]] if name not in self.used else ():
                step = {"kind": system["action"], "system": name, **fields}
                reason = self.refusal(team, step | {"answers": [{"kind": "row"}] * 2})
                if reason in ("not-aboard", "not-charged", "breakdown", "cannot-pay", "not-here"):
                    break  # Whatever it names.
                if reason in (None, "same-kind", "wrong-kind"):
                    yield step

    def marks(self, team):
        """The choices for the next mark that its move lacks; none if that move is illegal."""
        step = self.unmarked[team]
        for kind, field, key, names in (
            ("charge", "charged_system", "system", self.game.systems[team]),
            ("break", "symbol", "symbol", self.game.symbols(team)),
        ):
            fitting = (name for name in names if not self.refusal(team, step | {field: name}))
            if field not in step and (offered := [{"kind": kind, key: name} for name in fitting]):
                return offered
        return []

    def answers(self, team, step):
        said = [_all(kind=[kind], label=labels) for kind, labels in self.labels.items()]
        kinds = [each for count in range(3) for each in combinations(said, count)]
        pairs = [list(pair) for each in kinds for pair in product(*each)]
        pairs = [pair for pair in pairs if not self.refusal(team, step | {"answers": pair})]
        return _all(kind=["answer"], answers=pairs)

    def defenders(self, team, step):
        index = self.order.index(team)
        return [
            other
            for other in self.order[index:] + self.order[:index]
            if self.game.is_enemy(team, other) and not self.waits[other]
            if self.refusal(team, step | {"countered_by": other}) != "cannot-counter"
        ]

    def counters(self, team, step, defender):
        if self.refusal(team, step | {"countered_by": defender}):
            return []
        return [{"kind": "counter", "system": dict(self.game.spent)[defender]}]

    def choose(self, team, choice):
        self.decisions[team] += 1
        match choice["kind"]:
            case "equip":
                self.game.boat(team)["carries"] = choice["system"]
                self.undecided.remove(team)
            case "dive":
                self.game.boat(team)["at"] = xy(choice)
                self.feel([("sailed", team, {}, xy(choice))], len(self.heard))
                self.undecided.remove(team)
            case "end":
                self.next_turn()
            case "move" | "dash":
                self.mark(team, choice)
            case "charge":
                self.mark(team, self.unmarked[team] | {"charged_system": choice["system"]})
            case "break":
                self.mark(team, self.unmarked[team] | {"symbol": choice["symbol"]})
            case "strike":
                self.hold(team, choice, self.defenders(team, choice))
            case "trigger":
                step = choice | {"system": self.game.state["mines"][team, xy(choice)]["id"]}
                self.hold(team, step, self.defenders(team, step))
            case "ask-position":
                self.hold(team, choice, [choice["enemy"]])
            case "pass":
                self.hold(*self.held[:2], self.held[2][1:])
            case "counter":
                self.hold(self.held[0], self.held[1] | {"countered_by": team}, [])
            case "answer":
                self.hold(self.held[0], self.held[1] | {"answers": choice["answers"]}, [])
            case _:
                self.carry_out(team, choice)
        self.go_on()

    def mark(self, team, step):
        self.unmarked[team] = step
        if not self.marks(team):
            self.carry_out(team, self.unmarked.pop(team))

    def hold(self, team, step, others):
        self.held = (team, step, others) if others else None
        if not others:
            self.carry_out(team, step)

    def resign(self, team):
        damage, self.held = self.damage(), None
        self.undecided = [name for name in self.undecided if name != team]
        self.unmarked.pop(team, None)
        self.say("resign", team)
        self.game.forget()
        self.game.hurt(team, self.teams[team]["hull"])
        self.game.judge()
        self.tell_damage(damage)
        self.go_on()

    def tick(self, seconds):
        left = round(seconds * 1000)
        while left and not (self.stage or self.held) and self.winners is None:
            passed = min(left, self.round * 10_000 - self.time)
            left, self.time = left - passed, self.time + passed
            self.waits = {name: max(wait - passed, 0) for name, wait in self.waits.items()}
            if self.time == self.round * 10_000:
                self.end_round()

    def go_on(self):
        """Closes a stage of the set-up or a turn, if nobody is left to play it."""
        afloat = list(filter(self.game.afloat, self.teams))
        if self.winners is not None:
            return
        if self.stage == "equip" and not self.undecided:
            for name in afloat:
                if self.teams[name]["equipment"]["options"]:
                    self.say("equip", name, system=self.game.boat(name)["carries"])
            self.stage, self.undecided = "dive", afloat
        if self.stage == "dive" and not self.undecided:
            self.say("first", self.order[0])
            self.stage = None
            self.end_round()
            self.next_turn()
        elif self.player and self.player not in afloat:
            self.next_turn()

    def next_turn(self):
        self.part, self.used = "move", []
        while not self.live and self.winners is None:
            later = self.order[self.order.index(self.player) + 1 :] if self.player else self.order
            self.player = later[0] if later else None
            if not self.player:
                self.end_round()
                continue
            self.waits[self.player] = max(self.waits[self.player] - 1, 0)
            if self.game.afloat(self.player) and not self.waits[self.player]:
                return

    def carry_out(self, team, step):
        game, kind, damage = self.game, step["kind"], self.damage()
        mines = dict(game.state["mines"])
        game.play(LATER | step | {"team": team})
        assert game.refusal is None
        counter = dict(game.spent).get(step.get("countered_by"))
        if kind == "move":
            self.say(kind, team, direction=step["direction"])
        elif kind == "surface":
            self.say(kind, team, sector=game.reports.pop(team)[1])
            if step["swap"]:
                self.say("equip", team, system=step["swap_to"])
        elif kind == "trigger":
            self.say(kind, team, system=mines.pop((team, xy(step)))["id"], **self.cell(xy(step)))
        else:
            on_marker = game.systems[team][step["system"]].get("aim") == "marker"
            public = PUBLIC["strike" if on_marker else kind]
            self.say("use", team, system=step["system"], **{name: step[name] for name in public})
        if kind == "ask-position":
            self.say("answer", step["enemy"], answers=step["answers"])
        self.tell(each for each in game.costs if each[1] == team)
        if counter:
            self.say("counter", step["countered_by"], system=counter)
            self.tell(each for each in game.costs if each[1] != team)
        elif kind in ("strike", "trigger"):
            self.explosions(game.systems[team][step["system"]], xy(step), mines)
        for name, (report, _) in game.reports.items():
            self.say("report", name, report=report)
        self.tell(game.told)
        self.tell_damage(damage)
        self.close_step()
        if kind == "surface":
            self.surfaced(team)
        elif kind != "trigger" and not self.live:
            self.part = "act"
            self.used += [step["system"]] if "system" in step else []

    def explosions(self, weapon, spot, mines):
        """Each blast in turn sets off mines by team, then by system, then in reading order."""
        queue = [(weapon, spot)]
        for system, centre in queue:
            hits = self.game.sea.blast(system, centre)
            effects = {"direct": system["on_mine"], "indirect": system["splash_on_mine"]}
            lit = sorted((c for c in hits if effects[hits[c]] == "detonate"), key=lambda c: c[::-1])
            for owner in self.teams:
                for mine, cell in product(self.game.systems[owner].values(), lit):
                    if mines.get((owner, cell)) == mine:
                        queue.append((mines.pop((owner, cell)), cell))
                        self.say("explosion", owner, system=mine["id"], **self.cell(cell))

    def surfaced(self, team):
        if self.live:
            self.waits[team] = round(self.drill * 1000)
        elif self.mode["id"] == "real-time":
            self.waits[team] = 4
        else:
            self.waits |= dict.fromkeys(set(self.teams) - self.game.side(team), 0)
            self.waits[team] = self.teams[team]["surfacing"]["free_turns"]
        self.next_turn()

    def end_round(self):
        damage = self.damage()
        self.game.pass_time(self.round)
        self.tell(each for each in self.game.told if each[0] != "shown")
        self.tell_damage(damage)
        self.tell(("track", *each[1:]) for each in self.game.told if each[0] == "shown")
        self.close_step()
        self.round += self.winners is None

    def close_step(self):
        self.feel(self.game.felt, len(self.heard))
        self.unmarked = {team: step for team, step in self.unmarked.items() if self.marks(team)}

    def feel(self, felt, after):
        for kind, team, fields, spot in felt:
            entry = {"number": len(self.felt[team]), "round": self.round, "after": after}
            self.felt[team].append({"kind": kind, **entry, **fields, **self.place(spot)})

    def place(self, spot):
        return self.cell(spot) if spot else {}

    def tell(self, told):
        for kind, team, fields, spot in told:
            lists = {
                key: self.listed(fields[key]) for key in ("placed", "removed") if key in fields
            }
            self.say(kind, team, **(fields | lists), **self.place(spot))

    def listed(self, spots):
        return [self.cell(spot) for spot in sorted(spots, key=lambda spot: spot[::-1])]

    def damage(self):
        return {name: self.game.boat(name)["damage"] for name in self.teams}

    def tell_damage(self, before):
        for name, damage in self.damage().items():
            if damage != before[name]:
                self.say("damage", name, damage=damage)


def _all(**options):
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]
