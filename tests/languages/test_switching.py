"""The customer gets their language throughout, and staff get the desk's."""

import re

import pytest
from helpers import Chat, mails, new_tickets, records, refunds, statuses

from deskhand import Approvals, Context, Inbox, InputError, Phrase, Refunds, tool

SPANISH, FRENCH = "Hola, necesito ayuda", "Bonjour, j'ai besoin d'aide"
LAPTOP = "refund_order order=5003"


def mail_text(folder):
    return [f"{mail['Subject']}\n{mail.get_content()}" for mail in mails(folder)]


async def test_a_name_a_pin_and_an_ok_change_nothing(open_shop):
    chat = Chat(open_shop())
    turn = await chat(SPANISH, "ok", "order_history", "John Doe 1234")
    assert "Gracias, John Doe" in turn.reply
    assert "1.200,00" in turn.reply


async def test_a_yes_in_another_language_gets_the_read_back_afresh(open_shop):
    desk = open_shop()
    chat = Chat(desk, user="C-1002")
    turn = await chat("Hello", LAPTOP, "Sí, quiero el reembolso")
    assert (turn.outcome, refunds(desk)) == ("ask", [])
    assert re.search(r"¿.*1\.200,00.*\?$", turn.reply)
    await chat("sí")
    assert refunds(desk) == [("ORD-5003", "1200.00", "pending")]


async def test_asking_for_a_language_repeats_the_read_back_in_it(open_shop):
    desk = open_shop()
    chat = Chat(desk, user="C-1002")
    turn = await chat(SPANISH, LAPTOP, "En français, s'il vous plaît")
    assert turn.reply.startswith("Bien sûr, continuons en français.")
    assert "1\u202f200,00" in turn.reply
    assert statuses(await chat("Oui, remboursez les 1 200 $")) == [("refund_order", "pending")]


async def test_a_no_in_another_language_is_a_no(open_shop):
    chat = Chat(open_shop(), user="C-1002")
    assert statuses(await chat("Hello", LAPTOP, "Non, je ne veux pas")) == [("refund_order", "cancelled")]


async def test_an_open_question_is_asked_again_in_the_new_language(open_shop):
    desk = open_shop()
    assert (
        "¿A qué pedido" in (await Chat(desk, user="C-1002")("Hi", "refund_order", "español por favor")).reply
    )
    assert "nombre completo" in (await Chat(desk, "c2")("Hi", "order_history", "español")).reply


async def test_what_was_said_before_a_change_still_counts(open_shop):
    chat = Chat(open_shop(), user="C-1004")
    await chat("Hi", "refund_order order=5008; items= I want to keep the lamp; reason= it is broken")
    reply = (await chat("español")).reply
    assert ("USB Cable" in reply, "Lamp" in reply, "dañado" in reply) == (True, False, True)


async def test_an_approval_is_told_in_the_language_of_its_read_back(open_shop, tmp_path):
    desk = open_shop(refunds={"approve_above": 100})
    chat = Chat(desk, user="C-1002")
    await chat(SPANISH, LAPTOP, "sí", FRENCH)
    await Inbox(desk, "Sam").resolve("c1")
    desk = open_shop(refunds={"approve_above": 100})
    (request,) = await Approvals(desk, "Sam").waiting()
    assert request.why == "The order's refunds would come to $1,200.00, and the limit is $100.00."
    await Approvals(desk, "Sam").approve(request.id)
    assert (await Inbox(desk, "Sam").read("c1"))[0].alert.startswith("Pay refund")
    await Refunds(desk, "Sam").paid("ORD-5003")
    await desk.run_due()
    told = [*(await Chat(desk, user="C-1002").said_by("assistant"))[-2:], *mail_text(tmp_path)]
    assert len(told) == 5
    assert all("1.200,00" in text and not re.search(r"\b(?:your|the|About|This)\b", text) for text in told)


async def test_a_rejection_and_an_expiry_are_too(open_shop, clock):
    desk = open_shop(refunds={"approve_above": 10})
    john, jane = Chat(desk, "c1", "C-1002"), Chat(desk, "c2", "C-1003")
    await john(SPANISH, LAPTOP, "sí")
    await jane(FRENCH, "refund_order", "oui")
    await Approvals(desk, "Sam").reject("ORD-5003")
    clock.advance(days=30)
    await desk.run_due()
    assert "persona" in (await john.said_by("assistant"))[-1]
    assert "votre demande" in (await jane.said_by("assistant"))[-1]


async def test_goods_are_listed_for_each_reader(open_shop):
    desk = open_shop()
    turn = await Chat(desk, user="C-1004")(SPANISH, "cancel_order order=5008", "sí")
    assert "Desk Lamp y 2 × USB Cable" in turn.reply
    assert (await Refunds(desk, "Sam").pending())[0].items == "Desk Lamp and 2 × USB Cable"
    assert new_tickets(desk)[0]["summary"].startswith("Order ORD-5008 was cancelled")


