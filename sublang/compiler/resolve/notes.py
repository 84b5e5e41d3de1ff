"""Which changes may make an inherited note false. Such a note is dropped, never shown."""

from functools import cache

from sublang.compiler.language.builtin import builtin_layer, builtin_names, is_builtin_path
from sublang.compiler.language.layer import Section
from sublang.compiler.resolve.rules import Merged
from sublang.rules.model.scenario import System, Text

_NO_EFFECT = ("title", "note", "alias", "allow", "enabled")
# The built-in notes tell what a system does, and never when or by whom it can be used.
_NOT_IN_BUILTIN_NOTES = ("role", "gauge", "blocked-by", "uses", "costs", "only-on", "glyph")


def has_builtin_note(system: System) -> bool:
    return any(not builtin_notes(system.id).isdisjoint(note.values()) for note in system.notes)


@cache
def builtin_notes(system_id: str) -> frozenset[str]:
    sections = (builtin_layer(name).section("define", system_id) for name in builtin_names())
    settings = (section.settings.get("note", {}) for section in sections if section)
    return frozenset(words for each in settings for note in each.values() for words in note.value)


def without_builtin_notes(system: System) -> tuple[Text, ...]:
    """The system's notes, less all that a built-in ruleset wrote."""
    builtin = builtin_notes(system.id)
    own = (
        {tag: said for tag, said in note.items() if said not in builtin} for note in system.notes
    )
    return tuple(filter(None, own))


def outdates_builtin_note(parameter: str) -> bool:
    return parameter not in (*_NO_EFFECT, *_NOT_IN_BUILTIN_NOTES)


def outdates_note(section: Section, mode: str, block: Merged) -> bool:
    """Whether `section` changes a system or a marker whose note another file wrote."""
    note = block.settings.get("note")
    if note is None or section.key[0] not in ("system", "marker"):
        return False
    if note.place.path == section.opener.path:
        return False
    is_builtin = is_builtin_path(note.place.path)
    for name, variants in section.settings.items():
        written = variants.get(mode) or variants.get(None)
        matters = outdates_builtin_note(name) if is_builtin else name not in _NO_EFFECT
        # A dash that names no min-range has 0, whatever the table says.
        is_unknown = name == "min-range" and name not in block.settings
        if written and matters and (is_unknown or written.value != block[name]):
            return True
    return bool(section.blocks)
