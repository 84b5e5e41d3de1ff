import hashlib
import re
import shlex
from pathlib import Path

import pytest
from pytest import approx
from support import findings, model, run

import sublang
from sublang.rules.stealth.measure import stealth_map
from sublang.rules.stealth.sampling import Sea, sample_routes
from sublang.tools.generate.boards import generate_board, open_stealth, quick_board
from sublang.tools.generate.orders import PRESETS


def generated(cli, *arguments, seed=1):
    result = cli("generate", "--seed", seed, *arguments)
    assert result.exit_code == 0, result.stderr
    assert findings(result.stdout) == []
    assert sublang.format_source(result.stdout) == result.stdout
    return model(result.stdout)


def stealth_of(mode):
    return stealth_map(mode.map.board).stealth


@pytest.mark.parametrize("stealth", [5, 12, 30, 70])
def test_a_map_has_the_stealth_that_was_ordered(cli, stealth):
    first, second = generated(cli, "--size", "15x15", "--stealth", stealth, seed=stealth).modes
    board = first.map.board
    assert board == second.map.board
    assert stealth_of(first) == approx(stealth, rel=0.04)
    # Afresh, and by the method that the generator does not use.
    sampled = sample_routes(Sea(board), board.water, 10, 20_000, 99).curve[10]
    assert sampled.mean == approx(stealth, rel=0.05)
    assert len(board.bodies(board.water)) == 1 and not board.dead_ends()


def test_islands_form_clusters_and_leave_open_water():
    for seed in range(3):
        board = generate_board(15, 15, 25, seed).board
        # Strewn at random at this density, under half of them would have a neighbour.
        joined = board.neighbours(board.islands) & board.islands
        assert joined.bit_count() > 0.6 * board.islands.bit_count()
        rows = board.rows()
        squares = (
            [row[x : x + 4] for row in rows[y : y + 4]] for x in range(12) for y in range(12)
        )
        assert ["...."] * 4 in squares


def test_the_command_in_the_first_line_makes_the_same_file_in_another_process(cli):
    cli("generate", "--size", "10 × 10", "--stealth", "12,5", "--holes", "--mines", "-o", "a.sonar")
    source = Path("a.sonar").read_text()
    arguments = shlex.split(source.splitlines()[0].partition("sublang ")[2])
    assert run(*arguments).stdout == source


def test_a_seed_gives_the_map_that_it_was_released_with(cli):
    order = ["--size", "24x18", "--stealth", "easy", "--symmetry", "rotate", "--seed", 7]
    source = cli("generate", *order).stdout
    assert hashlib.sha256(source.encode()).hexdigest().startswith("d8ad357d1f98d423")


@pytest.mark.parametrize(("preset", "symmetry"), [("easy", None), ("hard", "mirror")])
def test_a_large_map_by_samples_is_as_good_by_the_exact_count(monkeypatch, preset, symmetry):
    with monkeypatch.context() as patched:
        patched.setattr("sublang.tools.generate.boards.count_routes", None)
        patched.setattr("sublang.tools.generate.boards.stealth_map", None)
        board = quick_board(30, 25, PRESETS[preset], 3, symmetry)
    wanted = open_stealth(30, 25) * PRESETS[preset].of_open_water
    assert stealth_map(board).stealth == approx(wanted, rel=0.04)
    assert len(board.bodies(board.water)) == 1 and not board.dead_ends()
    assert (board.rows() == [row[::-1] for row in board.rows()]) == bool(symmetry)


def test_seeds_give_different_maps():
    assert len({generate_board(10, 10, 12, seed).board for seed in range(3)}) == 3


def test_presets_run_from_easy_to_find_to_hard(cli):
    games = [generated(cli, "--stealth", name) for name in ("easy", "medium", "HARD")]
    assert [stealth_of(game.modes[0]) for game in games] == approx([20.7, 39.0, 65.9], rel=0.07)


