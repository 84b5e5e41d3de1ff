"""One crew for one game. What it decides depends only on its seed and its view."""

from collections.abc import Sequence
from typing import Literal, assert_never, get_args

from sublang.host.crews import (
    anchors,
    defence,
    gunnery,
    outfitting,
    pilot,
    questions,
    steering,
    tactics,
)
from sublang.host.crews.blows import provoked
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.caches import mode_known_to
from sublang.host.crews.dice import Dice
from sublang.host.crews.style import ACE, NOVICE, TABLE, VETERAN, Style
from sublang.host.game.announcements import Heard
from sublang.host.game.choices import END, SURFACE, Asked
from sublang.host.game.view import View
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Mode
from sublang.rules.model.steps import Choice
from sublang.rules.model.vocabulary import ATTACKS, DASHES

Skill = Literal["random", "novice", "veteran", "table", "ace"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
STYLES: dict[Skill, Style] = {
    "random": NOVICE, "novice": NOVICE, "veteran": VETERAN, "table": TABLE, "ace": ACE,
}  # fmt: skip

_QUESTIONS: dict[Asked | None, int] = {asked: n for n, asked in enumerate(get_args(Asked))}
_WORTH_A_USE = 0.05
_WORTH_A_TURN = 0.1
_SAVED = 0.8


def _has_to_weigh(view: View) -> bool:
    """Whether a decision is about a course or a system."""
    if view.asked == "act":
        return bool(view.boat.mines or view.ready())
    return view.asked in ("move", "dive")


class Crew:
    """A computer crew on typed views.

    With `upgrade_kept` it never swaps. `style` replaces that of its skill, for tuning.
    """

    def __init__(
        self,
        mode: Mode,
        team: str,
        skill: Skill,
        seed: int,
        upgrade_kept: bool = False,
        style: Style | None = None,
    ) -> None:
        own = mode.team(team)
        assert own
        self._is_random, self._upgrade_kept = skill == "random", upgrade_kept
        self.bridge = Bridge(
            mode_known_to(mode, own), own, style or STYLES[skill], Dice(seed, team)
        )
        self._course = END  # The last move or dash, whose marks a host may ask for one by one.
        self._planned_at = 0  # How many moves the boat had made before that one.

    def belief(self, heard: Sequence[Heard], round: int = 0) -> dict[str, Cells]:
        """The cells on which the crew thinks each enemy afloat may be."""
        self.bridge.listener.listen(heard, round)
        return {c.id: c.tracker.cells for c in self.bridge.mission.enemies if c.hull_left}

    def decide(self, view: View) -> Choice:
        """The crew's choice for what the view asks. A move or dash includes its marks."""
        bridge, asked = self.bridge, view.asked
        assert asked
        bridge.dice.turn_to(len(view.heard) * len(_QUESTIONS) + _QUESTIONS[asked])
        if self._is_random:
            return self._at_random(view)
        bridge.look(view)
        if bridge.exile and bridge.boat.spot:
            bridge.anchorage = anchors.anchorage(bridge)
        if bridge.foresight and bridge.sea.rules.needs_pilot and _has_to_weigh(view):
            pilot.plan(bridge, bridge.foresight)
        match asked:
            case "move":
                self._course = gunnery.trigger(bridge) or self._take_turn(view)
                self._planned_at = bridge.own.moves
                swaps = self._course is SURFACE and not self._upgrade_kept
                return outfitting.surface(bridge) if swaps else self._course
            case "act":
                self._course = gunnery.trigger(bridge) or self._act(view, _WORTH_A_USE) or END
                self._planned_at = bridge.own.moves
                return self._course
            case "charge" | "break":
                course = self._marked(view.step) if view.step else self._course
                planned = Choice("charge", system=course.charge)
                if asked == "break":
                    planned = Choice("break", symbol=course.symbol)
                return planned if planned in view.offered else view.offered[0]
            case "counter":
                return defence.counter(bridge)
            case "answer":
                return questions.answer(bridge)
            case "equip":
                return outfitting.equip(bridge)
            case "dive":
                return outfitting.dive(bridge)
            case _:
                assert_never(asked)

    def _marked(self, step: Choice) -> Choice:
        """A move or dash with its marks: those planned, unless a person has set the course."""
        course, is_fresh = self._course, self._planned_at == self.bridge.own.moves
        is_ours = (course.system, course.direction) == (step.system, step.direction)
        return course if is_ours and is_fresh else steering.with_marks(self.bridge, step)

    def _at_random(self, view: View) -> Choice:
        dice, systems = self.bridge.dice, view.usable()
        choices = [c for c in view.choices_but_uses() if not (c.swap and self._upgrade_kept)]
        kinds = [*(choice.kind for choice in choices), *(system.action for system in systems)]
        kind = dice.pick(list(dict.fromkeys(kinds)))
        if fitting := [system for system in systems if system.action == kind]:
            return view.some_use(dice.pick(fitting), dice.pick)
        return dice.pick([choice for choice in choices if choice.kind == kind])

    def _take_turn(self, view: View) -> Choice:
        may_use = view.is_live or view.position.mode.movement.is_move_or_use
        use = self._act(view, _WORTH_A_TURN) if may_use else None
        return use or steering.move_or_surface(self.bridge)

    def _act(self, view: View, most: float) -> Choice | None:
        """The best use of a system, counting its price and events, if worth more than `most`."""
        bridge, best = self.bridge, None
        for system in view.ready():
            if view.is_live and system.id in view.used:  # Or a free use would keep it from moving.
                continue
            weigh = steering.dash if system.action in DASHES else tactics.best_use
            option = weigh(bridge, gear := bridge.own.gear[system.id])
            if not option and gear.has_use_events:
                option = tactics.idle_use(bridge, gear)
            if option:
                worth, choice = option
                if bridge.foresight:
                    # What is saved up for a weapon is there to be fired.
                    worth += _SAVED if worth and system.costs and system.action in ATTACKS else 0
                    worth += bridge.foresight.gain(Cue(used=system.id), bridge.boat.spot)
                    worth += provoked(bridge, gear.provocation)
                if worth > most:
                    most, best = worth, choice
        return best
