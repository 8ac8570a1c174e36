"""Hurried and vague talk about what a customer has bought, with the local brain."""

from datetime import timedelta

import pytest
from helpers import Chat, Clock, new_tickets, refunds, statuses

from deskhand import Approvals, Desk, Line, Money, Order, Refunds, tool
from deskhand.core.wiring import utc_now
from deskhand.skills.shop import orders, tables

ORDERS = {
    "7001": ("delivered", 9, ["Wireless Earbuds", "Hiking Boots - 9", "Tea Kettle - glass", "Office Chair"]),
    "7002": ("shipped", 6, ["Action Camera", "Cycling Helmet"]),
    "7003": ("placed", 3, ["Bicycle", "Air Purifier - small", "Air Purifier - medium", "Wireless Earbuds"]),
    "7004": ("placed", 2, ["Skateboard"]),
    "7005": ("cancelled", 20, ["Espresso Machine"]),
}


@tool(examples=["book a repair", "can it be repaired", "I need a repair"])
def book_repair() -> str:
    """Arrange a repair."""
    return "A repair is on its way."


@tool(examples=["how many loyalty points do I have", "check my points balance"])
def points_balance() -> str:
    """Show the customer's loyalty points."""
    return "You have 750 points."


@tool(examples=["redeem my points", "spend 200 loyalty points"], confirm="Redeem {points} points?")
def redeem_points(points: int) -> str:
    """Turn loyalty points into a voucher."""
    return "Done."


@pytest.fixture
async def shop(embedder, starter):
    folder, now = starter("shop"), utc_now()
    (folder / "knowledge" / "returns.md").unlink()
    async with Desk.open(
        folder, clock=Clock(now), tools=[book_repair, points_balance, redeem_points]
    ) as desk:
        with desk.wiring.database.writing() as db:
            db.execute(tables.orders.delete().where(tables.orders.c.customer_id == "C-1003"))
            for number, (status, days, names) in ORDERS.items():
                total = Money(1000 * len(names))
                order = Order(
                    number=number,
                    placed_at=now - timedelta(days=days),
                    status=status,
                    total=total,
                    refunded=total if status == "cancelled" else None,
                    lines=[Line(name, 1, Money(1000)) for name in names],
                )
                db.execute(tables.orders.insert(), orders.as_row(order, "C-1003", None))
        yield desk


async def misheard(shop, scripts, user="C-1003"):
    """The scripts whose last reply lacks their last entry. None confirms anything, so they share a desk."""
    replies = [(await Chat(shop, f"c{at}", user)(*each[:-1])).reply for at, each in enumerate(scripts)]
    return [(each, reply) for each, reply in zip(scripts, replies, strict=True) if each[-1] not in reply]


async def test_money_is_proposed_only_for_the_goods_under_discussion(shop):
    scripts = [
        ["earbuds are dead", "no I want my money back for them", "Earbuds (order 7001, reason: faulty)?"],
        ["where is my bike", "cancel it", "$10.00 for Bicycle (order 7003)?"],
        ["where is my bike", "cancel the whole order", "and refund $40.00?"],
        ["where is 7003", "just take the small one off the order", "for Air Purifier - small (order"],
        ["I ordered two air purifiers by accident", "drop the small one", "for Air Purifier - small (order"],
        ["cancel the bike", "will the earbuds still come?", "$10.00 for Bicycle (order 7003)?"],
        ["return the boots", "will the kettle be refunded too?", "for Hiking Boots - 9 (order 7001)?"],
        ["return the boots", "sure, do I pay for the postage?", "for Hiking Boots - 9 (order 7001)?"],
        ["return the boots", "can you do the kettle too?", "$20.00"],
        [
            "return the boots and the kettle",
            "actually keep the boots",
            "$10.00 for Tea Kettle - glass (order",
        ],
        ["the helmet came but the camera is missing", "yes", "Camera (order 7002, reason: not received)?"],
        ["refund the earbuds", "the one with the bike", "$10.00 for Wireless Earbuds (order 7003)?"],
        ["return 7001", "whoa, not everything", "Which item"],
        ["return the boots and the kettle", "scratch the kettle", "Hiking Boots - 9 (order 7001)?"],
        ["I want to return one thing from 7001", "Which item"],
    ]
    assert (await misheard(shop, scripts), refunds(shop)) == ([], [])


