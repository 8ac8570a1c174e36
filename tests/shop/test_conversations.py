"""The starter shop with the local brain, in customers' own words."""

import pytest
from helpers import Chat, Clock, json_lines, records, refunds, run, source, statuses

from deskhand import Denied, Desk
from deskhand.core.wiring import utc_now


@pytest.fixture
def clock():
    # The sample orders count back from the day on which the desk is made.
    return Clock(utc_now())


@pytest.fixture
def folder(embedder, starter):
    return starter("shop")


@pytest.fixture
async def shop(folder, clock):
    async with Desk.open(folder, clock=clock) as desk:
        yield desk


@pytest.fixture
async def read_back(shop):
    chat = Chat(shop, user="john@example.com")
    assert (await chat("I want to return the laptop")).reply.endswith("(order ORD-5003)?")
    return chat


@pytest.mark.parametrize(
    "script",
    [
        [
            "Hi",
            "Show my order history",
            "John Doe, 1234",
            "I want a refund",
            "the laptop",
            "Yes",
            "Feedback: great",
        ],
        [
            "hey there",
            "what have i bought",
            "im john doe pin 1234",
            "money back pls",
            "5003",
            "yep",
            "5 stars",
        ],
        [
            "Hello!",
            "list my orders",
            "1234 John Doe",
            "can I get a refund?",
            "the first one",
            "ok",
            "that was excellent service",
        ],
    ],
)
async def test_a_customer_verifies_is_refunded_and_leaves_feedback(shop, script):
    chat = Chat(shop)
    turns = [await chat(message) for message in script]
    assert [turn.outcome for turn in turns] == ["answer", "ask", "answer", "ask", "ask", "answer", "answer"]
    assert "Laptop" in turns[2].reply
    assert "Mouse" in turns[2].reply
    assert "$1,200" in turns[4].reply
    assert "has to pay" in turns[5].reply
    assert (refunds(shop), len(records(shop, "feedback"))) == ([("ORD-5003", "1200.00", "pending")], 1)


async def test_refusals_say_why_and_anothers_order_does_not_exist(shop, read_back):
    await read_back("yes")
    late = await read_back("now refund the mouse")
    assert "30 days" in late.reply
    assert "person" in late.reply
    assert "already" in (await read_back("refund the laptop again")).reply
    others = [
        await Chat(shop, number, "C-1002")(f"refund order {number}") for number in ("ORD-5004", "ORD-7777")
    ]
    assert others[0].reply == others[1].reply
    assert "couldn't find" in others[0].reply
    assert len(refunds(shop)) == 1


@pytest.mark.parametrize(
    "answer",
    [
        "no",
        "not yet",
        "yes but only the charger",
        "yes if it's free",
        "yeah, no",
        "did I say yes?",
        "yes, refund $120",
        "ok what about the mouse",
    ],
)
async def test_anything_but_a_plain_yes_refunds_nothing(shop, read_back, answer):
    assert (await read_back(answer)).outcome != "route"
    assert refunds(shop) == []


@pytest.mark.parametrize(
    "answer",
    ["yes please", "go ahead", "yep, thanks", "yes, refund it", "Yes, refund the $1,200", "sorry, yes"],
)
async def test_a_plain_yes_refunds(shop, read_back, answer):
    await read_back(answer)
    assert len(refunds(shop)) == 1


async def test_a_question_keeps_the_read_back_and_another_request_drops_it(shop, read_back):
    between = await read_back("how long does the refund take?")
    assert (source(between), between.reply.endswith("(order ORD-5003)?")) == ("returns.md", True)
    await read_back("show me my orders", "yes")
    assert refunds(shop) == []


async def test_a_signed_in_customer_is_remembered_after_a_restart(shop, folder, clock):
    assert "shipped" in (await Chat(shop, user="C-1001")("ORD-5001 is late")).reply
    async with Desk.open(folder, clock=clock) as restarted:
        assert "TRK-88421" in (await Chat(restarted, user="C-1001")("what's the tracking number?")).reply
        with pytest.raises(Denied):
            await Chat(restarted, user="C-1002")("what's the tracking number?")


@pytest.mark.parametrize(
    ("messages", "number"),
    [
        (["where is my last order"], "5008"),
        (["track my oldest order"], "5005"),
        (["where's the $240 order"], "5007"),
        (["has the camra shipped yet"], "5005"),
        (["show my orders", "where is the second one"], "5007"),
        (["where is my order", "5006"], "5006"),
        (["where is the chair", "can I return it?"], "5007"),
        (["send my last order to 1600 Main Street, Boston 02101 instead"], "5008"),
    ],
)
async def test_customers_point_at_orders_as_people_do(shop, messages, number):
    assert (await Chat(shop, user="C-1004")(*messages)).actions[-1].arguments["order"] == f"ORD-{number}"


@pytest.mark.parametrize(
    "messages",
    [
        ["Where is order 5001? priya@example.com"],
        ["track ORD-5001", "priya@example.com"],
        ["where's my parcel", "5001 priya@example.com"],
    ],
)
async def test_a_number_with_its_address_shows_status_and_tracking_alone(shop, messages):
    chat = Chat(shop)
    turn = await chat(*messages)
    assert turn.actions[0].result == {"number": "ORD-5001", "status": "shipped", "tracking": "TRK-88421"}
    assert turn.reply.endswith("TRK-88421.")
    assert "Widget" not in turn.reply
    assert "verify" in (await chat("refund it")).reply


