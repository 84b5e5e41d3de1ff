"""The rules as they stand for one mode and one team, after some layers."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from sublang.base.diagnostics import Diagnostic
from sublang.compiler.language.layer import Key, Place, Setting
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.scenario import Text


class Merged:
    """One block after some layers. It is never changed once a later layer can see it."""

    def __init__(self, block: str, opener: Place | None = None, *, builtin: bool = False) -> None:
        self.table = BLOCKS.get(block, {})
        self.id = opener.word if opener else ""
        self.opener = opener
        self.builtin = builtin  # Defined by a built-in ruleset,
        self.pristine = builtin  # and changed by no other layer.
        self.settings: dict[str, Setting] = {}
        self.blocks: Mapping[Key, Merged] = {}  # The blocks inside it.
        self.lineage: tuple[str, ...] = ()  # The systems that it was made like, nearest first.
        self.doubtful: frozenset[str] = frozenset()  # As in a Section.

    def copy(self) -> "Merged":
        twin = Merged.__new__(Merged)
        twin.table, twin.id, twin.opener = self.table, self.id, self.opener
        twin.builtin, twin.pristine, twin.settings = self.builtin, self.pristine, {**self.settings}
        twin.blocks, twin.lineage, twin.doubtful = self.blocks, self.lineage, self.doubtful
        return twin

    def __getitem__(self, name: str) -> Any:
        """The value in force, or the default."""
        setting = self.settings.get(name)
        return setting.value if setting else self.table[name].default

    def items(self, name: str) -> tuple[Place, ...]:
        setting = self.settings.get(name)
        return setting.items if setting else ()

    @property
    def texts(self) -> tuple[Text, tuple[Text, ...]]:
        """The block's title and notes."""
        return self["title"] or {}, self["note"] or ()

    @property
    def aim(self) -> str | None:
        return str(aim[0]) if (aim := self["aim"]) else None


class Rules:
    """All blocks after some layers."""

    def __init__(self, earlier: "Rules | None" = None) -> None:
        self.blocks: dict[str, Merged] = dict(earlier.blocks) if earlier else {}
        self.systems: dict[str, Merged] = dict(earlier.systems) if earlier else {}
        self.markers: dict[str, Merged] = dict(earlier.markers) if earlier else {}
        self.tracks: dict[str, Merged] = dict(earlier.tracks) if earlier else {}
        self.events: dict[str, Merged] = dict(earlier.events) if earlier else {}
        self.decks: dict[str, Merged] = dict(earlier.decks) if earlier else {}
        self.diagnostics: list[Diagnostic] = list(earlier.diagnostics) if earlier else []
        # Names that mean nothing so far. They are reported unless a broken line may define them.
        self.unknown_systems: list[Place] = list(earlier.unknown_systems) if earlier else []
        self.overflowing: bool = earlier.overflowing if earlier else False
        self._by_alias: dict[str, Merged] | None = None

    def block(self, keyword: str = "", name: str = "") -> Merged:
        """The merged block for a keyword; with a name, the `team` block with that team's texts."""
        return self.blocks.get(f"{keyword} {name}" if name else keyword) or _empty(keyword)

    def changed_blocks(self) -> list[Merged]:
        """The blocks, of every kind and depth, that are not as a built-in ruleset has them."""
        kinds = self.blocks, self.systems, self.markers, self.tracks, self.events, self.decks
        changed = [block for kind in kinds for block in kind.values() if not block.pristine]
        for outer in changed:
            changed += [block for block in outer.blocks.values() if not block.pristine]
        return changed

    def system(self, name: str) -> Merged | None:
        if name in self.systems:
            return self.systems[name]
        if self._by_alias is None:
            systems = reversed(self.systems.values())
            self._by_alias = {alias: system for system in systems for alias in system["alias"]}
        return self._by_alias.get(name)

    def covered(self, names: Iterable[str], among: Iterable[str]) -> tuple[str, ...]:
        """The systems `among` these that `names` lists, or that are made like a listed one."""
        listed = {system.id for name in names if (system := self.system(name))}
        kin = ((name, {name, *self.systems[name].lineage}) for name in among if listed)
        return tuple(name for name, family in kin if family & listed)

    def put(self, system: Merged) -> None:
        self.systems[system.id], self._by_alias = system, None


@lru_cache
def _empty(keyword: str) -> Merged:
    return Merged(keyword or "scenario", builtin=True)


NO_RULES = Rules()
