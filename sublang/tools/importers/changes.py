"""The lines of a program that may change a list after it is written out."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.tools.importers.refusals import Unimportable
from sublang.tools.importers.tokens import Token

PRINT_IT = say("have the program print its finished map, and import that")
# Functions and methods that move cells about.
REARRANGING = re.compile(
    r"(?i:(?:^|[._])(?:reverse|flip|rot(?:ate|90)|transpose|mirror|shuffle|concat|slice)\w*)$|^T$"
)

_ALTERING = re.compile(
    r"add|app?end|push|insert|extend|remove|delete|discard|pop|splice|(?:un)?shift|fill|set|put"
    r"|place|swap|update|mem(?:set|cpy)",
    re.IGNORECASE,
)
_ASSIGNMENT = re.compile(r"= |[-+*|&^] = |\+ \+|- -")
_MEASURES = {"len", "length", "Length", "size", "Count", "shape"}


class _Use(NamedTuple):
    """A name with all that is chained to it, such as `self.sea[2].fill(1)`."""

    parts: list[str]
    subscripts: int
    arguments: list[str] | None  # The words in its first call.
    line: int
    before: str  # The word before it.
    after: str  # The next two tokens.
    is_fixed: bool  # Whether its subscripts are all numbers.


class Program:
    def __init__(self, tokens: list[Token]) -> None:
        self._statements = [
            [use for _, use in same] for _, same in groupby(_uses(tokens), lambda pair: pair[0])
        ]
        self._naming: dict[str, list[list[_Use]]] = defaultdict(list)
        self._parameters: dict[str, list[str]] = defaultdict(list)
        for statement in self._statements:
            for name in {part for use in statement for part in use.parts}:
                self._naming[name].append(statement)
            for use in statement:
                if use.after[:1] in ("{", ":") or use.before in ("def", "function", "fn"):
                    self._parameters[use.parts[-1]] += use.arguments or []
        calls = (statement[0] for statement in self._statements)
        runs = (list(run) for _, run in groupby(calls, lambda use: use.parts))
        self._in_runs = {
            use.line: use for run in runs if len(run) > 1 for use in run if not use.subscripts
        }

    def require_unchanged(self, names: Collection[str], line: int | None) -> None:
        """Refuses the list at this line, which goes by these names, if code may alter it."""
        reached = self._aliases(names)
        # A list that a run of calls builds is not changed by such runs, but by a stray call.
        builder = self._in_runs.get(line or 0)
        builder = builder if builder and builder.arguments is not None else None
        for statement in self._statements:
            if builder and statement[0].line in self._in_runs:
                continue
            for use in statement:
                is_stray = builder and len(use.parts) > 1 and use.parts == builder.parts
                if is_stray or _changes(use, names, reached):
                    raise _changed(use)
            if (use := statement[0]).parts[-1] in names and _is_recomputed(statement, reached):
                raise _changed(use)

    def _aliases(self, names: Collection[str]) -> set[str]:
        """These names, and those that a loop, an assignment or a call may give their rows."""
        reached, waiting, seen = {*names}, [*names], set()
        unentered = dict(self._parameters)
        while waiting:
            name = waiting.pop()
            for statement in self._naming.get(name, ()):
                if id(statement) in seen:
                    continue
                if sources := [use for use in statement if _hands_on(use, {name})]:
                    seen.add(id(statement))
                    fresh = {*_receivers(statement, sources[0], unentered)} - reached - {"self"}
                    reached |= fresh
                    waiting += fresh
        return reached


def _receivers(
    statement: list[_Use], source: _Use, unentered: dict[str, list[str]]
) -> Iterator[str]:
    """The names that a statement binds, and the parameters of each function on its first call."""
    is_loop = source.arguments is not None or any(
        {use.before, *use.parts} & {"for", "foreach"} for use in statement
    )
    for use in statement:
        if use.arguments:
            yield from unentered.pop(use.parts[-1], ())
        elif not use.subscripts and (is_loop or use.after.startswith("= ")):
            yield use.parts[-1]


def _changed(use: _Use) -> Unimportable:
    help = say("{advice}; or copy the map into a file of its own", advice=PRINT_IT)
    message = say("{name} may change the map here, and code is never run")
    return Unimportable(message.fill(name=quote(".".join(use.parts))), help, use.line)


def _hands_on(use: _Use, names: Collection[str]) -> bool:
    """Whether this use gives the list or a row of it, rather than a cell or a length."""
    is_named = any(part in names for part in use.parts)
    is_measured = {use.before, *use.parts} & _MEASURES
    return is_named and use.subscripts < 2 and not is_measured and use.after[:2] != "= "


def _changes(use: _Use, names: Collection[str], reached: set[str]) -> bool:
    *owners, last = use.parts
    is_owned = not reached.isdisjoint(owners)
    if use.arguments is not None and (_ALTERING.match(last) or REARRANGING.search(last)):
        # `maps.add(sea)` and `game.setMap(sea)` only keep it.
        is_kept = owners and re.match("(?i)add|app?end|push|set|put", last)
        return is_owned or (not is_kept and not reached.isdisjoint(use.arguments[:1]))
    if not _ASSIGNMENT.match(use.after) and use.before not in ("del", "delete"):
        return False
    if not use.subscripts:
        is_field = not (reached - {*names}).isdisjoint(owners)
        return is_field or (last in names and not use.after.startswith("= "))
    is_declared = use.before not in ("", "del", "delete", "do", "then", "else")
    is_cell = use.subscripts > 1 and (not names or use.is_fixed)
    return not is_declared and (is_owned or last in reached or is_cell)


def _is_recomputed(statement: list[_Use], reached: set[str]) -> bool:
    """Whether this is `sea = turn(sea)` or `sea = sea[1:]`, and not just `self.sea = sea`."""
    target, *rest = statement
    is_plain = target.after[2:3].isalpha() and all(
        use.arguments is None and not use.subscripts for use in rest
    )
    is_fed = any(_hands_on(use, reached) for use in rest)
    return target.after.startswith("= ") and is_fed and not is_plain


def _uses(tokens: list[Token]) -> Iterator[tuple[int, _Use]]:
    """Each use of a name, with the number of its statement."""
    closers, opened = {}, []
    for at, token in enumerate(tokens):
        if token.kind == "open":
            opened.append(at)
        elif token.kind == "close":
            closers[opened.pop()] = at
    texts = ['"' if token.kind == "text" else token.text for token in tokens] + ["", "", ""]
    statement, chained = 0, set()
    for start, (kind, word, line) in enumerate(tokens):
        is_new = not start or tokens[start - 1].line != line or texts[start - 1] == ";"
        statement += is_new
        if kind != "word" or start in chained or word.lstrip("-")[:1].isdigit():
            continue
        parts, indices, arguments, at = re.split(r"\.|::", word), [], None, start + 1
        while at < len(tokens) and (texts[at] == "." or tokens[at].line == tokens[at - 1].line):
            if texts[at] == "." and texts[at + 1][:1].isalpha():
                parts += texts[at + 1].split(".")
                chained.add(at + 1)
                at += 2
            elif texts[at] in ("[", "(") and word not in ("for", "foreach", "if", "while", "in"):
                inside = texts[at + 1 : closers[at]]
                if texts[at] == "[":
                    indices += "".join(inside).split(",")
                elif arguments is None:
                    arguments = [text.split(".")[-1] for text in inside if text[:1].isalpha()]
                at = closers[at] + 1
            else:
                break
        after = " ".join(texts[at : at + 2]) + " "
        is_fixed = all(map(str.isdigit, indices))
        back = start - 1 - (texts[start - 1] == "(" and texts[start - 2] == "len")
        before = texts[back] if not is_new and tokens[back].kind == "word" else ""
        if word not in ("let", "var", "const", "local"):
            yield statement, _Use(parts, len(indices), arguments, line, before, after, is_fixed)
