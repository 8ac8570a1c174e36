"""Diners who put a count, a choice or a misunderstanding right."""

import pytest
from helpers import Chat

pytestmark = pytest.mark.usefixtures("embedder")

MENU = """name,price,stock,aliases,option_groups,group,rules,section,description,allergens
latte,4.00,,,size|milk,,,Drinks,,milk
sparkling water,2.00,,,,,,Drinks,,none
brownie,3.00,,,,,,Cakes,,"egg, walnuts"
club,9.00,,,bread|side,,,Lunch,,wheat
fries,3.00,,,,,,Lunch,,none
small,,,,,size,one,,,
large,1.00,,,,size,,,,
oat milk,0.50,,oat,,milk,one,,,
skim milk,,,skim,,milk,,,,
rye,,,,,bread,required|one,,,
gluten-free bread,1.00,,,,bread,,,,
fries,,,,,side,required|one,,,
coleslaw,,,,,side,,,,
"""


async def last_turns(desk, conversations):
    return {said: await Chat(desk, str(at))(*said.split("|")) for at, said in enumerate(conversations)}


def lines(turn):
    cart = turn.actions[-1].result["cart"]
    said = ([str(each["quantity"]), each["item"], *each["options"], *each.get("notes", ())] for each in cart)
    return "; ".join(map(" ".join, said))


async def test_counts_and_choices_are_put_right(serving):
    wanted = {
        "9 lattes|can 2 of the lattes be oat": "7 latte; 2 latte oat milk",
        "9 lattes|two of them should be large": "7 latte; 2 latte large",
        "2 oat lattes|wait only 9? I need 9 lattes, 2 oat and 7 skim": "7 latte skim milk; 2 latte oat milk",
        "6 small lattes|3 large lattes, one oat": "6 latte small; 2 latte large; 1 latte large oat milk",
        "9 small lattes and 5 large lattes|get rid of the 9 lattes": "5 latte large",
        "a brownie, 2 small lattes and 3 large lattes|remove the 5 lattes": "1 brownie",
        "a latte, table 99, Jo|oops its 12 not 99": "1 latte",
        "2 lattes, table 4, Jo|3 not 2": "3 latte",
        "an oat latte and a latte|I want one latte only": "1 latte oat milk",
        "a brownie, a latte and an oat latte|remove the second one": "1 brownie; 1 latte oat milk",
        "a brownie and 2 lattes|why are there two?? remove the second one": "1 brownie; 1 latte",
        "a brownie and a tap water": "1 brownie",
        "a brownie and a water": "1 brownie; 1 sparkling water",
        "a club with coleslaw|white bread": "1 club coleslaw",
        "a club on rye no mayo, fries": "1 club rye fries no mayo",
        "a club on rye with coleslaw|no the kid gets fries instead of the coleslaw, not an extra portion": (
            "1 club rye fries"
        ),
    }
    turns = await last_turns(serving(MENU), wanted)
    assert {said: lines(turn) for said, turn in turns.items()} == wanted


async def test_answers_are_taken(serving):
    wanted = {
        "Olu|take out": ("Olu", None),
        "table 3|large. I told you, Bill. come on": ("Bill", 3),
        "Jo, table 99|oops its 12 not 99": ("Jo", 12),
    }
    turns = await last_turns(serving(MENU), [f"a latte|{said}" for said in wanted])
    results = [turn.actions[-1].result for turn in turns.values()]
    assert [(each["name"], each["table"]) for each in results] == list(wanted.values())
    assert all(turn.reply.endswith("Shall I place it?") for turn in turns.values())


async def test_only_a_plain_denial_keeps_an_allergy_from_staff(serving):
    denied = [
        "nobody is allergic! just place my order",
        "I'm not paying extra for gluten free",
        "any nuts in the brownie?|ok no allergy just don't like them. what cakes haven't got nuts",
    ]
    real = [
        "nobody is allergic except me",
        "nobody is allergic, only me",
        "no allergies apart from kiwi",
        "I'm not allergic, Timmy is",
        "I don't want anything that's not gluten free",
        "I'm not paying extra for gluten free, I'm coeliac",
    ]
    turns = await last_turns(serving(MENU), [f"a brownie|{said}" for said in denied + real])
    assert [turn.outcome == "escalate" for turn in turns.values()] == [False] * 3 + [True] * 6


async def test_an_allergy_note_is_said_to_stay(serving):
    said = "a brownie, Al, to go", "I have a nut allergy", "I don't need a person", "remove that note"
    turn = await Chat(serving(MENU))(*said)
    assert "ALLERGY" in turn.reply
    assert "The allergy note stays" in turn.reply


async def test_a_dish_that_never_came_is_a_complaint(serving):
    turn = await Chat(serving(MENU))("I'm at table 9 and nobody's brought my club")
    assert turn.outcome == "escalate"
