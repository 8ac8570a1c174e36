"""A desk adds a language, or rewords one, in one file."""

import re
from pathlib import Path

import pytest
from helpers import Chat, Obedient, statuses

from deskhand import Context, Desk, Phrase, Plan, SetupError, tool

GERMAN = """
[phrases.chat]
introduction_unnamed = "Hallo, ich bin ein automatischer Assistent."

[phrases.plan]
ask = "Möchten Sie Ihren Tarif wirklich pausieren?"

[markers]
yes = "ja, natürlich"
no = "nein"
pin = "Geheimzahl"
"""
PHRASES = {"plan": {"ask": "Pause your plan?", "done": "Paused."}}


def plan(ctx: Context) -> Plan[None]:
    return Plan(None, Phrase("plan.ask"))


@tool(plan=plan)
def pause_plan(ctx: Context, facts: None) -> Phrase:
    return Phrase("plan.done")


@pytest.fixture
def make(tmp_path):
    made = []

    def make(files, **settings):
        (tmp_path / "languages").mkdir(exist_ok=True)
        for code, text in files.items():
            (tmp_path / f"languages/{code}.toml").write_bytes(
                text.encode() if isinstance(text, str) else text
            )
        made.append(
            Desk({"phrases": PHRASES} | settings, tools=[pause_plan], brain=Obedient(), folder=tmp_path)
        )
        return Chat(made[-1])

    yield make
    for desk in made:
        desk.wiring.database.close()


async def test_a_file_is_spoken_without_a_setting(make):
    chat = make({"de": b"\xef\xbb\xbf" + GERMAN.encode()})
    assert (await chat("Ich möchte pausieren")).reply.startswith("Hallo, ich bin")
    assert (await chat("pause_plan")).reply == "Möchten Sie Ihren Tarif wirklich pausieren?"
    turn = await chat("Natürlich!")
    assert (turn.reply, statuses(turn)) == ("Paused.", [("pause_plan", "done")])


async def test_it_can_be_asked_for_by_name_and_its_pins_are_lifted(make):
    chat = make({"de": GERMAN})
    assert (await chat("Hello", "Geheimzahl 4321", "German please", "pause_plan")).reply.startswith("Möchten")
    assert "4321" not in str(await chat.said_by("customer"))


@pytest.mark.parametrize("answer", ["ya", "y", "k", "ye", "i do", "ok", "perfect"])
async def test_a_language_without_its_own_yes_borrows_no_doubtful_one(make, answer):
    chat = make({"tr": '[phrases.plan]\nask = "Durdurulsun mu?"'})
    assert (await chat("türkçe", "pause_plan")).reply == "Durdurulsun mu?"
    assert ("pause_plan", "done") not in statuses(await chat(answer))
    assert statuses(await chat("yes")) == [("pause_plan", "done")]


async def test_a_built_in_language_is_reworded_key_by_key(make):
    chat = make(
        {"es": '[phrases.chat]\nintroduction_unnamed = "Soy un robot."\n[markers]\nyes = "sí, órale"'}
    )
    assert (await chat("Hola")).reply.startswith("Soy un robot.")
    assert (await chat("pause_plan")).reply == "Pause your plan?"
    assert statuses(await chat("¡Órale, gracias!")) == [("pause_plan", "done")]


async def test_the_manuals_examples_work(make):
    page = (Path(__file__).parents[2] / "docs/languages.md").read_text()
    chat = make(dict(re.findall(r"^```toml languages/(\w+)\.toml\n(.*?)^```", page, re.S | re.M)))
    assert (await chat("Hola", "pause_plan")).reply == "¿Pauso su plan?"
    assert (await Chat(chat.desk, "c2")("Ich brauche Hilfe")).reply.startswith("Hallo")


async def test_the_first_language_is_the_desks_own(make):
    phrases = PHRASES | {"chat": {"introduction_unnamed": "Soy un robot."}}
    chat = make({}, languages=["es", "en"], phrases=phrases)
    assert (await chat("5001")).reply.startswith("Soy un robot.")
    assert (await Chat(chat.desk, "c2")("Hello")).reply.startswith("Hi, I'm an automated")


@pytest.mark.parametrize(
    ("code", "text", "cause"),
    [
        ("es", "[phrases.chat\n", "not valid TOML.*line 1"),
        ("es", '[names]\nplan = "año"'.encode("latin-1"), "UTF-8"),
        ("es", '[names]\nplan = "año"'.encode("utf-16"), "UTF-8"),
        ("spanish", "", "'spanish' is not a language's code"),
        ("pt-BR", "", "notation.locale"),
        ("es", '[marker]\nyes = "si"', "Did you mean 'markers'"),
        ("es", '[markers]\nyess = "si"', "Did you mean 'yes'"),
        ("es", '[markers]\nyes = ["si"]', "markers.yes must be text"),
        ("es", "markers = 3", "markers must be a table"),
        ("es", 'phrases = "x"', "must be in groups"),
        ("es", '[phrases]\ngreeting = "x"', "must be in groups"),
        ("es", '[phrases.chat]\ngreting = "x"', "Did you mean 'chat.greeting'"),
        ("es", '[phrases.plan]\nasks = "x"', "Did you mean 'plan.ask'"),
        ("es", '[phrases.chat]\nintroduction = "{nombre}"', "has no value {nombre}"),
        ("es", '[phrases.chat]\nintroduction = "{name"', "Write a plain brace twice"),
        ("es", '[phrases.chat]\nintroduction = "{name:d}"', "a value's name and no more"),
        ("es", "[phrases.chat]\ngreeting = []", "must be text"),
        ("es", '[phrases.format]\nmoment = "EEEEEEEE j"', "not a date pattern"),
        ("es", '[numbers.cardinal]\nuno = "1"', "must be a whole number"),
        ("es", '[examples]\npause_plan = "pausa"', "must be a list of texts"),
        ("es", '[notation]\nlocale = "mexico"', "not a locale"),
        ("es", '[words]\nstemmer = "spansh"', "Did you mean 'spanish'"),
        ("es", '[calendar]\nweekdays = ["lunes"]', "seven days"),
        ("es", '[yes_no]\nconsent = "<sii>"', "<sii>, which is not defined"),
        ("es", '[yes_no]\nconsent = "<consent>"', "made of itself"),
        ("es", '[yes_no]\nconsent = "(si"', "not a valid pattern"),
        ("es", '[cues]\nperson = ["(humano"]', "cues.person is not a valid pattern"),
    ],
)
def test_a_mistake_is_named_when_the_desk_opens(make, code, text, cause):
    with pytest.raises(SetupError, match=rf"{code}\.toml: .*{cause}"):
        make({code: text})


def test_a_language_in_the_settings_needs_words(make):
    with pytest.raises(SetupError, match=r"does not come with 'de'.*languages/de\.toml"):
        make({}, languages=["en", "de"])
