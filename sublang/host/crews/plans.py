"""A plan, and a crew that follows it. What the plan leaves open, the crew's skill decides."""

from typing import Literal, NamedTuple

from sublang.host.crews import habits
from sublang.host.crews.crew import STYLES, Crew, Skill
from sublang.host.crews.style import Style
from sublang.host.game.view import View
from sublang.rules.model.geometry import Cells, indexes
from sublang.rules.model.scenario import Mode
from sublang.rules.model.steps import Choice

NO_UPGRADE = "none"  # No system can have this name.

Leaning = Literal["bold", "hunting", "wary", "fleeing", "mining", "eager"]
# The factors by which each leaning multiplies the weights of a skill's `Style`.
LEANINGS: dict[Leaning, dict[str, float]] = {
    "bold": {
        "secrecy": 0.2, "fear_of_strikes": 0.2, "fear_of_mines": 0.3, "caution": 0.3,
        "discretion": 0.2, "reprisal": 0.2,
    },
    "hunting": {"hunt": 4, "pounce": 2, "ask": 1.5, "strike_early": 3},
    "wary": {"secrecy": 3, "fear_of_strikes": 2, "fear_of_mines": 1.5, "dash_early": 2},
    "fleeing": {"hunt": -2, "pounce": 0, "edge": 0, "strike_at": 2, "dash_early": 3},
    "mining": {"lay": 3, "trigger_at": 0.7},
    "eager": {"strike_at": 0.35, "trigger_at": 0.5, "strike_early": 4},
}  # fmt: skip


class Plan(NamedTuple):
    """What a crew has settled before the game. `Plan()` settles nothing."""

    upgrade: str | None = None  # A system's id or NO_UPGRADE. It is never swapped.
    starts: Cells = 0  # It dives on one of these, by lot.
    opening: tuple[Choice, ...] = ()  # Its first choices, for as long as they are allowed.
    haunt: str | None = None  # A marker that it makes for, and then keeps to.
    is_still: bool = False  # It never moves, or never once it is at its haunt.
    repeats: tuple[str, ...] = ()  # The systems that it charges first, and uses whenever it can.
    milks_surfacing: bool = False  # It surfaces whenever the events reward that.
    leanings: tuple[Leaning, ...] = ()  # One that stands twice counts twice.

    def merged(self, other: "Plan") -> "Plan":
        """This plan, with the other's leanings and whatever only the other settles."""
        settled = Plan._make(mine or theirs for mine, theirs in zip(self, other, strict=True))
        return settled._replace(leanings=tuple(sorted(self.leanings + other.leanings)))

    def style(self, skill: Skill) -> Style:
        weights = STYLES[skill]._asdict()
        for leaning in self.leanings:
            for name, factor in LEANINGS[leaning].items():
                weights[name] = abs(weights[name]) * factor
        return Style(**weights)


class PlannedCrew(Crew):
    """A crew with a plan. Like any other, it sees only its view."""

    def __init__(self, mode: Mode, team: str, skill: Skill, seed: int, plan: Plan) -> None:
        super().__init__(mode, team, skill, seed, bool(plan.upgrade), plan.style(skill))
        self._plan, self._opening = plan, list(reversed(plan.opening))

    def decide(self, view: View) -> Choice:
        plan, bridge = self._plan, self.bridge
        is_turn = view.asked in ("move", "act")
        if is_turn and (scripted := self._scripted(view)):
            return scripted
        choice = super().decide(view)
        if view.asked == "equip" and plan.upgrade:
            return Choice("equip", system=None if plan.upgrade == NO_UPGRADE else plan.upgrade)
        if view.asked == "dive" and plan.starts:
            return Choice("dive", cell=bridge.sea.cells[bridge.dice.pick(indexes(plan.starts))])
        if is_turn and plan.haunt:
            choice = habits.haunting(bridge, choice, plan.haunt)
        if is_turn and plan.repeats:
            choice = habits.repeating(bridge, choice, plan.repeats)
        if is_turn and plan.milks_surfacing:
            choice = habits.milking_surfacing(bridge, choice)
        if is_turn and plan.is_still:
            choice = habits.lying_still(bridge, choice, plan.haunt)
        return choice

    def _scripted(self, view: View) -> Choice | None:
        """The opening's next choice; None for good, once one is not allowed."""
        if not self._opening:
            return None
        choice = self._opening.pop()
        if choice.enemy:  # Teams that are alike share their openings.
            choice = choice._replace(enemy=next(iter(view.position.enemies(view.boat)), None))
        if view.allows(choice):
            return choice
        self._opening.clear()
        return None
