"""The hiding curve, against the reference values and a plain enumeration of every route."""

from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from support import needs_corpus, published_layouts, scenario
from tools.analysis import plain_tracker as plain
from tools.analysis.analysis_support import COVE, analyzed, board_of, drawn

from sublang.rules.model.geometry import Board, parse_cell
from sublang.rules.stealth import counting
from sublang.rules.stealth.counting import count_routes
from sublang.rules.stealth.measure import rounded, stealth_map
from sublang.rules.stealth.published import PUBLISHED, verdict
from sublang.rules.stealth.sampling import Sea, random_routes, sample_routes
from sublang.rules.stealth.tracking import Tracker, displacement

WATER = plain.water_of(COVE)
GRIDS = st.integers(1, 5).flatmap(
    lambda width: st.lists(st.text("..#", min_size=width, max_size=width), min_size=1, max_size=4)
)


def close(values):
    return [None if value is None else approx(value, abs=1e-4) for value in values]


def published():
    for name, layout in published_layouts().items():
        board = Board(layout["width"], layout["height"])
        islands = board.bits(map(parse_cell, layout["islands"].split()))
        yield name, board._replace(islands=islands), layout["stealth"]


@needs_corpus
def test_the_published_maps_have_their_reference_stealth_and_the_rulebooks_order():
    measured = {}
    for name, board, reference in published():
        measured[name] = stealth_map(board).stealth
        assert measured[name] == approx(reference, rel=0.005)
        assert PUBLISHED[board.width, board.height][name.split()[0].title()] == rounded(
            measured[name]
        )
    assert len(measured) == sum(map(len, PUBLISHED.values()))
    for mode in ("real-time", "turn-by-turn"):
        assert measured[f"alpha {mode}"] < measured[f"bravo {mode}"] < measured[f"charlie {mode}"]


@needs_corpus
def test_the_reference_values_are_for_a_boat_that_does_not_cross_its_route():
    _, board, reference = next(published())
    own, crossing = (
        sample_routes(Sea(board, crossing), board.water, 10, 5000, 1).curve[10].mean
        for crossing in (False, True)
    )
    assert own == approx(reference, rel=0.04)
    assert crossing > 1.5 * reference


@settings(max_examples=40)
@given(GRIDS.filter(plain.water_of))
def test_counting_agrees_with_a_plain_enumeration(rows):
    counted = count_routes(board_of(rows), 10).curve
    assert [p and p.mean for p in counted] == close(plain.curve(plain.water_of(rows), 10))


def test_figures_by_start_and_by_sector_agree_with_a_plain_enumeration():
    report = analyzed(drawn(COVE, sectors="3x2"))
    lasting = [each for each in plain.every_route(WATER, 10) if len(each[0]) == 11]
    by_start = plain.means(lasting, lambda route: route[0])
    for y, row in enumerate(report["stealth_by_start"]):
        assert row == close(by_start.get((x, y)) for x in range(6))
    for x, y in WATER:
        survival = sum(chance for route, chance, _ in lasting if route[0] == (x, y))
        assert report["boxed_in_by_start"][y][x] == approx(1 - survival, abs=1e-4)
    by_sector = plain.means(lasting, lambda route: route[0][1] // 2 * 2 + route[0][0] // 3)
    assert [each["stealth"] for each in report["sectors"]] == close(map(by_sector.get, range(4)))
    for key, pick in (("best_starts", max), ("worst_starts", min)):
        assert (report[key][0]["x"], report[key][0]["y"]) == pick(by_start, key=by_start.get)


def test_adding_up_early_to_save_memory_changes_nothing(monkeypatch):
    board = board_of(COVE)
    whole = count_routes(board, 10, [board.border & board.water])
    monkeypatch.setattr(counting, "_MOST_HELD_CELLS", 0)
    assert count_routes(board, 10, [board.border & board.water]) == whole


def test_a_lane_holds_a_certain_route_on_the_widest_map():
    # In a corridor, all but the first move are forced, and each heading rules out one cell.
    curve = count_routes(Board(64, 1), 10).curve
    assert [point.mean for point in curve] == [64 - moves for moves in range(11)]


def test_the_confidence_interval_holds_the_true_mean_19_times_in_20():
    board, truth = board_of(COVE), plain.curve(WATER, 5)[5]
    points = [sample_routes(Sea(board), board.water, 5, 150, seed).curve[5] for seed in range(200)]
    assert 180 <= sum(abs(point.mean - truth) <= point.margin for point in points) < 200


def test_the_sampled_part_of_the_curve_agrees_with_a_plain_enumeration():
    rows = ["." * 11, "..#....#..."]
    report, truth = analyzed(drawn(rows), routes=20_000), plain.curve(plain.water_of(rows), 30)
    assert report["candidates"][:11] == close(truth[:11])
    assert report["candidates"][11:14] == approx(truth[11:14], rel=0.03)
    assert report["candidates"][20:] == truth[20:] == [None] * 11


def test_a_boat_that_may_cross_its_route_is_sampled_with_an_interval():
    rows = ["....#", "#.#.."]
    report = analyzed(drawn(rows, "movement { blocked-by mines }"))
    low, high = report["stealth_interval"]
    assert report["exact_moves"] == 0
    assert low < report["stealth"] < high
    assert report["stealth"] == approx(
        plain.curve(plain.water_of(rows), 10, crossing=True)[10], 0.02
    )


def test_tracking_agrees_with_a_set_of_cells_on_legal_routes():
    rows = [row * 3 for row in COVE * 3]
    board, water = board_of(rows), plain.water_of(rows)
    for start, offsets in islice(random_routes(Sea(board), board.water, 40, 7), 100):
        cells = [start, *((start.x + x, start.y + y) for x, y in map(displacement, offsets))]
        assert set(cells) <= water and len(set(cells)) == len(cells)
        headings = [(x - x0, y - y0) for (x0, y0), (x, y) in pairwise(cells)]
        assert Tracker(board).counts(offsets, board.water) == plain.track(water, headings)


def test_the_median_is_the_first_move_at_which_half_the_boats_are_found():
    found = plain.means(plain.every_route(WATER, 10), plain.moves_of, lambda _, c: len(c) <= 3)
    expected = min(moves for moves, share in found.items() if share >= 0.5)
    assert analyzed(drawn(COVE))["median_moves_until_found"] == expected


@pytest.mark.parametrize(("length", "median"), [(40, 37), (64, 61)])
def test_the_median_may_lie_past_the_curve(length, median):
    assert analyzed(drawn(["." * length]), routes=4000)["median_moves_until_found"] == median


def test_a_pool_has_no_stealth_and_its_curve_ends():
    report = analyzed(drawn(["..", ".."]))
    assert report["candidates"] == [4, 2, 1, 1, *[None] * 27]
    assert report["stealth"] is report["stealth_interval"] is None


def test_a_seed_repeats_and_changes_only_what_is_sampled():
    source = scenario("map {", "size 10x10", "island C3 G7", "}")
    first, again, other = (analyzed(source, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first["candidates"][:11] == other["candidates"][:11]
    assert first["candidates"][11:] != other["candidates"][11:]


@pytest.mark.parametrize(
    ("side", "stealth", "words"),
    [
        (15, 52, "hides about as well as Bravo"),
        (15, 34, "hides better than Delta and worse than Echo"),
        (15, 10, "hides worse than every published map"),
        (10, 10, "hides about as well as Delta"),
        (10, 30, "hides better than every published map"),
        (20, 65, "hides about as well as Charlie of size 15x15"),
    ],
)
def test_the_verdict_names_the_published_maps_of_that_size(side, stealth, words):
    assert verdict(side, side, stealth) == words
