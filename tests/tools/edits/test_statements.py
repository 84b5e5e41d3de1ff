"""Adding, moving and removing statements at any depth."""

import pytest

from sublang.compiler.syntax.tree import walk
from sublang.tools.edits import statements
from sublang.tools.edits.source import Source


def edited(text, edit, *keywords):
    source = Source("demo.sonar", text)
    found = [each for each in walk(source.tree.statements) if each.keyword.word in keywords]
    return source.edited(edit(source.tree, found)).text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a\n\nx\n\nb\n", "a\n\nb\n"),
        ("a\n\nx\nb\n", "a\n\nb\n"),
        ("a\n\nx\n\nx\n", "a\n"),
        ("a {\n  x\n\n  x\n\n  b\n}\n", "a {\n  b\n}\n"),
        ("a {\n  b\n\n  x\n}\n", "a {\n  b\n}\n"),
        ("a {\n  x // why\n\n  b\n}\n", "a {\n  // why\n\n  b\n}\n"),
        ("a { b { x } }\n", "a { b { } }\n"),
    ],
)
def test_removing_leaves_comments_and_no_spare_blank_line(before, after):
    assert edited(before, statements.remove_all, "x") == after


def test_two_removals_made_apart_do_not_claim_one_blank_line():
    def apart(tree, found):
        return [statements.remove(tree, each, among_others=True) for each in found]

    assert edited("a {\n  x\n\n  x\n}\n", apart, "x") == "a {\n}\n"


def test_blocks_on_one_line_unfold_as_far_as_needed():
    def above(tree, found):
        return [statements.add_above(tree, found[0], ["new"])]

    assert (
        edited("a { b { x } } // why\n", above, "x")
        == "a { // why\n  b {\n    new\n    x\n  }\n}\n"
    )


def test_statements_change_places_with_their_comments():
    before = "a {\n  // about x\n  x\n\n  y // about y\n}\n"
    after = "a {\n  y // about y\n\n  // about x\n  x\n}\n"
    assert edited(before, lambda tree, found: statements.swap(tree, *found), "x", "y") == after
