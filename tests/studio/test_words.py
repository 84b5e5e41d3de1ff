"""The page has words for everything, in each of its languages."""

import json
import re

import pytest

from sublang.commands.reference import checks
from sublang.generate.orders import PRESETS, SYMMETRIES
from sublang.studio.forms import table
from sublang.studio.server import LANGUAGES, STATIC

WORDS = {code: json.loads((STATIC / "words" / f"{code}.json").read_bytes()) for code in LANGUAGES}


def found_in(folder, files, pattern):
    texts = (path.read_text(encoding="utf-8") for path in folder.glob(files))
    return {key for text in texts for key in re.findall(pattern, text)}


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_nothing_that_the_page_says_is_missing(language):
    words = WORDS[language]
    needed = set(WORDS["en"]) | found_in(STATIC, "*.js", r'\bt\("([^"]+)"')
    needed |= {f"declined.{r}" for r in found_in(STATIC.parent, "*.py", r'Declined\("([^"]+)"')}
    needed |= {f"generate.preset={name}" for name in PRESETS}
    needed |= {f"generate.symmetry={name}" for name in SYMMETRIES}
    for block, rows in table().items():
        for name, row in rows.items():
            key = f"{block}.{name}"
            # The English help is that of the table of parameters.
            needed |= {key} if language == "en" else {key, f"{key}.help"}
            needed |= {f"{key}={word}" for word in row["choices"] if f"={word}" not in words}
    assert needed - set(words) == set()


@pytest.mark.parametrize("language", ["fr", "de"])
def test_a_translation_has_the_same_blanks_and_names_real_checks(language):
    words = WORDS[language]
    for key, english in WORDS["en"].items():
        assert set(re.findall("{.*?}", words[key])) == set(re.findall("{.*?}", english)), key
    summarised = {key.removeprefix("check.") for key in words if key.startswith("check.")}
    assert summarised <= {check.name for check in checks()}
