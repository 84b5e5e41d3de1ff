"""The rulesets that come with sublang."""

import os
from functools import cache

from sublang import rules
from sublang.compiler.language.layer import Layer
from sublang.compiler.language.statements import read_layer
from sublang.compiler.syntax.parser import parse
from sublang.rules.model.vocabulary import SUFFIX

RULESET_FOLDER = os.path.join(os.path.dirname(rules.__file__), "rulesets")


@cache
def builtin_names() -> tuple[str, ...]:
    names = (name.removesuffix(SUFFIX) for name in os.listdir(RULESET_FOLDER))
    return tuple(sorted(names))


@cache
def builtin_layer(name: str) -> Layer:
    path = os.path.join(RULESET_FOLDER, name + SUFFIX)
    with open(path, encoding="utf-8") as file:
        return read_layer(parse(path, file.read()), builtin=True)


def builtin_title(name: str, language: str) -> str:
    top = builtin_layer(name).section()
    titles = top.settings.get("title", {}) if top else {}
    title = titles.get(language) or titles.get(None)
    return str(title.value[0]) if title else ""


def is_builtin_path(path: str) -> bool:
    return os.path.dirname(path) == RULESET_FOLDER
