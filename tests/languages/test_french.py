"""The French pack, on wordings that are model-written."""

import pytest
from helpers import Chat, new_tickets, records, refunds, statuses

from deskhand.language import Language
from deskhand.language.yes_no import yes_or_no

FRENCH = Language("fr")
JOHN, MARIA = "C-1002", "C-1004"


def each(listed):
    return [text.strip() for line in listed.strip().splitlines() for text in line.split(" | ")]


YESES = """
oui | Oui ! | ouiii | ouais | oui merci | oui s'il vous plaît | oui s’il te plaît | oui svp | d'accord
daccord | OK | ok merci | allez-y | vas-y | vas y | oui, allez-y | je confirme | Oui, je confirme.
bien sûr | tout à fait | c'est ça | oui c'est bon | oui c'est correct | c'est parfait | ça me va | ça marche
je veux bien | oui, faites-le | ben oui | oui, remboursez-moi | remboursez-le | oui, pas de souci | oui oui
volontiers, merci beaucoup | vous pouvez y aller
"""
NOES = """
non | Non merci | nan | pas encore | pas maintenant | non, pas pour l'instant | c'est bon laissez tomber
laisse tomber | non c'est bon | attendez | oui, attendez | ouais non | surtout pas | ne le faites pas
ne remboursez pas | pas d'accord | je ne suis pas d'accord | je confirme pas | finalement non
j'ai changé d'avis | je le garde | laissez faire | plus tard | bien sûr que non | non, ça ira
ce n'est pas la peine
"""
HEDGES = """
oui mais seulement le chargeur | oui si c'est gratuit | si | si c'est possible | merci | merci beaucoup
s'il vous plaît | c'est bon | c'est correct | ça va | ça ira | ok c'est bon | c'est bon merci | peut-être
oui peut-être | oui ? | oui... | j'ai dit oui ? | ok et la souris | oui mais | oui et | oui, le
oui, juste la | oui demain | oui à condition que ce soit rapide | je crois que oui | non peut-être
ouais c'est ça | pourquoi pas | pas de problème | annulez | oui annulez | oui, fermez mon compte
d'accord pour la moitié | oui sauf la housse | je veux | bon | voilà | il y | y | n'y allez pas
oui, sur une autre carte
"""


@pytest.mark.parametrize("text", each(YESES))
def test_a_plain_yes(text):
    assert yes_or_no(text, FRENCH, echoes=["refund"]) is True


@pytest.mark.parametrize("text", each(NOES))
def test_a_plain_no(text):
    assert yes_or_no(text, FRENCH, echoes=["refund"]) is False


@pytest.mark.parametrize("text", each(HEDGES))
def test_a_hedge_is_neither(text):
    assert yes_or_no(text, FRENCH, echoes=["refund"]) is None


def test_a_verb_agrees_only_to_its_own_action():
    assert yes_or_no("oui, fermez mon compte", FRENCH, echoes=["close"]) is True
    assert yes_or_no("oui, remboursez-moi", FRENCH, echoes=["close"]) is None
    assert yes_or_no("oui, annulez-la", FRENCH, echoes=["cancel"]) is True
    assert yes_or_no("annulez", FRENCH, echoes=["cancel"]) is None


async def test_a_pin_verifies_and_is_not_kept(open_shop):
    desk = open_shop(languages=["fr"])
    proofs = each("""
    John Doe 1234 | John Doe, code 1234 | je m'appelle John Doe et mon code est 1234
    john doe, mon code c'est le 1234 | Je suis John Doe, mon NIP est 1234
    john@example.com code secret : 1234 | C’est John Doe, code PIN 12 34
    nom : John Doe, code confidentiel : 1234 | John Doe, PIN un deux trois quatre | moi c'est john doe, 1234
    """)
    for at, text in enumerate(proofs):
        chat = Chat(desk, f"c{at}")
        assert statuses(await chat("order_history", text)) == [("order_history", "done")], text
        kept = (await chat.said_by("customer"))[-1]
        assert "[PIN]" in kept
        assert not any(part in kept for part in ("12", "34", "deux"))


async def as_stored(desk, texts):
    chats = [Chat(desk, f"c{at}") for at, _ in enumerate(texts)]
    for chat, text in zip(chats, texts, strict=True):
        await chat(text)
    return [(await chat.said_by("customer"))[0] for chat in chats]


