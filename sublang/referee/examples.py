"""Plays an example, up to its first line that does not hold."""

from itertools import groupby
from typing import NamedTuple

from sublang.model.examples import Example, Fact, Step
from sublang.model.scenario import Mode
from sublang.referee.account import account, value_words
from sublang.referee.facts import assume, conflicts, observe
from sublang.referee.position import Outcome, Position, Refusal, start
from sublang.referee.steps import play


class Failure(NamedTuple):
    line: int  # An index into the script, like `step`.
    message: str
    help: str
    step: int | None = None  # The step that a failed expectation is about.
    impossible: bool = False  # The givens are at fault, and nothing was played from them.


def run_example(mode: Mode, example: Example) -> Failure | None:
    """`mode` is the scenario's mode that the example names."""
    player = _Player(mode._replace(map=example.map or mode.map), example.script)
    for is_given, run in groupby(range(len(example.script)), player.is_given):
        failures = [player.assume(list(run))] if is_given else map(player.follow, run)
        if failure := next(filter(None, failures), None):
            return failure
    return None


class _Player:
    def __init__(self, mode: Mode, script: tuple[Step | Fact, ...]) -> None:
        self.mode, self.script = mode, script
        self.reset(start(mode))

    def reset(self, position: Position) -> None:
        self.before, self.outcome = position, Outcome(position)
        self.step: int | None = None
        self.refusal: Refusal | None = None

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
        return self.reset(position)

    def follow(self, index: int) -> Failure | None:
        line = self.script[index]
        return self.take(index, line) if isinstance(line, Step) else self.expect(index, line)

    def take(self, index: int, step: Step) -> Failure | None:
        self.reset(self.outcome.position)
        self.step = index
        result = play(self.mode, self.before, step)
        if isinstance(result, Outcome):
            self.outcome = result
            return None
        self.refusal = result
        if self.awaits_refusal(index + 1):
            return None
        advice = f"if that is the point, add 'expect refused {result.reason}' below it"
        message = f"this step is refused: {result.message}"
        return Failure(index, message, self.explain(advice))

    def awaits_refusal(self, index: int) -> bool:
        for line in self.script[index:]:
            if isinstance(line, Step) or line.verb == "given":
                break
            if line.kind == "refused":
                return True
        return False

    def expect(self, index: int, fact: Fact) -> Failure | None:
        refusal = self.refusal
        notes = [f"the step was refused: {refusal.message}"] if refusal else []
        if fact.kind == "refused":
            if refusal and fact.value in (None, refusal.reason):
                return None
            expected = f"the refusal {fact.value}" if fact.value else "a refusal"
            actual = f"it is {refusal.reason}" if refusal else "the step is allowed"
            return Failure(
                index, f"expected {expected}, but {actual}", self.explain(*notes), self.step
            )
        actual = observe(self.mode, self.outcome, fact)
        if actual == fact.value:
            return None
        subject = " ".join(filter(None, [fact.team, fact.kind, fact.system]))
        wanted, found = (value_words(self.mode, fact, value) for value in (fact.value, actual))
        if fact.kind in ("blast", "route", "laid") and actual and fact.value:
            for word, cells in (("missing", fact.value & ~actual), ("extra", actual & ~fact.value)):
                notes += [f"{word}: {value_words(self.mode, fact, cells)}"] if cells else []
        if fact.kind == "hacked":
            notes.append(f"'hacked' lists {fact.team}'s own systems that an enemy has hacked")
        message = f"expected {subject} {wanted}, but it is {found}"
        return Failure(index, message, self.explain(*notes, about=fact.team), self.step)

    def explain(self, *notes: str, about: str | None = None) -> str:
        step = None if self.step is None else self.script[self.step]
        aimed = step.cell if isinstance(step, Step) else None
        return "\n".join([*notes, *account(self.mode, self.before, self.outcome, about, aimed)])
