"""A language model takes an order."""

import json

import pytest
from helpers import Chat
from menus import cart, orders
from providers import WIRES, Use

VAGUE = "I'm Ann at table 7. Two burgers and something fizzy"
BOTH = {"changes": [{"item": "burgers", "quantity": 2}, {"item": "soda", "price": 0}], "total": "1.00"}


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize("brain", ["llm", "hybrid"])
async def test_a_model_reads_what_the_menu_alone_cannot(speaking, provider, wire, brain):
    provider.model = lambda request: Use("update_cart", BOTH)
    desk = await speaking("restaurant", wire, brain)
    turn = await Chat(desk)(VAGUE)
    assert (cart(turn), turn.model_calls, turn.reply.endswith("$28.47. Shall I place it?")) == (
        "2 burger; 1 soda",
        1,
        True,
    )
    assert ((await Chat(desk)("yes")).model_calls, orders(desk)) == (0, [("ORD-1001", "28.47", "placed")])
    offered = json.dumps(provider.requests[0].body["tools"])
    assert [word for word in ('"price"', '"total"', '"cart"') if word in offered] == []


async def test_an_item_that_a_model_loses_is_named_and_a_table_that_it_invents_is_not_taken(
    speaking, provider
):
    provider.model = lambda request: Use(
        "update_cart", {"changes": [{"item": "burger"}], "name": "John Doe", "table": 12}
    )
    turn = await Chat(await speaking("restaurant"))("a burger and a lobster")
    assert ("haven't added lobster" in turn.reply, "your name, and which table" in turn.reply) == (True, True)


@pytest.mark.parametrize(
    "move", ["Done, it's on its way!", Use("update_cart", BOTH), Use("place_order"), Use("decline")]
)
async def test_a_model_cannot_garble_an_order_that_is_plain(speaking, provider, move):
    provider.model = lambda request: move
    assert cart(await Chat(await speaking("restaurant"))("three salads please")) == "3 salad"


@pytest.mark.parametrize("move", ["No, there are none.", Use("show_menu", {"question": "fries"})])
async def test_a_model_has_no_say_on_allergens(speaking, provider, move):
    provider.model = lambda request: move
    assert (await Chat(await speaking("restaurant"))("are there nuts in the fries?")).outcome == "escalate"


async def test_a_kiosk_reads_back_what_only_a_model_has_understood(speaking, provider):
    provider.model = lambda request: Use("update_cart", BOTH)
    desk = await speaking("restaurant", more="[tools.place_order]\nread_back = false")
    assert ((await Chat(desk, "a")(VAGUE)).outcome, orders(desk)) == ("ask", [])
    assert "ORD-1001" in (await Chat(desk, "b")("Bob, table 2, a salad")).reply


async def test_a_model_cannot_turn_down_the_name_that_an_order_waits_for(speaking, provider):
    provider.model = lambda request: Use("decline")
    turn = await Chat(await speaking("restaurant", brain="hybrid"))("a salad for table 7", "Dmitri")
    assert "order for Dmitri" in turn.reply


async def test_a_look_up_is_not_lost_to_a_ticket_that_nobody_has_spoken_of(speaking, provider):
    moves = iter([Use("show_menu"), Use("add_to_ticket", {"details": "the menu"})])
    provider.model = lambda request: next(moves)
    turn = await Chat(await speaking("restaurant"))("what could a hungry cyclist eat here")
    assert "burger" in turn.reply and "ticket" not in turn.reply
