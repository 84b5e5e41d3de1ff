"""A whole playtest of one scenario, and whether it meets its pack's demands."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import Message, joined, say
from sublang.compiler.describe.rules import Description
from sublang.compiler.language.values import RequiredRange
from sublang.compiler.project.loader import is_compiled
from sublang.compiler.project.pipeline import Project
from sublang.compiler.resolve.pack import ranges_for
from sublang.host.crews.crew import Crew, Skill
from sublang.host.game.choices import MOVES
from sublang.host.game.match import Match
from sublang.rules.model.scenario import Mode, Scenario
from sublang.rules.referee.position import TooMuchWork
from sublang.tools.edits.source import Source
from sublang.tools.playtest.fairness import Fairness
from sublang.tools.playtest.figures import DEFAULT_GAMES
from sublang.tools.playtest.flaws import FAILING
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.schedule import Playtest
from sublang.tools.playtest.sections import assumptions
from sublang.tools.playtest.series import Seat, Series
from sublang.tools.playtest.suggestions import Advice, advise
from sublang.tools.playtest.workers import Recording, Workers


class TooManyEvents(Exception):
    """A mode whose events would make each game take too much time and memory."""


class Options(NamedTuple):
    skill: Skill = "veteran"
    team_skills: Mapping[str, Skill] = {}  # Of the teams that have another.
    seed: int = 0
    games: int = DEFAULT_GAMES
    is_quick: bool = False


class ModeTest(NamedTuple):
    results: Results
    required: Sequence[RequiredRange]
    advice: Advice | None = None


class ScenarioTest(NamedTuple):
    path: str
    scenario: Scenario
    modes: list[ModeTest]

    def complaints(self) -> Iterator[tuple[bool, Message]]:
        """For each mode not shown to meet its pack's balance: whether it fails, and why."""
        for results, required, _ in self.modes:
            fairness = Fairness(results, Description(results.mode))
            judgement = fairness.judgement
            if not required or judgement.meets_pack:
                continue
            place = required[0].place.location
            heading = say("{scenario}, {mode} ({path}:{line}):").fill(
                scenario=self.scenario.id, mode=results.mode.id, path=place.path, line=place.line
            )
            reasons = [fairness.message(flaw) for flaw in judgement.flaws if flaw.kind in FAILING]
            if judgement.is_undecided or not reasons:
                reasons.append(fairness.why_no_verdict)
            parts = heading, fairness.pack_standing, *reasons, assumptions(results)
            yield judgement.meets_pack is False, joined(filter(None, parts))


def required_of(project: Project, path: str, mode: Mode) -> list[RequiredRange]:
    """The lines of the file's pack that require a balance of this mode. A mission has none."""
    pack = None if is_compiled(path) or mode.is_mission else project.packs.governing(path)
    return ranges_for(mode.id, pack.balance) if pack else []


def _runs_too_many_events(mode: Mode) -> bool:
    """Whether a trial game passes the limit. Many events are no burden if few of them happen."""
    lines = sum(1 + len(event.body) for event in mode.events)
    searches = sum(each.traits.link == "toward" for event in mode.events for each in event.effects)
    lines += searches * mode.map.board.water.bit_count()  # A search counts a line for each step.
    if lines * len(mode.teams) * limits.TRIAL_ROUNDS <= limits.TRIAL_EVENT_LINES:
        return False
    match = Match(mode, seed=0)
    match.position.most_event_lines = limits.TRIAL_EVENT_LINES
    crews = {team.id: Crew(mode, team.id, "random", seed=0) for team in mode.teams}
    try:
        while (view := match.waiting) and match.round <= limits.TRIAL_ROUNDS:
            choice = crews[view.team].decide(view)
            if choice.kind == "surface":  # Random crews surface far more often than all others.
                choice = next((MOVES[direction] for direction in view.directions()), choice)
            match.choose(choice)
            if match.position.event_lines > limits.TRIAL_EVENT_LINES:
                return True
    except TooMuchWork:
        return True
    return False


def playtest_of(
    project: Project, path: str, scenario: Scenario, mode: Mode, options: Options
) -> Playtest:
    """The playtest of one mode. Raises TooManyEvents, with a message."""
    if _runs_too_many_events(mode):
        refusal = say(
            "{path} cannot be playtested in {mode} mode: its events run more than {limit:,} lines "
            "in {rounds} rounds; shorten those that happen most often"
        )
        limit, rounds = limits.TRIAL_EVENT_LINES, limits.TRIAL_ROUNDS
        raise TooManyEvents(refusal.fill(path=path, mode=mode.id, limit=limit, rounds=rounds))
    seats = tuple(Seat(options.team_skills.get(team.id, options.skill)) for team in mode.teams)
    main, within = Series("main", seats, options.seed, options.games), None
    if required := required_of(project, path, mode):
        within = max(x.least for x in required) / 100, min(x.most for x in required) / 100
    return Playtest(scenario, mode, main, within, options.is_quick)


def run(
    workers: Workers,
    project: Project,
    path: str,
    playtests: Sequence[Playtest],
    write: Callable[[bytes], object] | None,
) -> ScenarioTest:
    """Plays the modes of one scenario. `write` is given the game records of the main series."""
    scenario, tests = playtests[0].scenario, []
    for each in playtests:
        recording = Recording(scenario.id, write) if write else None
        results = workers.run(each.mode, each.schedule(), recording)
        tests.append(ModeTest(results, required_of(project, path, each.mode)))
    return ScenarioTest(path, scenario, tests)


def advised(workers: Workers, project: Project, test: ScenarioTest) -> ScenarioTest:
    """The test with advice for each mode: changes to even it out, if it is unfair."""
    source = Source(test.path, "\n".join(project.loader.lines(test.path)))
    modes = [mode._replace(advice=advise(workers, source, mode.results)) for mode in test.modes]
    return test._replace(modes=modes)
