"""A playtest's report as JSON. Its keys are public."""

from collections.abc import Sequence

from sublang.host.game.turns import REAL_TIME_FREE_TURNS
from sublang.rules.model.cues import ROUNDS_A_MINUTE
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.tools.analysis.analysis_json import trimmed
from sublang.tools.playtest.results import Balance, Results, Upgrade, most_first
from sublang.tools.playtest.running import ModeTest, ScenarioTest
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.sides import sides_of
from sublang.tools.playtest.suggestions import Suggestion
from sublang.tools.playtest.tally import DRAW, UNFINISHED

_VERDICTS = {1: "stronger", 0: None, -1: "weaker"}


def _share(share: Share) -> Json:
    low, high = map(trimmed, share.interval())
    return {"wins": share.wins, "share": trimmed(share.value), "low": low, "high": high}


def _sides(balance: Balance) -> list[Json]:
    sides = sides_of(balance.mode).items()
    return [{"teams": teams, **_share(balance.shares[side])} for side, teams in sides]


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
        "games": suggestion.balance.games,
        "sides": _sides(suggestion.balance),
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
    results, main, other = test.results, test.results.main, test.results.second_opinion
    opening, expected = results.opening
    pace = {"rounds_a_minute": ROUNDS_A_MINUTE, "free_turns": REAL_TIME_FREE_TURNS}
    return {
        "id": results.mode.id,
        "games": main.games,
        "draws": main.results[DRAW],
        "unfinished": main.results[UNFINISHED],
        "sides": _sides(results.balance),
        "verdict": results.balance.verdict,
        "meets_pack": not test.breaches if test.required else None,
        "first_move": {**_share(opening), "expected": trimmed(expected)},
        "rounds": {
            "median": results.length(50),
            "p10": results.length(10),
            "p90": results.length(90),
        },
        "equipment": [_upgrade(results, upgrade) for upgrade in results.upgrades],
        **_course_of_games(results),
        "second_opinion": other
        and {
            "skill": results.series["second-opinion"].skill,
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
