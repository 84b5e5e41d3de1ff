import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from sublang.apps.cli.console import (
    PATH,
    PATIENCE,
    Refusal,
    require_outputs,
    tell,
    translate_for_stderr,
    wants_colour,
    write_result,
)
from sublang.apps.cli.language import language_for
from sublang.apps.cli.playtest_input import scenarios_to_play
from sublang.apps.cli.project_input import (
    open_project,
    with_mode,
)
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.host.crews.crew import SKILLS, Skill
from sublang.rules.model.vocabulary import MODES, SUFFIX
from sublang.tools.playtest.figures import DEFAULT_GAMES, MOST_GAMES

if TYPE_CHECKING:
    from sublang.compiler.project.pipeline import Project
    from sublang.rules.model.scenario import Scenario
    from sublang.tools.playtest.running import Options, ScenarioTest
    from sublang.tools.playtest.schedule import Playtest
    from sublang.tools.playtest.workers import Workers

_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".txt": "text"}
_REDRAW_SECONDS = 0.1


class _SkillOfTeam(click.Choice[str]):
    """Offers the skills to a shell's completion. `_skills` judges a value, once teams are known."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value


@click.command("playtest")
@click.argument("paths", type=PATH, nargs=-1, metavar="[PATH]...")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    default=DEFAULT_GAMES,
    show_default=True,
    metavar="N",
    help="Games for each mode.",
)
@click.option("--mode", type=click.Choice(MODES, case_sensitive=False), help="Only this mode.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Plays other games.")
@click.option(
    "--skill",
    "skills",
    multiple=True,
    type=_SkillOfTeam(SKILLS),
    metavar="[TEAM=]SKILL",
    help="How well all crews play, or one team's: random, novice, table, veteran (the default) or "
    "ace. May be repeated.",
)
@click.option("--quick", is_flag=True, help="Skips the search for clever plans.")
@click.option(
    "--format",
    "printed",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="Of the report that is printed; by default text.",
)
@click.option(
    "-o",
    "--output",
    "out",
    type=PATH,
    metavar="REPORT.html",
    help="Also writes a page with charts and replays; or, by its name, .json or .txt.",
)
@click.option("--record", type=PATH, metavar="FILE", help="Writes each game as a line of JSON.")
@click.option("--suggest", is_flag=True, help="Looks for changes that even out an unfair scenario.")
def command(
    paths: tuple[str, ...],
    games: int,
    mode: str | None,
    seed: int,
    skills: tuple[str, ...],
    quick: bool,
    printed: str,
    out: str | None,
    record: str | None,
    suggest: bool,
) -> None:
    """Let computer crews play a scenario or a pack: is it fair, and how long is it?

    PATH may also be a compiled file. Exits with 1 where a mode surely fails its pack's
    'require balance'.
    """
    from sublang.compiler.project.saving import write_atomically
    from sublang.tools.playtest import running
    from sublang.tools.playtest.suggestions import most_games, why_not_tried

    written = _format_of(out)
    _require_own_file_for_records(record)
    project, names = open_project(paths)
    scenarios = scenarios_to_play(project, names, needs_source=suggest)
    with_mode(list(scenarios.values()), mode)
    skill, team_skills = _skills(skills, scenarios.values())
    options = running.Options(skill, team_skills, seed, games, quick)
    require_outputs(out, record)
    orders = _orders(project, scenarios, mode, options)
    with _workers() as workers, ExitStack() as stack:
        spool = stack.enter_context(tempfile.TemporaryFile()) if record else None
        write = spool.write if spool else None
        tests = _play(workers, project, orders, write)
        if suggest:
            unfair = sum(not why_not_tried(x.results) for test in tests for x in test.modes)
            with _progress(workers, unfair * most_games(games), say("Trying changes")):
                tests = [running.advised(workers, project, test) for test in tests]
        reports = _reporter(workers, tests, skill, seed, has_page=written == "html")
        # Each output is written even if another fails; the last one here goes first.
        with ExitStack() as outputs:
            if written:
                outputs.callback(lambda: write_result(reports(written, False), out))
            colour = wants_colour(sys.stdout)
            outputs.callback(lambda: write_result(reports(printed, colour), None))
            if spool and record:
                spool.seek(0)
                outputs.callback(write_atomically, record, spool)
    complaints = [complaint for test in tests for complaint in test.complaints()]
    for fails, complaint in complaints:
        line = say("error: {message}") if fails else say("warning: {message}")
        tell(line.fill(message=complaint))
    sys.exit(1 if any(fails for fails, _ in complaints) else 0)


def play_by_default(project: "Project", scenarios: dict[str, "Scenario"]) -> list["ScenarioTest"]:
    """What the command makes of these scenarios, by path, if it is given no option."""
    from sublang.tools.playtest.running import Options

    orders = _orders(project, scenarios, None, Options())
    with _workers() as workers:
        return _play(workers, project, orders, None)


def _orders(
    project: "Project", scenarios: dict[str, "Scenario"], mode: str | None, options: "Options"
) -> dict[str, list["Playtest"]]:
    from sublang.tools.playtest import running

    try:
        return {
            path: [running.playtest_of(project, path, scenario, each, options) for each in modes]
            for path, scenario in scenarios.items()
            if (modes := [each for each in scenario.modes if mode in (None, each.id)])
        }
    except running.TooManyEvents as problem:
        raise Refusal(problem.args[0]) from None


@contextmanager
def _workers() -> Iterator["Workers"]:
    from concurrent.futures import BrokenExecutor

    from sublang.tools.playtest.workers import Workers

    try:
        with Workers() as workers:
            yield workers
    except BrokenExecutor:
        raise Refusal(say("a process that played games was stopped from outside")) from None


def _play(
    workers: "Workers",
    project: "Project",
    orders: dict[str, list["Playtest"]],
    write: Callable[[bytes], object] | None,
) -> list["ScenarioTest"]:
    from sublang.tools.playtest.running import run

    foreseen = sum(each.expected_games for order in orders.values() for each in order)
    with _progress(workers, foreseen, say("Playing")):
        return [run(workers, project, *each, write) for each in orders.items()]


def _skills(
    given: Sequence[str], scenarios: Iterable["Scenario"]
) -> tuple[Skill, dict[str, Skill]]:
    """The skill of all crews, and those of the teams that are named."""
    teams = {team.id: 0 for each in scenarios for mode in each.modes for team in mode.teams}
    chosen: dict[str | None, Skill] = {}
    for each in given:
        name, equals, word = (part.strip() for part in each.lower().rpartition("="))
        if not (skill := next((known for known in SKILLS if known == word), None)):
            refusal = say("--skill: there is no skill {name}; choose {choices}")
            raise Refusal(refusal.fill(name=quote(word), choices=listing(SKILLS)))
        if equals and name not in teams:
            refusal = say("--skill: there is no team {name}; choose {choices}")
            raise Refusal(refusal.fill(name=quote(name), choices=listing(teams)))
        chosen[name or None] = skill
    return chosen.get(None, "veteran"), {team: skill for team, skill in chosen.items() if team}


def _format_of(out: str | None) -> str | None:
    if out in (None, "-"):
        return None
    if not (kind := _FORMATS.get(os.path.splitext(out or "")[1].lower())):
        raise Refusal(say("end the name of the report in .html, .json or .txt"))
    return kind


def _require_own_file_for_records(path: str | None) -> None:
    if path and (path == "-" or os.path.realpath(path).lower().endswith(SUFFIX)):
        raise Refusal(say("the records need a file of their own, such as games.jsonl"))


def _reporter(
    workers: "Workers", tests: Sequence["ScenarioTest"], skill: Skill, seed: int, has_page: bool
) -> Callable[[str, bool], bytes | str]:
    def report(kind: str, colour: bool) -> bytes | str:
        if kind == "json":
            from sublang.compiler.document.serialising import encode
            from sublang.tools.playtest.playtest_json import playtest_as_json

            return encode(playtest_as_json(tests, skill, seed))
        if kind == "html":
            from sublang.apps.studio.report_page import report_page
            from sublang.compiler.describe.rules import Description
            from sublang.tools.playtest.replays import games_to_replay
            from sublang.tools.playtest.sections import Report

            played = (each.results for test in tests for each in test.modes)
            replays = sum(len(games_to_replay(Report(x, Description(x.mode)))) for x in played)
            with _progress(workers, replays, say("Replaying")):
                return report_page(tests, workers, language_for(sys.stdout)).encode()
        from sublang.tools.playtest.text import report_text

        return report_text(
            tests, colour=colour, has_page=has_page, language=language_for(sys.stdout)
        )

    return report


@contextmanager
def _progress(workers: "Workers", games: int, label: Message) -> Iterator[None]:
    """Shows a bar of games played. It counts turns too, so that it moves during a long game."""
    games_before, next_drawn, bar = workers.games, time.monotonic() + PATIENCE, None
    with ExitStack() as stack:

        def watch(played: int, turns: int) -> None:
            nonlocal bar, next_drawn
            if time.monotonic() < next_drawn:
                return
            next_drawn = time.monotonic() + _REDRAW_SECONDS
            if bar is None:
                bar = stack.enter_context(
                    click.progressbar(
                        iter(list[int]()),
                        games,
                        translate_for_stderr(label),
                        show_pos=True,
                        item_show_func=lambda count: translate_for_stderr(
                            say("{turns:,} turns", turns=count or 0)
                        ),
                        width=20,
                        file=sys.stderr,
                        update_min_steps=0,
                    )
                )
            bar.length = max(games, played - games_before + 1)  # A challenge may need more.
            bar.update(played - games_before - bar.pos, turns)

        workers.watcher = watch if sys.stderr.isatty() else None
        yield
        workers.watcher = None
        if bar is not None:
            bar.length = workers.games - games_before
            bar.update(bar.length - bar.pos)