async def test_goods_that_say_which_order_do_not_narrow_it(shop):
    whole, bike = "and refund $40.00?", "$10.00 for Bicycle (order 7003)?"
    scripts = [
        ["cancel the bike order", whole],
        ["cancel the order with the bicycle in it", whole],
        ["quiero cancelar el pedido de la bicicleta", "40,00"],
        ["cancel the camera order", "oh sorry, I meant the bike one, from the other day", whole],
        ["cancel the bike", "no the whole order, earbuds as well", whole],
        ["cancel 7004", "no wait, the other one", whole],
        ["cancel my order", "just the bike", bike],
        ["I need to take something off my order", "the bike", bike],
        ["cancel the bike from the order with the purifiers", bike],
        ["cancel the bike", "yes but everything else stays", bike],
        ["cancel the bike", "I mean the earbuds are fine", bike],
        ["cancel the bike", "will you cancel the earbuds too?", "$20.00"],
        ["cancel both", "no", whole],
        ["please cancel all my orders", "no", whole],
        ["cancel both purifiers", "$20.00"],
    ]
    assert (await misheard(shop, scripts), refunds(shop)) == ([], [])


async def test_what_follows_a_look_up_is_answered_and_gets_no_status(shop):
    scripts = [
        ["where is the camera", "I didn't ask for tracking, fix the double charge", "billing team"],
        ["where is my refund", "well it's not in my bank", "trace it"],
        ["where is my refund", "they have nothing", "what our records show"],
        ["cancel the camera", "oh come on, it only left the other day", "as far as I can take it"],
        ["where is the camera", "no not that order, the one with the skateboard in", "Order 7004"],
        ["something's not right with order 7001", "Tell me what's wrong"],
    ]
    assert await misheard(shop, scripts) == []
    both = await Chat(shop, "both", "C-1003")("where is order 7005? and where is my refund?")
    assert both.reply.count("$10.00 refunded") == 1


async def test_an_exchange_ticket_has_the_item_and_its_fault(shop):
    chat = Chat(shop, "c", "C-1003")
    await chat("the kettle won't turn on. chair is fine", "I don't want a refund, I need a working kettle")
    assert "can't say how long" in (await chat("how long will that take")).reply
    [ticket] = new_tickets(shop)
    assert "for Tea Kettle - glass (order 7001)" in ticket["summary"] and "won't turn on" in ticket["summary"]


async def test_a_problem_with_their_goods_is_no_dead_end(shop):
    scripts = [
        ["the boots are way too small", "I'm sorry about that. You can return Hiking Boots"],
        ["u sent the wrong colour helmet", "You can return Cycling Helmet"],
        ["kettle whistles all night", "You can return Tea Kettle"],
        ["the chair is wobbly", "come back unused"],
        ["the chair won't work", "come back first"],
        ["I got charged for two kettles", "team"],
        ["the kettle has a dent, knock $5 off", "for our team to decide"],
        ["I've moved, send the bike to my new place", "new address"],
        ["will the bike get here by Saturday?", "no delivery date"],
        ["why hasn't the skateboard shipped", "ask me to cancel it"],
        ["when does the skateboard ship", "no delivery date"],
        ["the kettle has parts missing", "Tea Kettle - glass (order 7001"],
        ["the camera never arrived", "ask for a refund"],
        ["where is the espresso machine", "$10.00 refunded"],
        ["what purifier did I order", "Air Purifier - small and Air Purifier - medium"],
        ["how long is the return window", "within 30 days of the order"],
        ["my kettle stopped working, can it be repaired", "A repair is on its way"],
        ["how do I replace the kettle's filter", "don't know"],
        ["feedback: the boots are too small", "saved your feedback"],
        ["where is the kettle", "your website is too slow and I don't like it", "help articles"],
        ["can I return the kettle?", "and the boots", "Yes, you can return Hiking Boots"],
        ["I bought a kettle last week", "was delivered. You can ask me about a return"],
    ]
    assert await misheard(shop, scripts) == []


async def test_which_order_is_asked_only_while_it_is_open(shop):
    scripts = [
        ["cancel my order", "2. 7003: Bicycle, Air Purifier, and Wireless Earbuds"],
        ["cancel my order", "the bike one", "Order 7003 hasn't been dispatched. Shall I cancel it"],
        ["cancel my order", "1 and 2", "Order 7004 hasn't been dispatched. Shall I"],
        ["where is my order", "the one that actually arrived", "Order 7001"],
        ["where is my order", "1 and 3", "Order 7002"],
        ["I want to send back the earbuds", "(order 7001)?"],
        ["where is 7002", "I want a refund", "(order 7002)?"],
        ["change the delivery address", "12 Oak Lane, Austin TX 78701", "1", "Austin TX 78701”?"],
        ["I want to exchange an item", "1", "passed order"],
        ["can I still track 7002", "was shipped"],
    ]
    assert await misheard(shop, scripts) == []


