"""Numbers, prices and dates as each language writes them."""

from datetime import date
from decimal import Decimal

import pytest

from deskhand import Money, Phrase
from deskhand.config import Settings
from deskhand.language import Languages
from deskhand.language.text import words
from deskhand.language.values import day, numbers, prices

LANGUAGES = Languages(Settings())


@pytest.mark.parametrize(
    ("code", "text", "values"),
    [
        ("en", "one thousand two hundred fifty", ["1250"]),
        ("en", "1.200 or 3 400", ["1.2", "3", "400"]),
        ("es", "1.200,50 o 1,200.50 o 2,5", ["1200.5", "1200.5", "2.5"]),
        ("es", "treinta y cinco", ["35"]),
        ("es", "dos y tres", ["2", "3"]),
        ("es", "mil doscientos veintiún", ["1221"]),
        ("es", "ciento cuarenta y dos mil", ["142000"]),
        ("es", "quiero un reembolso de un mes", ["1"]),
        ("fr", "1 200,50 ou 1\u202f200", ["1200.5", "1200"]),
        ("fr", "quatre-vingt-dix", ["90"]),
        ("fr", "quatre-vingt-dix-sept", ["97"]),
        ("fr", "deux cent quatre-vingt-un", ["281"]),
        ("fr", "soixante et onze", ["71"]),
        ("fr", "vingt et un jours", ["21"]),
        ("fr", "mille deux cents", ["1200"]),
        ("fr", "je veux un remboursement", []),
        ("fr", "une seule", ["1"]),
    ],
)
def test_numbers(code, text, values):
    assert [each.value for each in numbers(text, LANGUAGES[code])] == list(map(Decimal, values))


@pytest.mark.parametrize(
    ("code", "text", "amounts"),
    [
        ("en", "order 5001 $25, or $1,200.50.", ["25", "1200.5"]),
        ("en", "30 dollars for order 5001", ["30"]),
        ("en", "$25 100 days ago", ["25"]),
        ("es", "1.200,50 € o 25€ o 30 dólares", ["1200.5", "25", "30"]),
        ("fr", "1 200,50 $ pour la commande 5001", ["1200.5"]),
        ("fr", "ORD-5001 200 €", ["200"]),
    ],
)
def test_prices(code, text, amounts):
    assert [each.amount for each in prices(text, LANGUAGES[code])] == list(map(Decimal, amounts))


@pytest.mark.parametrize("code", LANGUAGES.codes)
@pytest.mark.parametrize("currency", ["USD", "EUR", "GBP", "CAD"])
def test_a_price_that_the_desk_writes_can_be_read(code, currency):
    language = LANGUAGES[code]
    said = language.phrasebook.say(Phrase("products.entry", name="Pan", price=Money(1234550, currency)))
    assert [each.amount for each in prices(said, language)] == [Decimal("12345.5")]


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("en", "Sept 3rd, 2027", date(2027, 9, 3)),
        ("en", "March the 14th", date(2027, 3, 14)),
        ("es", "el 5 de enero", date(2027, 1, 5)),
        ("es", "14 de marzo de 2028", date(2028, 3, 14)),
        ("es", "el primero de febrero", date(2027, 2, 1)),
        ("es", "el treinta y uno de enero", date(2027, 1, 31)),
        ("es", "01/02/2027", date(2027, 2, 1)),
        ("es", "pasado mañana", date(2026, 12, 27)),
        ("es", "el lunes por la mañana", date(2026, 12, 28)),
        ("fr", "le 1er février", date(2027, 2, 1)),
        ("fr", "le 3 juil. 2027", date(2027, 7, 3)),
        ("fr", "le vingt-cinq janvier", date(2027, 1, 25)),
        ("fr", "aujourd’hui", date(2026, 12, 25)),
        ("fr", "31 février", None),
    ],
)
def test_dates(code, text, meant):
    assert day(text, date(2026, 12, 25), LANGUAGES[code]) == meant


def test_an_elided_word_stands_apart_and_a_contraction_does_not():
    assert words("¡J’ai l'œuf qu'il veut\u202f!") == ["j", "ai", "l", "oeuf", "qu", "il", "veut"]
    assert words("I'm sure y'all don't") == ["im", "sure", "yall", "dont"]