@pytest.mark.parametrize(("symmetry", "rows_step"), [("mirror", 1), ("rotate", -1)])
def test_symmetry_holds_for_islands_holes_and_mines(cli, symmetry, rows_step):
    result = cli(
        "generate", "--size", "12x9", "--symmetry", symmetry, "--holes", "--mines", "--seed", 2
    )
    assert findings(result.stdout) == []
    rows = [line.split()[1:] for line in result.stdout.splitlines() if re.match(r" +\d", line)]
    assert {glyph for row in rows for glyph in row} == set(".#o*")
    assert rows == [row[::-1] for row in rows[::rows_step]]


def test_holes_and_mines_bring_their_rules(cli):
    (mode,) = generated(cli, "--mode", "turn-by-turn", "--holes", "--mines").modes
    team = mode.teams[0]
    assert (mode.id, mode.map.board.width) == ("turn-by-turn", 10)
    assert (team.surfacing.damage, team.surfacing.safe_markers) == (1, ("hole",))
    assert team.system("archer") and mode.map.marked("archer").bit_count() == 8


def test_both_modes_get_their_printed_size_and_a_like_share_of_stealth(cli):
    large, small = generated(cli, "--mode", "both", "--stealth", 40).modes
    assert (large.map.board.width, small.map.board.width) == (15, 10)
    assert (stealth_of(large), stealth_of(small)) == approx((40, 40 * 41.3 / 129.7), rel=0.04)


@pytest.mark.parametrize("size", ["4x3", "1x20", "2x12", "7x11", "22x4"])
def test_odd_sizes_get_sectors_that_fit(cli, size):
    board = generated(cli, "--size", size, "--holes", "--mines").modes[0].map.board
    assert f"{board.width}x{board.height}" == size


@pytest.mark.parametrize("stealth", [1, 500])
def test_a_refusal_names_a_range_whose_ends_can_be_had(cli, stealth):
    result = cli("generate", "--size", "12x10", "--stealth", stealth, "--seed", 1, "-o", "a.sonar")
    assert result.exit_code == 2 and not Path("a.sonar").exists()
    least, most = re.search(r"from ([\d.]+) to ([\d.]+), not", result.stderr).groups()
    end = least if stealth == 1 else most
    mode = generated(cli, "--size", "12x10", "--stealth", end, seed=5).modes[0]
    assert stealth_of(mode) == approx(float(end), rel=0.04)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--size", "3x3"], "no room for the ten moves"),
        (["--size", "65x10"], "1 to 64 cells"),
        (["--size", "15"], "is not a size"),
        (["--stealth", "nan"], "neither a number nor easy, medium or hard"),
        (["--stealth", "1,500"], "neither a number"),
        (["--size", "5x5", "--stealth", "-3"], "not -3"),
    ],
)
def test_wrong_orders(cli, arguments, words):
    result = cli("generate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_file_is_replaced_only_by_force(cli):
    Path("mine.sonar").write_text("keep")
    order = ["generate", "--size", "5x5", "--seed", 1, "-o", "mine.sonar"]
    assert cli(*order).exit_code == 2 and Path("mine.sonar").read_text() == "keep"
    assert cli(*order, "--force").exit_code == 0 and "grid" in Path("mine.sonar").read_text()


def test_a_folder_gets_a_file_named_by_the_id(cli):
    assert cli("generate", "--size", "5x5", "--seed", 1, "-o", "maps/").exit_code == 0
    assert cli("generate", "--size", "5x5", "--seed", 2, "-o", "maps").exit_code == 0
    assert [model(p.read_text()).id == p.stem for p in Path("maps").glob("*.sonar")] == [True] * 2


@pytest.mark.parametrize("name", ["pack.sonar", "sea.json", "sea.PNG"])
def test_a_name_that_promises_another_kind_of_file_is_refused(cli, name):
    assert cli("generate", "--size", "5x5", "-o", name, "--force").exit_code == 2
    assert not Path(name).exists()
