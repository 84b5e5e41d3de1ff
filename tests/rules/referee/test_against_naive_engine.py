"""The referee and a second, naive engine agree on random maps, weapons and games."""

import random
from collections import Counter
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from rules.referee.naive_engine import Game
from rules.referee.naive_runner import give
from rules.referee.naive_sea import Sea
from support import model

from sublang.compiler.document.examples import line_document
from sublang.compiler.document.scenario import map_document, scenario_document
from sublang.compiler.examples.facts import assume, observe
from sublang.rules.model.examples import Fact
from sublang.rules.model.geometry import DIRECTIONS, Board, Cell
from sublang.rules.model.reach import aim_cells, blast_cells
from sublang.rules.model.scenario import Map, Marker, System
from sublang.rules.model.steps import ANSWER_KINDS, REASONS, Answer, Reason, Step
from sublang.rules.model.vocabulary import AIMS, WEAPONS
from sublang.rules.referee.blasts import Minefield, set_off
from sublang.rules.referee.position import Position
from sublang.rules.referee.steps import apply, judge

MINE_EFFECTS = ("ignore", "destroy", "detonate")

SEEDS = st.integers(0, 2**32).map(random.Random)


def random_map(rng):
    board = Board(rng.randint(1, 12), rng.randint(1, 12))
    cells, density = list(board.cells(board.everything)), rng.choice([0, 0.1, 0.3, 0.5])
    board = board._replace(islands=board.bits(c for c in cells[1:] if rng.random() < density))
    buoys = board.water & rng.getrandbits(len(cells))
    return Map(board, board.width, board.height, (Marker("buoy", {}, (), None, 0, None, buoys),))


def random_weapon(rng, name="gun", action=None):
    least = rng.randint(0, 3)
    return System(
        *(name, {}, (), (), "standard", action or rng.choice(WEAPONS), 1, None, None, None),
        aim=rng.choice(AIMS),
        aim_marker="buoy",
        min_range=least,
        range=rng.choice([None, max(least, 1) + rng.randint(0, 6)]),
        blast=rng.choice(["area", "cross"]),
        damage=rng.randint(0, 3),
        splash=rng.randint(0, 2),
        radius=rng.choice([0, 1, 1, 2, 64]),
        on_mine=rng.choice([*MINE_EFFECTS, "detonate", "detonate"]),
        splash_on_mine=rng.choice(MINE_EFFECTS),
    )


def random_attack(rng):
    chart = random_map(rng)
    board, fields = chart.board, []
    for team in ("yellow", "blue", "green"):
        free = board.water
        for name in ("first", "second"):
            cells = board.bits(cell for cell in board.cells(free) if rng.random() < 0.06)
            fields.append(Minefield(team, random_weapon(rng, name, "lay"), cells))
            free ^= cells
    mined = [cell for field in fields for cell in board.cells(field.cells)]
    cell = rng.choice(mined * 9 + list(board.cells(board.everything)))
    return chart, random_weapon(rng, action="strike"), cell, fields


def mines_of(board, fields):
    return {(f.team, cell): f.system._asdict() for f in fields for cell in board.cells(f.cells)}


@given(SEEDS)
@settings(max_examples=300)
def test_aims_and_blasts(rng):
    chart, weapon = random_map(rng), random_weapon(rng)
    board, sea = chart.board, Sea(map_document(chart, "en"))
    origin, cell = rng.choice(sorted(sea.water)), rng.choice(sorted(sea.cells))
    reach = aim_cells(chart, weapon, Cell(*origin))
    assert set(board.cells(reach)) == sea.aim(weapon._asdict(), origin)
    blast = blast_cells(board, weapon, Cell(*cell))._asdict()
    hits = [(c, how) for how, cells in blast.items() for c in board.cells(cells & board.water)]
    assert sorted(hits) == sorted(sea.blast(weapon._asdict(), cell).items())


