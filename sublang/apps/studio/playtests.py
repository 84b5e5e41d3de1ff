"""A playtest, a batch at a time. The page keeps the counts, and sends them back for the next."""

import time
from collections import Counter

from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields, malformed
from sublang.apps.studio.view import checksum
from sublang.base.diagnostics import SublangError
from sublang.compiler.describe.rules import Description
from sublang.compiler.project.pipeline import Project
from sublang.host.crews.crew import SKILLS, Skill
from sublang.rules.model.scenario import Json, Mode, Scenario
from sublang.rules.model.vocabulary import MODES
from sublang.tools.edits.source import Declined
from sublang.tools.playtest import charts, replays, sections
from sublang.tools.playtest.figures import DEFAULT_GAMES, LAST_ROUND
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.schedule import first_series
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Series, play, seated
from sublang.tools.playtest.tally import Tally
from sublang.tools.render.sheet_words import SheetWords

_BATCH_SECONDS = 0.5
_SEED = 0  # As in `sublang playtest`, so that both end with the same figures.


def playtest(file: OpenFile, request: Fields) -> Json:
    """The report so far, after one more batch of games if the request has `play`."""
    scenario, mode, words, rules_id = _scenario_to_play(file, request)
    planned = first_series(
        mode, Series("main", seated(mode, _skill(request)), _SEED, DEFAULT_GAMES)
    )
    tallies = {series: Tally() for series in planned}
    if request.has("tallies"):
        tallies = dict(zip(planned, _tallies(request, mode, len(planned)), strict=True))
    until, is_playing = time.monotonic() + _BATCH_SECONDS, request.take("play", bool)
    while is_playing and (open_series := [s for s in planned if tallies[s].games < s.games]):
        series = min(open_series, key=lambda each: tallies[each].games / each.games)
        index = tallies[series].games
        tallies[series].add(play(mode, series, range(index, index + 1), lambda: None).tally)
        is_playing = time.monotonic() < until
    results = Results(scenario, mode, tallies)
    report = Report(results, Description(mode, words.name))
    assumed = sections.assumptions(results)
    return {
        "rules": rules_id,
        "tallies": [vars(tally) for tally in tallies.values()],
        "progress": sum(t.games for t in tallies.values()) / sum(s.games for s in planned),
        "played": words(sections.played_by(planned[0].skill, results.main.games)),
        "assumptions": assumed and words(assumed),
        "cards": charts.cards(report, words),
        "heat": charts.heat(results),
        "heat_key": words(charts.HEAT_KEY),
        "replays": [
            [i, words(replays.title(report, i, end))] for i, end in replays.games_to_replay(results)
        ],
        "caveats": [words(sections.BRACKETS), words(sections.NOT_PEOPLE)],
    }


def replay(file: OpenFile, request: Fields) -> Json:
    scenario, mode, words, _ = _scenario_to_play(file, request)
    main = Series("main", seated(mode, _skill(request)), _SEED, DEFAULT_GAMES)
    results = Results(scenario, mode, {main: Tally()})
    report = Report(results, Description(mode, words.name))
    return replays.replay(report, request.take("game", int), words, lambda: None)


def _scenario_to_play(file: OpenFile, request: Fields) -> tuple[Scenario, Mode, SheetWords, int]:
    """The scenario and mode to play, the reader's words, and a checksum of the rules.

    The checksum tells when a file that the text extends has changed between two batches.
    """
    text = request.source(file.path).text
    try:
        resolved = Project({file.path: text}).examine_alone(file.path).playable()
    except SublangError:
        raise Declined("mend-first") from None
    scenario, rules_id = resolved.scenario, checksum(text, resolved)
    mode = scenario.mode(request.one_of("mode", MODES))
    if mode is None or (request.has("rules") and request.take("rules", int) != rules_id):
        raise Declined("out-of-date")
    words = SheetWords(scenario.language, request.language())
    return scenario, mode, words, rules_id


def _skill(request: Fields) -> Skill:
    wanted = request.one_of("skill", SKILLS)
    return next(skill for skill in SKILLS if skill == wanted)


def _tallies(request: Fields, mode: Mode, count: int) -> list[Tally]:
    tallies = []
    for fields in map(Fields, request.take("tallies", list)):
        tally = Tally()
        for name, counts in vars(tally).items():
            given = fields.take(name, dict)
            least = 1 if isinstance(counts, Counter) else 0
            if not all(isinstance(n, int) and least <= n < 2**32 for n in given.values()):
                raise malformed(name)
            counts.update(given)
        cells = mode.map.board.width * mode.map.board.height
        for numbered, known in (
            (tally.rounds, range(LAST_ROUND + 1)),
            (tally.hits, range(cells)),
        ):
            if not numbered.keys() <= set(map(str, known)):
                raise malformed("tallies")
        tallies.append(tally)
    if len(tallies) != count:
        raise malformed("tallies")
    return tallies
