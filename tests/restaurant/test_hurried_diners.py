"""Diners who chat, hurry, point back and think again."""

import pytest
from helpers import Chat
from menus import CAFE, cart, orders, stock

from deskhand import Approvals, InputError, Kitchen

pytestmark = pytest.mark.usefixtures("embedder")

BAKERY = """name,price,stock,aliases,option_groups,group,rules,section,description,allergens
latte,4.00,,,size|milk,,,Drinks,Espresso with steamed milk,milk
tea,2.00,,,,,,Drinks,A pot of Assam,none
raspberry scone,3.00,2,,warming,,,Cakes,Not vegan,"wheat, milk"
flapjack,2.50,,,,,,Cakes,Vegan,"oats, sesame"
brownie,2.60,0,,,,,Cakes,,
small,,,,,size,required|one,,,
large,1.00,,,,size,,,,
oat milk,0.50,,oat,,milk,one,,,
rice milk,0.50,0,,,milk,,,,
toasted,,,,,warming,,,,
"""
PLACED = "Al, table 4, a small latte and two raspberry scones|yes|"


async def last_turns(desk, conversations):
    return {said: await Chat(desk, str(at))(*said.split("|")) for at, said in enumerate(conversations)}


def notes(turn):
    return [note for line in turn.actions[-1].result["cart"] for note in line.get("notes", ())]


async def test_talk_is_neither_named_nor_ordered(serving):
    wanted = {
        "a tea, my bus leaves in 5": "1 tea",
        "right, here again. a tea. I've got a deadline": "1 tea",
        "a tea for me and the lads": "1 tea",
        "a tea|the flapjack you just mentioned": "1 tea; 1 flapjack",
        "a tea|Al. I'm perched near the door|no clue which number. ah, it's 6": "1 tea",
        "a tea, I'm not fussy": "1 tea",
        "a tea n a rasbery scone": "1 tea; 1 raspberry scone",
        "a tea and a flapjack|don't remove the tea": "1 tea; 1 flapjack",
    }
    turns = await last_turns(serving(BAKERY), wanted)
    assert {said: cart(turn) for said, turn in turns.items()} == wanted
    assert [said for said, turn in turns.items() if "can't find" in turn.reply or notes(turn)] == []


async def test_the_answer_to_our_question_is_read_as_that_first(serving):
    wanted = {
        "I told you, Lou, to go": ("Lou", None),
        "sam 2go": ("Sam", None),
        "Al|no idea. oh wait it's 6": ("Al", 6),
        "Al|think it says 11": ("Al", 11),
        "Sue, table 2|my name is Lou, not Sue": ("Lou", 2),
        "Lou, table 3. does the tea have dairy?": ("Lou", 3),
    }
    turns = await last_turns(serving(BAKERY), [f"a tea|{said}" for said in wanted])
    results = [turn.actions[-1].result for turn in turns.values()]
    assert [(each["name"], each["table"]) for each in results] == list(wanted.values())
    assert {(cart(turn), *notes(turn)) for turn in turns.values()} == {("1 tea",)}


async def test_how_to_make_it_is_an_option_or_a_note(serving):
    wanted = {
        "a tea, not too hot": ("1 tea", ["not too hot"]),
        "a tea, no lemon": ("1 tea", ["no lemon"]),
        "a tea, extra hot|sorry, not too hot": ("1 tea", ["not too hot"]),
        "a tea|I need it really strong, can you put a note": ("1 tea", ["really strong"]),
        "a tea|tell the kitchen to leave the bag in": ("1 tea", ["leave the bag in"]),
        "a tea, no lemon, very hot|remove that note": ("1 tea", []),
        "a raspberry scone|can you toast it": ("1 raspberry scone +toasted", []),
        "a tea, I'm really cold": ("1 tea", []),
        "a tea, the last was too sweet": ("1 tea", []),
    }
    turns = await last_turns(serving(BAKERY), wanted)
    assert {said: (cart(turn), notes(turn)) for said, turn in turns.items()} == wanted


async def test_what_was_just_spoken_of_goes_without_saying(serving):
    wanted = {
        "how much is a large oat latte?|what's that altogether|I'll have one": "1 latte +large +oat milk",
        "two brownies and a tea|I'll take that instead": "1 tea; 2 flapjack",
        "a brownie|yes please": "1 flapjack",
        "a small latte|what milk can I have in it?|I want it with oat": "1 latte +small +oat milk",
        "oat then. a small latte": "1 latte +small +oat milk",
        "a latte|the biggest you've got": "1 latte +large",
        "a tea and a flapjack|double that": "2 tea; 2 flapjack",
        "a tea and a flapjack|lose the drink": "1 flapjack",
        "a tea|and a flapjack|scratch that": "1 tea",
        "a tea, no wait, a flapjack": "1 flapjack",
        "2 lattes 1 small 1 large": "1 latte +large; 1 latte +small",
        "a small latte w/o oat milk": "1 latte +small -oat milk",
    }
    turns = await last_turns(serving(BAKERY), wanted)
    assert {said: cart(turn) for said, turn in turns.items()} == wanted


