"""What things are called for someone who uses the forms, and so never sees their ids."""

from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.describe.rules import MODE_NAMES
from sublang.rules.model.scenario import in_language
from sublang.tools.edits.blocks import common_rules
from sublang.tools.edits.source import Source
from sublang.tools.queries.subjects import Subject, named_blocks

_KINDS = ("system", "marker", "team", "track", "event", "deck")
_BLOCK_CALLED = {"teams": "team", "enemy": "team", "goal": "marker", "option": "system"}


def title_of(source: Source, subject: Subject, language: str) -> str:
    """A subject's title in `language`, which is the page's, or else its id."""
    block = subject.within(common_rules(source)) if subject.name else None
    title = block.settings["title"].value if block and "title" in block.settings else {}
    return in_language(title, source.resolved.scenario.language, reader=language) or subject.name


def with_titles(source: Source, finding: str, language: str, kind: str = "") -> str:
    """A finding's message, with a title for each id and mode that it names.

    `kind` is what a list within a message is called there.
    """
    if not isinstance(finding, Message):
        return finding
    rules = common_rules(source)
    names = {block: [*(named_blocks(rules, block) or ())] for block in _KINDS}
    names["team"] = rules.block()["teams"]

    def titled(key: str, value: object) -> object:
        called = _BLOCK_CALLED.get(key, key if key in _KINDS else kind)
        if isinstance(value, Message):
            return with_titles(source, value, language, called)
        if value in MODE_NAMES:
            return say("“{title}”", title=MODE_NAMES[str(value)])
        # A marker and a track may share a name.
        for block in [called] if called else _KINDS:
            for name in names[block]:
                if value == quote(name) or (called and value == name):
                    return say("“{title}”", title=title_of(source, Subject(block, name), language))
        return value

    return finding.fill(**{key: titled(key, value) for key, value in finding.values.items()})
