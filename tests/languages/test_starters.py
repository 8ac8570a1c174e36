"""The starter desks in Spanish and French, with the local brain. The wordings are model-written."""

import re
from pathlib import Path

import pytest
from helpers import Chat, new_tickets, records, refunds, source, statuses

import deskhand

JOHN, MARIA = "C-1002", "C-1004"


@pytest.fixture
async def saas(polyglot):
    async with polyglot("saas") as desk:
        yield desk


@pytest.fixture
async def shop(polyglot):
    async with polyglot("shop") as desk:
        yield desk


def figures(article):
    return sorted(re.findall(r"\d+", article.read_text("utf-8")))


@pytest.mark.parametrize("template", ["saas", "shop", "restaurant"])
@pytest.mark.parametrize("code", ["es", "fr"])
def test_each_article_has_a_twin_with_the_same_figures(template, code):
    knowledge = Path(deskhand.__file__).parent / "templates" / template / "sample/knowledge"
    english, twins = (
        {file.name: figures(file) for file in folder.glob("*.md")} for folder in (knowledge, knowledge / code)
    )
    assert twins == english != {}


@pytest.mark.parametrize(
    ("code", "story", "status"),
    [
        (
            "es",
            "No consigo iniciar sesión | Ya lo probé, mira el ticket 1042"
            " | Llevo dos días esperando, quiero hablar con una persona | Uso Firefox",
            "El ticket TKT-1042 está abierto.",
        ),
        (
            "fr",
            "Je ne peux pas me connecter | Déjà essayé, regardez le ticket 1042"
            " | J'attends depuis deux jours, je veux parler à quelqu'un | Je suis sur Firefox",
            "Le ticket TKT-1042 est ouvert.",
        ),
    ],
)
async def test_an_article_then_the_ticket_then_one_escalation(saas, code, story, status):
    trouble, ticket, demand, more = story.split(" | ")
    chat = Chat(saas)
    assert source(await chat(trouble)) == f"{code}/trouble-signing-in.md"
    assert (await chat(ticket)).reply == status
    handed = await chat(demand)
    assert (handed.outcome, bool(re.search(r"\b1\b", handed.reply))) == ("escalate", True)
    assert (await chat(more)).agent == "escalation"
    [opened] = new_tickets(saas)
    assert (opened["priority"], opened["notes"]) == ("high", [more])
    assert all(part in opened["summary"] for part in (trouble, "TKT-1042"))


async def test_hours_are_answered_and_problems_are_routed(saas):
    for code, text in {"es": "¿a qué hora abren?", "fr": "c'est quoi vos horaires"}.items():
        turn = await Chat(saas, code)(text)
        assert (source(turn), "09:00" in turn.reply) == (f"{code}/opening-hours.md", True)
    routes = {
        ("billing", "high"): ["Me han cobrado el doble", "Vous m'avez prélevé deux fois"],
        ("security", "urgent"): ["Alguien más está en mi cuenta", "Quelqu'un a accès à mon compte"],
        ("accounts", "medium"): ["Quiero eliminar mi cuenta", "Je voudrais supprimer mon compte"],
    }
    for route, texts in routes.items():
        for at, text in enumerate(texts):
            turn = await Chat(saas, f"{route[0]}{at}")(text)
            [ticket] = [each for each in new_tickets(saas) if text in each["summary"]]
            assert (turn.outcome, ticket["team"], ticket["priority"]) == ("route", *route)
            assert re.search("correo|e-mail", turn.reply)


async def test_an_article_that_did_not_help_is_not_sent_again(saas):
    for code, trouble, again in [
        ("es", "Mi exportación no funciona", "Sigue sin funcionar"),
        ("fr", "L'export ne fonctionne pas", "Ça ne marche toujours pas"),
    ]:
        chat = Chat(saas, code)
        assert source(await chat(trouble)) == f"{code}/exports.md"
        turn = await chat(again)
        assert (turn.outcome, source(turn)) == ("escalate", None)
        assert any(trouble in ticket["summary"] for ticket in new_tickets(saas))


