"""The languages that Deskhand comes with are whole."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from deskhand.config import Settings
from deskhand.language import Languages, packs
from deskhand.language.patterns import entries
from deskhand.language.phrases import placeholders

ENGLISH = packs.built_in("en")
# Each language has words and helping rules of its own in these.
FREE = {"cue_parts", "yes_no", "echo_nouns", "unlike", "claims"}

pytestmark = pytest.mark.parametrize("code", ["es", "fr"])


def values_of(tables):
    return {
        f"{group}.{key}": set().union(*map(placeholders, [said] if isinstance(said, str) else said))
        for group, phrases in tables["phrases"].items()
        for key, said in phrases.items()
    }


def test_it_has_every_key(code):
    tables = packs.built_in(code)
    keys = [(name, key) for name in ENGLISH.keys() - FREE for key in ENGLISH[name]]
    assert [(name, key) for name, key in keys if key not in tables.get(name, {})] == []


def test_it_has_every_phrase_with_the_same_values(code):
    assert values_of(packs.built_in(code)) == values_of(ENGLISH)


def test_whatever_names_a_secret_is_known_in_an_english_conversation(code):
    languages, markers = Languages(Settings()), packs.built_in(code)["markers"]
    named = [(name, each) for name in ("pin", "card_check", "secret") for each in entries(markers[name])]
    known = [(name, each) for name, each in named if languages[code].has(name, each)]
    assert [each for name, each in known if not languages.for_secrets(each, "en").has(name, each)] == []


def test_no_file_overrules_another_of_the_same_language(code):
    def keys(table, within=""):
        for key, value in table.items():
            yield from keys(value, f"{within}{key}.") if isinstance(value, dict) else [within + key]

    files = [file for each in ("en", code) for file in (Path(packs.__file__).parent / each).glob("*.toml")]
    counts = Counter(
        key for file in files for key in keys(tomllib.loads(file.read_text("utf-8")), f"{file.parent.name}.")
    )
    assert [key for key, count in counts.items() if count > 1] == []
