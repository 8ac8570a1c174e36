import re
from datetime import date
from pathlib import Path

import pytest

import deskhand
from deskhand import Phrase
from deskhand.language.values import day, numbers


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("twenty-five or 1,200", [25, 1200]),
        ("two hundred", [200]),
        ("on 3/4/2027 at 10:30", []),
        ("one two", [1, 2]),
        ("the second one, or that one", []),
    ],
)
def test_numbers(language, text, values):
    assert [number.value for number in numbers(text, language)] == values


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tomorrow", date(2026, 12, 26)),
        ("on Monday", date(2026, 12, 28)),
        ("the 5th of January", date(2027, 1, 5)),
        ("2027-01-02", date(2027, 1, 2)),
        ("25/01/2027", date(2027, 1, 25)),
        ("01/02/2027", None),
        ("31 February", None),
    ],
)
def test_a_date_is_read_and_never_guessed(language, text, meant):
    assert day(text, date(2026, 12, 25), language) == meant


def test_a_customers_braces_stay_text(language):
    said = language.phrasebook.say(Phrase("summary.problem", problem="{name} {0.__class__}"))
    assert said == "Problem: {name} {0.__class__}"


def test_every_phrase_that_code_names_exists(language):
    files = Path(deskhand.__file__).parent.rglob("*.py")
    source = "".join(file.read_text() for file in files if "templates" not in file.parts)
    keys = set(re.findall(r'Phrase\(\s*"(\w+)\.(\w+)"', source))
    assert len(keys) > 50
    assert [key for key in keys if key[1] not in language.tables["phrases"][key[0]]] == []
