"""Saving: the file's own encoding and line ends, all or nothing, and never over another's work."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sublang.apps.studio.file import OpenFile
from sublang.tools.edits.source import Declined

TEXT = 'scenario demo\ntitle "Île"\nmap { size 5x5 }\nhull 3'


def resave(path, data, change, recode=False):
    path.write_bytes(data)
    file = OpenFile(str(path))
    text, revision = file.read()
    new_revision, recoded = file.save(change(text), revision, recode)
    assert file.read() == (change(text), new_revision)
    return path.read_bytes(), recoded


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_is_saved_the_way_that_it_was(tmp_path, encoding, end):
    def add(text):
        return text.replace("hull 3", "// é\nhull 2")

    saved = resave(tmp_path / "a.sonar", TEXT.replace("\n", end).encode(encoding), add)
    assert saved == (add(TEXT).replace("\n", end).encode(encoding), False)


def test_mixed_line_ends_stay_with_their_lines(tmp_path):
    saved, _ = resave(
        tmp_path / "a.sonar", b"a\r\nb\nc\rd\r\n", lambda text: "new\n" + text.replace("b", "B")
    )
    assert saved == b"new\r\na\r\nB\nc\rd\r\n"


def test_any_text_over_mixed_line_ends_reads_back_the_same(tmp_path):
    @given(st.text("ab\r\n", max_size=12), st.text("ab\n", max_size=12))
    def holds(old, new):
        assert resave(tmp_path / "a.sonar", old.encode(), lambda text: text)[0] == old.encode()
        resave(tmp_path / "a.sonar", old.encode(), lambda _: new)

    holds()


@pytest.mark.parametrize("added", ["🌊", "Ã©"])
def test_guessed_letters_become_utf8_only_once_they_have_been_seen(tmp_path, added):
    path, old = tmp_path / "a.sonar", TEXT.encode("cp1252")
    with pytest.raises(Declined) as declined:
        resave(path, old, lambda text: f"{text} // {added}")
    assert (declined.value.reason, declined.value.detail) == ("guessed-letters", 'title "Île"')
    assert path.read_bytes() == old
    saved = resave(path, old, lambda text: f"{text} // {added}", recode=True)
    assert saved == (f"{TEXT} // {added}".encode(), True)


def test_a_wrong_guess_keeps_its_bytes_until_its_letters_are_typed_anew(tmp_path):
    path, russian = tmp_path / "a.sonar", TEXT.replace("Île", "Лодка")
    old = russian.encode("cp1251")
    assert resave(path, old, lambda text: f"{text}\n") == (old + b"\n", False)
    assert resave(path, old, lambda _: russian) == (russian.encode(), True)


@pytest.fixture
def opened(tmp_path):
    path = tmp_path / "a.sonar"
    path.write_bytes(TEXT.encode())
    file = OpenFile(str(path))
    return path, file, file.read().revision


@pytest.mark.parametrize("theirs", [TEXT.replace("3", "2").encode(), b"\0\1\2", None])
def test_a_change_on_the_disk_is_only_replaced_when_asked_to(opened, theirs):
    path, file, revision = opened
    before = path.stat()
    if theirs:
        path.write_bytes(theirs)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    else:
        path.unlink()
    with pytest.raises(Declined, match="changed-on-disk"):
        file.save("mine", revision)
    assert (path.read_bytes() if path.exists() else None) == theirs
    file.save("mine", file.revision())
    assert path.read_text() == "mine"


def test_a_full_disk_leaves_the_old_file_and_nothing_else(opened, monkeypatch):
    path, file, revision = opened

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Declined, match="No space"):
        file.save("new", revision)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], TEXT.encode())


@pytest.mark.parametrize(
    "text", ["x" * 2**20 + "x", "a\0b\1\2\3", "\ud83c"], ids=["large", "nul", "half"]
)
def test_what_could_not_be_opened_again_is_not_saved(opened, text):
    path, file, revision = opened
    with pytest.raises(Declined, match="cannot-save"):
        file.save(text, revision)
    assert path.read_bytes() == TEXT.encode()


def test_a_read_only_file_is_not_replaced(opened, monkeypatch):
    _, file, revision = opened
    monkeypatch.setattr(os, "access", lambda *_: False)  # The superuser may write any file.
    with pytest.raises(Declined, match="read-only"):
        file.save("new", revision)


def test_the_file_is_not_read_while_it_is_replaced(tmp_path, monkeypatch):
    """Windows refuses to replace a file that is open, and the page looks at it all the time."""
    path = tmp_path / "demo.sonar"
    path.write_text(TEXT)
    file, replace, looks = OpenFile(str(path)), os.replace, []
    with ThreadPoolExecutor(1) as page:

        def replace_during_a_look(*paths):
            looks.append(page.submit(file.read))
            wait(looks, timeout=0.2)
            replace(*paths)

        monkeypatch.setattr(os, "replace", replace_during_a_look)
        file.save("scenario new", file.revision())
    assert [look.result().text for look in looks] == ["scenario new"]
