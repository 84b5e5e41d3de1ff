"""Brings the catalogues in line with the source, and writes a template: `make messages`."""

import re
from contextlib import redirect_stderr
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages import Catalog, Message, extract, pofile

from sublang.apps.studio.forms import table
from sublang.base.text.catalogues import FOLDER
from sublang.base.text.guesses import TYPED
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.vocabulary import FILE_KINDS

ROOT = Path(__file__).parents[3]
PACKAGE = ROOT / "sublang"
PAGE = PACKAGE / "apps" / "studio" / "static"
TEMPLATE = ROOT / "build" / "messages.pot"
CATALOGUES = sorted(Path(FOLDER).glob("*.po"))

_IN_CONTEXT = ((1, "c"), 2)
_KEYWORDS = {"say": (1,), "say_count": (1, 2), "say_in": _IN_CONTEXT, "sayIn": _IN_CONTEXT}
_OPTIONS = {"jsx": False, "parse_template_string": True}
_KEPT_HEADERS = ("Project-Id-Version", "Language", "Plural-Forms")


def key_of(message: Message) -> tuple[str, ...]:
    """Its context, its sentence and, if it has one, its plural."""
    return message.context or "", *(message.id if message.pluralizable else [message.id])


def extracted(method: str, paths: list[Path]) -> set[tuple[str, ...]]:
    return {
        (context or "", *([sentence] if isinstance(sentence, str) else sentence))
        for path in paths
        for _, sentence, _, context in extract.extract_from_file(
            method, path, _KEYWORDS, options=_OPTIONS
        )
    }


def python_messages() -> set[tuple[str, ...]]:
    return extracted("python", sorted(PACKAGE.rglob("*.py")))


def page_messages() -> set[tuple[str, ...]]:
    """With the forms' keywords that labels.js has no label for, since they are their own."""
    messages = extracted("javascript", sorted(PAGE.rglob("*.js")))
    labelled = re.findall(r'^  "?([\w.=-]+)"?: say', (PAGE / "labels.js").read_text("utf-8"), re.M)
    for block, rows in table().items():
        for name, row in rows.items():
            if f"{block}.{name}" not in labelled:
                messages.add(("label of a parameter", name))
            for word in row["choices"]:
                if word not in labelled and f"{block}.{name}={word}" not in labelled:
                    messages.add(("label of a value", word))
    return messages


def typed_words() -> set[tuple[str, ...]]:
    """The keywords and values, for each of which a catalogue lists what people type instead."""
    rows = [row for block in BLOCKS.values() for row in block.values()]
    words = {*FILE_KINDS, *(word for row in rows for word in (row.name, *row.choices))}
    return {(TYPED, word) for word in words}


def read(path: Path) -> Catalog:
    return pofile.read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def translated(catalogue: Catalog) -> list[Message]:
    return [
        each
        for each in catalogue
        if each.id and not each.fuzzy and all(each.string if each.pluralizable else [each.string])
    ]


def tidied(catalogue: Catalog) -> str:
    """Sorted, without what is untranslated, and with no dates or places to go out of date."""
    headers = dict(catalogue.mime_headers) | {"Content-Type": "text/plain; charset=utf-8"}
    lines = [catalogue.header_comment, 'msgid ""', 'msgstr ""']
    lines += [f'"{name}: {headers[name].strip()}\\n"' for name in (*_KEPT_HEADERS, "Content-Type")]
    begun = [each for each in catalogue if each.id and any(each.string)]
    return "\n".join([*lines, "", _entries(begun, headers["Plural-Forms"])])


def _entries(messages: list[Message], plural_forms: str = "nplurals=2") -> str:
    catalogue, written = Catalog(), BytesIO()
    catalogue.mime_headers = [("Plural-Forms", plural_forms)]
    for message in sorted(messages, key=lambda each: (key_of(each)[1], key_of(each))):
        catalogue[message.id] = message
        message.flags &= {"fuzzy"}
    pofile.write_po(written, catalogue, width=0, no_location=True, omit_header=True)
    return written.getvalue().decode().rstrip() + "\n"


def main() -> None:
    # Babel warns of an f-string even among the values; a test sees to the sentences themselves.
    with redirect_stderr(StringIO()):
        said = python_messages() | page_messages() | typed_words()
    blanks = [
        Message(tuple(forms) if forms[1:] else forms[0], context=context or None)
        for context, *forms in said
    ]
    TEMPLATE.parent.mkdir(exist_ok=True)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    TEMPLATE.write_bytes((header + _entries(blanks)).encode())
    print(f"{TEMPLATE.relative_to(ROOT)}: {len(said)} messages, as a template for a translator")
    for path in CATALOGUES:
        catalogue = read(path)
        path.write_bytes(tidied(catalogue).encode())
        done = {key_of(each) for each in translated(catalogue)}
        print(f"{path.name}: {len(done & said)} translated")
        # Mostly the English was reworded, so the translation is left for a person to move.
        for stale in sorted(done - said):
            print(f"  no longer in the source; reword or delete it: {stale[1]}")


if __name__ == "__main__":
    main()
