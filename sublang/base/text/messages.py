"""Whole sentences with named values. They read as English until an edge translates them.

Babel finds the calls of `say`, `say_count` and `say_in`, so their sentences must be literals.
A value is a number, a user's word or another message. It is written `{name}`, or with a
format for numbers `{name:,}` and `{name:.1f}`; any other brace is just a brace.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

PLACEHOLDER = re.compile(r"\{(\w+)(?::([,.\d]*[f%]?))?\}")


class Message(str):
    """A sentence for users, which reads as English and can be translated.

    Joining or slicing it gives a mere `str`, which mypy refuses where a message is wanted.
    """

    sentence: str
    values: Mapping[str, object]
    plural: str | None  # Chosen by the value `n`.
    context: str | None

    def fill(self, **values: object) -> "Message":
        """The message with further values, for one that is kept in a table until they are known."""
        return _message(self.sentence, {**self.values, **values}, self.plural, self.context)


def filled(
    sentence: str, values: Mapping[str, object], show: Callable[[object, str], str] = format
) -> str:
    def value(found: re.Match[str]) -> str:
        return show(values[found[1]], found[2] or "") if found[1] in values else found[0]

    return PLACEHOLDER.sub(value, sentence) if values else sentence


def _message(
    sentence: str, values: Mapping[str, object], plural: str | None, context: str | None
) -> Message:
    message = Message(filled(plural if plural and values["n"] != 1 else sentence, values))
    message.sentence, message.values = sentence, values
    message.plural, message.context = plural, context
    return message


def say(sentence: str, /, **values: object) -> Message:
    return _message(sentence, values, None, None)


def say_count(one: str, many: str, n: int, /, **values: object) -> Message:
    """A message that depends on a count, which it calls `{n}`."""
    return _message(one, {"n": n, **values}, many, None)


def say_in(context: str, sentence: str, /, **values: object) -> Message:
    """A message with a context, for words that translate differently from place to place."""
    return _message(sentence, values, None, context)


def joined(parts: Iterable[object], separator: str = " ") -> Message:
    """One message made of sentences, lines or items, each still translated by itself."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    names = [f"{{{name}}}" for name in values]
    if separator == "; ":  # French sets a space before it.
        separator, values["semicolon"] = "{semicolon} ", say_in("between clauses", ";")
    return _message(separator.join(names), values, None, None)


def listing(
    words: Iterable[object], conjunction: Literal["or", "and"] = "or", most: int = 16
) -> Message:
    """A message that lists words, as in 'a, b or c', with a count for those past `most`."""
    items = list(words)
    if len(items) > most:
        items[most:] = [say_count("{n} more", "{n} more", len(items) - most)]
    if len(items) < 2:
        return joined(items)
    others, last = joined(items[:-1], ", "), items[-1]
    if conjunction == "or":
        return say("{others} or {last}", others=others, last=last)
    return say("{others} and {last}", others=others, last=last)
