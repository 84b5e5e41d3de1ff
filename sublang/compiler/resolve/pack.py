"""A pack's policies, from its layer."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sublang.base.diagnostics import Check, Diagnostic, Level
from sublang.base.text.messages import say
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.layer import Layer
from sublang.compiler.language.values import RequiredRange
from sublang.compiler.resolve.merging import apply_scope
from sublang.compiler.resolve.rules import NO_RULES
from sublang.rules.model.scenario import PackInfo


class Pack(NamedTuple):
    layer: Layer
    info: PackInfo
    order: tuple[str, ...]
    exclude: tuple[str, ...]
    modes: tuple[str, ...]
    languages: tuple[str, ...]
    stealth: tuple[RequiredRange, ...]
    balance: tuple[RequiredRange, ...]  # Only a playtest looks at it.
    banned: tuple[str, ...]
    levels: Mapping[str, Level]
    diagnostics: list[Diagnostic]


def ranges_for(mode: str, ranges: tuple[RequiredRange, ...]) -> list[RequiredRange]:
    """The required ranges for a mode: its own, or else the general ones."""
    own = [each for each in ranges if each.mode == mode]
    return own or [each for each in ranges if each.mode is None]


def resolve_pack(layer: Layer, check_called: Callable[[str], Check | None]) -> Pack:
    rules = apply_scope(NO_RULES, layer, "", None)
    settings, found = rules.block().settings, rules.diagnostics

    def value(name: str, default: Any = ()) -> Any:
        return settings[name].value if name in settings else default

    levels = {}
    for setting in (settings[name] for name in settings if name.startswith("severity ")):
        check = check_called(setting.items[0].word)
        if check and check.level == "error" and setting.value != "error":
            message = say("'{check}' is an error, and an error cannot be lowered", check=check.name)
            help = say("a scenario with this mistake could not be compiled or played")
            found.append(INVALID_VALUE.at(setting.place.location, message, help))
        else:
            levels[setting.items[0].word] = setting.value
    info = PackInfo(
        id=layer.id,
        language=layer.language,
        title=value("title", {}),
        briefing=value("briefing", None),
        version=value("version", None),
        license=value("license", None),
        authors=value("author"),
    )
    return Pack(
        layer,
        info,
        order=value("order"),
        exclude=value("exclude"),
        modes=value("require modes"),
        languages=tuple(dict.fromkeys(value("require languages"))),
        stealth=value("require stealth"),
        balance=value("require balance"),
        banned=value("ban"),
        levels=levels,
        diagnostics=found,
    )
