"""Plays a file's examples."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, Related, declare
from sublang.base.text.messages import say
from sublang.compiler.examples.script_line import INVALID_EXAMPLE
from sublang.compiler.resolve.scenario import Resolved, Script
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.tree import Statement

if TYPE_CHECKING:
    from sublang.compiler.examples.playing import Allowance

_KRAKEN = """example "A needle, not a hammer" {
  given yellow carries kraken
  given yellow charge kraken full
  given blue at H8
  yellow use kraken H8
  expect blue damage %d
}"""

EXAMPLE_FAILED = declare(
    "example-failed",
    "error",
    say("An example does not play out as it says."),
    why=say(
        "Either the rules are not what their designer believes, or the example is out of date. "
        "Frontends test their engines against compiled examples, so a wrong one must not get out."
    ),
    bad=_KRAKEN % 2,
    good=_KRAKEN % 1,
)


class Verdict(NamedTuple):
    line: int
    title: str
    status: Literal["passed", "failed", "skipped"]


def verdict(statement: Statement, status: Literal["passed", "failed", "skipped"]) -> Verdict:
    return Verdict(statement.line, " ".join(value.text for value in statement.values), status)


def play_examples(resolved: Resolved) -> Iterator[tuple[Verdict, Diagnostic | None]]:
    """Each example's verdict and finding, for a file with no error outside its examples."""
    from sublang.compiler.examples.playing import Allowance
    from sublang.rules.referee.position import TooMuchWork

    allowance = Allowance()
    for index, script in enumerate(resolved.scripts):
        try:
            failure = _failure(resolved, script, allowance)
        except TooMuchWork:
            yield verdict(script.statement, "skipped"), _left_unplayed(script, allowance)
            yield from (
                (verdict(s.statement, "skipped"), None) for s in resolved.scripts[index + 1 :]
            )
            return
        passed = script.example and not failure
        yield verdict(script.statement, "passed" if passed else "failed"), failure


def _left_unplayed(script: Script, allowance: "Allowance") -> Diagnostic:
    message = say(
        "the examples from here on were not played: those so far set off more than {limit:,} mines",
        limit=limits.CHAINED_EXPLOSIONS,
    )
    help = say("lay fewer mines, or spread the examples over several files")
    if allowance.event_lines < 0:
        message = say(
            "the examples from here on were not played: they run more than {limit:,} lines of "
            "events",
            limit=limits.PLAYED_EVENT_LINES,
        )
        help = say("let less time pass, or spread the examples over several files")
    return replace(LIMIT_EXCEEDED.at(script.statement.locate(), message, help), severity="warning")


def _failure(resolved: Resolved, script: Script, allowance: "Allowance") -> Diagnostic | None:
    from sublang.compiler.examples.playing import run_example

    if script.example is None:
        return None
    mode = resolved.scenario.mode(script.example.mode)
    assert mode
    if not (failure := run_example(mode, script.example, allowance)):
        return None
    steps = [] if failure.step is None else [script.lines[failure.step]]
    related = [Related(say("after this step"), step.extent) for step in steps]
    check = INVALID_EXAMPLE if failure.impossible else EXAMPLE_FAILED
    location = script.lines[failure.line].extent
    return check.at(location, failure.message, failure.help or None, related=related)
