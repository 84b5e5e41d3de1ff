"""What things are called for someone who uses the forms, and so never sees their ids."""

from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.describe.rules import MODE_NAMES
from sublang.rules.model.scenario import in_language
from sublang.tools.edits.blocks import common_rules
from sublang.tools.edits.source import Source
from sublang.tools.queries.subjects import Subject


def title_of(source: Source, subject: Subject, language: str) -> str:
    """A subject's title in `language`, which is the page's, or else its id."""
    block = subject.within(common_rules(source)) if subject.name else None
    title = block.settings["title"].value if block and "title" in block.settings else {}
    return in_language(title, source.resolved.scenario.language, reader=language) or subject.name


def with_titles(source: Source, finding: str, language: str) -> str:
    """A finding's message, with a title for each id and mode that it names."""
    if not isinstance(finding, Message):
        return finding
    rules, titles = common_rules(source), dict[object, str](MODE_NAMES.items())
    for block, names in (
        ("event", rules.events),
        ("track", rules.tracks),
        ("team", rules.block()["teams"]),
        ("marker", rules.markers),
        ("system", rules.systems),
    ):
        titles |= {quote(name): title_of(source, Subject(block, name), language) for name in names}
    named = {key: value for key, value in finding.values.items() if value in titles}
    return finding.fill(**{key: say("“{title}”", title=titles[id]) for key, id in named.items()})
