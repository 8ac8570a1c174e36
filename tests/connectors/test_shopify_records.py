"""Reading from Shopify, what customers hear when that fails, and the set-up."""

import pytest
from helpers import Chat, mailed_codes, new_tickets, run
from shopify_shop import DOWN, SECRETS, on_shopify
from standins.server import DROP, HANG, Answer
from standins.shopify import (
    ANY,
    CLIENT_ID,
    CUSTOMER,
    GRANT,
    ORDERS,
    PERMANENT_TOKEN,
    SECRET,
    VARIANTS,
    error,
)
from standins.shopify_records import Line, Transaction

from deskhand import Approvals, Desk, InputError, Refused, SetupError, Unavailable
from deskhand.connectors.connector import Caution


@pytest.fixture
def shop(tmp_path, clock):
    with on_shopify(tmp_path, clock) as shop:
        yield shop


def orders_page(nodes, **page_info):
    page_info = {"hasNextPage": False, "endCursor": None} | page_info
    return Answer(200, {"data": {"page": {"nodes": nodes, "pageInfo": page_info}}})


@pytest.mark.parametrize(
    ("call", "fault", "cause"),
    [
        (GRANT, Answer(200, {}), "without an access token"),
        (CUSTOMER, Answer(500), "answered 500"),
        (CUSTOMER, Answer(402), "frozen"),
        (CUSTOMER, Answer(404, {"errors": "Not Found"}), "store's url"),
        (CUSTOMER, DROP, "could not be reached"),
        (CUSTOMER, Answer(200, b""), "not with a JSON object"),
        (CUSTOMER, Answer(200, {}), "not in the form"),
        (CUSTOMER, Answer(200, {"data": {}}), "not in the form"),
        (CUSTOMER, error("ACCESS_DENIED", "ann@example.com", data={"customer": None}), "lacks a scope"),
        (ORDERS, Answer(200, b"<html>"), "not with a JSON object"),
        (ORDERS, error("INTERNAL_SERVER_ERROR"), "INTERNAL_SERVER_ERROR"),
        (ORDERS, orders_page([{"id": "1"}]), "not in the form"),
        (ORDERS, orders_page([], hasNextPage=True), "not in the form"),
        (ORDERS, orders_page([], hasNextPage=True, endCursor="0"), "did not come to an end"),
    ],
)
async def test_a_fault_is_an_outage_and_never_an_empty_account(shop, caplog, call, fault, cause):
    shop.store.script(call, *[fault] * 50)
    assert DOWN in await shop.open().say("order_history")
    assert cause in caplog.text and "ann@" not in caplog.text
    shop.store.heal()
    assert "#1001" in await shop.say("order_history")


@pytest.mark.parametrize("has_a_copy", [False, True])
async def test_while_the_store_is_down_everyone_hears_so(shop, has_a_copy):
    shop.open()
    if has_a_copy:
        await shop.say("order_history")
    shop.store.is_down = True
    tools = ("order_history", "account_details", "refund_status", "find_products query=mug")
    tools += tuple(f"{tool} order=1002" for tool in ("order_status", "refund_order", "cancel_order"))
    askers = [(user, [tool]) for user in ("1", "ann@example.com") for tool in tools]
    for address in ("ann@example.com", "nobody@example.com"):
        askers += [(None, [f"order_status order=1001; {address}"]), (None, ["order_history", address])]
    for number, (user, messages) in enumerate(askers):
        turn = await Chat(shop.desk, f"down-{number}", user)(*messages)
        assert (DOWN in turn.reply, turn.outcome) == (True, "decline"), (user, messages, turn.reply)
    assert (await shop.chat("person")).outcome == "escalate"


@pytest.mark.parametrize("user", ["1", "Ann@example.com", "gid://shopify/Customer/1"])
async def test_a_conversation_begun_during_an_outage_goes_on_after_it(shop, user):
    chat, shop.store.is_down = Chat(shop.open().desk, user=user), True
    assert DOWN in (await chat("order_history")).reply
    shop.store.is_down = False
    assert "#1001" in (await chat("order_history")).reply


async def test_a_code_given_during_an_outage_still_counts(shop):
    await shop.open().visitor("order_history", "ann@example.com")
    await shop.desk.run_due()
    shop.store.is_down = True
    assert DOWN in (await shop.visitor(*mailed_codes(shop.folder))).reply
    shop.store.is_down = False
    assert "#1001" in (await shop.visitor("order_history")).reply


async def test_a_pin_given_during_an_outage_is_not_called_wrong(shop):
    await shop.open().say("order_history")
    await shop.desk.set_pin("1", "4821")
    await shop.visitor("order_history")
    shop.store.is_down = True
    assert DOWN in (await shop.visitor("ann@example.com PIN 4821")).reply
    assert "4821" not in "".join(await shop.visitor.said_by("customer"))
    shop.store.is_down = False
    assert "#1001" in (await shop.visitor("order_history", "Ann Lee, PIN 4821")).reply


