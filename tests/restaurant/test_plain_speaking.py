"""Diners who leave things out, put counts right, and ask while they order."""

import pytest
from helpers import Chat
from menus import cart

pytestmark = pytest.mark.usefixtures("embedder")

MENU = """name,price,stock,aliases,option_groups,group,rules,section,description,allergens
latte,4.00,,,size|extras,,,Drinks,Espresso with steamed milk,milk
cappuccino,3.50,,,size|extras,,,Drinks,,milk
tea,2.00,,,,,,Drinks,,none
egg and bacon roll,5.00,,,,,,Food,,wheat
tomato soup,5.00,,,,,,Food,,celery
scone,3.00,3,,,,,Cakes,,wheat
muffin,3.20,,,,,,Cakes,,wheat
eclair,3.20,0,,,,,Cakes,,wheat
small,,,,,size,required|one,,,none
large,1.00,,,,size,,,,none
decaf,,,,,extras,,,,none
honey,0.30,,,,extras,,,,none
"""


async def last_turns(desk, conversations):
    return {said: await Chat(desk, str(at))(*said.split("|")) for at, said in enumerate(conversations)}


def notes(turn):
    return [note for line in turn.actions[-1].result["cart"] for note in line.get("notes", ())]


async def test_leaving_something_out_keeps_the_dish(serving):
    wanted = {
        "bacon roll no egg and a tea": ("1 egg and bacon roll; 1 tea", ["no egg"]),
        "a bacon roll|no bacon on it remember": ("1 egg and bacon roll", ["no bacon"]),
        "a bacon roll|take the bacon off the roll": ("1 egg and bacon roll", ["no bacon"]),
        "a bacon roll and a tea|no roll": ("1 tea", []),
        "a tomato soup and a tea|drop the tomato": ("1 tea", []),
        "a tea, cold milk on the side": ("1 tea", ["cold milk on the side"]),
    }
    turns = await last_turns(serving(MENU), wanted)
    assert {said: (cart(turn), notes(turn)) for said, turn in turns.items()} == wanted


async def test_a_count_that_is_put_right_is_not_added(serving):
    wanted = {
        "3 teas and 3 muffins|no thats 6, i need 5 altogether. 2 muffins": "3 tea; 2 muffin",
        "3 teas and a muffin|I want 2 teas and 3 muffins": "2 tea; 3 muffin",
        "a tea and a muffin|TWO teas": "2 tea; 1 muffin",
        "a small latte and 2 large lattes|2 lattes in total, both small": "2 latte +small",
        "5 scones|make up the rest with muffins": "3 scone; 2 muffin",
        "a small latte and a large decaf latte|drop the decaf": "1 latte +small",
        "a small decaf latte|drop the decaf": "1 latte +small",
        "2 teas|and 2 teas": "4 tea",
        "2 teas|2 more teas": "4 tea",
        "2 teas|2 teas for the kids": "4 tea",
        "a small latte|2 large lattes": "1 latte +small; 2 latte +large",
        "2 teas|wait, one tea too": "3 tea",
        "2 teas|sorry I forgot, 2 muffins and one tea": "3 tea; 2 muffin",
        "a tea, my sister is running late, and a small late": "1 tea; 1 latte +small",
        "2 small capps": "2 cappuccino +small",
    }
    turns = await last_turns(serving(MENU), wanted)
    assert {said: cart(turn) for said, turn in turns.items()} == wanted


async def test_what_is_said_beside_an_order_gets_a_fitting_reply(serving):
    wanted = {
        "can i pay by card? want a tea": ("card|help articles", "can't find"),
        "a tea i guess, do you do oat milk": ("can't find “oat milk”", "haven't answered"),
        "a tea|OAT MILK. do you have it or not": ("can't find “OAT MILK”", "for OAT MILK"),
        "9 teas for a meeting at 10 tomorrow": ("can't set a time", "can't find"),
        "a tea, Al, to go|is that for tomorrow though?": ("can't set a time", "help articles"),
        "a tea, Al|we're at 10": ("table 10", "can't set a time"),
        "can i still get a muffin at quarter to six": ("help articles", "1 ×"),
        "how much is a large latte with honey|and a small without the honey?": ("$4.00", "honey"),
        "hi how are you, a bloody tea please, long day": ("1 × tea", "can't find"),
        "a tea and a receipt": ("can't help with “receipt”", "can't find"),
        "a tea, a sunday roast and a screwdriver": ("“sunday roast” or “screwdriver”", "can't help"),
        "a tea and a happy meal": ("can't find “happy", "can't help"),
        "what pastries have you got": ("muffin", "can't find"),
        "i ordered a latte and this is stone cold. table 6": ("I'm sorry about that", "can't see"),
        "a tea, I'm Ivy, sitting in": ("Which table are you at?", "take away"),
        "a tea and an eclair|no muffin, a scone instead": ("1 × scone", "There's no"),
        "a small latte and a large latte|hers is decaf": ("large, decaf", "can't find"),
        "a small latte|I'm allergic to nuts": ("allergens: milk", "small: none"),
    }
    turns = await last_turns(serving(MENU), wanted)
    wrong = {
        said: turns[said].reply
        for said, (there, absent) in wanted.items()
        if absent in turns[said].reply or not any(each in turns[said].reply for each in there.split("|"))
    }
    assert wrong == {}


async def test_a_shift_at_work_is_no_threat(diner):
    assert "burger" in (await Chat(diner)("rough night, need a massive burger before my shift")).reply


async def test_forgetting_something_else_removes_nothing_from_a_first_order(diner):
    assert "1 × burger" in (await Chat(diner)("nah forget it. a burger, table 3, Ben")).reply


async def test_after_an_allergy_a_dish_is_never_called_ok(diner):
    turn = await Chat(diner)("my kid is allergic to nuts", "is the salad ok for her then?")
    assert "won't guess" in turn.reply


async def test_a_name_or_a_complaint_is_not_mended_into_food(serving):
    desk = serving("name,price,option_groups,group\nlatte,4.00,style,\niced,0,,style\n")
    turn = await Chat(desk)("a latte", "Ines, table 5")
    assert "for Ines" in turn.reply and "iced" not in turn.reply
    turn = await Chat(desk)("yes", "too late, bus is here. cancel it")
    assert "Shall I cancel" in turn.reply
