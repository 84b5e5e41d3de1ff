"""Files to layers, and a layer to the stack that it lies on. All reading of sources is here."""

import os
import stat
from collections.abc import Mapping
from functools import cache, lru_cache

from sublang import limits
from sublang.diagnostics import Diagnostic, Related, SublangError, declare, span
from sublang.language.layer import Layer, Place
from sublang.language.statements import read_layer
from sublang.model.vocabulary import DEFAULT_RULESET, SUFFIX
from sublang.resolve.scenario import Stack
from sublang.syntax.decoding import BOM, UNREADABLE_FILE, Decoded, decode, split_lines
from sublang.syntax.parser import parse
from sublang.syntax.refusals import too_many
from sublang.syntax.tree import Tree
from sublang.text.phrases import nearest, quote

UNKNOWN_RULESET = declare(
    "unknown-ruleset",
    "error",
    "No built-in ruleset has this name.",
    why="A bare name is a built-in ruleset. Your own is a file, named in quotes.",
    bad="rules upgrade-two",
    good="rules upgrade-one",
)
_BASE = {"base.sonar": "scenario base\nmap { size 10x10 }\n"}
MISSING_FILE = declare(
    "missing-file",
    "error",
    "'extends' or 'rules' names a file that is not there.",
    why="A path starts from the folder of the file that names it.",
    bad='extends "bsae.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
WRONG_FILE_KIND = declare(
    "wrong-file-kind",
    "error",
    "A file is a scenario where a ruleset is needed, or the like.",
    why="A scenario extends a scenario, 'rules' takes rulesets, and a pack lives in 'pack.sonar'.",
    bad='rules "base.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)
EXTENDS_CYCLE = declare(
    "extends-cycle",
    "error",
    "A file extends itself, directly or through others.",
    why="There would be no first layer to start from.",
    bad='extends "demo.sonar"',
    good='extends "base.sonar"',
    beside=_BASE,
)

RULESET_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "rulesets")

Sources = Mapping[str, str | bytes]


@cache
def builtin_names() -> tuple[str, ...]:
    names = (name.removesuffix(SUFFIX) for name in os.listdir(RULESET_FOLDER))
    return tuple(sorted(names))


@cache
def builtin_layer(name: str) -> Layer:
    path = os.path.join(RULESET_FOLDER, name + SUFFIX)
    with open(path, encoding="utf-8") as file:
        return read_layer(parse(path, file.read()), builtin=True)


def is_compiled(path: str) -> bool:
    return path.lower().endswith(".json")


class Loader:
    """One consistent view of the files, with unsaved text laid over those on disk."""

    def __init__(self, sources: Sources | None = None) -> None:
        self.identity = lru_cache(maxsize=4096)(_identity)
        self.sources = {self.identity(path): text for path, text in (sources or {}).items()}
        self._shared: dict[str, Layer] = {}  # Parents, rulesets and packs: read once.

    def exists(self, path: str) -> bool:
        return os.path.lexists(path) or (bool(self.sources) and self.identity(path) in self.sources)

    def read(self, path: str) -> Decoded:
        """Raises SublangError if the file cannot be read as text."""
        limit = limits.COMPILED_BYTES if is_compiled(path) else limits.FILE_BYTES
        data = self.sources.get(self.identity(path)) if self.sources else None
        if isinstance(data, str):
            # Python reads bytes that are not UTF-8 as lone surrogates; they go back to bytes.
            text = data[: limit + 1]
            try:
                data = text.encode(errors="surrogateescape")
            except UnicodeEncodeError:
                data = BOM.encode() + text.encode(errors="surrogatepass")
        if data is None:
            data = _read_bytes(path, limit + 1)
        return decode(path, data, limit)

    def lines(self, path: str) -> list[str]:
        """For showing a diagnostic in its place; none if the file cannot be read."""
        try:
            return split_lines(self.read(path).text)
        except SublangError:
            return []

    def layer(self, path: str) -> Layer:
        try:
            decoded = self.read(path)
        except SublangError as refusal:
            return read_layer(Tree(path, [], [], {}, refusal.diagnostics, True))
        layer = read_layer(parse(path, decoded.text))
        layer.diagnostics += filter(None, [decoded.warning])
        return layer

    def shared_layer(self, path: str) -> Layer:
        identity = self.identity(path)
        if identity not in self._shared:
            self._shared[identity] = self.layer(path)
        return self._shared[identity]

    def stack(self, own: Layer, found: list[Diagnostic]) -> Stack:
        """The layers under a scenario or a ruleset, and the file itself on top."""
        climb = _Climb(self, found)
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


def _identity(path: str) -> str:
    try:
        return os.path.normcase(os.path.realpath(path))
    except ValueError:
        return path


def _read_bytes(path: str, most: int) -> bytes:
    try:
        # Opening a named pipe that nobody writes to would wait for ever.
        descriptor = os.open(
            path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
        )
        with open(descriptor, "rb") as file:
            status = os.fstat(descriptor)
            if stat.S_ISREG(status.st_mode):
                return file.read(min(most, status.st_size + 1))
            reason = "it is not a regular file"
    except (OSError, ValueError) as error:
        reason = (getattr(error, "strerror", None) or "its name is not valid").lower()
    raise SublangError([UNREADABLE_FILE.at(span(path), f"this file cannot be read: {reason}")])


def _defines_standard_system(layer: Layer) -> bool:
    """Such a ruleset is a game of its own; any other is house rules for the default one."""
    roles = (block.plain("role") for key, block in layer.scopes[None].items() if key[0] == "define")
    builds_on_others = any(key[0] == "system" or b.like for key, b in layer.scopes[None].items())
    return not builds_on_others and any(role and role.value == "standard" for role in roles)


class _Climb:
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
                    subject = "this chain of 'extends'"
                    self.fail(too_many(links[0].location, subject, limits.CHAIN, "links"))
                    break
            chain.append(parent)
        return chain[::-1]

    def cycle(self, links: list[Place]) -> Diagnostic:
        # Every file of the circle blames the same link, so that it is reported once.
        blamed, *others = sorted(links, key=lambda link: self.loader.identity(link.path))
        message = "this file extends itself" + (", through other files" if others else "")
        related = [Related("the circle goes on here", link.location) for link in others]
        help = "one file must start from nothing: remove its 'extends'"
        return EXTENDS_CYCLE.at(blamed.location, message, help, related=related)

    def follow(self, place: Place, kind: str) -> Layer | None:
        name, location = place.first.text, place.location
        if not place.first.quoted:
            if place.word in builtin_names():
                return builtin_layer(place.word)
            message, advice = f"there is no ruleset called {quote(name)}", 'or name a "file.sonar"'
            check = UNKNOWN_RULESET
            self.fail(check.unknown(location, message, place.word, builtin_names(), advice))
            return None
        path = os.path.join(os.path.dirname(place.path), name)
        # `..` after a symbolic link does not cancel it out.
        if self.loader.identity(os.path.normpath(path)) == self.loader.identity(path):
            path = os.path.normpath(path)
        if not self.loader.exists(path):
            self.fail(MISSING_FILE.at(location, f"there is no file {quote(name)}", _seek(path)))
            return None
        layer = self.loader.shared_layer(path)
        if layer.kind == kind:
            return layer
        if layer.header is None:
            self.found += layer.diagnostics
            self.complete = False
            return None
        uses = {
            "ruleset": "use a ruleset with 'rules'",
            "scenario": "a scenario builds on one with 'extends'",
        }
        message = f"{quote(name)} is a {layer.kind}, and a {kind} is needed here"
        self.fail(WRONG_FILE_KIND.at(location, message, uses.get(layer.kind)))
        return None


def _seek(path: str) -> str:
    folder, name = os.path.split(path)
    try:
        beside = [each for each in os.listdir(folder or ".") if each.lower().endswith(SUFFIX)]
    except OSError:
        beside = []
    stems = {each[: -len(SUFFIX)].lower(): each for each in sorted(beside)[:500]}
    guess = nearest(name[: -len(SUFFIX)], tuple(stems))
    return (
        f"did you mean {quote(stems[guess])}?" if guess else "a path starts from this file's folder"
    )