async def test_follow_ups_keep_the_thread(shop):
    scripts = [
        ["how many points have I got", "use 500 of them", "Redeem 500 points?"],
        ["keyboards", "Keyboard: $75.00"],
        ["do you sell tablets", "any under $100?", "at that price"],
        ["do you sell tablets", "what about lamps", "Desk Lamp"],
        ["I need to change something on my order", "the skateboard", "take an item off it"],
        ["change the address on 7004", "I DONT WANT TO CHANGE THE ADDRESS", "won't go ahead"],
        ["change the address on 7004", "not the address, cancel the skateboard", "Shall I cancel it"],
        ["cancel my order", "none of those", "won't go ahead"],
        ["cancel my order", "not the skateboard", "7003"],
    ]
    assert await misheard(shop, scripts) == []


async def test_several_orders_are_read_back_one_by_one(shop):
    chat = Chat(shop, user="C-1003")
    assert (
        "Order 7003 hasn't been dispatched. Shall I" in (await chat("cancel my order", "both", "yes")).reply
    )
    await chat("no")
    assert refunds(shop) == [("7004", "10.00", "pending")]


async def test_the_rest_of_several_orders_goes_with_a_change_of_subject(shop):
    chat = Chat(shop, user="C-1003")
    turn = await chat("cancel my order", "both", "check my points balance")
    assert "750 points" in turn.reply and "7003" not in turn.reply
    await chat("yes")
    assert refunds(shop) == []


async def test_an_exchange_has_one_ticket_which_names_the_goods(shop):
    chat = Chat(shop, user="C-1003")
    await chat("the boots are too small", "I'd like a 10 instead", "not a refund, an EXCHANGE")
    (ticket,) = new_tickets(shop)
    assert "boots are too small / I'd like a 10" in ticket["summary"]
    queued = await chat("I want a human", "can I exchange the helmet for size M")
    assert statuses(queued) == [("add_to_ticket", "done")]


async def test_a_return_is_followed_up_and_not_begun_again(shop):
    chat = Chat(shop, user="C-1003")
    assert "unused" not in (await chat("the chair arrived smashed", "yes")).reply
    for question in ("can I get a return label", "how long til I get the money"):
        assert statuses(await chat(question)) == [("refund_status", "done")]
    await Refunds(shop, "Sam").fail("7001", "We are sending a new one.")
    assert (await chat.said_by("assistant"))[-1].startswith("Our team has closed your refund")


async def test_staff_see_every_cause_for_approval_and_a_rejection_can_be_asked_about(shop):
    chat, staff = Chat(shop, user="C-1004"), Approvals(shop, "Sam")
    await chat("refund all three monitors, they never arrived", "2468", "yes")
    (request,) = await staff.waiting()
    assert request.why.endswith("$2,000.00. The reason given is not received.")
    await staff.reject(request.id, "They were signed for.")
    assert "did not go ahead" in (await chat("why was it rejected?")).reply


async def test_a_question_or_a_remark_changes_no_read_back(shop):
    same = "$10.00 for Bicycle (order 7003)?"
    scripts = [
        ["cancel the bike", "and the skateboard is still coming right?", same],
        ["cancel the bike", "the skateboard isn't cancelled, is it?", same],
        ["cancel the bike", "the skateboard is for my son", same],
        ["cancel the bike", "the earbuds were a present too", same],
        ["cancel the bike", "the skateboard is still coming?", same],
        ["cancel the skateboard", "i still need the earbuds", "cancel it (Skateboard)"],
        ["cancel the bike", "and the earbuds too", "$20.00"],
        ["cancel the bike", "add the earbuds as well", "$20.00"],
        ["cancel the bike", "sorry I meant the skateboard", "Order 7004 hasn't been dispatched. Shall I"],
    ]
    assert await misheard(shop, scripts) == []


async def test_a_piece_of_an_address_is_no_address(shop):
    given, whole = "send 7004 to 44 Birch Rd apt 2, Austin TX 78704", "9 Elm Rd apt 3, Austin TX 78704"
    pieces = ["oops its apt 3 not 2", "flat 3", "sorry it's 46 Birch Rd", "the zip is 78705"]
    scripts = [
        *([given, piece, "full new address"] for piece in pieces),
        [given, f"no!! {whole}", f"(Skateboard) to “{whole}”?"],
        [given, pieces[0], f"no!! {whole}", f"(Skateboard) to “{whole}”?"],
        ["change the address on 7004", "track 7002 for me", "was shipped"],
        ["where is 7004", "can u send it to my office instead", "full new address"],
    ]
    assert await misheard(shop, scripts) == []


