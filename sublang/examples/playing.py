"""Plays an example, up to its first line that does not hold."""

from itertools import groupby, islice
from typing import NamedTuple

from sublang.examples.explanation import account, value_words
from sublang.examples.facts import assume, conflicts, observe
from sublang.model.examples import BOAT_FACTS, CELL_FACTS, Example, Fact
from sublang.model.scenario import Mode
from sublang.model.steps import Step
from sublang.referee.position import Outcome, Position, Refusal, start
from sublang.referee.steps import play


class Failure(NamedTuple):
    line: int  # An index into the script, like `step`.
    message: str
    help: str
    step: int | None = None  # The step that a failed expectation is about.
    impossible: bool = False  # The givens are at fault, and nothing was played from them.


class _Moment(NamedTuple):
    """A step, or with no step a run of givens, and the positions around it."""

    step: int | None
    before: Position
    after: Position
    refusal: Refusal | None = None


def run_example(mode: Mode, example: Example) -> Failure | None:
    """`mode` is the scenario's mode that the example names."""
    player = _Player(mode._replace(map=example.map or mode.map), example.script)
    for is_given, indexes in groupby(range(len(example.script)), player.is_given):
        run = list(indexes)
        failures = [player.assume(run)] if is_given else map(player.follow, run)
        if failure := next(filter(None, failures), None):
            return failure
    return None


class _Player:
    def __init__(self, mode: Mode, script: tuple[Step | Fact, ...]) -> None:
        self.mode, self.script = mode, script
        position = start(mode)
        self.outcome = Outcome(position)  # Chains are large, so only the last is kept.
        self.history = [_Moment(None, position, position)]

    def record(self, step: int | None, outcome: Outcome, refusal: Refusal | None = None) -> None:
        self.history.append(_Moment(step, self.outcome.position, outcome.position, refusal))
        self.outcome = outcome

    def is_given(self, index: int) -> bool:
        line = self.script[index]
        return isinstance(line, Fact) and line.verb == "given"

    def assume(self, run: list[int]) -> Failure | None:
        facts = {index: fact for index in run if isinstance(fact := self.script[index], Fact)}
        position = assume(self.mode, self.outcome.position, list(facts.values()))
        for conflict in conflicts(self.mode, position):
            involved = [
                index
                for index, fact in facts.items()
                if fact.team == conflict.team
                and not {(fact.kind, fact.system), (fact.kind, None)}.isdisjoint(conflict.facts)
            ]
            blamed = max(involved, default=run[-1])
            return Failure(blamed, conflict.message, conflict.help, impossible=True)
        self.record(None, Outcome(position))
        return None

    def follow(self, index: int) -> Failure | None:
        line = self.script[index]
        if isinstance(line, Step):
            return self.take(index, line)
        return (self.expect_refusal if line.kind == "refused" else self.expect)(index, line)

    def take(self, index: int, step: Step) -> Failure | None:
        before = self.outcome.position
        result = play(self.mode, before, step)
        if isinstance(result, Outcome):
            self.record(index, result)
            return None
        self.record(index, Outcome(before), result)
        if self.awaits_refusal(index + 1):
            return None
        advice = f"if that is the point, add 'expect refused {result.reason}' below it"
        help = self.explain(self.history[-1], [advice], step.team)
        return Failure(index, f"this step is refused: {result.message}", help)

    def awaits_refusal(self, index: int) -> bool:
        for line in islice(self.script, index, None):
            if isinstance(line, Step) or line.verb == "given":
                break
            if line.kind == "refused":
                return True
        return False

    def expect_refusal(self, index: int, fact: Fact) -> Failure | None:
        moment = self.history[-1]
        refusal = moment.refusal
        if refusal and fact.value in (None, refusal.reason):
            return None
        expected = f"the refusal {fact.value}" if fact.value else "a refusal"
        actual = f"it is {refusal.reason}" if refusal else "the step is allowed"
        help = self.explain(moment, [refusal.message] if refusal else [])
        return Failure(index, f"expected {expected}, but {actual}", help, moment.step)

    def expect(self, index: int, fact: Fact) -> Failure | None:
        mode, moment = self.mode, self.history[-1]
        actual = observe(mode, self.outcome, fact)
        if actual == fact.value:
            return None
        notes = []
        if fact.kind in CELL_FACTS and actual and fact.value:
            for word, cells in (("missing", fact.value & ~actual), ("extra", actual & ~fact.value)):
                notes += [f"{word}: {value_words(mode, fact, cells)}"] if cells else []
        if fact.kind == "hacked":
            notes.append(f"'hacked' lists {fact.team}'s own systems that an enemy has hacked")
        if fact.kind in BOAT_FACTS or fact.kind == "winner":
            if cause := self.last_change(fact):
                moment = cause
            else:
                notes.append("no step has changed that")
        notes += [f"the step was refused: {moment.refusal.message}"] if moment.refusal else []
        subject = " ".join(filter(None, [fact.team, fact.kind, fact.system]))
        wanted, found = (value_words(mode, fact, value) for value in (fact.value, actual))
        message = f"expected {subject} {wanted}, but it is {found}"
        return Failure(index, message, self.explain(moment, notes, fact.team), moment.step)

    def last_change(self, fact: Fact) -> _Moment | None:
        """The step that made a fact what it is, unless it was given so."""
        for moment in reversed(self.history):
            was = observe(self.mode, Outcome(moment.before), fact)
            if was != observe(self.mode, Outcome(moment.after), fact):
                return None if moment.step is None else moment
        return None

    def explain(self, moment: _Moment, notes: list[str], about: str | None = None) -> str:
        step = None if moment.step is None else self.script[moment.step]
        outcome, aimed = Outcome(moment.after), None
        if isinstance(step, Step):
            result, aimed = play(self.mode, moment.before, step), step.cell
            outcome = result if isinstance(result, Outcome) else outcome
        return "\n".join([*notes, *account(self.mode, moment.before, outcome, about, aimed)])
