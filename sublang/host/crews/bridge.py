"""A crew's knowledge when it decides, and the measures that its stations share."""

from functools import cached_property

from sublang.host.crews.almanac import Almanac
from sublang.host.crews.caches import almanac_of, engineer_of, hits_of, sea_of
from sublang.host.crews.contact import Contact
from sublang.host.crews.dice import Dice
from sublang.host.crews.ear import Ear
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.gear import Gear
from sublang.host.crews.listening import Listener
from sublang.host.crews.mission import Mission
from sublang.host.crews.style import Style
from sublang.host.crews.track_worth import TrackWorth
from sublang.host.crews.voyage import Voyage
from sublang.host.game.turns import free_turns
from sublang.host.game.view import View
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Mode, Team
from sublang.rules.model.steps import Choice
from sublang.rules.referee.position import Boat
from sublang.rules.referee.sheet import sheet_of

Option = tuple[float, Choice]  # A choice's worth, and the choice.
# Cells on which a boat may be, and the gain from a direct and an indirect hit on it there.
Blow = tuple[Cells, float, float]

_FRIENDLY_FIRE = 1.5
_SINKING = 2.0  # What a sinking is worth beyond the damage that does it.


def accuracy(cells: int) -> float:
    """The share of its damage that a good shot does to a boat on one of so many cells."""
    return 3 / (cells + 2)


def harm(damage: float, hull_left: int) -> float:
    """The worth of damage to a boat: capped at its hull, with a bonus if it sinks."""
    return hull_left + _SINKING if damage >= hull_left else damage


