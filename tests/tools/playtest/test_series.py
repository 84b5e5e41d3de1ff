"""The games of a playtest, and what is counted of them."""

import json
from collections import Counter

import pytest
from host.game.random_scenarios import random_mode
from support import compiled, model, scenario

import sublang
from sublang.compiler.describe.rules import Description
from sublang.tools.playtest import workers
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Series, Table, play, seated
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.tally import Tally
from sublang.tools.playtest.workers import Recording, Workers

SMALL = scenario("hull 2", size="5x5")


def played(mode, games, skill="veteran", purpose="main", seed=0):
    return play(
        mode, Series(purpose, seated(mode, skill), seed, games), range(games), lambda: None, "demo"
    )


def test_game_i_is_that_of_the_public_loop():
    document, mode = compiled(SMALL), model(SMALL).mode("turn-by-turn")
    records = played(mode, 3, seed=2).records.splitlines()
    assert len(records) == 3
    for index, line in enumerate(records):
        seed = 10_000_000 * 2 + index
        game = sublang.Game(document, mode="turn-by-turn", seed=seed)
        crews = {
            team: sublang.Crew(document, "turn-by-turn", team, skill="veteran", seed=seed)
            for team in game.teams
        }
        while game.waiting_for and game.round <= 300:
            view = game.view(game.waiting_for)
            game.choose(crews[view["team"]].decide(view))
        assert json.loads(line) == game.record() | {"title": {"en": f"demo, seed {seed}"}}


def test_spawned_workers_give_the_same_counts_and_records(monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", -1)
    mode, series, written = (
        model(SMALL).modes[0],
        Series("main", seated(model(SMALL).modes[0], "novice"), 0, 12),
        [],
    )
    with Workers(2) as several:
        (tally,) = several.tallies(mode, [series], Recording("demo", written.append))
        assert several._pool._mp_context.get_start_method() == "spawn"
    assert (tally, b"".join(written)) == played(mode, 12, "novice", "main")


@pytest.mark.parametrize("seed", range(8))
def test_the_counts_agree_with_the_games(seed):
    mode = random_mode(seed)
    series = Series("upgrades", seated(mode, "random"), 0, 2)
    damage, rounds, uses = 0, Counter(), Counter()
    for index in range(2):
        table = Table(mode, series, index)
        list(table.decisions(lambda: None))
        match = table.match
        damage += sum(boat.damage for boat in match.position.boats.values())
        damage += sum(
            e.amount for p in match.log for e in p.outcomes if type(e).__name__ == "Repaired"
        )
        rounds.update([str(match.round)] * (match.winners is not None))
        uses.update(each.system for each in match.heard if each.kind in ("use", "counter"))
        assert {team: match.position.boats[team].carries for team in table.dealt} == table.dealt
    tally = played(mode, 2, "random", "upgrades").tally
    assert (tally.games, tally.damage.total(), tally.rounds, tally.uses) == (
        2,
        damage,
        rounds,
        uses,
    )


def test_equal_sides_win_half_as_often_as_the_intervals_promise():
    mode = model(scenario("rules classic", "hull 1", size="5x5")).modes[0]
    tallies = [played(mode, 15, "random", seed=seed).tally for seed in range(20)]
    shares = [Share(tally.results["yellow"], tally.decided) for tally in tallies]
    assert sum(not share.against(0.5) for share in shares) >= 16  # Fewer: 1 chance in 400.
    assert not Share(*map(sum, zip(*shares, strict=True))).against(0.5, comparisons=20)


def test_an_upgrade_that_sinks_with_one_shot_is_called_stronger():
    weapons = [
        f"define {name} like torpedo {{\nrole upgrade\ngauge 1\ndamage {hit}\nsplash {hit}\n}}"
        for name, hit in (("harpoon", 4), ("pin", 1))
    ]
    game = model(scenario(*weapons, "equipment choice pin harpoon", size="5x5"))
    series = {
        Series(purpose, seated(game.modes[0], "veteran"), 0, 40): Tally()
        for purpose in ("main", "upgrades")
    }
    series[Series("upgrades", seated(game.modes[0], "veteran"), 0, 40)] = played(
        game.modes[0], 40, purpose="upgrades"
    ).tally
    report = Report(Results(game, game.modes[0], series), Description(game.modes[0]))
    (upgrades,) = (each for each in report.sections() if each.id == "upgrades")
    assert upgrades.verdict.startswith("Stronger than the average choice: harpoon.")
    assert report.results.duel("harpoon", "pin") == report.results.upgrades[0].share
    assert report.results.duel_leaning("harpoon", "pin") == 1


def test_a_game_without_an_end_is_cut_off():
    mode = model(SMALL).modes[0]
    mode = mode._replace(teams=tuple(team._replace(hull=10_000) for team in mode.teams))
    tally = played(mode, 1, "random").tally
    assert (tally.games, tally.decided, tally.results["draw"], tally.rounds) == (1, 0, 0, {})