async def test_a_guest_cannot_try_numbers_for_long(shop):
    for number in range(4991, 5001):
        assert (
            "couldn't find"
            in (await Chat(shop, f"{number}")(f"where is order {number}, priya@example.com")).reply
        )
    assert "too many" in (await Chat(shop)("where is order 5001, priya@example.com")).reply


@pytest.mark.parametrize(
    ("message", "skus"),
    [
        ("do you sell keyboards?", ["KEY-1"]),
        ("got any headphones", []),
        ("I'm looking for accessories under $30", ["USB-1", "MOU-1"]),
        ("what do you recommend?", ["TAB-1", "KEY-1", "USB-1"]),
    ],
)
async def test_only_what_is_in_stock_is_offered(shop, message, skus):
    turn = await Chat(shop, user="C-1002")(message)
    assert [product["sku"] for product in turn.actions[0].result] == skus


async def test_an_exchange_goes_to_staff(shop):
    turn = await Chat(shop, user="C-1004")("can I swap the chair for a black one")
    assert (turn.outcome, refunds(shop)) == ("route", [])
    assert "black one" in records(shop, "tickets")[0]["summary"]


async def test_a_change_asked_for_in_the_queue_goes_on_the_ticket(shop):
    turn = await Chat(shop, user="C-1002")("I want a human", "refund the laptop")
    assert statuses(turn) == [("add_to_ticket", "done")]


def test_staff_approve_and_pay_from_the_terminal(folder):
    talk = ("chat", folder, "--user", "C-1004", "--conversation", "c1")
    run(*talk, stdin="refund the monitors\n2468\nyes\n")
    (request,) = json_lines(run("approvals", "list", folder, "--json"))
    assert (request["amount"], json_lines(run("export", folder, "refunds", "--json"))) == ("2400.00", [])
    run("approvals", "approve", folder, request["id"][:8], "--as", "Sam")
    assert "for you to pay" in run("refunds", "list", folder).stdout
    run("refunds", "paid", folder, "ORD-5006")
    assert "stage 'done'" in run("refunds", "paid", folder, "ORD-5006", code=1).stderr
    assert "has been paid" in run(*talk).stdout
    assert "ORD-5006,done," in run("export", folder, "refunds").stdout


def test_the_starters_own_conversations_pass(folder):
    assert ", 0 failed" in run("test", folder).stdout
    assert not (folder / "outbox").exists()


async def test_cancel_it_is_neither_a_yes_nor_a_no_to_a_cancellation(shop):
    chat = Chat(shop, user="C-1004")
    assert "yes or no" in (await chat("cancel my last order", "cancel it")).reply
    assert "is cancelled" in (await chat("yes, cancel it")).reply


async def test_all_good_turns_down_the_offer_of_a_person(shop):
    assert (await Chat(shop, user="C-1002")("refund the mouse", "all good, thanks")).outcome == "answer"


@pytest.mark.parametrize(
    ("messages", "ending"),
    [
        (
            ["change the address on 5008", "22 Baker St, Boston MA 02110 thanks so much"],
            "“22 Baker St, Boston MA 02110”?",
        ),
        (["change the address on 5008", "hmm let me ask my husband"], "town and postcode?"),
        (["can I return the chair?", "ok do it"], "for a refund of $240.00?"),
        (["cancel my last order", "yes", "wheres the camera"], "(Camera) was delivered."),
        (["can you check 5005"], "(Camera) was delivered."),
        (["status of ticket 777", "sorry, 778"], "no ticket TKT-0778 either."),
        (["return ORD-5007"], "for a refund of $240.00?"),
        (["refund ORD-5004", "sorry I meant 5007"], "for a refund of $240.00?"),
        (["return the chair", "no, I'll keep it"], "go ahead with that."),
        (["refund some of the monitors", "one"], "1 × Studio Monitor (order ORD-5006)?"),
        (["I want a refund", "the cheapest one"], "and refund $53.00?"),
        (["return the chair", "yes", "where do I send it"], "Springfield, IL 62701."),
        (["refund one monitor", "yes", "wait no, I want to keep it"], "to a person?"),
        (["refund two monitors", "actually only 1", "2468"], "1 × Studio Monitor (order ORD-5006)?"),
        (["cancel the lamp", "oh and one cable too"], "Desk Lamp and 1 × USB Cable (order ORD-5008)?"),
        (["refund one monitor", "how long do refunds take?", "ok thanks"], "(order ORD-5006)?"),
    ],
)
async def test_follow_ups_are_understood(shop, messages, ending):
    assert (await Chat(shop, user="C-1004")(*messages)).reply.endswith(ending)


async def test_no_to_which_order_drops_the_request(shop):
    assert "won't go ahead" in (await Chat(shop, user="C-1004")("I want a refund", "no")).reply


@pytest.mark.parametrize("message", ["my order 5003 hasn't come yet", "still waiting on order 5003", "5003"])
async def test_a_late_order_is_looked_up_and_not_refunded(shop, message):
    assert statuses(await Chat(shop, user="C-1002")(message)) == [("order_status", "done")]


async def test_what_follows_a_comma_is_not_taken_for_goods(shop):
    turn = await Chat(shop, user="C-1004")("Cancel ORD-5008\nPlease cancel this, ordered by mistake.")
    assert "Shall I cancel" in turn.reply
