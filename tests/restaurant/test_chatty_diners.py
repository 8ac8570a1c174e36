"""Diners who say more than their order, or less."""

import pytest
from helpers import Chat
from menus import cart

pytestmark = pytest.mark.usefixtures("embedder")

MENU = """name,price,stock,aliases,option_groups,group,rules,section,description,allergens
latte,4.00,,,size|extras,,,Drinks,Espresso with steamed milk,milk
cappuccino,3.50,,,size|extras,,,Drinks,Espresso with foam,milk
hot chocolate,3.70,,,size|extras,,,Drinks,Cocoa and milk,"milk, soy"
scone,3.00,,,,,,Food,,wheat
muffin,3.20,,,,,,Food,,wheat
soup,5.00,,,helping,,,Food,,celery
club,9.00,,,bread|side,,,Food,,wheat
small,,,,,size,required|one,,,
large,1.00,,,,size,,,,
decaf,,,,,extras,,,,
caramel syrup,0.50,,,,extras,,,,
honey,0.30,,,,extras,,,,
cup,,,,,helping,required|one,,,
bowl,2.00,,,,helping,,,,
rye,,,,,bread,required|one,,,
sourdough,,,,,bread,,,,
fries,,,,,side,required|one,,,
coleslaw,,,,,side,,,,
"""
READ_BACK = "a scone, Al, table 2|"


async def last_turns(desk, conversations):
    return {said: await Chat(desk, str(at))(*said.split("|")) for at, said in enumerate(conversations)}


def verdict(turn):
    if turn.outcome == "escalate":
        return "staff"
    assert turn.reply.endswith("Shall I place it?")
    assert "ALLERGY" not in turn.reply
    return "noted" if "the customer said" in turn.reply else "plain"


async def test_a_denial_of_allergy_is_believed_unless_it_leaves_a_doubt(serving):
    wanted = {
        "im not allergic, just cutting back": "plain",
        "not allergic, I was only curious": "plain",
        "I'm not allergic to nuts": "plain",
        "anything without gluten?|I don't need a person, I'm NOT allergic. just the scone": "plain",
        "no allergy, I'm just trying to lose weight": "plain",
        "not allergic, just steering clear of it": "noted",
        "no allergies, just kiwi": "staff",
        "I'm not not allergic": "staff",
        "not allergic, I avoid nuts or I end up on a drip": "staff",
        "I'm not allergic you silly machine": "noted",
        "not allergic, kiwi is bad news": "noted",
        "not allergic, kiwi is bad news|remove that note": "plain",
        "not allergic to nuts, only honey": "staff",
        "I'm not allergic to nuts. Kiwi though": "staff",
        "im not allergic timmy is": "staff",
        "not allergic, they make my throat itch": "staff",
        "not an allergy, it's favism": "staff",
        "probably not allergic": "staff",
        "not allergic but kiwi floors me": "staff",
        "not allergic, just curious if it would kill me": "staff",
        "I'm not allergic, nuts are a problem": "staff",
    }
    turns = await last_turns(serving(MENU), [READ_BACK + said for said in wanted])
    assert dict(zip(wanted, map(verdict, turns.values()), strict=True)) == wanted


async def test_an_allergy_is_quoted_as_it_was_typed(serving):
    said = "I don't need a person. I'm allergic to kiwi, a small latte to go for Ash"
    turn = await Chat(serving(MENU))("get me a person", said, "I don't need a person", "that's all")
    assert "allergic to kiwi, a small latte to go for Ash”" in turn.reply


async def test_what_is_said_of_several_lines_reaches_each(serving):
    wanted = {
        "two lattes, one decaf, all large": "1 latte +large; 1 latte +decaf +large",
        "a latte and a cappuccino, both small": "1 latte +small; 1 cappuccino +small",
        "a small cappuccino and two lattes, both decaf": "1 cappuccino +small; 2 latte +decaf",
        "a small latte, a cappuccino and a hot choc, all large": (
            "1 latte +small; 1 cappuccino +large; 1 hot chocolate +large"
        ),
        "a latte and a cappuccino, small for both": "1 latte +small; 1 cappuccino +small",
        "a latte and a large capp": "1 latte; 1 cappuccino +large",
        "a dozen cakes, 5 scones and make up the rest with muffins": "5 scone; 7 muffin",
        "a soup and a club|cup, rye, slaw": "1 soup +cup; 1 club +rye +coleslaw",
        "a latte and a cappuccino|small, large": "1 latte +small; 1 cappuccino +large",
        "how much is a big latte with caramel|yeah that, with the caramel": "1 latte +large +caramel syrup",
        "latte or cappuccino, what's the difference?|the cheaper one, small": "1 cappuccino +small",
    }
    turns = await last_turns(serving(MENU), wanted)
    assert {said: sorted(cart(turn).split("; ")) for said, turn in turns.items()} == {
        said: sorted(lines.split("; ")) for said, lines in wanted.items()
    }


async def test_replies_answer_what_was_asked(serving):
    wanted = {
        READ_BACK + "sure. oh and can i get a tap water": "“tap water” on our menu",
        READ_BACK + "nah cancel it, meeting starts soon": "your order is empty now.",
        READ_BACK + "yes|how long, my bus is coming": "is with the kitchen",
        READ_BACK + "yes|gonna be long? train to catch": "is with the kitchen",
        "how much are the latte and the cappuccino|which is cheaper": "$3.50.\n\nWe have the latte",
        READ_BACK + "yes|a muffin|yes|what do I owe altogether?": "come to $6.20",
        "chai with oat milk please": "“chai” on our menu",
        "lemonade": "“lemonade” on our menu",
        "what've you got": "Drinks:",
        "can I book a table for 4 at 10": "can't book a table",
        "how much is a large latte with honey|and a small?": "$4.30",
        "does the hot chocolate have caffeine?": "nothing of “caffeine”",
        "I'm lactose intolerant, what drinks are ok?": "- latte: milk\n- cappuccino: milk",
        "two scones and the rest muffins": "How many",
    }
    turns = await last_turns(serving(MENU), [*wanted, "bill please", READ_BACK + "cancel it, gotta run"])
    assert {said: turns[said].reply for said in wanted if wanted[said] not in turns[said].reply} == {}
    assert [said for said, turn in turns.items() if "on our menu" in turn.reply] == [
        said for said, reply in wanted.items() if "on our menu" in reply
    ]
    assert "honey" not in turns["does the hot chocolate have caffeine?"].reply


async def test_the_name_is_found_among_other_words(serving):
    wanted = {
        "a scone|no butter, smarty. to go. frank": "Frank",
        "a scone|obviously, clever. to go. Frank": "Frank",
        "just a scone to go, Bill": "Bill",
        "a scone to go|Bill. I just told you": "Bill",
        "a scone, table 4, bill please": "",
    }
    turns = await last_turns(serving(MENU), wanted)
    assert {said: turn.actions[-1].result["name"] for said, turn in turns.items()} == wanted
