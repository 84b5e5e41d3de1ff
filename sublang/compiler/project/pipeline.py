"""One file through every stage: text, tree, model, findings."""

from typing import TYPE_CHECKING, NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, SublangError, has_errors, span
from sublang.base.text.messages import say
from sublang.base.text.phrases import rationed_guesses
from sublang.compiler.checks import run_checks
from sublang.compiler.checks.packs import hold_to_pack
from sublang.compiler.document.size import is_too_large, may_be_too_large
from sublang.compiler.language.layer import Layer
from sublang.compiler.language.repeats import DUPLICATE_DEFINITION, DUPLICATE_STATEMENT
from sublang.compiler.project.blame import blame
from sublang.compiler.project.loader import Loader, Sources, is_compiled
from sublang.compiler.project.packs import Packs, is_pack_file
from sublang.compiler.project.severities import Judge, in_order, once_for_each_name, unknown_check
from sublang.compiler.project.stacking import KIND_NAMES, WRONG_FILE_KIND, stack_of
from sublang.compiler.resolve.pack import Pack
from sublang.compiler.resolve.scenario import Resolved, Stack, printed_rules, resolve
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.rules.model.scenario import PackIndex
from sublang.rules.model.vocabulary import PACK_FILE

if TYPE_CHECKING:
    from sublang.compiler.document.loading import Loaded
    from sublang.compiler.examples.verdicts import Verdict

_REPEATS = (DUPLICATE_STATEMENT.name, DUPLICATE_DEFINITION.name)


class Examined(NamedTuple):
    path: str
    diagnostics: list[Diagnostic]  # Uncapped, with those in the files that it rests on.
    layer: Layer | None = None  # None for a compiled file.
    resolved: Resolved | None = None  # None for a pack too.
    pack: Pack | None = None
    verdicts: tuple["Verdict", ...] = ()  # One for each example.

    @property
    def is_scenario(self) -> bool:
        return bool(self.layer and self.layer.kind == "scenario")

    def playable(self) -> Resolved:
        """The resolved scenario. Raises SublangError if the file has errors, or is no scenario."""
        if has_errors(self.diagnostics):
            raise SublangError(self.diagnostics)
        if self.resolved and self.is_scenario:
            return self.resolved
        layer = self.layer
        location = layer.header.location if layer and layer.header else span(self.path)
        kind = KIND_NAMES[layer.kind] if layer else say("a compiled file")
        message = say("this is {kind}, and a scenario is needed", kind=kind)
        raise SublangError([WRONG_FILE_KIND.at(location, message)])