async def test_a_secret_that_nobody_asked_for_is_lifted(open_shop):
    texts = each("""
    mon code est 4821 | voici mon code : 4821, pouvez-vous regarder | 4821 c'est mon code secret
    le code PIN de ma carte est 4821 | mon mot de passe c'est Soleil2027 | ma clé API est abcd1234efgh
    le cryptogramme est 737 | ma carte bancaire 4111 1111 1111 1112
    """)
    stored = await as_stored(open_shop(languages=["fr"]), texts)
    assert [text for text in stored if any(map(str.isdigit, text))] == []


async def test_other_codes_and_numbers_stay(open_shop):
    texts = each("""
    mon code postal est le 75011 | j'ai le code d'erreur 5003 | mon code promo 2027 ne marche pas
    où est la commande 5003 | ma commande n° 5003 | mon code de suivi est 88421337 | j'ai payé 1200 euros
    je suis client depuis 2019
    """)
    assert await as_stored(open_shop(languages=["fr"]), texts) == texts


@pytest.fixture
async def shop(polyglot):
    async with polyglot("shop", "fr") as desk:
        yield desk


async def test_a_refund_from_greeting_to_receipt(shop):
    chat = Chat(shop)
    assert "assistant automatisé" in (await chat("Bonjour")).reply
    assert "votre code PIN" in (await chat("Je voudrais voir mes commandes")).reply
    history = (await chat("John Doe, code 1234")).reply
    assert "ORD-5002" in history
    assert "ORD-5003" in history
    assert (await chat("j'aimerais être remboursé")).outcome == "ask"
    assert "rembourse 1 200,00" in " ".join((await chat("l'ordinateur portable")).reply.split())
    await chat("oui si c'est gratuit")
    assert refunds(shop) == []
    assert "en attente" in (await chat("oui, s'il vous plaît")).reply
    assert refunds(shop) == [("ORD-5003", "1200.00", "pending")]
    await chat("Super service, merci beaucoup !")
    assert len(records(shop, "feedback")) == 1


async def test_a_late_refund_is_refused_and_a_person_is_offered(shop):
    chat = Chat(shop, user=JOHN)
    assert "30 jours" in (await chat("remboursez-moi la souris")).reply
    assert (await chat("oui je veux bien")).outcome == "escalate"
    assert refunds(shop) == []


async def test_only_the_goods_and_the_address_given_are_read_back(shop):
    one = await Chat(shop, "c1", user=MARIA)("remboursez un des écrans")
    assert "1 × Studio Monitor" in one.reply
    new = await Chat(shop, "c2", user=JOHN)("remboursez mon ordinateur neuf")
    assert "pour Laptop" in new.reply
    address = await Chat(shop, "c3", user=MARIA)("changez l'adresse de la 5008")
    assert "Quelle est la nouvelle adresse" in address.reply


async def outcomes(desk, listed):
    return {text: (await Chat(desk, f"c{at}")(text)).outcome for at, text in enumerate(each(listed))}


async def test_asking_for_a_person_or_being_furious_escalates(shop):
    found = await outcomes(
        shop,
        """
        je veux parler à un conseiller | passez-moi quelqu'un | un humain svp | jveux parler a quelquun
        Est-ce que je pourrais parler à une vraie personne ? | j'aimerais parler à un préposé
        je ne veux pas parler à un robot | c'est inadmissible, vous êtes des incapables !!!
        vous vous foutez de moi ?
        """,
    )
    assert found == dict.fromkeys(found, "escalate")


async def test_calm_messages_do_not_escalate(shop):
    found = await outcomes(
        shop,
        """
        pas besoin d'un humain | je ne veux parler à personne | personne ne m'a prévenu du retard
        vous êtes basés où ? | une autre personne peut-elle signer à ma place ?
        je suis un peu déçu de la couleur | quand le service client est-il ouvert ?
        """,
    )
    assert [text for text, outcome in found.items() if outcome == "escalate"] == []


async def test_it_says_that_it_is_automated(shop):
    asked = "t'es un bot ? | est-ce que je parle à une vraie personne ? | êtes-vous humain ?"
    for at, text in enumerate(each(asked)):
        assert "pas une personne" in (await Chat(shop, f"c{at}")(text)).reply, text
    assert new_tickets(shop) == []
