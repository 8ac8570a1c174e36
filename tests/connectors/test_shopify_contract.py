"""What a customer gets is the same from the desk's own tables as from Shopify."""

import pytest
from helpers import Chat, mailed_codes, refunds
from shopify_shop import on_shopify
from standins.shopify_records import Line

SAMPLES = {
    "customers": [
        {"id": "1", "name": "Ann Lee", "email": "ann@example.com", "address": "1 Elm St, Dayton"},
        {"id": "2", "name": "Joann Ray", "email": "joann@example.com"},
    ],
    "orders": [
        {"number": "#1001", "customer": "1", "days_ago": 5, "tracking": "TRK-1"}
        | {"items": [{"name": "Mug", "price": 40, "quantity": 2}]},
        {"number": "#1002", "customer": "1", "days_ago": 1, "status": "placed"}
        | {"items": [{"name": "Lamp", "price": 35}]},
        {"number": "#1003", "customer": "2", "days_ago": 2, "status": "shipped", "tracking": "TRK-3"}
        | {"items": [{"name": "Kettle", "price": 60}]},
    ],
    "products": [
        {"sku": "MUG", "name": "Mug", "type": "kitchen", "price": 40},
        {"sku": "KET", "name": "Kettle", "type": "kitchen", "price": 60, "stock": 0},
    ],
}


class Till:
    def __init__(self):
        self.paid = []

    def refund(self, refund):
        self.paid.append(refund.amount.amount)


@pytest.fixture(params=["own tables", "shopify"])
def source(request, open_shop, tmp_path, clock):
    """A desk, and what has paid its refunds."""
    if request.param == "own tables":
        till = Till()
        yield open_shop(samples=SAMPLES, payments=till), till
        return
    with on_shopify(tmp_path, clock) as shop:
        joann = shop.store.add_customer(2, "Joann Ray", "joann@example.com")
        shop.store.add_order("#1003", joann, Line("Kettle", 60)).send(clock(), "TRK-3")
        shop.store.add_variant("Kettle", "60.00", product_type="kitchen", available_for_sale=False)
        yield shop.open().desk, shop


@pytest.fixture
def desk(source):
    return source[0]


async def result(chat, message):
    return (await chat(message)).actions[-1].result


async def test_a_customer_is_known_by_id_by_address_or_by_a_code(desk, tmp_path):
    visitor = Chat(desk, "c3")
    await visitor("account_details", "ann@example.com")
    await desk.run_due()
    turns = [
        await visitor(*mailed_codes(tmp_path)),
        await Chat(desk, "c1", user="1")("account_details"),
        await Chat(desk, "c2", user="ANN@example.com")("account_details"),
    ]
    details = {"name": "Ann Lee", "email": "ann@example.com", "address": "1 Elm St, Dayton"}
    assert [turn.actions[-1].result for turn in turns] == [details] * 3


async def test_a_stranger_has_no_orders_and_gets_no_code(desk, tmp_path):
    assert "can't see any orders" in (await Chat(desk, user="77")("order_history")).reply
    await Chat(desk, "c2")("order_history", "nn@example.com")
    await desk.run_due()
    assert mailed_codes(tmp_path) == []


async def test_orders_are_listed_latest_first_and_anothers_is_like_none(desk):
    await Chat(desk, "joann", user="2")("order_history")
    listed = await result(Chat(desk, user="1"), "order_history")
    assert [(each["number"], each["status"], each["total"], each["placed"]) for each in listed] == [
        ("#1002", "placed", "35.00", "2027-03-02"),
        ("#1001", "delivered", "80.00", "2027-02-26"),
    ]
    assert listed[1]["items"] == [{"name": "Mug", "quantity": 2}]
    anothers, unknown = [
        (await Chat(desk, number, user="1")(f"order_status order={number}")).reply.replace(number, "")
        for number in ("1003", "1999")
    ]
    assert anothers == unknown


async def test_a_number_with_its_address_shows_the_tracking_and_no_more(desk):
    found = await result(Chat(desk), "order_status order=1003; joann@example.com")
    assert found == {"number": "#1003", "status": "shipped", "tracking": "TRK-3"}
    assert "couldn't find" in (await Chat(desk, "c2")("order_status order=1003; ann@example.com")).reply


@pytest.mark.parametrize(
    ("query", "said"), [("mugs", "- Mug: $40.00"), ("kettle", "out of stock"), ("piano", "couldn't find")]
)
async def test_only_products_in_stock_are_offered(desk, query, said):
    assert said in (await Chat(desk)(f"find_products query={query}")).reply


async def test_an_order_is_refunded_in_parts_and_never_for_more_than_was_paid(source):
    (desk, payer), chat = source, Chat(source[0], user="1")
    for times in (1, 2):
        assert "Shall I refund $40.00" in (await chat("refund_order order=1001; items=mug; quantity=1")).reply
        assert "pending" in (await chat("yes")).reply
        await desk.run_due()
        assert (payer.paid, refunds(desk)) == ([40] * times, [("#1001", "40.00", "done")] * times)
        assert f"${40 * times}.00 refunded" in (await chat("order_history")).reply
    assert "already been refunded" in (await chat("refund_order order=1001")).reply


async def test_only_an_undispatched_order_is_cancelled_and_only_once(source):
    (desk, payer), chat = source, Chat(source[0], user="1")
    assert "I can only cancel" in (await chat("cancel_order order=1001")).reply
    await chat("cancel_order order=1002", "yes")
    await desk.run_due()
    assert (payer.paid, refunds(desk)) == ([35], [("#1002", "35.00", "done")])
    assert sum("Order #1002 is cancelled" in each for each in await chat.said_by("assistant")) == 1
    assert "already cancelled" in (await chat("cancel_order order=1002")).reply