async def test_a_yes_during_an_outage_does_nothing_and_an_approval_waits(shop):
    await shop.open(refunds={"return_first": False}).say("refund_order order=1001")
    shop.store.is_down = True
    assert DOWN in await shop.say("yes")
    shop.store.is_down, staff = False, Approvals(shop.desk, "Sam")
    await shop.refund()
    [request], shop.store.is_down = await staff.waiting(), True
    with pytest.raises(InputError, match="still waiting"):
        await staff.approve(request.id)
    shop.store.is_down = False
    await staff.approve(request.id)
    await shop.wait()
    assert shop.paid == [40]


async def test_a_store_that_hangs_is_not_waited_for_with_every_message(shop):
    shop.store.script(CUSTOMER, HANG)
    assert DOWN in await shop.open(seconds=2).say("order_history")
    assert "responding" in await shop.say("order_history")
    assert len(shop.store.seen(CUSTOMER)) == 1
    shop.clock.advance(seconds=10)
    assert "#1001" in await shop.say("order_history")


async def test_retry_after_is_obeyed_whatever_is_asked(shop):
    await shop.open().say("order_history")
    shop.store.script(CUSTOMER, Answer(429, headers={"Retry-After": "60"}))
    assert DOWN in await shop.say("order_history")
    asked = len(shop.store.requests)
    shop.clock.advance(seconds=59)
    for message in ("order_history", "find_products query=mug"):
        assert "responding" in await shop.say(message)
    assert len(shop.store.requests) == asked
    shop.clock.advance(seconds=1)
    assert "#1001" in await shop.say("order_history")


async def test_a_short_throttle_is_waited_out_and_a_long_one_is_an_outage(shop):
    await shop.open().say("order_history")
    shop.store.budget(0, 1000)
    assert "#1001" in await shop.say("order_history")
    shop.store.budget(0, 10)
    assert DOWN in await shop.say("order_history")
    shop.clock.advance(minutes=2)
    assert "#1001" in await shop.say("order_history")


async def test_a_token_is_kept_until_it_expires(shop):
    await shop.open().say("order_history", "order_history")
    assert len(shop.store.seen(GRANT)) == 1
    shop.clock.advance(days=1)
    assert "#1001" in await shop.say("order_history")
    assert len(shop.store.seen(GRANT)) == 2


async def test_a_permanent_token_needs_no_grant_and_once_revoked_is_named(shop, caplog):
    shop.open(secrets={"TOKEN": PERMANENT_TOKEN}, shopify={"url": shop.store.url, "secret_env": "TOKEN"})
    assert "#1001" in await shop.say("order_history")
    shop.store.tokens.clear()
    assert DOWN in await shop.say("order_history")
    assert "Check TOKEN" in caplog.text and PERMANENT_TOKEN not in caplog.text
    assert shop.store.seen(GRANT) == []


async def test_orders_and_their_lines_are_read_from_every_page(shop):
    for number in range(2000, 2012):
        shop.store.add_order(f"#{number}", shop.ann, Line("Pen", 1), days_ago=0)
    shop.store.add_order("#900", shop.ann, *(Line(f"Bead {n}", 1) for n in range(57)), days_ago=9)
    assert "of your 15 orders" in await shop.open().say("order_history")
    assert len((await shop.chat("order_status order=900")).actions[0].result["items"]) == 57


async def test_a_guest_buyer_verifies_by_code_and_sees_only_their_own(shop):
    shop.store.add_order("#1003", "o'bo@example.com", Line("Pen", 3))
    shop.store.add_order("#1004", "jo'bo@example.com", Line("Ink", 4))
    await shop.open().visitor("order_history", "o'bo@example.com")
    await shop.desk.run_due()
    turn = await shop.visitor(*mailed_codes(shop.folder))
    assert [each["number"] for each in turn.actions[-1].result] == ["#1003"]


async def test_an_address_that_has_changed_hands_gets_no_code_for_its_old_account(shop):
    await shop.open().say("order_history")
    shop.ann.email = "lee@example.com"
    await shop.visitor("order_history", "ann@example.com")
    await shop.desk.run_due()
    assert mailed_codes(shop.folder) == []


async def test_each_turn_sees_how_far_an_order_has_got(shop):
    assert "Shall I cancel" in await shop.open().say("cancel_order order=1002")
    shop.lamp.display_fulfillment_status = "IN_PROGRESS"
    assert "I can only cancel" in await shop.say("yes")
    shop.lamp.send(shop.clock(), "1Z9", company="UPS")
    reply = await shop.say("order_status order=1002")
    assert reply == "Order #1002 (Lamp) was shipped on March 3, 2027. The tracking number is 1Z9 (UPS)."


async def test_a_line_edited_out_before_the_payment_was_never_bought(shop):
    lines = Line("Pen", 10), Line("Ink", 30, removed=1)
    shop.store.add_order("#1003", shop.ann, *lines, payments=[Transaction(10)])
    assert "refund $10.00" in (reply := await shop.open().say("cancel_order order=1003"))
    assert "Ink" not in reply


