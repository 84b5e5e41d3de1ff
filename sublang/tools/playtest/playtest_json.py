"""A playtest's report as JSON. Its keys are public."""

import json
from collections.abc import Sequence

from sublang.compiler.describe.rules import Description
from sublang.host.game.turns import REAL_TIME_FREE_TURNS
from sublang.rules.model.cues import ROUNDS_A_MINUTE
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.tools.analysis.analysis_json import trimmed
from sublang.tools.playtest import series
from sublang.tools.playtest.challenge.findings import Finding, ForcedWin
from sublang.tools.playtest.fairness import Fairness
from sublang.tools.playtest.flaws import Flaw, Judgement
from sublang.tools.playtest.plays import Game, Measure, Play
from sublang.tools.playtest.results import Results, Upgrade, most_first
from sublang.tools.playtest.running import ModeTest, ScenarioTest
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.sides import sides_of
from sublang.tools.playtest.suggestions import Suggestion
from sublang.tools.playtest.tally import DRAW, UNFINISHED

_VERDICTS = {1: "stronger", 0: None, -1: "weaker"}


def _share(share: Share) -> Json:
    low, high = map(trimmed, share.interval())
    return {"wins": share.wins, "share": trimmed(share.value), "low": low, "high": high}


def _sides(play: Play) -> list[Json]:
    sides = sides_of(play.mode).items()
    return [{"teams": teams, **_share(play.shares[side])} for side, teams in sides]


def _play(play: Play) -> Json:
    sinkings, round = play.sinkings
    first_move = {**_share(play.opening.share), "expected": trimmed(play.opening.fair)}
    return {
        "games": play.games,
        "draws": play.tally.results[DRAW],
        "unfinished": play.tally.results[UNFINISHED],
        "repetitive": play.is_repetitive,
        "sides": _sides(play),
        "first_move": None if play.mode.is_mission else first_move,
        "rounds": {"median": play.length(50), "p10": play.length(10), "p90": play.length(90)},
        "sinkings": {"games": sinkings.wins, "share": trimmed(sinkings.value), "round": round},
    }


def _difficulty(results: Results) -> list[Json]:
    return [
        {"skill": play.series.skill, "games": play.games, **_share(share)}
        for play in results.by_skill
        for share in play.shares.values()
    ]


def _replay(results: Results, game: Game) -> Json:
    """The game as an entry of a document's `examples`."""
    indices = range(game.number, game.number + 1)
    batch = series.play(results.mode, game.series, indices, lambda: None, results.scenario.id)
    return dict(json.loads(batch.records))


def _flaw(fairness: Fairness, flaw: Flaw) -> Json:
    figures: Json = {}
    if isinstance(found := flaw.evidence, Measure):
        figures = {"series": flaw.play.series.purpose, "games": found.share.games}
        figures |= _share(found.share) | {
            "least": trimmed(found.least),
            "most": trimmed(found.most),
        }
    elif isinstance(found, ForcedWin):
        figures = {"turns": found.turns, "needs_first_move": found.needs_first_move}
    return {
        "kind": flaw.kind,
        "teams": list(flaw.teams),
        "message": fairness.message(flaw),
        **figures,
        "replay": _replay(fairness.results, flaw.game),
    }


def _plan(fairness: Fairness, finding: Finding) -> Json:
    return {
        "teams": list(finding.teams),
        "message": fairness.plan(finding),
        "is_best": finding.is_best,
        "games": finding.share.games,
        **_share(finding.share),
        "replay": _replay(fairness.results, Game(finding.series, finding.game)),
    }


def _upgrade(results: Results, upgrade: Upgrade) -> Json:
    duels = {other.id: results.duel(upgrade.id, other.id) for other in results.upgrades}
    return {
        "id": upgrade.id,
        "games": upgrade.share.games,
        **_share(upgrade.share),
        "expected": trimmed(upgrade.expected),
        "verdict": _VERDICTS[upgrade.leaning],
        "uses": trimmed(upgrade.uses),
        "damage": trimmed(upgrade.damage),
        "against": [
            {"id": other, "games": share.games, **_share(share)}
            for other, share in duels.items()
            if other != upgrade.id
        ],
    }


def _suggestion(suggestion: Suggestion) -> Json:
    change = suggestion.change
    return {
        "after_line": change.after,
        "replaces": change.replaces,
        "lines": change.lines,
        "games": suggestion.results.usual.games,
        "sides": _sides(suggestion.results.usual),
        "verdict": Judgement(suggestion.results).verdict,
    }


def _course_of_games(results: Results) -> Json:
    main, board = results.main, results.mode.map.board
    endings = [(*ending.partition(" ")[::2], games) for ending, games in most_first(main.endings)]
    causes = [(*cause.partition(" ")[::2], total) for cause, total in most_first(main.damage)]
    return {
        "systems": [
            {
                "id": name,
                "uses": trimmed(results.a_game(main.uses[name])),
                "damage": trimmed(results.a_game(main.damage[f"system {name}"])),
            }
            for name in results.mode.system_ids
        ],
        "events": [
            {"id": event.id, "times": trimmed(results.a_game(main.events[event.id]))}
            for event in results.mode.events
        ],
        "endings": [
            {"winners": results.sides.get(result, []), "line": line or None, "games": games}
            for result, line, games in endings
        ],
        "damage": [
            {"cause": cause, "id": name or None, "damage": trimmed(results.a_game(total))}
            for cause, name, total in causes
        ],
        "hits": [
            [main.hits[str(y * board.width + x)] for x in range(board.width)]
            for y in range(board.height)
        ],
    }


def _mode(test: ModeTest) -> Json:
    results, other = test.results, test.results.second_opinion
    fairness = Fairness(results, Description(results.mode))
    judgement, required, found = fairness.judgement, results.required, results.challenge
    hearing, seats = results.others.get("hearing"), results.usual.series.seats
    pace = {"rounds_a_minute": ROUNDS_A_MINUTE, "free_turns": REAL_TIME_FREE_TURNS}
    return {
        "id": results.mode.id,
        "verdict": judgement.verdict,
        "headline": fairness.headline,
        "required": required and {"least": required[0], "most": required[1]},
        "meets_pack": judgement.meets_pack,
        "skills": {t.id: seat.skill for t, seat in zip(results.mode.teams, seats, strict=True)},
        **_play(results.usual),
        "best_play": results.best and _play(results.best),
        "difficulty": _difficulty(results) if results.mode.is_mission else None,
        "hearing": hearing and _play(hearing),
        "flaws": [_flaw(fairness, flaw) for flaw in judgement.flaws],
        "plans": found and [_plan(fairness, finding) for finding in found.findings],
        "equipment": [_upgrade(results, upgrade) for upgrade in results.upgrades],
        **_course_of_games(results),
        "second_opinion": other
        and {
            "skill": other.series.skill,
            "games": other.games,
            "sides": _sides(other),
            "disagrees": results.skills_disagree,
        },
        "not_modelled": results.not_modelled,
        "assumptions": pace if results.mode.id == REAL_TIME else None,
        "suggestions": test.advice and [_suggestion(each) for each in test.advice.suggestions],
    }


def playtest_as_json(tests: Sequence[ScenarioTest], skill: str, seed: int) -> Json:
    return {
        "format": "sublang.playtest",
        "format_version": 1,
        "skill": skill,
        "seed": seed,
        "scenarios": [
            {"id": test.scenario.id, "modes": [_mode(mode) for mode in test.modes]}
            for test in tests
        ],
    }
