"""The layers that a file lies on: its rulesets, and all that it extends."""

import os
from dataclasses import replace

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, Related, declare
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.language.builtin import builtin_layer, builtin_names
from sublang.compiler.language.layer import Layer, Place
from sublang.compiler.project.loader import Loader
from sublang.compiler.resolve.scenario import Stack
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.rules.model.vocabulary import DEFAULT_RULESET, SUFFIX

UNKNOWN_RULESET = declare(
    "unknown-ruleset",
    "error",
    say("No built-in ruleset has this name."),
    why=say("A bare name is a built-in ruleset. Your own is a file, named in quotes."),
    bad="rules upgrade-two",
    good="rules upgrade-one",
)
_BASE = {"base.sonar": "scenario base\nmap { size 10x10 }\n"}
MISSING_FILE = declare(
    "missing-file",
    "error",
    say("'extends' or 'rules' names a file that is not there."),
    why=say("A path starts from the folder of the file that names it."),
    bad='extends "bsae.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
WRONG_FILE_KIND = declare(
    "wrong-file-kind",
    "error",
    say("A file is a scenario where a ruleset is needed, or the like."),
    why=say(
        "A scenario extends a scenario, 'rules' takes rulesets, and a pack lives in 'pack.sonar'."
    ),
    bad='rules "base.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
EXTENDS_CYCLE = declare(
    "extends-cycle",
    "error",
    say("A file extends itself, directly or through others."),
    why=say("There would be no first layer to start from."),
    bad='extends "demo.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)

KIND_NAMES = {"scenario": say("a scenario"), "ruleset": say("a ruleset"), "pack": say("a pack")}
_USES = {
    "ruleset": say("use a ruleset with 'rules'"),
    "scenario": say("a scenario builds on one with 'extends'"),
}


def stack_of(loader: Loader, own: Layer, found: list[Diagnostic]) -> Stack:
    """The layers under a scenario or a ruleset, and the file itself on top."""
    climb = _AncestryWalk(loader, found)
    chain = climb.ancestry(own)
    rulesets = chain if own.kind == "ruleset" else []
    named = [own] if own.kind == "ruleset" else []
    scenarios = chain[len(rulesets) :]
    in_force = next(filter(None, (layer.setting("rules") for layer in scenarios[::-1])), None)
    for place in in_force.items if in_force else ():
        if ruleset := climb.follow(place, "ruleset"):
            named.append(ruleset)
            rulesets += climb.ancestry(ruleset)
    if not any(layer.builtin or _defines_standard_system(layer) for layer in rulesets):
        named.insert(0, builtin_layer(DEFAULT_RULESET))
        rulesets[:0] = climb.ancestry(named[0])
    ids = tuple(dict.fromkeys(layer.id for layer in named))
    return Stack([*dict.fromkeys(rulesets), *scenarios], ids, climb.complete)


def _defines_standard_system(layer: Layer) -> bool:
    """Whether a ruleset is a game of its own, and not house rules for the default one."""
    roles = (block.plain("role") for key, block in layer.scopes[None].items() if key[0] == "define")
    builds_on_others = any(key[0] == "system" or b.like for key, b in layer.scopes[None].items())
    return not builds_on_others and any(role and role.value == "standard" for role in roles)


class _AncestryWalk:
    def __init__(self, loader: Loader, found: list[Diagnostic]) -> None:
        self.loader, self.found = loader, found
        self.complete = True

    def fail(self, diagnostic: Diagnostic) -> None:
        self.found.append(diagnostic)
        self.complete = False

    def ancestry(self, layer: Layer) -> list[Layer]:
        """The layer and all that it extends, the first ancestor first."""
        chain, links = [layer], []
        while (extends := chain[-1].setting("extends")) and (
            parent := self.follow(extends.items[0], layer.kind)
        ):
            links.append(extends.items[0])
            if not parent.builtin:
                identities = [self.loader.identity(each.path) for each in chain]
                if (identity := self.loader.identity(parent.path)) in identities:
                    self.fail(self.cycle(links[identities.index(identity) :]))
                    break
                if len(chain) > limits.CHAIN:
                    message = say("this chain of 'extends' has more than {limit:,} links")
                    message = message.fill(limit=limits.CHAIN)
                    self.fail(LIMIT_EXCEEDED.at(links[0].location, message))
                    break
            chain.append(parent)
        return chain[::-1]

    def cycle(self, links: list[Place]) -> Diagnostic:
        # Every file of the circle blames the same link, so that it is reported once.
        blamed, *others = sorted(links, key=lambda link: self.loader.identity(link.path))
        message = say("this file extends itself")
        if others:
            message = say("this file extends itself, through other files")
        related = [Related(say("the circle goes on here"), link.location) for link in others]
        help = say("one file must start from nothing: remove its 'extends'")
        return EXTENDS_CYCLE.at(blamed.location, message, help, related=related)

    def follow(self, place: Place, kind: str) -> Layer | None:
        name, location = place.first.text, place.location
        if not place.first.quoted:
            if place.word in builtin_names():
                return builtin_layer(place.word)
            message = say("there is no ruleset called {name}", name=quote(name))
            help = say('or name a "file.sonar"')
            self.fail(UNKNOWN_RULESET.unknown(location, message, place.word, builtin_names(), help))
            return None
        path = os.path.join(os.path.dirname(place.path), name)
        # `..` after a symbolic link does not cancel it out.
        if self.loader.identity(os.path.normpath(path)) == self.loader.identity(path):
            path = os.path.normpath(path)
        if not self.loader.exists(path):
            message = say("there is no file {name}", name=quote(name))
            self.fail(MISSING_FILE.at(location, message, _missing_file_help(self.loader, path)))
            return None
        if (spelled := _as_on_disk(self.loader, os.path.dirname(place.path), name)) != name:
            message = say("this path differs from the file's in letter case, and fails on Linux")
            help = say("did you mean {file}?", file=quote(spelled))
            self.found.append(replace(MISSING_FILE.at(location, message, help), severity="warning"))
        layer = self.loader.shared_layer(path)
        if layer.kind == kind:
            return layer
        if layer.header is None:
            self.found += layer.diagnostics
            self.complete = False
            return None
        message = say("{name} is {kind}, and {needed} is needed here", name=quote(name))
        message = message.fill(kind=KIND_NAMES[layer.kind], needed=KIND_NAMES[kind])
        self.fail(WRONG_FILE_KIND.at(location, message, _USES.get(layer.kind)))
        return None


def _as_on_disk(loader: Loader, folder: str, path: str) -> str:
    """A path in the letter case that it has on the disk, which Windows and macOS ignore."""
    spelled = []
    for name in path.split("/"):
        if name not in (there := loader.names_in(folder)):
            name = next((each for each in there if each.lower() == name.lower()), name)
        spelled.append(name)
        folder = os.path.join(folder, name)
    return "/".join(spelled)


def _missing_file_help(loader: Loader, path: str) -> Message:
    folder, name = os.path.split(path)
    beside = [each for each in loader.names_in(folder) if each.lower().endswith(SUFFIX)]
    stems = {each[: -len(SUFFIX)].lower(): each for each in beside[:500]}
    if guess := nearest(name[: -len(SUFFIX)], tuple(stems)):
        return say("did you mean {file}?", file=quote(stems[guess]))
    return say("a path starts from this file's folder")
