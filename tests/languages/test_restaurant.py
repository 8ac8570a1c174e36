"""Ordering food in Spanish and French."""

import pytest
from helpers import Chat, statuses

from deskhand import Desk, Money
from deskhand.config import Settings
from deskhand.errors import SetupError
from deskhand.language import Languages
from deskhand.skills.restaurant import menu
from deskhand.skills.restaurant.menu import Entry

# Items, toppings and sizes. After a name come its aliases.
MENUS = {
    "es": (
        "hamburguesa, ensalada, refresco, café con leche",
        "queso, cebolla, pepinillos",
        "pequeño, grande",
    ),
    "fr": ("burger, salade, coca, jus d'orange", "fromage, oignons, cornichons, tomate", "petit, moyen"),
    "en": ("burger|hamburguesa, salad|salade|ensalada", "onions|cebolla|oignons", "large|grande|grand"),
}


def entries_of(code):
    for listed, group in zip(MENUS[code], ("", "toppings", "size"), strict=True):
        for name, *aliases in (each.split("|") for each in listed.split(", ")):
            more = {"group": group} if group else {"option_groups": ["toppings", "size"]}
            yield Entry(name, Money.of("0" if group else "5"), aliases=aliases, **more)


@pytest.fixture
async def diner(embedder, tmp_path_factory):
    """Gives a customer at a restaurant whose menu is in some language."""
    cache = tmp_path_factory.getbasetemp() / "learnt-restaurant-languages"
    async with Desk({"skills": ["support", "restaurant"]}, cache=cache) as desk:

        def seated(code):
            with desk.wiring.database.writing() as db:
                menu.replace(db, dict.fromkeys(entries_of(code)))
            return Chat(desk)

        yield seated


def cart(turn):
    for line in turn.actions[-1].result["cart"]:
        without = (f"-{each}" for each in line["without"])
        yield " ".join([str(line["quantity"]), line["item"], *line["options"], *without])


@pytest.mark.parametrize(
    ("code", "order", "read_back", "yes", "status", "unstarted", "cancel"),
    [
        (
            "es",
            "Soy Ana, mesa 4. Quiero dos hamburguesas sin cebolla",
            "Este es el pedido de Ana, mesa 4:\n\n- 2 × hamburguesa (sin cebolla)",
            "sí",
            "¿cómo va mi pedido?",
            "todavía no lo ha empezado",
            "cancela mi pedido",
        ),
        (
            "fr",
            "Je m'appelle Léa, je voudrais deux burgers sans oignons à emporter",
            "Voici la commande pour Léa, à emporter\xa0:\n\n- 2 × burger (sans oignons)",
            "oui",
            "où en est ma commande ?",
            "pas encore commencée",
            "annulez ma commande",
        ),
    ],
)
async def test_an_order_is_placed_followed_and_cancelled(
    diner, code, order, read_back, yes, status, unstarted, cancel
):
    chat = diner(code)
    assert read_back in (await chat(order)).reply
    assert ("place_order", "done") in statuses(await chat(yes))
    assert unstarted in (await chat(status)).reply
    assert ("cancel_food_order", "done") in statuses(await chat(cancel, yes))


@pytest.mark.parametrize(
    ("code", "said", "expected"),
    [
        ("es", "una hamburguesa sin cebolla ni pepinillos", "1 hamburguesa -cebolla -pepinillos"),
        ("es", "una ensalada pequeña y dos refrescos grandes", "1 ensalada pequeño; 2 refresco grande"),
        ("es", "¿me trae dos cafés con leche?", "2 café con leche"),
        ("es", "quiero una hamburguesa con mucho queso", "1 hamburguesa extra queso"),
        ("es", "quiero una hamburguesa|mejor dos", "2 hamburguesa"),
        ("es", "quiero una hamburguesa|somos cuatro, mesa 2", "1 hamburguesa"),
        ("es", "quiero una ensalada y un refresco|quita la ensalada", "1 refresco"),
        ("es", "quiero una ensalada|cambia la ensalada por una hamburguesa", "1 hamburguesa"),
        ("fr", "un burger sans oignons ni cornichons", "1 burger -oignons -cornichons"),
        ("fr", "une petite salade et deux cocas moyens", "1 salade petit; 2 coca moyen"),
        ("fr", "est-ce que je peux avoir deux jus d'orange ?", "2 jus d'orange"),
        ("fr", "je voudrais un burger|pas d'oignons|mettez-en trois", "3 burger -oignons"),
        ("fr", "je voudrais deux cocas et une salade|non, plutôt trois cocas", "3 coca; 1 salade"),
        ("fr", "je voudrais un coca et une salade|je ne veux plus la salade", "1 coca"),
        ("fr", "je voudrais une salade|un burger à la place de la salade", "1 burger"),
        ("es", "dos hamburguesas, una sin cebolla", "1 hamburguesa; 1 hamburguesa -cebolla"),
        ("es", "dos ensaladas, una grande y otra pequeña", "1 ensalada pequeño; 1 ensalada grande"),
        ("es", "una hamburguesa con queso extra y cebolla", "1 hamburguesa extra queso cebolla"),
        ("es", "quiero un refresco|otro con queso", "1 refresco; 1 refresco queso"),
        ("es", "quiero un refresco|¿la ensalada cuánto cuesta?", "1 refresco"),
        ("fr", "deux burgers dont un sans tomate", "1 burger; 1 burger -tomate"),
        ("fr", "je voudrais trois burgers|un seul burger", "1 burger"),
        ("fr", "deux burgers et un coca|enlevez les oignons du burger", "2 burger -oignons; 1 coca"),
        ("en", "dos hamburguesas grandes sin cebolla", "2 burger large -onions"),
        ("en", "une grande salade sans oignons", "1 salad large -onions"),
    ],
)
async def test_the_cart_is_what_was_asked_for(diner, code, said, expected):
    assert list(cart(await diner(code)(*said.split("|")))) == expected.split("; ")


