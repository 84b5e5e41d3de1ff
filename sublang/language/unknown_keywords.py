"""A keyword that its block does not know: what was probably meant."""

from typing import NamedTuple

from sublang.diagnostics import Diagnostic, declare, replacement
from sublang.language.table import BLOCKS
from sublang.model.vocabulary import FILE_KINDS
from sublang.syntax.tree import Statement
from sublang.text.messages import listing
from sublang.text.phrases import nearest, quote

UNKNOWN_STATEMENT = declare(
    "unknown-statement",
    "error",
    "A line starts with a word that is no statement, or not in this place.",
    why="Skipping it would leave you playing another game than the one you wrote.",
    bad='titel "The Lagoon"',
    good='title "The Lagoon"',
)
UNKNOWN_PARAMETER = declare(
    "unknown-parameter",
    "error",
    "A block has no parameter of this name.",
    why="Skipping it would leave the old value in force without a word.",
    bad="system torpedo { rnage 5 }",
    good="system torpedo { range 5 }",
)

_FOREIGN_KEYWORDS = {
    "titre": "title", "titel": "title", "name": "title", "nom": "title",
    "auteur": "author", "autor": "author", "description": "briefing",
    "carte": "map", "karte": "map", "grille": "grid", "gitter": "grid", "raster": "grid",
    "taille": "size", "größe": "size", "groesse": "size",
    "île": "island", "ile": "island", "îles": "island", "insel": "island", "inseln": "island",
    "eau": "water", "wasser": "water", "coque": "hull", "rumpf": "hull",
    "règles": "rules", "regeln": "rules", "langue": "language", "sprache": "language",
    "équipes": "teams", "équipe": "team", "ausrüstung": "equipment",
    "victoire": "victory", "sieg": "victory", "jauge": "gauge",
    "portée": "range", "reichweite": "range", "dégâts": "damage", "schaden": "damage",
    "szenario": "scenario", "licence": "license",
}  # fmt: skip
_STATEMENT_BLOCKS = (*FILE_KINDS, "map", "team", "example")


class Stray(NamedTuple):
    diagnostic: Diagnostic
    meant: tuple[str, ...]  # The keywords that may be missing because of it.


def likely_keyword(word: str, known: tuple[str, ...]) -> str | None:
    foreign = _FOREIGN_KEYWORDS.get(word.lower())
    return foreign if foreign in known else nearest(word, known)


def explain_stray(statement: Statement, block: str) -> Stray:
    word, location = statement.keyword.word, statement.locate()
    is_statement = block in _STATEMENT_BLOCKS
    check = UNKNOWN_STATEMENT if is_statement else UNKNOWN_PARAMETER
    here = f"a {block}" if block in FILE_KINDS else f"a '{block}' block"
    here = "an example" if block == "example" else here
    if homes := [name for name, table in BLOCKS.items() if word in table]:
        inner = [f"'{name} {{ }}'" for name in homes if name not in FILE_KINDS]
        inner = [] if word == "map" else inner  # An example's map is not the one that was meant.
        help = f"it goes inside {listing(inner)}" if inner else f"it belongs in a {homes[0]}"
        if block not in FILE_KINDS and homes[0] in FILE_KINDS:
            help = f"it stands outside this block, at the top level of a {homes[0]}"
        message = f"'{word}' does not belong in {here}"
        return Stray(check.at(location, message, help), (word, *homes))
    kind = "statement" if is_statement else "parameter"
    message = f"{here} has no {kind} {quote(statement.keyword.text)}"
    if guess := likely_keyword(word, tuple(BLOCKS[block])):
        fix = replacement(location, guess, f"Change to '{guess}'", certain=False)
        return Stray(check.at(location, message, f"did you mean '{guess}'?", fix=fix), (guess,))
    inside = {child.keyword.word for child in statement.body or ()}
    meant = tuple(name for name, table in BLOCKS.items() if inside and inside <= set(table))
    help = f"it takes {listing(BLOCKS[block], most=32)}"
    return Stray(check.at(location, message, help), meant)