class Bridge:
    view: View
    boat: Boat

    def __init__(self, mode: Mode, team: Team, style: Style, dice: Dice) -> None:
        if mode.is_mission:
            style = style.unheard()
        self.team, self.style, self.dice = team, style, dice
        ear = Ear(team.id, dice, style.mishears) if style.mishears else None
        weighed = [enemy.id for enemy in mode.enemies(team) if style.weighs_cells]
        self.listener = Listener(
            mode, sea_of(mode), follows_routes=style.follows_routes, ear=ear, weighed=weighed
        )
        self.sea, self.engineer = self.listener.sea, engineer_of(sheet_of(team.engineer))
        self.hits = hits_of(self.sea)
        self.blows: dict[tuple[str, str, str], list[Blow]] = {}  # A cache.
        self.foresight: Foresight | None = None
        if mode.events or team.tracks or self.sea.rules.needs_pilot:
            worth = self.hits.worths[team.id]
            if not style.heeds_goals:
                worth = TrackWorth(self.sea.rules, team, heeds_goals=False)
            self.foresight = Foresight(self.sea, team, worth)
        self.own = self.listener.contacts[team.id]
        self.mission = Mission(mode, team, self.listener.contacts, self.hits.worths)
        self.stakes = self.mission.stakes
        # What this crew gains by a point of damage to each other boat.
        self.gains = self.stakes | {
            a.id: -_FRIENDLY_FIRE * self.stakes[a.id] for a in self.mission.allies
        }
        # Where surfacing does damage, a full sheet is that much worse.
        self.wear = style.wear * (1 + 0.8 * min(team.surfacing.damage, 2))
        self.turns_lost = max(free_turns(mode, team), 1)  # By one surfacing.
        # The cell to which hits make boats jump, if the crew would block that with a mine there.
        self.exile = self.hits.exile() if style.schemes and self.sea.mines_block else 0
        self.anchorage: Cells = 0  # Where it now wants to lay that mine from; `Crew` sets it.
        # What `pilot.plan` sets, in a sea that needs it.
        self.voyage: Voyage | None = None
        self.targets: list[tuple[Cells, float]] = []  # With the worth of a direct hit there.
        self.errand_gear: Gear | None = None  # The system that the voyage's goal takes.
        self.is_to_surface = False  # Its goal is to surface where the boat is now.
        self.is_bound = False  # That goal matters more than any enemy.
        self.enemies: list[Contact] = []  # Only those afloat, as with the allies.
        self.allies: list[Contact] = []
        self.others: list[Contact] = []  # Enemies and allies.
        self.enemy_cells: Cells = 0
        self.urgency = 0.0
        self.long_odds = style.long_odds if self.own.destination else 0.0
        self.frailty = 1.0  # That of its own boat.

    @cached_property
    def almanac(self) -> Almanac:
        return almanac_of(self.sea.rules.mode, self.team)

    def look(self, view: View) -> None:
        """Brings the crew's knowledge up to date with the view."""
        self.view, self.boat = view, view.boat
        self.listener.listen(view.heard, view.round)
        if self.foresight:
            self.foresight.look(view)
            self.blows = {}
            self.frailty = self.frailty_of(self.own)
        self.enemies, self.enemy_cells = [], 0
        for contact in self.mission.enemies:
            if contact.hull_left:
                self.enemies.append(contact)
                self.enemy_cells |= contact.tracker.cells
        if self.mission.allies:
            self.allies = [contact for contact in self.mission.allies if contact.hull_left]
        self.others = self.enemies + self.allies
        self.urgency = self.mission.urgency(view.round)

    def frailty_of(self, contact: Contact) -> float:
        """How much a boat's hull matters: less while it has plenty, and the crew has a goal."""
        has_goal = self.foresight and self.foresight.worth.has_goal
        # Where hits send boats back, the race may last until one sinks: no hull is spare.
        if not (self.style.reserve and has_goal) or self.exile:
            return 1.0
        share = min(self.style.reserve / max(contact.hull_left, 1), 1)
        return share * share

    def exposure(self, cells: Cells) -> float:
        """The `accuracy` of a shot at a boat that may be on these cells."""
        if not self.long_odds:
            return 3 / ((cells.bit_count() or 1) + 2)
        share = self.sea.bunching(cells)
        return share if share > 0.5 else share * self.long_odds

    def turns_in_hand(self, enemy: Contact) -> int:
        """The turns that the crew plays after this one, before a surfaced enemy is back."""
        turns = enemy.wakes - self.view.round - (enemy.seat < self.own.seat)
        return turns if turns > 0 else 0

    def spent(self, gear: Gear) -> Cells:
        """The cells of a weapon's aim marker that are used up, or no longer carry the marker."""
        marker = gear.system.aim_marker
        spent = self.view.position.spent.get(marker, 0)
        return spent | ~self.sea.marks[marker] if marker in self.sea.rules.shifting else spent

    def is_loaded(self, gear: Gear) -> bool:
        """Whether a system lacks at most the mark of one move."""
        boat = self.boat
        is_charged = boat.charges.get(gear.gauge_id, 0) + 1 >= gear.gauge
        return is_charged and self.can_pay(gear) and not boat.has_used_up(gear.system)

    def can_pay(self, gear: Gear) -> bool:
        costs = gear.system.costs
        return not costs or self.boat.tracks[costs.track] >= costs.amount

    def is_place_for(self, gear: Gear, spot: Cells) -> bool:
        return not gear.system.only_on or bool(self.sea.marked(gear.system.only_on) & spot)

    def free_water(self) -> Cells:
        """The cells that the boat may enter once it has left its own."""
        return self.clear_water() & ~self.sea.blocked

    def clear_water(self) -> Cells:
        """The cells from which neither its route nor its mines will then keep it."""
        sea, boat = self.sea, self.boat
        barred = boat.route | boat.spot if sea.route_blocks else 0
        return sea.water & ~(barred | boat.mined if sea.mines_block else barred)

    def loss(self, damage: float) -> float:
        """The cost to the crew of taking this damage."""
        if damage >= self.own.hull_left:
            return 20.0
        return damage * self.frailty * max(self.stakes[self.team.id], 0.7)

    def quarry(self) -> Contact | None:
        """The enemy that matters most, by what is at stake and how well it is known."""
        if len(self.enemies) < 2:
            return self.enemies[0] if self.enemies else None
        here = self.sea.board.first(self.boat.spot)

        def appeal(enemy: Contact) -> float:
            there = self.sea.board.first(enemy.tracker.cells)
            away = abs(here.x - there.x) + abs(here.y - there.y)
            stake = self.stakes[enemy.id] * (10 if enemy.destination else 1)
            return stake * (0.5 + accuracy(enemy.tracker.count)) / (away + 12)

        return max(self.enemies, key=appeal)

    def slips(self) -> bool:
        """Whether the crew makes this decision at random, as a novice sometimes does."""
        return self.style.slips > 0 and self.dice.roll() < self.style.slips
