"""An id and a title for a new file, from what its designer called it."""

import re
import unicodedata

from sublang.base import limits
from sublang.compiler.language.arguments import is_name
from sublang.rules.model.vocabulary import RESERVED


def id_for(name: str, kind: str = "scenario") -> str:
    """A legal id from any name: 'Île de Ré' becomes 'ile-de-re', and 'Риф' 'rif'.

    What could not be an id by itself gets `kind` in front.
    """
    if not name.isascii():
        from anyascii import anyascii

        # Only letters and digits: it would spell out the ° of "n°2", or a picture's name.
        letters = unicodedata.normalize("NFKC", name)
        name = "".join(anyascii(c) if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    word = "-".join(re.findall("[a-z0-9]+", name.lower()))
    if not is_name(word) or word in RESERVED.get(kind, RESERVED["id"]):
        word = f"my-{kind}-{word}"
    return word[: limits.NAME_CHARACTERS].rstrip("-")


def title_for(name: str) -> str:
    """A title from a file's name: 'north_sea' becomes 'North sea'.

    A name with spaces or capitals keeps its hyphens.
    """
    name = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
    if " " not in name and name == name.lower():
        name = name.replace("-", " ")
    title = " ".join(name.replace("_", " ").replace('"', "'").split())[: limits.NAME_CHARACTERS]
    return (title[:1].upper() + title[1:]).strip() or "Untitled"
