"""Each character that is printed as an empty box is warned of."""

import typst

from sublang.tools.render.typeset import warn_of_missing_letters


def test_with_only_typsts_own_fonts(monkeypatch):
    compile_anywhere = typst.compile

    def without_system_fonts(*arguments, **options):
        return compile_anywhere(*arguments, **options | {"ignore_system_fonts": True})

    monkeypatch.setattr(typst, "compile", without_system_fonts)
    # Komi, a hyphen bullet, a Thai tone mark, and one for private use.
    lacking, warned = ["\u0500", "\u2043", "\u0e49", "\U000f0abc"], []
    warn_of_missing_letters({"letters": [*"éЖΩ€", *lacking]}, warned.extend)
    assert warned == lacking
