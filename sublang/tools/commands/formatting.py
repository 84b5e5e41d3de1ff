"""`fmt`: the canonical style, and the proof that it changed nothing else."""

import re
from collections.abc import Sequence

from sublang.base.diagnostics import SublangError, has_errors, span
from sublang.base.text.messages import say
from sublang.compiler.formatter.layout import lay_out
from sublang.compiler.formatter.spelling import headings
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.layer import Layer
from sublang.compiler.language.statements import read_layer
from sublang.compiler.project.pipeline import Project
from sublang.compiler.project.severities import capped
from sublang.compiler.project.stacking import WRONG_FILE_KIND
from sublang.compiler.syntax.decoding import BOM
from sublang.compiler.syntax.edits import line_end_of
from sublang.compiler.syntax.grids import UNKNOWN_GLYPH
from sublang.compiler.syntax.parser import parse
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.slips import INVALID_SYNTAX
from sublang.compiler.syntax.tree import Statement, Tree, comment_on, walk
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.commands.rewriting import Rewrite, is_source

_PROSE = re.compile(r"#.*[A-Za-z]{2}")


def format_text(text: str, path: str = "<source>") -> str:
    """The text in the canonical style. Raises SublangError if it has syntax errors."""
    project = Project({path: text})
    project.loader.read(path)  # Refuses what is too large, or no text.
    return _formatted(project, read_layer(parse(path, text)), text)


def format_file(project: Project, path: str) -> Rewrite | None:
    """The file's rewrite in the canonical style; None if it is in that style already.

    Raises SublangError like `format_text`.
    """
    old = project.loader.read(path)
    layer = read_layer(parse(path, old.text))
    if not is_source(project.loader, layer):
        is_named_so = path.lower().endswith(SUFFIX)
        if is_named_so and has_errors(layer.tree.diagnostics):
            raise SublangError(capped(layer.tree.diagnostics))
        message = say("this is no scenario, ruleset or pack")
        help = (
            say("'sublang check' may show the cause")
            if is_named_so
            else say("name only .sonar files")
        )
        raise SublangError([WRONG_FILE_KIND.at(span(path), message, help)])
    rewrite = Rewrite(path, old, _formatted(project, layer, old.text))
    if rewrite.text == old.text:
        return None
    rewrite.encode()  # So that `--check` refuses what writing would.
    return rewrite


def _formatted(project: Project, layer: Layer, text: str) -> str:
    tree = layer.tree
    if has_errors(tree.diagnostics):
        raise SublangError(capped(tree.diagnostics))
    unclear = _unclear_grids(project, tree)
    lines = _lines(layer, unclear)
    line_end = line_end_of(text)
    result = BOM * text.startswith(BOM) + "".join(line + line_end for line in lines)
    if result != text:
        _prove(tree, parse(tree.path, result), lines, unclear)
    return result


def _grids(tree: Tree) -> list[Statement]:
    return [statement for statement in walk(tree.statements) if statement.grid]


def _lines(layer: Layer, unclear_grids: set[int]) -> list[str]:
    unread = {found.line for found in layer.diagnostics if found.severity == "error"}
    grids = _grids(layer.tree)
    unread.update(grids[index].line for index in unclear_grids)
    return lay_out(layer.tree, headings(layer, unread))


def _unclear_grids(project: Project, tree: Tree) -> set[int]:
    """The indices of the grids with a line that may be misread: redrawing would settle it.

    Column letters may be markers, and a row such as `# a bay` a comment.
    """
    suspects: dict[tuple[str, int], int] = {}
    for index, grid in enumerate(filter(None, (each.grid for each in _grids(tree)))):
        if grid.header and not grid.rows[0].text[0].isdigit():
            suspects[INVALID_VALUE.name, grid.header.line] = index
        for row in grid.rows:
            if _PROSE.match(row.text):
                suspects[UNKNOWN_GLYPH.name, row.line] = index
    return {
        suspects[found.check, found.line]
        for found in (project.examine_alone(tree.path).diagnostics if suspects else ())
        if found.path == tree.path and (found.check, found.line) in suspects
    }


def _prove(old: Tree, new: Tree, lines: list[str], unclear_grids: set[int]) -> None:
    """Raises SublangError unless the new tree says the same, keeps the comments, and is stable."""
    start = span(old.path)
    for found in new.diagnostics:
        if found.check == LIMIT_EXCEEDED.name:
            message = say("once formatted, {finding}", finding=found.message)
            raise SublangError([LIMIT_EXCEEDED.at(start, message)])
    if new.diagnostics or _meaning(new.statements) != _meaning(old.statements):
        message = say("this file is left as it is, because formatting would change what it says")
    elif _comments(new) != _comments(old):
        message = say("this file is left as it is, because formatting would change its comments")
    elif _lines(read_layer(new), unclear_grids) != lines:
        message = say(
            "this file is left as it is, because formatting would give another result the "
            "second time"
        )
    else:
        return
    help = say("'sublang check' may show the cause")
    raise SublangError([INVALID_SYNTAX.at(start, message, help)])


def _comments(tree: Tree) -> list[str]:
    return [comment_on(tree, number) for number in sorted(tree.comments)]


def _meaning(statements: Sequence[Statement], block: str = "") -> list[object]:
    """A tree without what the language ignores. It shares no code with the speller on purpose."""
    meaning: list[object] = []
    for statement in statements:
        keyword = statement.keyword.word
        words = " ".join(value.word or '"' for value in statement.values)
        if block != "data":
            words = re.sub(r" ?\.\. ?", "..", words)
        if block == "map" and keyword.endswith("size"):
            words = re.sub(" ?[x×] ?", "x", words.lower())
        texts = [value.text for value in statement.values if value.quoted]
        body = None if statement.body is None else _meaning(statement.body, keyword)
        meaning.append((keyword, words, texts, statement.grid and statement.grid.glyphs, body))
    return meaning
