"""The commented files that a designer starts from."""

from importlib.resources import files
from string import Template
from textwrap import wrap

from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import Message, say
from sublang.rules.model.vocabulary import PACK_FILE
from sublang.tools.commands.naming import id_for, title_for

_FIRST_SCENARIO = "first-dive"
_COMMENT_WIDTH = 92
_TEXTS = {
    "briefing": say("Two submarines hunt each other among the islands. Only one comes home."),
    "author": say("Your name"),
    "note": say("No torpedo may be fired before the fifth move."),
}
_COMMENTS = {
    "comments": say(
        "A line that starts with two slashes is a comment. To try a rule below, remove its slashes."
    ),
    "credits": say("Your name, and the title in other languages:"),
    "drawing": say(
        "Draw water as . and an island as #. This map serves both modes; for two different maps, "
        "write one 'map real-time' and one 'map turn-by-turn'."
    ),
    "listing": say("Cells can be listed too, one by one or as a rectangle:"),
    "equipment": say("Each crew picks any upgrade, unless you narrow the choice:"),
    "hull": say("The damage that sinks a boat is 4. For a shorter game:"),
    "notes": say("A rule that the players enforce themselves goes on the printed briefing:"),
}
_FOR_A_TERMINAL = {
    "checking": say(
        "After a change, 'sublang check' finds mistakes and 'sublang show' prints the result."
    ),
    "tuning": say(
        "Any system can be tuned. 'sublang explain torpedo' lists what there is to change:"
    ),
}
_FOR_THE_STUDIO = {
    "checking": say("You need not type here: the brushes and the forms write this text for you."),
    "tuning": say("Any system can be tuned, here or in its form:"),
}
_PACK_COMMENTS = {
    "pack": say("A pack is the folder of this file, with every scenario in it and below it."),
    "checking": say("'sublang check' on the folder holds them all to the policies here."),
    "comments": _COMMENTS["comments"],
    "credits": say("Who made it, and the terms on which others may share it:"),
    "order": say("These scenarios come first, and the rest follow by id:"),
    "exclude": say("Files that are no part of the pack:"),
    "require": say("What every scenario must have:"),
    "severity": say("A check can be made graver or milder. 'sublang explain' lists them all:"),
}


def starter_scenario(name: str, language: str = ENGLISH, *, in_studio: bool = False) -> str:
    """A new scenario's source, which has no findings.

    `name` may be anything: it becomes the id and the title.
    """
    comments = _COMMENTS | (_FOR_THE_STUDIO if in_studio else _FOR_A_TERMINAL)
    return _filled("scenario", name, _words(comments, language))


def starter_pack(name: str, language: str = ENGLISH) -> dict[str, str]:
    """The files of a pack's folder, by name."""
    first = _words(_COMMENTS | _FOR_A_TERMINAL, language)
    first["title"] = translate(say("First dive"), language)
    pack = _words(_PACK_COMMENTS, language) | {"first": _FIRST_SCENARIO}
    return {
        PACK_FILE: _filled("pack", name, pack),
        f"{_FIRST_SCENARIO}.sonar": _filled("scenario", _FIRST_SCENARIO, first),
    }


def starter_workflow(action: str) -> str:
    """A pack's workflow for GitHub, in which `action` names sublang's own."""
    return _template("workflow").safe_substitute(action=action)


def _template(kind: str) -> Template:
    return Template((files(__package__) / "templates" / f"{kind}.template").read_text("utf-8"))


def _words(comments: dict[str, Message], language: str) -> dict[str, str]:
    words = {key: translate(text, language) for key, text in _TEXTS.items()}
    for key, comment in comments.items():
        lines = wrap(translate(comment, language), _COMMENT_WIDTH, break_on_hyphens=False)
        words[key] = "\n// ".join(lines)
    tag = language.replace("_", "-")
    words |= {"tag": tag, "language": "", "other_title": 'fr "Le titre en français"'}
    if language != ENGLISH:
        words |= {"language": f"language {tag}\n", "other_title": 'en "The title in English"'}
    return words


def _filled(kind: str, name: str, words: dict[str, str]) -> str:
    return _template(kind).substitute({"id": id_for(name, kind), "title": title_for(name)} | words)