async def test_a_code_is_mailed_in_the_language(open_shop, tmp_path):
    desk = open_shop()
    chat = Chat(desk)
    await chat(FRENCH, "order_history", "john@example.com")
    await desk.run_due()
    (code,) = re.findall(r"Votre code est (\d{6})", mail_text(tmp_path)[0])
    assert "Laptop" in (await chat(f"Le code est {code}")).reply
    assert code not in str(await chat.said_by("customer"))


async def test_staff_read_a_handoff_in_their_own_language(open_shop, clock):
    desk = open_shop()
    chat = Chat(desk)
    assert "equipo de atención al cliente" in (await chat(SPANISH, "person")).reply
    assert "The customer asked for a person." in new_tickets(desk)[0]["summary"]
    clock.advance(hours=2)
    await desk.run_due()
    assert "equipo" in (await chat.said_by("assistant"))[-1]
    assert (await Inbox(desk, "Sam").read("c1"))[0].alert == "Nobody has picked this up."


async def test_a_resolved_conversation_keeps_its_language(open_shop):
    desk = open_shop()
    chat = Chat(desk)
    await chat(FRENCH, "person")
    await Inbox(desk, "Sam").resolve("c1")
    assert (await chat("ok")).reply.startswith("Bonjour")


async def test_an_unusable_message_is_refused_in_the_language(open_shop):
    chat = Chat(open_shop())
    await chat(SPANISH)
    with pytest.raises(InputError, match="vacío"):
        await chat(" ")
    with pytest.raises(InputError, match=r"20\.000"):
        await chat("x" * 20000)


SECRETS = {
    "NIP 4321": "4321",
    "mi clave es 4321": "4321",
    "mon code secret c'est 4321": "4321",
    "my passcode is 4321": "4321",
    "el código es 654321": "654321",
    "pin cuatro tres dos uno": "tres",
    "NIP zéro un deux trois": "deux",
    "José de la Cruz, 4321": "4321",
    "Ana Plaza Ruiz 4321": "4321",
    "soy ana plaza ruiz 4321": "4321",
    "12 rue Victor Hugo, Jean Dupont 4321": "4321",
    "contraseña: hunter2hunter": "hunter2",
    "mot de passe : hunter2hunter": "hunter2",
    "cryptogramme 987": "987",
}


@pytest.mark.parametrize("opening", ["Hello", SPANISH, FRENCH])
async def test_a_secret_is_lifted_in_any_language(open_shop, opening):
    desk = open_shop()
    for at, (text, secret) in enumerate(SECRETS.items()):
        chat = Chat(desk, f"c{at}")
        await chat(opening, text)
        assert secret not in str(records(desk, "conversations")) + str(await chat.said_by("customer")), text


async def test_other_numbers_stay(open_shop):
    desk = open_shop()
    for at, (user, text) in enumerate(
        [
            (None, "I get error code 4321"),
            (None, "mon code postal est 75002"),
            (None, "mi código de seguimiento es 654321"),
            (None, "Me cobraron de más: Desk Lamp 1200 €"),
            (None, "el pedido 5001 no llega"),
            (None, "je veux être livré au 12 rue Victor Hugo, 69002 Lyon"),
            (None, "quiero recibirlo en Avenida Providencia 1550, Santiago"),
            ("C-1004", "changez l'adresse de la commande 5008 pour 12 rue Victor Hugo, 69002 Lyon"),
            ("C-1004", "quiero recibirlo en Calle Juan Bravo 12, Los Rosales, 28006 Madrid"),
            ("C-1004", "send it to 12 Elm Street, New York 10001"),
        ]
    ):
        chat = Chat(desk, f"c{at}", user)
        await chat(text)
        assert await chat.said_by("customer") == [text]


async def test_a_pin_of_six_digits_may_be_called_a_code(open_shop):
    desk = open_shop(samples={"customers": [{"id": "C-1", "name": "Ann Lee", "pin": "246810"}]})
    for at, text in enumerate(["Ann Lee, code 246810", "je m'appelle Ann Lee et mon code est 246810"]):
        chat = Chat(desk, f"c{at}")
        assert statuses(await chat("order_history", text)) == [("order_history", "done")]
        assert "246810" not in str(await chat.said_by("customer"))
    wrong = await Chat(desk, "wrong")("order_history", "Ann Lee, code 111111")
    assert ("order_history", "done") not in statuses(wrong)


async def test_one_request_in_two_languages_runs_once(open_shop):
    ran = []

    @tool(confirm=Phrase("account.read_back_close"), verified=True)
    def pause_plan(ctx: Context, months: int) -> str:
        ran.append(months)
        return "Paused."

    desk = open_shop(tools=[pause_plan])
    english, spanish = Chat(desk, "c1", "C-1002"), Chat(desk, "c2", "C-1002")
    await english("pause_plan months=2")
    assert "¿" in (await spanish(SPANISH, "pause_plan months=2")).reply
    await english("yes")
    await spanish("sí")
    assert ran == [2]