async def test_what_no_article_covers_is_drawn_into_no_topic(saas):
    texts = [
        *("¿Tienen aplicación para Android?", "quiero cambiar el color del panel", "¿va a llover mañana?"),
        *(
            "Avez-vous une application Android ?",
            "je veux changer la langue",
            "écris une chanson sur les chats",
        ),
    ]
    outcomes = {text: (await Chat(saas, f"c{at}")(text)).outcome for at, text in enumerate(texts)}
    assert outcomes == dict.fromkeys(texts, "decline")


async def test_the_status_log_is_read(saas):
    for at, text in enumerate(["¿tienen mantenimiento previsto?", "est-ce qu'une maintenance est prévue ?"]):
        assert statuses(await Chat(saas, f"c{at}")(text)) == [("read_status_log", "done")]


async def test_the_shops_articles_answer(shop):
    asked = {
        "¿cuánto tarda el envío urgente?": "es/shipping.md",
        "¿cuál es el plazo para devoluciones?": "es/returns.md",
        "quels sont les délais de livraison ?": "fr/shipping.md",
        "j'ai combien de temps pour un retour ?": "fr/returns.md",
    }
    assert {text: source(await Chat(shop, f"c{at}")(text)) for at, text in enumerate(asked)} == asked


async def test_what_was_asked_for_beats_a_tool_that_it_resembles(shop):
    moving = "quiero cambiar la dirección del pedido 5008"
    for at, (request, address) in enumerate(
        [
            (moving, "Av. Providencia 1550, depto 32, Santiago"),
            (
                "je veux changer l'adresse de la commande 5008",
                "c'est au 8 place de la Gare, 67000 Strasbourg",
            ),
        ]
    ):
        turn = await Chat(shop, f"a{at}", MARIA)(request, address)
        assert statuses(turn) == [("change_address", "awaiting_customer")]
        assert address[-20:] in turn.reply
    assert (
        statuses(await Chat(shop, "b", MARIA)(moving, "¿dónde está mi pedido 5005?"))[0][0] == "order_status"
    )
    comments = [
        ("quiero dejar un comentario", "todo muy bien explicado"),
        ("je veux laisser un avis", "mes commandes arrivent toujours vite"),
        ("I want to leave feedback", "my orders always arrive quickly"),
    ]
    for at, messages in enumerate(comments):
        await Chat(shop, f"c{at}")(*messages)
    assert {row["text"] for row in records(shop, "feedback")} == {comment for _, comment in comments}


async def test_a_yes_but_keeps_the_read_back(shop):
    for at, hedge in enumerate(["oui mais pas tout de suite", "oui mais plus tard dans la semaine"]):
        turn = await Chat(shop, f"c{at}", JOHN)("je veux retourner l'ordinateur portable", hedge)
        assert statuses(turn) == [("refund_order", "awaiting_customer")]
    assert refunds(shop) == []


async def test_a_no_after_a_choice_turns_it_down(shop):
    for at, messages in enumerate(
        [
            ("quiero un reembolso", "el mouse no, el otro"),
            ("quiero un reembolso", "el portátil, no el otro"),
            ("je veux un remboursement", "la souris non, l'autre"),
            ("je veux un remboursement", "l'ordinateur marche pas, merci"),
            ("I want a refund", "the mouse? no, the other one"),
            ("I want a refund", "the laptop, no rush"),
        ]
    ):
        turn = await Chat(shop, f"c{at}", JOHN)(*messages)
        assert ("Laptop" in turn.reply, "Mouse" in turn.reply) == (True, False), messages


async def test_goods_that_are_plural_in_the_catalogue_are_found(shop):
    assert "agotado" in (await Chat(shop, "es", JOHN)("¿tienen auriculares?")).reply
    assert "rupture de stock" in (await Chat(shop, "fr", JOHN)("vous avez des écouteurs ?")).reply


async def test_an_example_without_the_word_that_matters_loses_to_a_pattern(shop):
    asked = {
        "où en est la commande 5003": "order_status",
        "où en est le remboursement de la commande 5003": "refund_status",
    }
    turns = {text: await Chat(shop, f"c{at}", JOHN)(text) for at, text in enumerate(asked)}
    assert {text: turn.actions[0].tool for text, turn in turns.items()} == asked
