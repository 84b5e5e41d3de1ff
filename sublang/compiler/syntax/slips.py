"""The slips of typing that make a line unreadable, as checks."""

from sublang.base.diagnostics import Diagnostic, Location, declare, replacement
from sublang.base.text.messages import say

INVALID_SYNTAX = declare(
    "invalid-syntax",
    "error",
    say("A line is not a keyword followed by values, or a brace is out of place."),
    why=say(
        "Each statement has its own line. A block opens at the end of a line and closes on a line "
        "of its own, unless all of it fits on one."
    ),
    bad="map { size 10x10\n}",
    good="map {\n  size 10x10\n}",
)
HASH_COMMENT = declare(
    "hash-comment",
    "error",
    say("A comment starts with # instead of //."),
    why=say("# draws an island, so it cannot also start a comment."),
    bad="hull 3 # a short game",
    good="hull 3 // a short game",
)
STRAY_SEPARATOR = declare(
    "stray-separator",
    "error",
    say("An = or : stands between a keyword and its value."),
    why=say("A space is all that a statement needs."),
    bad="hull = 3",
    good="hull 3",
)
CURLY_QUOTES = declare(
    "curly-quotes",
    "error",
    say("Text is wrapped in curly quotes or guillemets."),
    why=say(
        "Word processors swap straight quotes for typographic ones. Those are welcome inside a "
        "text, so only straight ones can start and end it."
    ),
    bad="title « Le Lagon »",
    good='title "Le Lagon"',
)
QUOTE_IN_TEXT = declare(
    "quote-in-text",
    "error",
    say("A one-line text holds a straight quote."),
    why=say("The second straight quote ends the text, and there are no escapes."),
    bad='title "The "Deep" End"',
    good='title "The “Deep” End"',
)
UNCLOSED_TEXT = declare(
    "unclosed-text",
    "error",
    say("A text has no closing quote."),
    why=say(
        'Text in " ends on its own line. For several lines, end the first with """ and '
        'close the text with """ on a line of its own.'
    ),
    bad='title "The Lagoon',
    good='title "The Lagoon"',
)

ANY_QUOTE = '"“”„«»'
# Water or islands apart, perhaps after a row number, and no word.
DRAWING = r"(?=.*(?:[.~]|#\s++#))(?!.*[^\W\dxXoO]{2})\s*+[0-9]*+[^0-9]++"


def hash_comment(location: Location, *, certain: bool = True) -> Diagnostic:
    return HASH_COMMENT.at(
        location,
        say("a comment starts with //, because # draws an island"),
        say("write // in place of #"),
        fix=replacement(location, "//", say("Start the comment with //"), certain=certain),
    )


def loose_row(location: Location) -> Diagnostic:
    message = say("this looks like a row of a map, but it is not in a grid")
    help = say("rows stand between 'grid {' and '}'; a comment starts with //")
    return INVALID_SYNTAX.at(location, message, help)


def crowded_brace(location: Location) -> Diagnostic:
    message, help = say("} needs a line of its own here"), say("move it to the next line")
    return INVALID_SYNTAX.at(location, message, help)


def curly_triple_quotes(location: Location) -> Diagnostic:
    fix = replacement(location, '"""', say("Use straight quotes"))
    message = say("long text needs three straight quotes")
    return CURLY_QUOTES.at(location, message, say('write """'), fix=fix)
