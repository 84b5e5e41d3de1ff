"""The rules and terminals of Lark's grammar as plain data, for usage lines, menus and messages."""

from typing import Any

from lark import Lark, Tree

_KINDS = {"expansions": "choice", "expansion": "sequence", "maybe": "optional"}


def shapes_and_patterns(lark: Lark) -> dict[str, Any]:
    terminals = {each.name: each for each in lark.terminals}
    shapes = {str(name): _shape(tree) for name, _, tree, _ in lark.grammar.rule_defs}
    patterns = {}
    for name, (tree, _) in lark.grammar.term_defs:
        if words := [["word", word] for word in _keywords(tree)]:
            shapes[str(name)] = ["choice", *words] if words[1:] else words[0]
        elif name in terminals:
            patterns[str(name)] = terminals[name].pattern.to_regexp()
    patterns["NAME"] = patterns["ID"]  # Lark drops a terminal that only others are made of.
    return {"shapes": shapes, "patterns": patterns}


def _keywords(tree: Any) -> list[str]:
    literals = (str(found.children[0]) for found in tree.iter_subtrees_topdown())
    return [literal[1:-2] for literal in literals if literal[0] + literal[-2:] == '""i']


def _shape(tree: Any) -> list[Any]:
    """A rule as nested lists, each of them a kind and its parts."""
    if not isinstance(tree, Tree):
        return ["name", str(tree.name)]
    first: Any = tree.children[0]
    last: Any = tree.children[-1]
    match tree.data:
        case "value":
            return _shape(first)
        case "literal":
            return ["word", first.removesuffix("i")[1:-1]]
        case "template_usage":
            return ["block", _shape(last)[1]]
        case "alias":
            return ["alias", str(last.name), _shape(first)]
        case "expr":
            inner = _shape(first) if last == "?" else ["repeated", _shape(first)]
            return inner if last == "+" else ["optional", inner]
    parts = [_shape(child) for child in tree.children]
    return parts[0] if len(parts) == 1 and tree.data != "maybe" else [_KINDS[tree.data], *parts]
