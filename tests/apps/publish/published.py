"""For tests: small packs, and what a reader finds on their sites."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlsplit

from pypdf import PdfReader


def write_pack(folder, *pack_lines, **scenarios):
    """Each scenario has one small map, unless it extends another."""
    (folder := Path(folder)).mkdir(exist_ok=True)
    (folder / "pack.sonar").write_text("\n".join(["pack club", *pack_lines, ""]), "utf-8")
    for id, text in scenarios.items():
        sea = "" if "extends" in text else "rules classic\nmap turn-by-turn { size 10x10 }"
        (folder / f"{id}.sonar").write_text(f"scenario {id}\n{text}\n{sea}\n", "utf-8")
    return folder


def contents(folder):
    """Each file's bytes and each folder, by name."""
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in Path(folder).rglob("*")
    }


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.tags, self.text = Path(path), [], ""
        self.feed(self.path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def meta(self, name):
        [content] = (each["content"] for _, each in self.tags if each.get("property") == name)
        return content

    def addresses(self):
        linked = (each.get("href") or each.get("src") for _, each in self.tags)
        return [*filter(None, linked), self.meta("og:image")]

    def files(self, suffix=""):
        paths = (urlsplit(each).path for each in self.addresses())
        return {(self.path.parent / path).resolve() for path in paths if path.endswith(suffix)}
