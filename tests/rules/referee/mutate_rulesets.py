"""Changes each value of the built-in rulesets in turn, and lists those that no example notices.

Run it with: python tests/rules/referee/mutate_rulesets.py
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from sublang.base.diagnostics import has_errors
from sublang.compiler.language import builtin
from sublang.compiler.language.statements import read_layer
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.project import stacking
from sublang.compiler.project.pipeline import Project
from sublang.compiler.syntax.parser import parse
from sublang.rules.model.vocabulary import SPEEDS, SYMBOL_KINDS

CONFORMANCE = Path(__file__).parents[3] / "scenarios" / "conformance"
# Texts, drawings, turns and secrecy are for people and frontends: no example can show them.
UNREAD = ("title", "note", "glyph", "free-turns", "secret")
# One is more than the range, and the other leaves no way to win.
IMPOSSIBLE = {("family", "min-range 2"), ("family", "damage 0")}
LISTS = ("circuit", "targets", "stops")
CHOICES = {"panel": SYMBOL_KINDS, "gauge": SPEEDS, "when": ("start", "move", "surface", "hit")}


class Mutant(NamedTuple):
    ruleset: str
    line: int
    before: str
    after: str
    text: str

    def __str__(self):
        return f"{self.ruleset}.sonar:{self.line}: '{self.before}' -> '{self.after}'"


def variants(statement, block):
    """The values of a statement, with one of them changed."""
    keyword, words = statement.keyword.word, [value.word for value in statement.values]
    parameter = BLOCKS[block].get(keyword)
    if keyword in UNREAD or parameter is None:
        return
    if keyword in LISTS or (block, keyword) == ("movement", "blocked-by"):
        yield from ([each for each in words if each != word] or ["none"] for word in words)
        yield from [["torpedo"]] * (words == ["attacks"])
    elif keyword == "equipment":
        yield from (new for new in (["none"], ["any"], ["any", "optional"]) if new != words)
    else:
        choices = CHOICES.get(keyword, parameter.choices)
        for index, word in enumerate(words):
            others = [each for each in choices if each != word] if word in choices else []
            if word.isdigit():
                least = parameter.bounds[0] if parameter.bounds else 1
                others = [str(n) for n in (int(word) - 1, int(word) + 1) if n >= least]
            yield from ([*words[:index], other, *words[index + 1 :]] for other in others)


def statements_of(statements, block):
    for statement in statements:
        if statement.body is None:
            yield statement, block
        else:
            yield from statements_of(statement.body, BLOCKS[block][statement.keyword.word].opens)


def mutants():
    for name in builtin.builtin_names():
        tree = builtin.builtin_layer(name).tree
        for statement, block in statements_of(tree.statements, "ruleset"):
            extent, lines = statement.extent, list(tree.lines)
            line = lines[statement.line - 1]
            start, end = extent.column - 1, extent.end_column - 1
            for words in variants(statement, block):
                changed = " ".join([statement.keyword.word, *words])
                lines[statement.line - 1] = line[:start] + changed + line[end:]
                if (name, changed) not in IMPOSSIBLE:
                    yield Mutant(name, statement.line, line[start:end], changed, "\n".join(lines))


def is_a_ruleset(ruleset):
    """Whether it still passes its checks: a mine with 'action hack' has parameters to spare."""
    probe = f"scenario probe\nrules {ruleset}\nmap {{\nsize 5x5\nmark archer A1\n}}"
    return not has_errors(Project({"probe": probe}).examine_alone("probe").diagnostics)


def fate(mutant, files):
    """`failed` if an example notices, `invalid` if no game could have it, or else `survived`.

    The file that noticed is moved to the front, since the next mutant is usually much alike.
    """
    real = builtin.builtin_layer
    layer = read_layer(parse(real(mutant.ruleset).path, mutant.text), builtin=True)
    with mock.patch.object(
        stacking, "builtin_layer", lambda name: layer if name == mutant.ruleset else real(name)
    ):
        if not is_a_ruleset(mutant.ruleset):
            return "invalid"
        for path in files:
            if any(each.status == "failed" for each in Project().examine_alone(path).verdicts):
                files.insert(0, files.pop(files.index(path)))
                return "failed"
    return "survived"


def conformance_files():
    return [str(path) for path in sorted(CONFORMANCE.glob("*.sonar")) if path.stem != "pack"]


def fates():
    files = conformance_files()
    return {mutant: fate(mutant, files) for mutant in mutants()}


if __name__ == "__main__":
    results = fates()
    for mutant, result in results.items():
        if result == "survived":
            print(f"{result}: {mutant}")
    counts = Counter(results.values())
    print(
        f"{len(results)} changes: {counts['failed']} fail an example, {counts['invalid']} are "
        f"no valid ruleset, {counts['survived']} go unnoticed."
    )
    sys.exit(bool(counts["survived"]))
