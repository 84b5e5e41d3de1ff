"""Plays an example, up to its first line that does not hold."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import Message, joined, say
from sublang.compiler.examples.drawing import drawing
from sublang.compiler.examples.explanation import outcome_words, value_words
from sublang.compiler.examples.facts import assume, conflicts, observe
from sublang.compiler.examples.given_chance import GivenChance, NotAsGiven
from sublang.compiler.examples.refusals import refusal_words
from sublang.compiler.examples.waiting import pass_time
from sublang.rules.model.cues import due_round
from sublang.rules.model.examples import BOAT_FACTS, CELL_FACTS, ExampleLine, Fact
from sublang.rules.model.scenario import Example, Mode
from sublang.rules.model.steps import Dice, Step, Wait
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.clock import Clock
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Position, TooMuchWork
from sublang.rules.referee.steps import apply, judge

_MOST_OUTCOMES = 40  # Enough for any step by itself.


class Failure(NamedTuple):
    line: int  # An index into the script, like `step`.
    message: Message
    help: Message
    step: int | None = None  # The step that a failed expectation is about.
    impossible: bool = False  # The givens are at fault, and nothing was played from them.


@dataclass
class Allowance:
    """The work left for all of a file's examples. Only mine chains and events can cost much."""

    chained_explosions: int = limits.CHAINED_EXPLOSIONS
    event_lines: int = limits.PLAYED_EVENT_LINES


def run_example(mode: Mode, example: Example, allowance: Allowance | None = None) -> Failure | None:
    """The example's first failure, or None. `mode` is the mode that the example names."""
    player = _Player(mode._replace(map=example.map or mode.map), example.script)
    player.allowance = allowance
    player.pay_for_events()
    for index, line in enumerate(example.script):
        is_step = isinstance(line, Step)
        if allowance and is_step and allowance.chained_explosions < 0:
            raise TooMuchWork
        try:
            player.play(index)
        except TooMuchWork:
            player.pay_for_events()  # Then the allowance tells what has run out.
            raise
        except NotAsGiven as lack:
            return Failure(index, lack.message, lack.help, impossible=True)
        if allowance and is_step:
            chains = (outcome for outcome in player.position.outcomes if isinstance(outcome, Chain))
            allowance.chained_explosions -= sum(len(each.explosions[1:]) for each in chains)
        if failure := player.verify(index, line):
            return failure
    return None


