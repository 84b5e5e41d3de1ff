"""A playtest, a batch at a time. The page keeps the counts, and sends them back for the next."""

import time
from collections import Counter
from zlib import crc32

from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields, malformed
from sublang.apps.studio.view import checksum
from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import say_count
from sublang.compiler.describe.rules import Description
from sublang.compiler.project.pipeline import Project
from sublang.host.crews.crew import SKILLS, Skill
from sublang.rules.model.scenario import Json, Mode
from sublang.rules.model.vocabulary import MODES
from sublang.tools.edits.source import Declined
from sublang.tools.playtest import charts, replays, sections
from sublang.tools.playtest.figures import DEFAULT_GAMES, LAST_ROUND, MOST_GAMES
from sublang.tools.playtest.plays import Game
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.running import Options, TooManyEvents, playtest_of
from sublang.tools.playtest.schedule import Playtest
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import play
from sublang.tools.playtest.stalls import REASONS
from sublang.tools.playtest.tally import Tally
from sublang.tools.render.sheet_words import SheetWords

_BATCH_SECONDS = 0.5
_ALMOST_OVER = 0.99  # A challenge may play more games than were expected.


def playtest(file: OpenFile, request: Fields) -> Json:
    """The report so far, after one more batch of games if the request has `play`."""
    test, words, rules_id = _playtest_asked_for(file, request)
    tallies = _tallies(request, test.mode)
    results, is_over = _advance(test, tallies, is_playing=request.take("play", bool))
    report = Report(results, Description(test.mode, words.name))
    assumed, first = sections.assumptions(results), test.first_series
    searched = sum(tally.games for tally in tallies[len(first) :])
    searching = say_count(
        "Searching for clever plans: {n:,} game so far.",
        "Searching for clever plans: {n:,} games so far.",
        searched,
    )
    played = sum(tally.games for tally in tallies)
    return {
        "rules": rules_id,
        "tallies": [vars(tally) for tally in tallies],
        "progress": 1 if is_over else min(played / test.expected_games, _ALMOST_OVER),
        "stage": words(searching) if searched else None,
        "played": words(report.played),
        "assumptions": assumed and words(assumed),
        "cards": charts.cards(report, words),
        "heat": charts.heat(results),
        "heat_key": words(charts.HEAT_KEY),
        "replays": [
            [_key(game), words(title)] for game, title in replays.games_to_replay(report).items()
        ],
        "caveats": [words(sections.BRACKETS), words(sections.NOT_PEOPLE)],
    }


def replay(file: OpenFile, request: Fields) -> Json:
    test, words, _ = _playtest_asked_for(file, request)
    results, _ = _advance(test, _tallies(request, test.mode), is_playing=False)
    report, key = Report(results, Description(test.mode, words.name)), request.take("game", int)
    games = {_key(game): game for game in replays.games_to_replay(report)}
    if key not in games and not 0 <= key < test.main.games:
        raise Declined("out-of-date")
    return replays.replay(report, games.get(key, Game(test.main, key)), words, lambda: None)


def _key(game: Game) -> int:
    """A number for a game that stays the same while more come in: in the main series, its index."""
    if game.series.purpose == "main":
        return game.number
    return MOST_GAMES + crc32(ascii([game.series.seats, game.series.seed_of(game.number)]).encode())


def _advance(test: Playtest, tallies: list[Tally], *, is_playing: bool) -> tuple[Results, bool]:
    """Runs the schedule afresh on these tallies, and adds a batch of games to them.

    Returns the results so far, and whether they are final.
    """
    schedule, done, until = test.schedule(), 0, None
    planned = next(schedule)
    while True:
        tallies += [Tally() for _ in range(done + len(planned) - len(tallies))]
        own = list(zip(planned, tallies[done:], strict=False))
        if any(tally.games > series.games for series, tally in own):
            raise malformed("tallies")
        while waiting := [(series, tally) for series, tally in own if tally.games < series.games]:
            if not is_playing:
                so_far = dict(zip(test.first_series, tallies, strict=False))
                return test.before_challenge(so_far), False
            until = until or time.monotonic() + _BATCH_SECONDS
            series, tally = min(waiting, key=lambda each: each[1].games / each[0].games)
            next_game = range(tally.games, tally.games + 1)
            tally.add(play(test.mode, series, next_game, lambda: None).tally)
            is_playing = time.monotonic() < until
        done += len(planned)
        try:
            planned = schedule.send([tally for _, tally in own])
        except StopIteration as end:
            return end.value, True


def _playtest_asked_for(file: OpenFile, request: Fields) -> tuple[Playtest, SheetWords, int]:
    """The playtest, the reader's words, and a checksum of the rules.

    The checksum tells when a file that the text extends has changed between two batches.
    """
    text = request.source(file.path).text
    project = Project({file.path: text})
    try:
        resolved = project.examine_alone(file.path).playable()
    except SublangError:
        raise Declined("mend-first") from None
    scenario, rules_id = resolved.scenario, checksum(text, resolved)
    mode = scenario.mode(request.one_of("mode", MODES))
    if mode is None or (request.has("rules") and request.take("rules", int) != rules_id):
        raise Declined("out-of-date")
    words = SheetWords(scenario.language, request.language())
    options = Options(_skill(request), games=DEFAULT_GAMES)  # As `sublang playtest` has them.
    try:
        return playtest_of(project, file.path, scenario, mode, options), words, rules_id
    except TooManyEvents:
        raise Declined("too-many-events") from None


def _skill(request: Fields) -> Skill:
    wanted = request.one_of("skill", SKILLS)
    return next(skill for skill in SKILLS if skill == wanted)


def _tallies(request: Fields, mode: Mode) -> list[Tally]:
    tallies = []
    for fields in map(Fields, request.take("tallies", list) if request.has("tallies") else ()):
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
            (tally.sinkings, range(LAST_ROUND + 2)),
            (tally.hits, range(cells)),
        ):
            if not numbered.keys() <= set(map(str, known)):
                raise malformed("tallies")
        if not tally.stalls.keys() <= REASONS.keys():
            raise malformed("tallies")
        tallies.append(tally)
    if request.has("tallies") and not tallies:
        raise malformed("tallies")
    return tallies