async def test_each_request_about_goods_is_taken_for_what_it_is(shop):
    scripts = [
        ["I need an invoice for the chair", "don't know"],
        ["my sister borrowed the kettle", "was delivered. You can ask me about a return"],
        ["the camera never arrived", "no i want the camera, not money. chase the courier", "to a person?"],
        ["send back the gizmo and the kettle", "can't find everything"],
        ["return the kettle and the gizmo", "can't find everything"],
        ["boots are too tight can i get an 8 instead", "Exchanges are arranged"],
        ["ordered the skateboard by accident, pls stop it before it goes out", "Shall I cancel it"],
        ["i got a red helmet, i ordered black", "yes", "reason: wrong item"],
        ["the kettle keeps turning off", "yes", "reason: faulty"],
    ]
    assert await misheard(shop, scripts) == []


async def test_orders_named_together_are_read_back_one_by_one(shop):
    turn = await Chat(shop, user="C-1003")("cancel 7003 and 7004 too", "yes")
    assert "Order 7004 hasn't been dispatched. Shall I" in turn.reply


async def test_a_no_to_one_of_several_goes_on_to_the_next_and_a_postcode_is_no_pin(shop):
    scripts = [
        ["cancel my order", "1 and 2", "no", "7003 hasn't been dispatched. Shall I"],
        [
            "change the address on 7004",
            "12 Oak Lane, Austin TX 78701",
            "actually 5 5th Ave, New York 10001",
            "10001",
        ],
    ]
    assert await misheard(shop, scripts) == []


async def test_what_is_not_understood_about_an_order_gets_its_standing(shop):
    scripts = [
        ["thinking twice about that skateboard tbh", "dispatched yet. You can ask me to cancel it"],
        ["returning the kettle, wife says its too expensive", "you can return Tea Kettle"],
        ["has the bike shipped", "ugh. ok and the helmet?", "Order 7002"],
        ["where is the bike", "well when WILL it be?", "no delivery date"],
        ["where is the bike", "ok can you switch it to express then", "how it's sent.\n\nWould you like"],
        ["where is the bike", "can you paint it green?", "anything else about it myself.\n\nWould you"],
        ["where is the bike", "and when will it be sent", "how it's sent.\n\nWould you like"],
        ["where is the bike", "could you upgrade the shipping", "how it's sent"],
        ["where is the camera", "can you switch it to express", "how it's sent"],
        ["where is the bike", "do you have a shop in Boston? is it open sundays", "help articles"],
        ["where is the bike", "who won the cup", "help"],
        ["No refund thanks, I need the skateboard", "(Skateboard) hasn't been dispatched yet."],
        ["cancel the bike", "No refund thanks, I need the skateboard", "for Bicycle"],
        ["do i have enough loyalty points to get anything off a new backpack", "750 points"],
    ]
    assert (await misheard(shop, scripts), refunds(shop)) == ([], [])


async def test_a_choice_is_followed_and_never_widened(shop):
    asked, medium = "take one of the purifiers off my order", "$10.00 for Air Purifier - medium"
    scripts = [
        [asked, "the nicer one", "mean?\n\n- Air Purifier - small\n- Air Purifier - medium"],
        [asked, "the nicer one", "the second", medium],
        [asked, "both", "$20.00"],
        ["cancel my camera order", "oh wait not the camera, sorry, the skateboard thing", "Shall I cancel"],
        ["cancel them both", "no", "Order 7003 hasn't been dispatched. Shall I"],
        ["where is the bike", "where is the skateboard", "cancel them both", "no", "cancel it (Skateboard)"],
    ]
    assert await misheard(shop, scripts) == []


async def test_details_after_an_exchange_go_on_its_ticket(shop):
    chat = Chat(shop, user="C-1003")
    await chat("boots are too tight, can I get a bigger pair")
    for detail in ("ok tell them size 11. do I send the old ones back first?", "black if poss"):
        assert "I've added your message" in (await chat(detail)).reply
    assert "added" not in (await chat("do you sponsor teams?")).reply
    assert len(new_tickets(shop)) == 1


async def test_a_question_about_one_refund_leaves_out_the_others(shop):
    await Chat(shop, "earlier", "C-1003")("cancel 7004", "yes")
    turn = await Chat(shop, user="C-1003")("I never saw the money for the espresso machine")
    assert "7005" in turn.reply and "7004" not in turn.reply
