import pytest

from sublang.base.diagnostics import Edit, Location, span
from sublang.compiler.syntax.edits import apply_edits, line_end_of


def edit(line, column, length, text):
    return Edit(span("", line, column, length), text)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_new_lines_end_like_the_old_ones(end):
    text = f"a 1{end}b 2{end}"
    assert apply_edits(text, [edit(2, 3, 1, "3\nc 4")]) == f"a 1{end}b 3{end}c 4{end}"


def test_mixed_line_ends_stay_and_the_commonest_is_the_texts_own():
    text = "a\nb\r\nc\r\n"
    assert apply_edits(text, [edit(3, 1, 1, "x"), edit(1, 1, 1, "yy")]) == "yy\nb\r\nx\r\n"
    assert line_end_of(text) == "\r\n"


def test_columns_count_code_points_after_a_byte_order_mark():
    assert apply_edits("\ufeff🌊\u2028b", [edit(1, 3, 1, "c")]) == "\ufeff🌊\u2028c"


def test_an_edit_may_span_lines_or_lie_past_the_end():
    edits = [Edit(Location("", 1, 2, 2, 2), ""), edit(2, 99, 0, "!"), edit(9, 1, 0, "z")]
    assert apply_edits("ab\ncd\n", edits) == "ad!\nz"


def test_insertions_keep_their_order_and_overlaps_are_refused():
    assert apply_edits("c", [edit(1, 1, 1, "C"), edit(1, 1, 0, "b"), edit(1, 1, 0, "a")]) == "baC"
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("abc", [edit(1, 1, 2, ""), edit(1, 2, 2, "")])
