"""Orders in customers' own words, with the local brain and nothing but the menu."""

import pytest
from helpers import Chat
from menus import CAFE, PIZZERIA, PUB, cart

pytestmark = pytest.mark.usefixtures("embedder")


async def carts_after(desk, conversations):
    return {said: cart(await Chat(desk, str(at))(*said.split("|"))) for at, said in enumerate(conversations)}


async def test_one_message_is_read_into_a_cart(serving):
    wanted = {
        "two large pizzas with ham and mushrooms and a small pie with olives no cheese": "2 pizza +large +ham +mushrooms; 1 pizza +small +olives -cheese",
        "get me a large ham, cheese and anchovy pizza thin crust": "1 pizza +large +ham +cheese +anchovies +thin crust",
        "pizza with ham large cola garlic bread": "1 pizza +ham; 1 cola +large; 1 garlic bread",
        "cola large pizza small": "1 cola +large; 1 pizza +small",
        "an extra large pizza with extra cheese, easy on the ham": "1 pizza +extra large +extra cheese +light ham",
        "a pizza, no onions or peppers but with ham": "1 pizza +ham -red onions -green peppers",
        "a pizza but i don't want olives on it and add ham": "1 pizza +ham -olives",
        "a pizza with olives and a side of olives": "1 pizza +olives; 1 olives",
        "three cans of seven up and two 2 litre diet cokes": "3 7 Up +can; 2 diet cola +2 liter",
        "a dozen colas, half a dozen Dr. Peppers and a couple of pies": "12 cola; 6 Dr Pepper; 2 pizza",
        "pizza x2, 3x cola, garlic bread: 4": "2 pizza; 3 cola; 4 garlic bread",
        "twenty five colas": "25 cola",
        "2 pizas with mushroms & a garlic braed": "2 pizza +mushrooms; 1 garlic bread",
        "a 12oz cola for 4 people": "1 cola",
        "three pizzas, one without cheese": "2 pizza; 1 pizza -cheese",
        "two large pizzas with ham and one small with olives": "2 pizza +large +ham; 1 pizza +small +olives",
        "a pizza and a cola, no onions": "1 pizza -red onions; 1 cola",
        "a pizza and a cola, mushrooms on the pizza": "1 pizza +mushrooms; 1 cola",
        "a diet large cola": "1 diet cola +large",
        "a large with ham": "1 pizza +large +ham",
        "no cola for me but a pizza please": "1 pizza",
        "two pizzas, actually make that three": "3 pizza",
    }
    assert await carts_after(serving(PIZZERIA), wanted) == wanted


async def test_a_change_alters_what_it_names_and_nothing_else(serving):
    start = "2 pizzas with ham and 3 colas|"
    changes = {
        "make that four": "2 pizza +ham; 4 cola",
        "can you bump the pizzas up to 4": "4 pizza +ham; 3 cola",
        "actually just one pizza": "1 pizza +ham; 3 cola",
        "I want 3 pizzas in total": "3 pizza +ham; 3 cola",
        "no, I ordered one cola": "2 pizza +ham; 1 cola",
        "two, not three": "2 pizza +ham; 2 cola",
        "another pizza": "3 pizza +ham; 3 cola",
        "and two more": "2 pizza +ham; 5 cola",
        "one less": "2 pizza +ham; 2 cola",
        "drop one pizza": "1 pizza +ham; 3 cola",
        "no colas after all": "2 pizza +ham",
        "take the colas off": "2 pizza +ham",
        "only the colas": "3 cola",
        "scratch the colas, I'll have garlic bread": "2 pizza +ham; 1 garlic bread",
        "swap the colas for a 7up": "2 pizza +ham; 1 7 Up",
        "change the cola to diet cola": "2 pizza +ham; 3 diet cola",
        "swap one cola for a Dr Pepper": "2 pizza +ham; 2 cola; 1 Dr Pepper",
        "garlic bread instead of the colas": "2 pizza +ham; 3 garlic bread",
        "replace the colas with a lobster": "2 pizza +ham; 3 cola",
        "make that 18,000": "2 pizza +ham; 3 cola",
        "no ham": "2 pizza; 3 cola",
        "swap the ham for mushrooms": "2 pizza +mushrooms; 3 cola",
        "yes but add cheese to the pizzas": "2 pizza +ham +cheese; 3 cola",
        "make one of the pizzas large": "1 pizza +ham; 1 pizza +ham +large; 3 cola",
        "start over: one garlic bread": "1 garlic bread",
        "cancel my order": "",
    }
    wanted = {start + said: after for said, after in changes.items()}
    assert await carts_after(serving(PIZZERIA), wanted) == wanted