class Project:
    """A view of the files at one moment. After any change, make a new one."""

    def __init__(self, sources: Sources | None = None) -> None:
        self.loader = Loader(sources)
        self.packs = Packs(self.loader)
        self._below: dict[tuple[Layer, Layer | None], list[Diagnostic]] = {}

    @rationed_guesses()
    def examine(self, path: str, *, quick: bool = False) -> Examined:
        """Checks a file under its pack.

        `quick` leaves out the stealth that a pack requires: too slow for every keystroke.
        """
        if is_compiled(path):
            return Examined(path, self._check_compiled(path))
        pack = self.packs.governing(path)
        if pack and is_pack_file(path):
            return Examined(path, _judge_pack(pack), pack.layer, None, pack)
        return self.examine_alone(path, pack._replace(stealth=()) if pack and quick else pack)

    @rationed_guesses()
    def examine_alone(self, path: str, pack: Pack | None = None) -> Examined:
        """Checks a source file without looking for a pack around it."""
        layer = self.loader.layer(path)
        if layer.kind == "pack":
            location = layer.header.location if layer.header else span(path)
            message = say("a pack's file must be called {name}", name=PACK_FILE)
            misnamed = WRONG_FILE_KIND.at(location, message, say("rename it"))
            return Examined(path, in_order([misnamed, *layer.diagnostics]), layer)
        found: list[Diagnostic] = []
        stack = stack_of(self.loader, layer, found)
        resolved = _resolve(stack)
        levels = pack.levels if pack else {}
        found += [each for below in stack.layers for each in below.diagnostics]
        of_the_game = _check_game(resolved, pack)
        # Slips and a pack's demands leave the game clear; a repeat leaves two readings of it.
        is_unclear = has_errors(of_the_game) or any(each.check in _REPEATS for each in found)
        of_the_game += hold_to_pack(resolved, pack) if pack and layer.kind == "scenario" else ()
        found += blame(of_the_game, resolved.origins, lambda below: self._check_below(below, pack))
        if layer.kind == "scenario" and not has_errors(found):
            found += _oversized(resolved)
        verdicts = _try_examples(resolved, found, skip=is_unclear) if layer.examples else ()
        found = Judge(stack.layers, levels).judge(found) if found or layer.allows else found
        # A broken pack cannot vouch for its scenarios.
        if pack and (pack.layer.diagnostics or pack.diagnostics):
            found += [each for each in _judge_pack(pack) if each.severity == "error"]
        return Examined(path, once_for_each_name(in_order(found)), layer, resolved, pack, verdicts)

    def _check_below(self, layer: Layer, pack: Pack | None) -> list[Diagnostic]:
        """The findings of a parent or a ruleset by itself, under the same pack."""
        key = layer, pack.layer if pack else None
        if key not in self._below:
            resolved = _resolve(stack_of(self.loader, layer, []))
            self._below[key] = _check_game(resolved, pack)
            self._below[key] += hold_to_pack(resolved, pack) if pack else ()
        return self._below[key]

    def _check_compiled(self, path: str) -> list[Diagnostic]:
        from sublang.compiler.project.compiled_packs import stale_entries

        try:
            model, warnings = self.load_compiled(path)
            stale = stale_entries(self.loader, path, model) if isinstance(model, PackIndex) else ()
            return [*warnings, *stale]
        except SublangError as refusal:
            return refusal.diagnostics

    def load_compiled(self, path: str) -> "Loaded":
        """The model of a compiled file. Raises SublangError."""
        from sublang.compiler.document.loading import load_text

        decoded = self.loader.read(path)
        warnings = [decoded.warning] if decoded.warning else []
        try:
            loaded = load_text(path, decoded.text)
        except SublangError as refusal:
            raise SublangError([*warnings, *refusal.diagnostics]) from None
        return loaded._replace(warnings=[*warnings, *loaded.warnings])


def _resolve(stack: Stack) -> Resolved:
    if not stack.layers[-1].examples:
        return resolve(stack)
    from sublang.compiler.examples.scripts import with_examples

    return with_examples(resolve(stack))


def _check_game(resolved: Resolved, pack: Pack | None) -> list[Diagnostic]:
    return [*resolved.diagnostics, *run_checks(resolved, pack.levels if pack else {})]


def _judge_pack(pack: Pack) -> list[Diagnostic]:
    found = [*pack.layer.diagnostics, *pack.diagnostics]
    for name in pack.levels:
        if setting := pack.layer.setting(f"severity {name}"):
            found += unknown_check(setting.items[0])
    return in_order(Judge([pack.layer], pack.levels).judge(found))


def _try_examples(
    resolved: Resolved, found: list[Diagnostic], *, skip: bool
) -> tuple["Verdict", ...]:
    """Plays the examples, adds their findings to `found`, and returns their verdicts.

    A mistake in one example does not keep the others from being played.
    """
    from sublang.compiler.examples.verdicts import play_examples, verdict

    found += [each for script in resolved.scripts for each in script.diagnostics]
    if skip or not resolved.scripts:
        return tuple(verdict(example, "skipped") for example in resolved.origins.own.examples)
    played = list(play_examples(resolved))
    found += [failure for _, failure in played if failure]
    return tuple(each for each, _ in played)


def _oversized(resolved: Resolved) -> list[Diagnostic]:
    layers = (layer for layer in resolved.origins.layers if not layer.builtin)
    characters = sum(sum(map(len, layer.tree.lines)) for layer in layers)
    scenario = resolved.scenario
    if may_be_too_large(scenario, characters) and is_too_large(scenario, printed_rules(resolved)):
        message = say("this scenario would compile to more than {limit} MiB")
        message = message.fill(limit=limits.COMPILED_BYTES >> 20)
        help = say(
            "each team repeats its systems' texts, and each map, an example's too, lists its cells"
        )
        return [LIMIT_EXCEEDED.at(resolved.origins.header, message, help)]
    return []