class _Player:
    def __init__(self, mode: Mode, script: tuple[ExampleLine, ...]) -> None:
        self.mode, self.script, self.chance = mode, script, GivenChance()
        self.position = Position(mode, self.chance)
        self.givens: dict[int, Fact] = {}  # The present run of givens, by their index.
        self.step: int | None = None  # The last step's index, unless givens have followed it.
        self.refusal: Refusal | None = None
        self.allowance: Allowance | None = None
        self.clock: Clock | None = None  # Once time has begun to pass.
        self.round = 0

    def play(self, index: int) -> None:
        line = self.script[index]
        if isinstance(line, Step):
            self.step, self.refusal, self.position.outcomes = index, judge(self.position, line), []
            if not self.refusal:
                apply(self.position, line)
                self.pay_for_events()
        elif isinstance(line, Wait):
            self.step, self.refusal = index, None
            self.chance.cards = deque(line.cards)
            self.wait(due_round(self.mode, line) or 0)
            if self.position.winners is None:
                self.chance.check_all_drawn()
        elif isinstance(line, Dice):
            self.chance.give(line, follows_dice=isinstance(self.script[index - 1], Dice))
        elif line.verb == "given":
            self.givens = self.givens if index - 1 in self.givens else {}
            self.givens[index] = line
            if self.ends_givens(index):
                self.step = self.refusal = None
                later = map(self.script.__getitem__, range(index + 1, len(self.script)))
                then = next((each for each in later if not isinstance(each, Dice)), None)
                is_start = isinstance(then, Wait) and not (then.turns or then.minutes)
                assume(self.position, list(self.givens.values()), before_start=is_start)

    def wait(self, until: int) -> None:
        position, outcomes = self.position, []
        is_start = not (self.clock or until) and position.winners is None
        self.clock = self.clock or Clock(position)
        if is_start:
            self.clock.end_round(0)
            outcomes += position.outcomes
        for _ in pass_time(position, self.clock, self.round, until):
            outcomes += position.outcomes
            self.pay_for_events()
        self.pay_for_events()
        position.outcomes, self.round = outcomes, max(self.round, until)

    def pay_for_events(self) -> None:
        if self.allowance:
            self.allowance.event_lines -= self.position.event_lines
            self.position.event_lines = 0
            self.position.most_event_lines = self.allowance.event_lines
            if self.allowance.event_lines < 0:
                raise TooMuchWork

    def ends_givens(self, index: int) -> bool:
        following = self.script[index + 1 : index + 2]
        return not any(isinstance(line, Fact) and line.verb == "given" for line in following)

    def verify(self, index: int, line: ExampleLine) -> Failure | None:
        if isinstance(line, (Wait, Dice)):
            return None
        if isinstance(line, Step):
            return self.verify_step(index, line)
        if line.verb == "given":
            return self.verify_givens(index) if self.ends_givens(index) else None
        return (self.expect_refusal if line.kind == "refused" else self.expect)(index, line)

    def verify_givens(self, last: int) -> Failure | None:
        for boat in self.position.boats.values():
            for facts, message, help in conflicts(self.position, boat):
                involved = [
                    index
                    for index, fact in self.givens.items()
                    if fact.team == boat.id
                    and not {(fact.kind, fact.system), (fact.kind, None)}.isdisjoint(facts)
                ]
                return Failure(max(involved, default=last), message, help, impossible=True)
        return None

    def verify_step(self, index: int, step: Step) -> Failure | None:
        if not self.refusal:
            return None
        for line in islice(self.script, index + 1, None):
            if not isinstance(line, Fact) or line.verb == "given":
                break
            if line.kind == "refused":
                return None
        message = say("this step is refused: {why}", why=self.why_refused())
        advice = say("if that is the point, add 'expect refused {reason}' below it")
        help = self.explain([advice.fill(reason=self.refusal.reason)], step.team)
        return Failure(index, message, help)

    def expect_refusal(self, index: int, fact: Fact) -> Failure | None:
        wanted, refusal = fact.value, self.refusal
        if refusal and wanted in (None, refusal.reason):
            return None
        message = say("expected a refusal, but the step is allowed")
        if refusal:
            message = say("expected the refusal {wanted}, but it is {found}", found=refusal.reason)
        elif wanted:
            message = say("expected the refusal {wanted}, but the step is allowed")
        help = self.explain([self.why_refused()] if refusal else [])
        return Failure(index, message.fill(wanted=wanted), help, self.step)

    def expect(self, index: int, fact: Fact) -> Failure | None:
        board, actual = self.position.board, observe(self.position, fact)
        if actual == fact.value:
            return None
        notes, player = [], self
        if fact.kind in CELL_FACTS and actual and fact.value:
            if missing := fact.value & ~actual:
                notes.append(say("missing: {cells}", cells=value_words(board, fact, missing)))
            if extra := actual & ~fact.value:
                notes.append(say("extra: {cells}", cells=value_words(board, fact, extra)))
        if fact.kind == "hacked":
            note = say("'hacked' lists {team}'s own systems that an enemy has hacked")
            notes.append(note.fill(team=fact.team))
        if fact.kind == "winner" and self.mode.is_mission and "draw" in (fact.value, actual):
            notes.append(say("in a mission, 'draw' means that it is lost"))
        if fact.kind in (*BOAT_FACTS, "winner", "map"):
            if cause := self.at_last_change(index, fact):
                player = cause
            else:
                notes.append(say("no step has changed that"))
        if player.refusal:
            notes.append(say("the step was refused: {why}", why=player.why_refused()))
        message = say(
            "expected {subject} {wanted}, but it is {found}",
            subject=" ".join(filter(None, [fact.team, fact.kind, fact.system])),
            wanted=value_words(board, fact, fact.value),
            found=value_words(board, fact, actual),
        )
        return Failure(index, message, player.explain(notes, fact.team), player.step)

    def at_last_change(self, end: int, fact: Fact) -> "_Player | None":
        """A replay up to the step that made a fact what it is, unless it was given so."""
        player, cause = _Player(self.mode, self.script), None
        for index in range(end):
            was = observe(player.position, fact)
            player.play(index)
            cause = cause if observe(player.position, fact) == was else player.step
        if cause is None:
            return None
        player = _Player(self.mode, self.script)
        for index in range(cause + 1):
            player.play(index)
        return player

    def last_step(self) -> Step | None:
        line = None if self.step is None else self.script[self.step]
        return line if isinstance(line, Step) else None

    def why_refused(self) -> Message:
        step = self.last_step()
        assert step and self.refusal
        return refusal_words(self.position, step, self.refusal)

    def explain(self, notes: list[Message], about: str | None = None) -> Message:
        position, step = self.position, self.last_step()
        latest = position.outcomes[-_MOST_OUTCOMES:]
        told = (line for outcome in latest for line in outcome_words(position, outcome, about))
        return joined([*notes, *told, *drawing(position, about, step.cell if step else None)], "\n")