async def test_a_drink_is_corrected_as_people_do_it(serving):
    wanted = {
        "a large latte for Jim|No, I want it decaf": "1 latte +large +decaf",
        "a large latte for Jim|No actually I'd like a decaf one": "1 latte +large +decaf",
        "a large latte for Jim|No, I wanted a decaf latte": "1 latte +large +decaf",
        "a large latte|What syrups do you have?|Could I add the hazlenut one?": "1 latte +large +hazelnut syrup",
        "a large latte with whole milk|2% milk instead": "1 latte +large +2% milk",
        "a large latte|sorry, I meant small": "1 latte +small",
        "a large latte|no, a mocha": "1 mocha +large",
        "a large latte and a small latte|remove the small one": "1 latte +large",
        "two large lattes, one decaf and the other with vanilla": "1 latte +large +vanilla; 1 latte +large +decaf",
        "two lattes|one large, the other small": "1 latte +small; 1 latte +large",
        "two lattes|one large with oat, the other small": "1 latte +small; 1 latte +large +oat milk",
        "three lattes, one small and the rest large": "2 latte +large; 1 latte +small",
        "a cheese cake and a creme brulee": "1 cheesecake; 1 Crème brûlée",
    }
    assert await carts_after(serving(CAFE), wanted) == wanted


async def test_names_that_are_alike_are_told_apart(serving):
    wanted = {
        "cola x2 chips x3": "2 cola; 3 chips",
        "a steak|chips": "1 sirloin +chips",
        "a steak pie and chips": "1 steak and ale pie +chips",
        "a steak with chips|swap the chips for mash": "1 sirloin +mash",
        "a steak with mash|and some chips": "1 sirloin +mash; 1 chips",
        "a burger|veggie": "1 veggie burger",
        "3 naans|one plain two garlic": "2 garlic naan; 1 plain naan",
        "a cola or some chips|chips": "1 chips",
        "12 wings|make that 6": "1 6 wings",
        "a cola|make the cola diet": "1 diet cola",
        "a cola and chips|can the cola be a plain naan": "1 plain naan; 1 chips",
        "a cola and chips|I don't think I want the chips anymore": "1 cola",
        "2 cheeseburgers|add bacon to one": "1 cheeseburger; 1 cheeseburger +bacon",
        "a cheeseburger with a side of bacon": "1 cheeseburger +bacon",
        "a rogan josh and 2 colas|ok chips instead": "2 cola; 1 chips",
        "18k colas|ok 18": "18 cola",
        "how much is the garlic naan?|I'll take two": "2 garlic naan",
        "Al, table 1, a cola and chips|yes|same again": "1 cola; 1 chips",
        "Al, table 1, a cola|yes|swap the cola for chips": "1 chips",
        "a cola each|four": "4 cola",
    }
    assert await carts_after(serving(PUB), wanted) == wanted


@pytest.mark.parametrize(
    ("order", "question", "answer", "settled"),
    [
        ("two shakes", "vanilla shake or chocolate shake", "vanilla", "2 vanilla shake"),
        ("a sandwich", "tuna sandwich or chicken sandwich", "the second", "1 chicken sandwich"),
        (
            "a latte and a large mocha",
            "size for the latte: small or large",
            "small",
            "1 latte +small; 1 mocha +large",
        ),
        ("a small large latte", "small or large", "large", "1 latte +large"),
        (
            "a small large latte and a small mocha",
            "size for the latte",
            "large",
            "1 latte +large; 1 mocha +small",
        ),
        ("a small latte with milk", "oat milk, whole milk, or 2% milk", "oat", "1 latte +small +oat milk"),
        ("a few cheesecakes", "How many", "3", "3 cheesecake"),
    ],
)
async def test_it_asks_rather_than_guess(serving, order, question, answer, settled):
    chat = Chat(serving(CAFE))
    asked, answered = await chat(f"Ann, table 2: {order}"), await chat(answer)
    assert (question in asked.reply, "Shall I place" in asked.reply) == (True, False)
    assert (cart(answered), answered.reply.endswith("Shall I place it?")) == (settled, True)