async def test_a_new_address_is_left_to_staff_and_a_closed_account_stays_closed(shop):
    reply = await shop.open().say("change_address order=1002; address=3 Oak Road, Salem", "yes")
    assert "stays as it was" in reply and "3 Oak Road" in new_tickets(shop.desk)[0]["summary"]
    await shop.say("close_account", "yes")
    staff = Approvals(shop.desk, "Sam")
    await staff.approve((await staff.waiting())[0].id)
    assert "closed" in await shop.say("order_history")


async def test_price_and_stock_are_live_and_hidden_products_stay_hidden(shop):
    shop.store.add_variant("Mug Prototype", "1.00", status="DRAFT")
    shop.store.add_variant("Mug Wholesale", "2.00", published_at=None)
    assert (await shop.open().say("find_products query=mug")).endswith("stock:\n\n- Mug: $40.00")
    shop.store.variants[0].price = "45.50"
    assert "$45.50" in await shop.say("find_products query=mug")
    shop.store.variants[0].available_for_sale = False
    assert "out of stock" in await shop.say("find_products query=mug")
    shop.store.variants.clear()
    assert "couldn't find" in await shop.say("find_products query=mug")


async def test_a_large_catalogue_is_copied_by_pages_and_again_when_it_is_old(shop):
    for number in range(100):
        shop.store.add_variant("Bead", "1.00", title=str(number))
    shop.store.add_variant("Piano", "900.00")
    assert DOWN in await shop.open().say("find_products query=piano")
    shop.store.script(VARIANTS, Answer(503))
    await shop.wait(times=2, minutes=1)
    assert "$900.00" in await shop.say("find_products query=piano")
    shop.store.variants.clear()
    shop.store.add_variant("Harp", "700.00", product_type="music")
    shop.clock.advance(minutes=30)
    await shop.say("hello")
    await shop.desk.run_due()
    assert "categories are music." in (await shop.visitor("find_products")).reply


async def check(shop):
    return await shop.open().desk.engine.connectors[0].check(shop.desk.wiring)


async def test_doctor_warns_of_hidden_orders_and_another_currency(shop):
    assert not isinstance(await check(shop), Caution)
    shop.store.scopes.remove("read_all_orders")
    shop.store.currency = "CAD"
    found = await check(shop)
    assert isinstance(found, Caution) and "60 days" in found and "CAD" in found


async def test_doctor_names_a_missing_scope_and_a_wrong_secret(shop):
    shop.store.scopes = {"read_orders", "write_products", "read_customers"}
    with pytest.raises(Refused, match=r"lacks write_orders\."):
        await check(shop)
    shop.store.secret = "rotated"
    with pytest.raises(Unavailable, match=r"invalid_client.*id and secret"):
        await check(shop)


async def test_a_starter_shop_is_switched_over_checked_and_talked_to(shop, embedder, starter):
    folder = starter("shop")
    with (folder / "desk.toml").open("a") as settings, (folder / ".env").open("a") as secrets:
        settings.write(f'\n[shopify]\nurl = "{shop.store.url}"\nclient_id = "{CLIENT_ID}"\n')
        secrets.write(f"\nDESKHAND_SHOPIFY_SECRET={SECRET}\n")
    assert "shopify   the app can read Acme" in run("doctor", folder).stdout
    assert [each.json["query"].split()[0] for each in shop.store.seen(ANY)] == ["query"]
    async with Desk.open(folder, clock=shop.clock) as desk:
        chat = Chat(desk, user="ann@example.com")
        assert "TRK-1" in (await chat("Where is my mug?")).reply
        assert "put in the cancellation" in (await chat("Please cancel the lamp", "yes")).reply
        await desk.run_due()
        shop.store.is_down = True
        for message in ("Where is order 1001?", "I want a refund for the mugs", "Do you sell mugs?"):
            assert "responding" in (await chat(message)).reply
        assert (await chat("What is your return policy?")).sources
    assert shop.paid == [35]


@pytest.mark.parametrize(
    ("settings", "secret", "said"),
    [
        ({}, "", "DESKHAND_SHOPIFY_SECRET"),
        ({}, "shpat_é", "characters"),
        ({"skills": ["support"]}, SECRET, '"shop"'),
        ({"shopify": {"url": "https://shop.example"}}, SECRET, "myshopify.com"),
        ({"shopify": {"url": "http://shop.example"}}, SECRET, "https://"),
        ({"stripe": {}}, SECRET, "Keep one"),
    ],
)
def test_a_wrong_set_up_says_what_to_do(shop, settings, secret, said):
    secrets = dict.fromkeys(SECRETS, secret) | {"STRIPE_SECRET_KEY": "sk_test_1"}
    with pytest.raises(SetupError, match=said):
        shop.open(secrets=secrets, **settings)
