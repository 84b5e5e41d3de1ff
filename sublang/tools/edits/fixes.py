"""The fixes that the studio offers with its findings."""

from sublang.base.diagnostics import Diagnostic, Fix, fix_of
from sublang.base.text.messages import say
from sublang.compiler.language.layer import Layer
from sublang.compiler.project.severities import UNUSED_ALLOW
from sublang.tools.edits import statements


def fix_for(layer: Layer, found: Diagnostic) -> Fix | None:
    """A finding's own fix or, for an unused `allow`, one that removes it.

    A form can leave an `allow` with nothing to silence, and no form has a field for it.
    """
    places = (allow.place for allow in layer.allows if found.check == UNUSED_ALLOW.name)
    place = next((each for each in places if each.location == found.location), None)
    if place is None or layer.tree.diagnostics:
        return fix_of(found)
    statement = place.statement
    if others := [value.text for value in statement.values if value is not place.first]:
        edit = statements.replace(layer.tree, statement, [" ".join(["allow", *others])])
    else:
        edit = statements.remove(layer.tree, statement)
    return Fix(say("Remove '{check}' here", check=place.word), (edit,), certain=False)
