"""Which language a message is answered in."""

import subprocess
import sys

import pytest

from deskhand.config import Settings
from deskhand.language import Languages

LANGUAGES = Languages(Settings())

SENTENCES = [
    ("es", "¿Dónde está mi pedido?"),
    ("es", "necesito ayuda"),
    ("es", "ME COBRARON DOS VECES"),
    ("es", 'Me aparece "You do not have permission to do that" cuando quiero entrar'),
    ("fr", "Je n'arrive pas à me connecter"),
    ("fr", "ou est ma commande svp"),
    ("en", "Where is my order?"),
    ("en", "I bought the Eau de Toilette pour Homme and it leaks"),
    ("en", "hola, i need help with my order"),
    ("es", "In Spanish, please"),
    ("fr", "Parlez-vous français ?"),
    ("en", "I don't speak French, English please"),
    ("en", "¿Hablas inglés?"),
]
NO_LANGUAGE = [
    *("ok", "no", "5001", "ORD-5001", "[PIN]", "👍", "je.suis@quiero.example"),
    *("José de la Cruz", "maría de los ángeles del río", "Jean de La Fontaine [PIN]", "j smith"),
    *("Calle de los Olivos 12, Madrid", "12 rue de la Paix, 75002 Paris", "1 Depot Road, Springfield, IL"),
    *(
        "Widget Pro",
        "cargo pants",
        "a small latte with soy milk",
        "the lord of the rings",
        "eau de toilette pour homme",
    ),
]
OTHER_LANGUAGES = [
    "Wo ist meine Bestellung?",
    "Olá, quero cancelar o meu pedido",
    "Como posso cancelar minha conta?",
    "Não consigo entrar",
    "Vorrei un rimborso per il mio ordine",
]


@pytest.mark.parametrize(("code", "text"), SENTENCES)
def test_a_clear_sentence_or_a_request_chooses_the_language(code, text):
    assert {LANGUAGES.detect(text, current).code for current in (None, "en", "es", "fr")} == {code}


@pytest.mark.parametrize("text", NO_LANGUAGE + OTHER_LANGUAGES)
def test_nothing_else_does(text):
    currents = [None, "en", "es", "fr"]
    assert [LANGUAGES.heard(text, current) for current in currents] == currents


@pytest.mark.parametrize(
    ("code", "text"), [("es", "hola"), ("fr", "Bonjour !"), ("es", "gracias"), ("en", "hi")]
)
def test_a_courtesy_chooses_only_at_first(code, text):
    assert LANGUAGES.heard(text) == code
    assert [LANGUAGES.heard(text, current) for current in LANGUAGES.codes] == LANGUAGES.codes


@pytest.mark.parametrize(
    ("code", "text"), [("es", "¿es un bot?"), ("es", "es un bot?"), ("fr", "c'est un bot ?")]
)
def test_a_first_question_of_small_words_chooses_it(code, text):
    assert LANGUAGES.heard(text) == code


@pytest.mark.parametrize(
    "text",
    ["Is the app available in Spanish?", "I ordered a French press", "Which do you have: French, Spanish?"],
)
def test_naming_a_language_is_not_asking_for_it(text):
    assert LANGUAGES.detect(text, "en").code == "en"


def test_a_desk_speaks_only_its_own_languages():
    assert Languages(Settings(languages=["fr", "en"])).detect("Quiero un reembolso").code == "fr"
    assert Languages(Settings(languages=["en"])).detect("Quiero un reembolso", "es").code == "en"


def test_an_english_message_loads_no_other_language():
    code = """
import asyncio, sys
opened = []
sys.addaudithook(lambda event, given: event == "open" and opened.append(str(given[0])))
from deskhand import Desk, Reply, ScriptedBrain
asyncio.run(Desk(brain=ScriptedBrain(Reply("Hi."))).chat("Where is order 5001? My PIN is 1234"))
print(*{name.rpartition("/")[2] for name in opened if "/language/es/" in name or "/language/fr/" in name})
"""
    opened = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert ("detection.toml" in opened, "phrases.toml" in opened) == (True, False)
