"""The grammar, through Lark, to plain data. Lark takes longer over it than a whole `check` may."""

from typing import Any

from lark import Lark, Tree
from lark.parsers.lalr_analysis import Shift

_KINDS = {"expansions": "choice", "expansion": "sequence", "maybe": "optional"}


def compile_grammar(text: str) -> dict[str, Any]:
    whole, line = Lark(text, parser="lalr"), Lark(text, parser="lalr", start="line")
    terminals = {each.name: each for each in (*whole.terminals, *line.terminals)}
    shapes = {str(name): _shape(tree) for name, _, tree, _ in whole.grammar.rule_defs}
    patterns = {}
    for name, (tree, _) in whole.grammar.term_defs:
        if words := [["word", word] for word in _keywords(tree)]:
            shapes[str(name)] = ["choice", *words] if words[1:] else words[0]
        elif name in terminals:
            patterns[str(name)] = terminals[name].pattern.to_regexp()
    patterns["NAME"] = patterns["ID"]  # Lark drops a terminal that only others are made of.
    by_priority = sorted(line.terminals, key=lambda each: (-each.priority, each.name))
    order = [str(each.name) for each in by_priority]
    return {"shapes": shapes, "patterns": patterns, "line": _states(line, order)}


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


def _states(lark: Lark, terminals: list[str]) -> list[dict[str, Any]]:
    """The LALR table: for each symbol the next state, or the rule that is complete and its length.

    States are numbered as they are met, because Lark's numbers differ from run to run.
    """
    table = lark.parser.parser._parse_table
    met, states = [table.start_states["line"]], []
    for state in met:
        actions: dict[str, Any] = {}
        symbols = table.states[state]
        for symbol in dict.fromkeys([*filter(symbols.get, terminals), *sorted(symbols)]):
            action, target = symbols[symbol]
            if action is not Shift:
                actions[str(symbol)] = [str(target.origin.name), len(target.expansion)]
                continue
            met += [target] * (target not in met)
            actions[str(symbol)] = met.index(target)
        states.append(actions)
    return states