@pytest.mark.parametrize(
    ("code", "question", "price", "allergy"),
    [
        ("es", "¿cuánto cuesta la ensalada?", "Tenemos ensalada a 5,00", "soy alérgica al maní"),
        ("fr", "combien coûte la salade ?", "salade\xa0» à 5,00", "je suis allergique aux noix"),
    ],
)
async def test_a_price_is_told_and_an_allergy_goes_to_staff(diner, code, question, price, allergy):
    chat = diner(code)
    assert price in (await chat(question)).reply
    assert (await chat(allergy)).outcome == "escalate"


async def test_a_name_may_have_small_words_in_it_and_a_table_an_article(diner):
    turn = await diner("es")("quiero una ensalada", "Maria de la Cruz", "la 5")
    assert "de Maria de la Cruz, mesa 5:" in turn.reply


@pytest.mark.parametrize("current", [None, "en"])
@pytest.mark.parametrize(
    "said",
    [
        "Maria de la Cruz",
        "two quesadillas con carne",
        "a cafe au lait and a croque monsieur",
        "pasta, table 4",
        "soupe du jour, pain au chocolat",
        "tacos al pastor, chile con queso, dulce de leche",
        "dos equis and a burger",
        "tres leches please",
    ],
)
def test_foreign_dishes_and_names_leave_the_language_alone(said, current):
    assert Languages(Settings()).detect(said, current).code == "en"


@pytest.mark.parametrize(
    ("said", "current", "code"),
    [
        ("dos hamburguesas", None, "es"),
        ("deux burgers et des frites, table 4", None, "fr"),
        ("un burger sans oignons, des frites et un thé", None, "fr"),
        ("deux burgers dont un sans tomate", None, "fr"),
        ("una ensalada sin cebolla y dos refrescos", "en", "es"),
        ("une salade sans oignons et deux cocas", "en", "fr"),
        ("one salad with cheese and two sodas", "es", "en"),
        ("un cafe au lait", "en", "en"),
        ("tres leches de la casa", "en", "en"),
    ],
)
def test_an_order_needs_no_verb_to_show_its_language(said, current, code):
    assert Languages(Settings()).detect(said, current).code == code


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[ordering]\nwnat = "quiero"', "'ordering.wnat' is not a known key"),
        ('[ordering]\nwant = ["quiero"]', "ordering.want must be text"),
        ('[ordering]\nwant = "quiero, Quita"', "'quita' is in both ordering.want and ordering.remove"),
        ('[menu_spelling]\nsingular = "es, s>"', "menu_spelling.singular: 'es' is not an ending"),
        ('[menu_spelling]\nsingular = ">s"', "menu_spelling.singular: '>s' is not an ending"),
        ('[menu_spelling]\nsame = "grande, gde"', "menu_spelling.same: 'grande' stands alone"),
        ('[menu_spelling]\nand = "&"', "menu_spelling.and must hold the word"),
    ],
)
def test_a_mistake_in_the_words_of_ordering_is_named(tmp_path, table, cause):
    (tmp_path / "es.toml").write_text(table, "utf-8")
    with pytest.raises(SetupError, match=cause):
        Languages(Settings(), tmp_path)


def test_a_desk_writes_its_words_of_ordering_as_they_are_spelt(tmp_path):
    own = '[ordering]\nwant = "Regáleme"\n[menu_spelling]\nsingular = "ões > ão"\nsame = "Pequeño chico"'
    (tmp_path / "es.toml").write_text(own, "utf-8")
    tables = Languages(Settings(), tmp_path)["es"].tables
    assert tables["ordering"]["want"] == "regaleme"
    assert [tables["menu_spelling"][key] for key in ("singular", "same")] == ["oes>ao", "pequeno chico"]