@given(SEEDS)
@settings(max_examples=200)
def test_chains(rng):
    chart, weapon, cell, fields = random_attack(rng)
    board, sea = chart.board, Sea(map_document(chart, "en"))
    chain = set_off(board, "yellow", weapon, cell, fields)
    blasts, left = sea.chain(weapon._asdict(), cell, mines_of(board, fields))
    assert len(chain.explosions) == len(blasts)
    assert mines_of(board, chain.left) == left
    for spot in sea.water:
        taken = [w["damage" if h[spot] == "direct" else "splash"] for w, h in blasts if spot in h]
        assert chain.damage_at(board.bit(Cell(*spot))) == sum(taken)


@given(SEEDS)
def test_a_chain_does_not_depend_on_the_order_of_the_mines(rng):
    chart, weapon, cell, fields = random_attack(rng)
    board = chart.board
    singles = [f._replace(cells=board.bit(c)) for f in fields for c in board.cells(f.cells)]
    results = []
    for mines in (fields, rng.sample(singles, len(singles))):
        chain = set_off(board, "yellow", weapon, cell, mines)
        exploded = Counter((each.team, each.system.id, each.cell) for each in chain.explosions)
        gone, left = mines_of(board, chain.destroyed), mines_of(board, chain.left)
        results.append((exploded, chain.blast, gone, left))
        assert set(exploded.values()) == {1}
    assert results[0] == results[1]


GAME = """
scenario demo
rules {rules}
teams yellow blue green
{house_rules}
marker reef {{ entry-damage 1 }}
marker drift {{ push east }}
marker port {{ }}
marker wall {{ blocks yes }}
map {{
  size 6x6
  sector-size 3x3
  island C3 E2 B5
  mark reef A4 D4
  mark drift D4 B3 E6 B1
  mark hole A1..F3
  mark archer B2 E5
  mark port F6
  mark wall E4 C1
}}
surfacing {{
  damage 1
  safe hole
}}
define flak like archer {{
  role standard
  enabled yes
  uses 1
}}
define chaff like minos {{
  role standard
  stops mine
}}
team green {{
  swap no
  victory {{
    reach port
    sink blue
  }}
}}
"""
HOUSE_RULES = [
    ("upgrade-one", "hull 9"),
    ("upgrade-one-de", "allies yellow green\nmovement { move-between-uses no }"),
    ("upgrade-one", "movement { blocked-by none }\nsystem ulysses { sacrifice no }"),
    (
        "upgrade-one",
        "track air { start 1 }\nsystem torpedo { costs air 1 }\n"
        "system drone { only-on hole }\nsystem sonar { kinds row column }",
    ),
]


def random_step(rng, mode, position):
    team, other, board = rng.choice(mode.teams), rng.choice(mode.teams), mode.map.board
    boat = position.boats[team.id]
    aboard = [system for system in team.systems if boat.has_aboard(system)]
    system = rng.choice([*aboard, *aboard, aboard[-1], aboard[-1], *team.systems])
    kind = rng.choice(["move"] * 6 + ["surface", "trigger"] + [system.action] * 8)
    cells = boat.mined if kind == "trigger" else 0
    if kind in WEAPONS and boat.spot:
        cells = aim_cells(mode.map, system, board.first(boat.spot))
    direction = rng.choice(DIRECTIONS)
    panel = rng.choice([direction] * 9 + ["west"])[0].upper()
    return Step(
        "move" if kind == "counter" else kind,
        team.id,
        rng.choice([None, *team.equipment.options]) if kind == "surface" else system.id,
        rng.choice(list(board.cells(cells if cells and rng.random() < 0.8 else board.everything))),
        direction,
        rng.randint(0, 5) if kind == "dash" else 1,
        rng.choice([None, None, rng.choice(team.systems).id]),
        rng.choice([None, f"{panel}{rng.randint(1, 6)}"]),
        rng.random() < 0.5,
        rng.randint(1, 4),
        tuple(Answer(rng.choice(ANSWER_KINDS), rng.randint(1, 4)) for _ in range(2)),
        rng.choice(["mine", "mine", "sonar", "silence", *[None] * (kind == "repair")]),
        other.id,
        other.id if rng.random() < 0.2 else None,
    )


