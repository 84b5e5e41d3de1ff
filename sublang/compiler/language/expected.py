"""The part of a statement's rule that Lark was waiting for, found from what it would accept."""

from collections.abc import Iterator, Sequence

from sublang.compiler.syntax.shapes import Shape, alternatives


def inner_shapes(shape: Shape) -> Iterator[Shape]:
    """The shape and all its parts, but for `use`, of which only one action's part ever counts."""
    if shape.rule != "use":
        yield shape
        for part in shape.parts:
            yield from inner_shapes(part)


def branch_of(shape: Shape, keyword: str) -> Shape | None:
    """The alternative that starts with a keyword, such as `at CELL`."""
    sequences = (each for each in inner_shapes(shape) if each.kind == "sequence" and each.parts)
    return next((each for each in sequences if each.parts[0].name == keyword), None)


def shown_words(choice: Shape) -> tuple[str, ...]:
    """The keywords that its alternatives start with, but for those that usage lines leave out."""
    return tuple(word for each in alternatives(choice) if each.is_shown for word in each.words)


def first_required(shape: Shape) -> Shape:
    while shape.kind in ("sequence", "alias") and not shape.may_be_empty:
        shape = next(part for part in shape.parts if not part.may_be_empty)
    return shape


def _starts(shape: Shape) -> set[str]:
    return {*shape.words, *shape.values}


def required_part(scopes: Sequence[Shape], accepted: set[str]) -> Shape | None:
    """The widest part that cannot be left out, and whose every start Lark accepts."""
    for scope in scopes:
        sequences = (each for each in inner_shapes(scope) if each.kind == "sequence")
        later = [part for each in sequences for part in each.parts[1:]]
        parts = (first_required(part) for part in (*later, scope) if not part.may_be_empty)
        if fitting := [part for part in parts if _starts(part) and _starts(part) <= accepted]:
            return max(fitting, key=lambda part: len(_starts(part)))
    return None


def further_part(scopes: Sequence[Shape], accepted: set[str]) -> Shape | None:
    """The list that may go on, or the value that may be added, in a statement that is complete."""
    for scope in scopes:
        for each in inner_shapes(scope):
            may_follow = each.kind == "repeated" or (each.kind == "optional" and each.values)
            if may_follow and _starts(each) <= accepted:
                return each if each.kind == "repeated" else each.parts[0]
    return None


def in_order(scopes: Sequence[Shape], accepted: set[str]) -> list[str]:
    """The accepted keywords and terminals that these shapes have, in the order of the grammar."""
    shapes = [each for scope in scopes for each in inner_shapes(scope)]
    starts = dict.fromkeys(start for each in shapes for start in (*each.words, *each.values))
    found = [start for start in starts if start in accepted]
    exact = next((each for each in shapes if _starts(each) == set(found)), None)
    return list(dict.fromkeys((*exact.words, *exact.values))) if exact else found
