"""The chances that the ace gives an enemy's cells, against sums worked by hand."""

import pytest
from host.crews.arena import mode_of

from sublang.host.crews.caches import sea_of
from sublang.host.crews.weighing import WeighingTracker
from sublang.rules.model.geometry import parse_cell

SEA = sea_of(mode_of("map {\n size 10x10\n}"))


def cells(*names):
    return sum(SEA.board.bit(parse_cell(name)) for name in names)


def chance(tracker, name):
    return sum(1 / one_in for layer, one_in in tracker.layers if layer & cells(name))


def test_a_course_speaks_for_the_cell_that_had_fewer_others():
    tracker = WeighingTracker(SEA, cells("A1", "E5"))  # Two courses are open, and four.
    tracker.move(SEA.headings["east"], SEA.water)
    assert chance(tracker, "B1") == pytest.approx(2 / 3, abs=0.03)
    assert chance(tracker, "F5") == pytest.approx(1 / 3, abs=0.03)


def test_what_is_ruled_out_has_no_chance_and_a_jump_brings_some():
    tracker = WeighingTracker(SEA, cells("A1", "E5"))
    tracker.move(SEA.headings["east"], SEA.water)
    tracker.keep(cells("F5"))
    assert (chance(tracker, "B1"), chance(tracker, "F5")) == (0, pytest.approx(1))
    tracker.scatter(cells("J10"))
    assert chance(tracker, "J10") == pytest.approx(1 / 2)


def test_a_dash_shares_its_chance_among_its_headings_and_lengths():
    tracker = WeighingTracker(SEA, cells("A1"))
    tracker.dash(0, 2, SEA.water)  # Four ways to stay, two to go east, and two to go south.
    assert chance(tracker, "A1") == pytest.approx(4 / 8, abs=0.02)
    assert chance(tracker, "C1") == pytest.approx(1 / 8, abs=0.02)