def referee_state(board, position):
    boats, mines = {}, {}
    for name, boat in position.boats.items():
        mines |= {(name, c): kind for kind, cells in boat.mines.items() for c in board.cells(cells)}
        marks = {gauge: marks for gauge, marks in boat.charges.items() if marks}
        breakdowns = {symbol.id for symbol in boat.sheet.members(boat.breakdowns)}
        sheets = boat.carries, marks, boat.damage, breakdowns, boat.hacks, boat.disabled
        boats[name] = (next(board.cells(boat.spot), None), set(board.cells(boat.route)), *sheets)
    return boats, mines, None if position.winners is None else set(position.winners)


def snapshot(position):
    unseen = [(boat.uses, boat.must_move) for boat in position.boats.values()]
    return repr([referee_state(position.board, position), unseen, position.spent])


def reports_of(position):
    said = {t: observe(position, Fact("expect", "report", t, None, "")) for t in position.boats}
    return {team: report for team, report in said.items() if report != "none"}


def naive_state(game):
    boats = {}
    for name, boat in game.state["boats"].items():
        boat = boat | {"marks": {gauge: marks for gauge, marks in boat["marks"].items() if marks}}
        keys = ("at", "route", "carries", "marks", "damage", "breakdown", "hacks", "disabled")
        boats[name] = tuple(boat[key] for key in keys)
    return boats, {key: m["id"] for key, m in game.state["mines"].items()}, game.state["winners"]


def play_both(rng, mode, mode_document):
    """Yields what came of each step of a random game."""
    board, game, position = mode.map.board, Game(mode_document), Position(mode)

    def grant(team, kind, system, value):
        fact = Fact("given", kind, team.id, system, value)
        give(game, line_document(fact, board)["fact"])
        assume(position, [fact])

    for team in mode.teams:
        grant(team, "carries", None, rng.choice(team.equipment.options))
        grant(team, "hacked", None, frozenset(rng.sample(["mine", "sonar"], 1)))
        if rng.random() < 0.85:
            grant(team, "at", None, rng.choice(list(board.cells(board.water))))
    for _ in range(120):
        step = random_step(rng, mode, position)
        for team in mode.teams:
            for system in filter(position.boats[team.id].has_aboard, team.systems):
                if rng.random() < 0.1:
                    grant(team, "charge", system.id, system.gauge)
        before = snapshot(position)
        refusal = judge(position, step)
        assert snapshot(position) == before, "judging a step changed the position"
        game.play(line_document(step, board))
        if refusal:
            assert refusal.reason == game.refusal, step
        else:
            apply(position, step)
            reports = {team: " ".join(filter(None, said)) for team, said in game.reports.items()}
            assert (None, reports_of(position)) == (game.refusal, reports), step
            assert set(board.cells(position.chain.blast.cells)) == game.hit, step
        assert referee_state(board, position) == naive_state(game), step
        yield game.refusal or step.kind
        if game.refusal == "game-over":
            return


def test_whole_games_agree_and_a_refused_step_changes_nothing():
    seen = Counter()
    for rules, house_rules in HOUSE_RULES:
        scenario = model(GAME.format(rules=rules, house_rules=house_rules))
        document = scenario_document(scenario)
        for seed in range(16):
            index = seed % 2
            seen.update(
                play_both(random.Random(seed), scenario.modes[index], document["modes"][index])
            )
    steps = {"move", "surface", "trigger", *WEAPONS, "ask-sector", "ask-position", "dash"}
    assert set(REASONS) == set(get_args(Reason))
    assert set(seen) == {*REASONS, *steps, "hack", "repair"}
