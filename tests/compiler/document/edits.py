"""Documents as someone might edit them."""

import copy


def paths_in(value, path=()):
    members = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, member in members:
        yield (*path, key)
        yield from paths_in(member, (*path, key))


def value_at(document, path):
    for step in path:
        document = document[step]
    return document


def changed(document, path, value):
    """A copy. The value `...` removes the field."""
    document = copy.deepcopy(document)
    holder = value_at(document, path[:-1])
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return document
