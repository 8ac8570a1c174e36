"""The Spanish pack, in customers' own words: with and without accents, with tú and with usted."""

import pytest
from helpers import Chat, records, refunds, statuses

from deskhand.language import Language
from deskhand.language.yes_no import yes_or_no


@pytest.fixture(scope="module")
def spanish():
    return Language("es")


@pytest.fixture
async def shop(polyglot):
    async with polyglot("shop", "es") as desk:
        yield desk


def answers(spanish, texts, verb="refund"):
    return {text: yes_or_no(text, spanish, echoes=[verb]) for text in texts}


def test_a_plain_yes(spanish):
    yeses = [
        *("sí", "si", "¡Sí!", "siii", "Sí, por favor", "si porfa", "sí, gracias", "sí señor", "claro que sí"),
        *("vale", "dale", "de acuerdo", "está bien", "si esta bien", "adelante", "confirmo", "por supuesto"),
        *("sí, hágalo", "sí, procede", "sí, es correcto", "sí, no hay problema", "perfecto, gracias"),
        *("haga el reembolso", "adelante con el reembolso", "sí, reembólsalo", "sí, devuélvame el dinero"),
    ]
    assert answers(spanish, yeses) == dict.fromkeys(yeses, True)


def test_a_plain_no(spanish):
    noes = [
        *("no", "nooo", "No, gracias", "claro que no", "ya no", "todavía no", "mejor no", "sí, no", "espere"),
        *("no lo hagas", "no, déjalo", "no, así está bien", "no es correcto", "no quiero el reembolso"),
    ]
    assert answers(spanish, noes) == dict.fromkeys(noes, False)


def test_a_condition_or_a_hedge_is_never_a_yes(spanish):
    hedges = [
        *("si es gratis", "si pero solo el cargador", "si no", "si no, adelante", "si procede", "y si"),
        *("si es correcto", "si todo esta bien, pues adelante", "adelante si es correcto", "solo si puede"),
        *("si no hay problema", "si puedes hacerlo", "no se", "creo que sí", "supongo", "bueno", "ya claro"),
        *("si los datos son correctos", "si el pedido esta bien, hazlo", "si no pasa nada"),
        *("¿sí?", "¿sí", "¿dije que sí?", "sí...", "sí, y", "gracias", "así está bien", "vale, eso es todo"),
    ]
    assert [text for text, answer in answers(spanish, hedges).items() if answer] == []


def test_a_yes_repeats_only_the_verb_that_was_asked_about(spanish):
    texts = ["sí, cancélalo", "sí, reembólsalo", "cancélalo"]
    assert list(answers(spanish, texts, "cancel").values()) == [True, None, None]
    assert list(answers(spanish, texts, "refund").values()) == [None, True, None]


async def test_a_pin_verifies_and_is_not_kept(shop):
    proofs = [
        "Me llamo John Doe y mi PIN es 1234",
        "soy john doe, nip 1234",
        "John Doe, mi clave es 1234",
        "mi correo es john@example.com y el pin 1234",
        "soy John Doe, mi pin es uno dos tres cuatro",
    ]
    for place, proof in enumerate(proofs):
        chat = Chat(shop, f"c{place}")
        turn = await chat("quiero ver mis pedidos", proof)
        assert "He verificado su identidad" in turn.reply, proof
        assert "ORD-5003" in turn.reply
        assert (await chat.said_by("customer"))[-1].endswith("[PIN]")


async def test_an_orders_number_is_not_taken_for_a_pin(shop):
    chat = Chat(shop)
    await chat("¿Dónde está mi pedido 5003?")
    assert await chat.said_by("customer") == ["¿Dónde está mi pedido 5003?"]


async def test_a_refund_from_greeting_to_receipt(shop):
    chat = Chat(shop)
    assert "asistente automático" in (await chat("Hola, buenos días")).reply
    assert "verificar su identidad" in (await chat("Quisiera ver mi historial de compras")).reply
    assert "ORD-5002" in (await chat("John Doe, 1234")).reply
    assert (await chat("Quiero que me devuelvan el dinero")).outcome == "ask"
    assert "¿Desea que le reembolse" in (await chat("el portátil")).reply
    assert refunds(shop) == []
    assert "He registrado su reembolso" in (await chat("Sí, por favor")).reply
    assert refunds(shop) == [("ORD-5003", "1200.00", "pending")]
    await chat("Excelente atención, muchas gracias")
    assert len(records(shop, "feedback")) == 1
    assert "30 días" in (await chat("quiero devolver el ratón")).reply
    assert len(refunds(shop)) == 1


async def test_a_hedge_at_the_read_back_refunds_nothing(shop):
    hedges = ["si es gratis", "si pero solo el cargador", "si no", "no se", "ya no", "ok y el mouse?"]
    for place, hedge in enumerate(hedges):
        chat = Chat(shop, f"c{place}", "john@example.com")
        assert statuses(await chat("quiero devolver la laptop")) == [("refund_order", "awaiting_customer")]
        await chat(hedge)
    assert refunds(shop) == []


async def first_turns(desk, texts):
    return {text: await Chat(desk, f"c{place}")(text) for place, text in enumerate(texts)}


async def test_a_wish_for_a_person_or_fury_escalates(shop):
    texts = [
        *("Quiero hablar con una persona", "pasame con un asesor porfa", "¿Me comunica con alguien?"),
        *("agente", "no quiero hablar con un robot", "son unos ladrones, qué asco de servicio"),
    ]
    turns = await first_turns(shop, texts)
    assert [text for text, turn in turns.items() if turn.outcome != "escalate"] == []


async def test_a_calm_message_does_not_escalate(shop):
    texts = [
        *("No necesito un humano", "no me pases con nadie", "perdona, ¿cuánto cuesta el envío?"),
        *("¿Puede recibirlo alguien más?", "es un regalo para una persona mayor", "NO ME LLEGA EL CORREO"),
        *("no estoy enojado, solo quiero saber", "tengo un problema técnico"),
    ]
    turns = await first_turns(shop, texts)
    assert [text for text, turn in turns.items() if turn.outcome == "escalate"] == []


async def test_it_says_that_it_is_no_person(shop):
    texts = ["¿Eres un bot?", "¿Es usted una máquina?", "sos humano?", "estoy hablando con una persona?"]
    for turn in (await first_turns(shop, texts)).values():
        assert (turn.outcome, "no una persona" in turn.reply) == ("answer", True)


async def test_an_everyday_question_starts_no_tool(shop):
    texts = ["¿Cuál es el horario?", "¿cuánto tarda el envío urgente?", "¿puedo pagar en cuotas?"]
    turns = await first_turns(shop, texts)
    assert [text for text, turn in turns.items() if turn.actions] == []
