import json

import pytest
from helpers import Chat
from hypothesis import given
from hypothesis import strategies as st

from deskhand import Desk, Reply, ScriptedBrain, SetupError
from deskhand.core.guarding import Place, Veil

PRIVATE_KEY = "-----BEGIN RSA PRIVATE KEY-----\nMIIEow" + "Ab1+" * 12 + "\n-----END RSA PRIVATE KEY-----"


def guards_with(**tables):
    return Desk({"guards": tables}, brain=ScriptedBrain()).wiring.guards


@pytest.fixture(scope="module")
def guards():
    return guards_with()


@pytest.fixture(scope="module")
def with_names():
    return guards_with(names={})


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Write to ana.b+x@example.co.uk.", "Write to [email 1]."),
        ("It's +44 (0)20 7946 0958 or (415) 555-0132", "It's [phone 1] or [phone 2]"),
        ("Call me on 5550132 about order 5550199", "Call me on [phone 1] about order 5550199"),
        ("Rappelez-moi au 06 12 34 56 78", "Rappelez-moi au [phone 1]"),
        ("Pay ES91 2100 0418 4502 0005 1332 now", "Pay [iban 1] now"),
        ("SSN 460-89-9847, DNI 12345678Z", "SSN [national id 1], DNI [national id 2]"),
        ("My passport number is X1234567", "My passport number is [national id 1]"),
        ("From 203.0.113.9 and 2001:db8::8a2e:7334", "From [ip 1] and [ip 2]"),
        ("I was born on 4 May 1980", "I was born on [birth date 1]"),
        ("Send it to 221B Baker Street, Flat 2 please", "Send it to [address 1] please"),
        ("My new address is Harjukuja 54, Seinäjoki. Thanks", "My new address is [address 1]. Thanks"),
        ("Vivo en Calle de Alcalá 42 desde mayo", "Vivo en [address 1] desde mayo"),
        ("J'habite 12 rue de la Paix, 75002 Paris.", "J'habite [address 1]."),
        ('{"phone": "4155550132", "zip": "94107"}', '{"phone": "[phone 1]", "zip": "[postcode 1]"}'),
    ],
)
def test_personal_data_is_veiled_and_comes_back(guards, text, hidden):
    veil = Veil(guards)
    assert veil.hide(text, Place.MESSAGES) == hidden
    assert veil.reveal(hidden) == text
    assert guards.inspect(text, Place.MESSAGES).text == text


@pytest.mark.parametrize("place", Place)
@pytest.mark.parametrize(
    "text",
    [
        "ORD-5001, #5003, order 112-4455667-1234567 and order number 415-555-0132",
        "Tracking 9400 1118 9922 3197 4284 90, 1Z999AA10123456784 or TRK-88421",
        "The memory card 4006381333931, and item 9780306406157",
        "I paid $1,200.50, then 1 234,56 € on 03/04/2027 at 10:30:15",
        "Call me on 2027-03-04 about version 10.2.1.4",
        "Reset your password https://example.com/reset2 or see TKT-1042",
        "It takes 5 Business Days, and 2 more by road",
    ],
)
def test_other_numbers_survive(guards, text, place):
    assert Veil(guards).hide(guards.inspect(text, place).text, place) == text


def test_a_value_keeps_its_mark_however_a_model_writes_it(guards):
    veil = Veil(guards)
    veil.hide("My phone is 5550132", Place.MESSAGES)
    assert veil.hide("I noted 5550132.", Place.REPLIES) == "I noted [phone 1]."
    assert veil.reveal("[Phone_1] [phone 2] [1]") == "5550132 [phone 2] [1]"


@given(
    st.lists(st.sampled_from(["a@b.co", "call", "555 0132", "+1", "12", "High St", "Ana Ruiz", ",", "\n"]))
)
def test_revealing_undoes_hiding(with_names, pieces):
    veil, text = Veil(with_names), " ".join(pieces)
    assert veil.reveal(veil.hide(text, Place.SOURCES)) == text


async def test_without_the_veil_it_is_gone_for_good(scripted):
    table = {"veil": False, "kinds": ["email"], "allow": ["help@acme.example"]}
    chat = Chat(scripted(Reply("Try bo@example.com or help@acme.example."), guards={"personal_data": table}))
    turn = await chat("I'm ana@example.com, +44 20 7946 0958")
    assert await chat.said_by("customer") == ["I'm [email], +44 20 7946 0958"]
    assert "Try [email] or help@acme.example." in turn.reply


@pytest.mark.parametrize("place", Place)
@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("My card # 501864667909 is lost", "My card # [card number] is lost"),
        ("Refund the order to 4111111111111111", "Refund the order to [card number]"),
        ("4047737215142 is my card", "[card number] is my card"),
        ("Use 4131 0342 8245 8809 939.", "Use [card number]."),
        ("Mi contraseña es gato1234", "Mi contraseña es [secret]"),
        ("DB_PASSWORD=hunter22", "DB_PASSWORD=[secret]"),
        ("postgres://app:swordfish@db/shop", "postgres://app:[secret]@db/shop"),
        (f"Here: {PRIVATE_KEY} thanks", "Here: [secret] thanks"),
        (json.dumps({"api_key": "open sesame", "n": 1}), json.dumps({"api_key": "[secret]", "n": 1})),
    ],
)
def test_secrets_are_taken_out_everywhere(guards, text, left, place):
    assert guards.inspect(text, place).text == left


def test_a_link_that_the_business_sends_keeps_its_token(guards):
    link = "Track it at https://example.com/t?token=abc123def456"
    assert guards.inspect(link, Place.REPLIES).text == link


async def test_a_message_with_a_secret_can_be_blocked(scripted):
    chat = Chat(scripted(guards={"secrets": {"messages": "block"}}))
    assert (await chat("Charge 4111 1111 1111 1111")).outcome == "decline"
    assert await chat.said_by("customer") == ["Charge [card number]"]


def test_names_and_places_are_hidden_only_on_request(guards, with_names):
    text = "Hello, I'm Ana de la Cruz. Mr. Okafor moved to Springfield from Portugal on Monday."
    assert Veil(guards).hide(text, Place.MESSAGES) == text
    veil = Veil(with_names)
    hidden = "Hello, I'm [name 1]. Mr. [name 2] moved to [place 1] from [place 2] on Monday."
    assert veil.hide(text, Place.MESSAGES) == hidden
    assert (
        veil.hide("my name is li wei and I need help", Place.MESSAGES)
        == "my name is [name 3] and I need help"
    )


def test_a_model_for_names_that_cannot_be_used_is_explained(tmp_path):
    with pytest.raises(SetupError, match=r"guards\.names\.model.*tokenizer\.json"):
        guards_with(names={"model": str(tmp_path)})
    for name in ("model.onnx", "tokenizer.json", "config.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(SetupError, match="cannot be loaded"):
        guards_with(names={"model": str(tmp_path)}).prepare()