async def test_replies_fit_what_was_said(serving):
    wanted = {
        "Al, table 1, a tea|no|ok place my order": "Shall I place it?",
        "Al, table 1, a tea|no|just put my order through already": "Shall I place it?",
        "Al, table 1, a tea|yes|how long?": "is with the kitchen",
        "Al, table 1, a tea|yes|don't cancel it": "is with the kitchen",
        "Al, table 1, a tea|yes|can I get a water|nothing, it's fine": "anything else",
        "Al, table 1, 25 teas|yes|is it approved yet?": "waiting for our team's approval",
        "you gave me the wrong drink, I asked for oat": "passed this conversation",
        "how much is a large latte with oat milk": "$5.50",
        "what's the difference between a latte and a tea?": "A pot of Assam",
        "what do you have?": "Cakes:",
        "a warm drink for someone who hates tea": "latte: $4.00",
        "what milks do you have?|no almond?": "“almond”",
        "a small latte with rice milk": "We do have oat milk",
        "could I nab a crumpet and a tea": "“crumpet” on our menu",
        "a flat oat": "“flat oat” on our menu",
        "a bottle of tea": "“bottle of tea” to mean the tea",
        "anything vegan?": "raspberry scone: Not vegan\n- flapjack: Vegan",
    }
    turns = await last_turns(serving(BAKERY), wanted)
    assert {said: turn.reply for said, turn in turns.items() if wanted[said] not in turn.reply} == {}


@pytest.mark.parametrize(
    ("change", "after", "table"),
    [
        ("oh wait, make the latte large", "1 latte +large; 2 raspberry scone", 4),
        ("we moved to table 5", "1 latte +small; 2 raspberry scone", 5),
        ("actually scrap the latte", "2 raspberry scone", 4),
        ("cancel it and give me a tea", "1 tea", 4),
    ],
)
async def test_a_placed_order_is_replaced_after_one_yes(serving, change, after, table):
    chat = Chat(desk := serving(BAKERY))
    await chat(*(PLACED + change).split("|"))
    assert [status for *_, status in orders(desk)] == ["placed"]
    turn = await chat("yes")
    assert (cart(turn), turn.actions[-1].result["table"]) == (after, table)
    assert [status for *_, status in orders(desk)] == ["cancelled", "placed"]
    assert stock(desk)["raspberry scone"] == (0 if "scone" in after else 2)


async def test_an_order_stands_if_the_change_is_dropped_or_too_late(serving):
    chat = Chat(desk := serving(BAKERY))
    turn = await chat(*(PLACED + "scrap the latte|no! leave my order as it was").split("|"))
    assert turn.reply == "Okay, your order stands."
    await chat("scrap the latte")
    await Kitchen(desk, "Sam").preparing("ORD-1001")
    assert ((await chat("yes")).outcome, orders(desk)) == ("decline", [("ORD-1001", "10.00", "preparing")])
    assert cart(await chat("a tea")) == "1 tea"


async def test_cancelling_is_heard_among_other_words_but_not_for_the_queue(serving):
    wanted = {
        "train's here, cancel it": True,
        "oops my friend already bought me one, cancel that": True,
        "get me a person|cancel it": True,
        "get me a person|never mind": False,
        "get me a person|cancel the ticket": False,
    }
    turns = await last_turns(serving(CAFE), [f"Al, table 1, a cheesecake|yes|{said}" for said in wanted])
    assert ["Shall I cancel" in turn.reply for turn in turns.values()] == list(wanted.values())


async def test_an_allergy_reaches_the_kitchen_and_the_order_can_be_stopped(serving):
    chat, kitchen = Chat(desk := serving(BAKERY)), Kitchen(desk, "Sam")
    turn = await chat("Al, table 4, a flapjack", "yes", "I have a sesame allergy")
    assert (turn.outcome, "oats, sesame" in turn.reply, "e-mail" in turn.reply) == ("escalate", True, False)
    assert "I have a sesame allergy" in (await kitchen.warnings())["ORD-1001"]
    await chat("cancel it then!!", "yes", "I don't need a person", "a tea", "yes")
    [order] = await kitchen.orders()
    assert (order.number, order.dishes[0].notes) == ("ORD-1002", ["ALLERGY, “I have a sesame allergy”"])


async def test_only_a_plain_dislike_is_no_allergy(serving):
    wanted = {
        "a flapjack, no nuts. I'm not allergic, I just don't like them": "ask",
        "a flapjack. I'm not allergic, my son is": "escalate",
        "a flapjack. I'm not allergic to nuts, only kiwi": "escalate",
        "a flapjack, my daughter gets hives from kiwi": "escalate",
        "a flapjack, I get poorly from eggs": "escalate",
        "is the flapjack ok for a vegan with a nut allergy?": "escalate",
        "is the tea vegan?": "escalate",
    }
    turns = await last_turns(serving(BAKERY), wanted)
    assert {said: turn.outcome for said, turn in turns.items()} == wanted


async def test_an_approval_that_fails_says_what_ran_short(serving):
    desk = serving(BAKERY)
    await Chat(desk)("Al, table 1, 25 teas and two raspberry scones", "yes")
    await Kitchen(desk, "Sam").set_stock("raspberry scone", 1)
    approvals = Approvals(desk, "Sam")
    with pytest.raises(InputError, match="only 1 left of the raspberry scone"):
        await approvals.approve((await approvals.waiting())[0].id)
    assert orders(desk) == []


@pytest.mark.parametrize("yes", ["yep send it", "please submit the order", "yes yes go"])
async def test_a_yes_may_say_what_to_do_with_the_order(diner, yes):
    turn = await Chat(diner)("A salad for Bo, table 2", yes)
    assert [(call.tool, call.status) for call in turn.actions] == [("place_order", "done")]
