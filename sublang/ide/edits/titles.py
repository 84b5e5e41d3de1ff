"""What things are called for someone who uses the forms, and so never sees their ids."""

from sublang.describe.rules import MODE_NAMES
from sublang.ide.edits.blocks import common_rules
from sublang.ide.edits.source import Source
from sublang.ide.subjects import Subject
from sublang.model.scenario import in_language
from sublang.text.messages import Message, say
from sublang.text.phrases import quote


def title_of(source: Source, subject: Subject, language: str) -> str:
    """`language` is the page's."""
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