@pytest.mark.parametrize(
    ("order", "named", "kept"),
    [
        ("a pizza and a lobster", "“lobster” on our menu", "1 pizza"),
        ("a pizza, sushi, a cola", "“sushi” on our menu", "1 pizza; 1 cola"),
        ("a pizza and onion rings", "“onion rings” on our menu", "1 pizza"),
        ("a cake and a pizza", "“cake” on our menu", "1 pizza"),
        ("a pizza with truffles", "“truffles” as a choice", "1 pizza"),
        ("a cola with ham", "“ham” as a choice", "1 cola"),
        ("a vegan pizza", "“vegan” as a choice", "1 pizza"),
        ("a pizza, no basil", "note for the kitchen: no basil", "1 pizza"),
        ("I'd like a steak", "“steak” on our menu", ""),
    ],
)
async def test_what_is_not_on_the_menu_is_named(serving, order, named, kept):
    turn = await Chat(serving(PIZZERIA))(order)
    assert (named in turn.reply, cart(turn)) == (True, kept)


async def test_the_name_and_the_table_are_found_anywhere(serving):
    wanted = {
        "I'm Alice at table 7. Two pizzas": ("Alice", 7),
        "table 7 alice two pizzas": ("Alice", 7),
        "Order for Dana, table 7: 2x pizza": ("Dana", 7),
        "two pizzas, table number twelve, the name's O'Brien": ("O'Brien", 12),
        "This is Mary Ann Smith from table #3, could we get two pizzas?": ("Mary Ann Smith", 3),
        "Name: Will. Table: 14. Order: 2 pizzas": ("Will", 14),
        "I'm Olive, table 3, two pizzas": ("Olive", 3),
        "2 pizzas to go for Jean-Luc": ("Jean-Luc", None),
        "two pizzas|bob|4": ("Bob", 4),
        "two pizzas for my kids, I'm starving|Kim, table 9|sorry, make it table 5": ("Kim", 5),
        "Kim, table 99, two pizzas|oops I meant 29": ("Kim", 29),
        "Kim, table 2, two pizzas|we've relocated to table 8": ("Kim", 8),
        "Kim, table 99, two pizzas|Kim, table 9, two pizzas": ("Kim", 9),
    }
    desk = serving(PIZZERIA)
    turns = {said: await Chat(desk, said)(*said.split("|")) for said in wanted}
    assert {
        said: (turn.actions[-1].result["name"], turn.actions[-1].result["table"])
        for said, turn in turns.items()
    } == wanted
    assert {(cart(turn), turn.reply.endswith("Shall I place it?")) for turn in turns.values()} == {
        ("2 pizza", True)
    }


@pytest.mark.parametrize(
    "message",
    [
        "my pizza was cold",
        "there's a fly in my cola",
        "I love your pizzas",
        "the pizza was great, thanks",
        "thanks for the pizza",
        "pizza?",
        "I ordered a pizza an hour ago",
        "I want a refund for the pizza",
    ],
)
async def test_a_remark_about_a_dish_orders_none(serving, message):
    assert "update_cart" not in [call.tool for call in (await Chat(serving(PIZZERIA))(message)).actions]


@pytest.mark.parametrize(
    "message",
    ["a pizza, " * 880, "a\n" * 3900, "no " * 2600, "1 " * 3900, "ham " * 1990, "9" * 7000 + " colas"],
)
async def test_an_endless_message_gets_a_plain_reply(serving, message):
    turn = await Chat(serving(PIZZERIA))(message)
    assert "went wrong" not in turn.reply
    assert len(turn.reply) < 1000
