from sublang.commands.explaining import explain


def test_it_is_translated_before_it_is_laid_out():
    english, french = (explain("ellipsis", language).split("\n") for language in ("en", "fr"))
    assert english[3] == "  Dots were turned into the single character …."
    assert french[3] != english[3]
    assert french[3].startswith("  ")
