"""A whole playtest of one scenario, and whether it meets its pack's demands."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sublang.base.text.messages import Message, joined, say
from sublang.compiler.describe.rules import Description
from sublang.compiler.language.values import RequiredRange
from sublang.compiler.project.pipeline import Project
from sublang.compiler.resolve.pack import ranges_for
from sublang.host.crews.crew import Skill
from sublang.rules.model.scenario import Mode, Scenario
from sublang.tools.edits.source import Source
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.schedule import first_series, playtest
from sublang.tools.playtest.sections import Report, assumptions
from sublang.tools.playtest.series import Series, seated
from sublang.tools.playtest.suggestions import NOTHING_TO_MEND, Advice, advise
from sublang.tools.playtest.workers import Recording, Workers


class Order(NamedTuple):
    """The series to play for each mode of a scenario, and the balance that its pack requires."""

    path: str
    scenario: Scenario
    plans: list[tuple[Mode, list[Series]]]
    required: tuple[RequiredRange, ...]

    @property
    def games(self) -> int:
        return sum(series.games for _, planned in self.plans for series in planned)


class ModeTest(NamedTuple):
    results: Results
    required: list[RequiredRange]
    advice: Advice | None = None

    @property
    def breaches(self) -> list[tuple[RequiredRange, str]]:
        """Each required range that is missed, with the side that is outside it."""
        outside = self.results.balance.outside
        return [(each, side) for each in self.required for side in outside(each.least, each.most)]

    @property
    def is_unfair(self) -> bool:
        return self.results.balance.verdict == "uneven" or bool(self.breaches)


class ScenarioTest(NamedTuple):
    path: str
    scenario: Scenario
    modes: list[ModeTest]

    def complaints(self) -> Iterator[Message]:
        for test in self.modes:
            results = test.results
            for required, side in test.breaches:
                place = required.place.location
                low, high = results.balance.shares[side].interval()
                complaint = say(
                    "{scenario}, {mode}: the share of {side} is between {low:.1%} and {high:.1%}, "
                    "and {path}:{line} requires {least}% to {most}%."
                ).fill(
                    scenario=self.scenario.id,
                    mode=results.mode.id,
                    side=Report(results, Description(results.mode)).side(side),
                    low=low,
                    high=high,
                    path=place.path,
                    line=place.line,
                    least=required.least,
                    most=required.most,
                )
                yield joined(filter(None, [complaint, assumptions(results)]))


def order(
    project: Project,
    path: str,
    scenario: Scenario,
    only: str | None,
    skill: Skill,
    seed: int,
    games: int,
) -> Order:
    pack = project.packs.governing(path)
    modes = [mode for mode in scenario.modes if only in (None, mode.id)]
    plans = [
        (mode, first_series(mode, Series("main", seated(mode, skill), seed, games)))
        for mode in modes
    ]
    return Order(path, scenario, plans, pack.balance if pack else ())


def run(workers: Workers, order: Order, write: Callable[[bytes], object] | None) -> ScenarioTest:
    """Plays all series of the order. `write` is given the game records of the main series."""
    tests = []
    for mode, (main, *_) in order.plans:
        recording = Recording(order.scenario.id, write) if write else None
        results = workers.run(mode, playtest(order.scenario, mode, main), recording)
        tests.append(ModeTest(results, ranges_for(mode.id, order.required)))
    return ScenarioTest(order.path, order.scenario, tests)


def advised(workers: Workers, project: Project, test: ScenarioTest) -> ScenarioTest:
    """The test with advice for each mode: changes to even it out, if it is unfair."""
    source = Source(test.path, "\n".join(project.loader.lines(test.path)))

    def advice(mode: ModeTest) -> Advice:
        return advise(workers, source, mode.results) if mode.is_unfair else NOTHING_TO_MEND

    return test._replace(modes=[mode._replace(advice=advice(mode)) for mode in test.modes])
