import io
from datetime import UTC, datetime

import pytest

from deskhand.sheets import write_csv

SHOPIFY = """\
Name,Email,Financial Status,Fulfillment Status,Fulfilled at,Currency,Shipping,Total,Created at,\
Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Lineitem discount,Billing Name,\
Shipping Address1,Shipping City,Shipping Zip,Cancelled at,Refunded Amount,Id
#1,Ann@example.com,paid,partial,2026-11-18 10:00:00 -0500,EUR,5.00,43.00,2026-11-16 21:35:00 -0500,\
2,Cap,10.00,C-1,2.00,Ann Lee,1 High St,Boston,'02134,,0.00,900
#1,Ann@example.com,,,,,,,2026-11-16 21:35:00 -0500,1,Belt,20.00,B-1,0.00,,,,,,,
#2,,refunded,unfulfilled,,EUR,0.00,10.00,2026-11-17 09:00:00 -0500,\
1,Cap,10.00,C-1,0.00,,,,,2026-11-17 10:00:00 -0500,10.00,901
"""


def order(**cells):
    return [{"order": "1", "email": "ann@example.com", "date": "2026-11-16", "total": "50"} | cells]


def test_shopifys_export(load):
    report = load("orders", SHOPIFY)
    assert load.table("orders", "number email status currency total shipping refunded address") == [
        ("#1", "ann@example.com", "shipped", "EUR", 4300, 500, 0, "1 High St, Boston, 02134"),
        ("#2", None, "cancelled", "EUR", 1000, 0, 1000, None),
    ]
    assert load.lines("name quantity price discount")[:2] == [("Cap", 2, 1000, 200), ("Belt", 1, 2000, 0)]
    assert load.table("customers", "id name") == [("ann@example.com", "Ann Lee")]
    assert "Belonging to nobody, having neither a customer id nor an e-mail address: 1 (line 4)" in str(
        report
    )
    assert load.counts("orders", SHOPIFY) == (0, 0, 2)


def test_two_of_shopifys_exports_joined_count_no_item_twice(load):
    load("orders", SHOPIFY)
    assert load.counts("orders", SHOPIFY + SHOPIFY) == (0, 0, 2)


def test_woocommerces_advanced_order_export(load):
    load(
        "orders",
        "Order Number,Order Status,Order Date,Email (Billing),Order Shipping Amount,Order Refund Amount,"
        "Order Total Amount,SKU,Item #,Item Name,Quantity (- Refund),Item Cost\n"
        "7,Completed,2026-11-16 10:00,a@example.com,0,0,10,C-1,1,Cap,1,10\n"
        "7,Completed,2026-11-16 10:00,a@example.com,0,0,10,B-1,2,Belt,1,10\n"
        "8,On hold,2026-11-16 10:00,a@example.com,2,0,27,C-1,1,Cap,3,8.333333\n"
        "9,Refunded,2026-11-16 10:00,a@example.com,0,0,10,C-1,1,Cap,0,10\n",
    )
    assert load.table("orders", "status paid total refunded") == [
        ("shipped", True, 1000, 0),
        ("placed", False, 2700, 0),
        ("unknown", True, 1000, 1000),
    ]
    assert load.lines("name price") == [("Cap", 1000), ("Belt", 1000), ("Cap", 833)]


def test_woocommerces_export_with_packed_cells(load):
    load(
        "orders",
        "order_id,order_number,order_date,status,shipping_total,order_total,customer_id,billing_email,"
        "refund_items,line_item_1,line_item_2\n"
        "90,7,2026-11-16 10:00:00,processing,0,23.00,0,a@example.com,"
        "amount:2.50|reason:Torn|date:x;amount:1|reason:|date:x,"
        "name:Cap|product_id:1|sku:C-1|quantity:2|total:18.00|sub_total:20.00,"
        "name:Pin | red|product_id:2|sku:|quantity:1|total:5.00|sub_total:5.00\n",
    )
    assert load.table("orders", "number customer_id refunded") == [("7", None, 350)]
    assert load.lines("name quantity price discount") == [("Cap", 2, 1000, 200), ("Pin | red", 1, 500, 0)]


def test_rows_are_gathered_wherever_they_are_and_a_missing_total_is_their_sum(load):
    load(
        "orders",
        """
        Order ID,Name,E-mail,Date,Product,Qty,Price,Delivered
        1,Ann Lee,a@example.com,2026-11-16,Cap,2,10,2026-11-20
        2,Bo,b@example.com,2026-11-17,Belt,,5,
        1,,,,Pin,1,0.5,
        """,
    )
    assert load.table("orders", "number status total") == [("1", "delivered", 2050), ("2", "unknown", 500)]


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ("price,total\n1,Cap,10,27\n1,Belt,20,27", [2700]),
        ("price,total\n1,Cap,10,27\n1,Belt,20,", [2700]),
        ("price,total\n1,Cap,10,10\n1,Belt,20,20", [3000]),
        ("price,amount\n1,Cap,10,10\n1,Belt,10,10", [2000]),
        ("amount\n1,Cap,10\n1,Belt,20\n2,Cap,10\n2,Pin,10", [3000, 2000]),
        ("amount\n1,Cap,10\n1,Belt,10", "may be each line's or the order's"),
        ("total\n1,Cap,10\n1,Belt,20", "different totals"),
        ("amount,price\n1,Cap,2,10", "may be a quantity or a total"),
    ],
)
def test_an_amount_is_the_orders_or_the_lines_as_the_rows_show(load, rows, wanted):
    text = "date,order,item," + rows.replace("\n", "\n2026-11-16,")
    if isinstance(wanted, str):
        assert wanted in load.refusal("orders", text)
    else:
        load("orders", text)
        assert load.table("orders", "total") == wanted


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [("C-1", ("C-1", None)), ("Ann@example.com", (None, "ann@example.com")), ("Ann Lee", (None, None))],
)
def test_a_customer_column_holds_an_id_an_address_or_a_name(load, cell, wanted):
    load("orders", order(email="", customer=cell))
    assert load.table("orders", "customer_id email") == [wanted]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"status": "lost"}, "status 'lost' is not known. Use placed, cancelled, shipped, delivered"),
        ({"total": "-5"}, "total '-5' is negative"),
        ({"total": ""}, "needs a total"),
        ({"date": ""}, "needs a date"),
        ({"order": ""}, "order is empty"),
        ({"order": "5.00E+11"}, "rounded by a spreadsheet"),
        ({"email": "ann"}, "not an e-mail address"),
        ({"currency": "dollars"}, "not a currency's code"),
        ({"payment status": "partially_refunded"}, "does not say by how much"),
        ({"item": "Cap", "qty": 1.5}, "not a whole number"),
        ({"items": [{"name": "Cap", "price": 5}, {"name": "Pin"}]}, "others have none"),
        ({"items": [5]}, "not an object"),
        ({"items": '[{"name"'}, "not valid JSON"),
        ({"tracking": {"number": 1}}, "is an object"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(load, cells, cause):
    message = load.refusal("orders", order(order="2") + order(**cells))
    assert "line 2: " in message
    assert cause in message
    assert load.table("orders", "number") == load.table("customers", "id") == []


def test_rows_of_one_order_must_agree(load):
    assert "line 2: it repeats line 1, but with another email" in load.refusal(
        "orders", order() + order(email="bo@example.com")
    )


def test_a_refund_above_the_total_leaves_nothing_to_refund(load):
    assert "more than their total" in str(load("orders", order(refunded="60")))
    assert load.table("orders", "refunded") == [5000]


def test_an_older_export_undoes_nothing(load):
    load("orders", order(status="delivered", paid="yes", refunded="20", tracking="1Z", address="New St"))
    older = order(status="placed", paid="no", refunded="0", tracking="", address="Old St", total="70")
    assert load.counts("orders", older) == (0, 0, 1)


def test_a_newer_export_moves_an_order_on(load):
    load("orders", order(status="unpaid", address="Old St"))
    assert load.counts("orders", order(status="shipped", paid="refunded", address="New St")) == (0, 1, 0)
    assert load.table("orders", "status paid refunded address") == [("shipped", True, 5000, "New St")]


def test_a_file_of_tracking_numbers_changes_nothing_else_and_finds_the_order_without_its_hash(load):
    load("orders", SHOPIFY)
    kept = load.table("orders", "number email status total currency lines placed_at address")
    assert load.counts("orders", "order,tracking number\n1,1Z") == (0, 1, 0)
    assert load.table("orders", "number email status total currency lines placed_at address") == kept


def test_an_order_never_changes_its_currency(load):
    load("orders", order(currency="EUR"))
    assert "the order is in EUR, not USD" in load.refusal("orders", order())


def test_what_was_done_here_survives(load):
    load("orders", order(status="placed", address="Old St"))
    load.change("orders", status="cancelled", new_address="New St")
    assert load.counts("orders", order(status="placed", address="Old St")) == (0, 0, 1)
    assert "although they had been cancelled" in str(load("orders", order(status="shipped")))
    assert load.table("orders", "new_address") == ["New St"]


def test_our_own_export_comes_back_unchanged(load):
    load("orders", SHOPIFY)
    load.change("orders", new_address="=New St")
    row = {
        **{
            "number": "#1",
            "customer": None,
            "email": "ann@example.com",
            "status": "shipped",
            "tracking": None,
        },
        **{"placed_at": datetime(2026, 11, 17, 2, 35, tzinfo=UTC).isoformat(), "address": "=New St"},
        **{"total": "43.00", "currency": "EUR", "shipping": "5.00", "refunded": "0.00"},
        "items": [
            {"name": "Cap", "quantity": 2, "price": "10.00", "sku": "C-1", "type": ""},
            {"name": "Belt", "quantity": 1, "price": "20.00", "sku": "B-1", "type": ""},
        ],
    }
    write_csv(out := io.StringIO(), list(row), [row])
    assert load.counts("orders", out.getvalue()) == load.counts("orders", [row]) == (0, 0, 1)


def test_what_a_spreadsheet_does_to_numbers_and_accents_is_no_change(load):
    load("orders", order(order="5001", item="Café"))
    assert load.counts("orders", order(order="5,001", item="Cafe\u0301")) == (0, 0, 1)


def test_a_number_in_use_does_not_pass_to_another_customer_in_silence(load):
    load("orders", order())
    assert "another customer and date" in load.refusal(
        "orders", order(email="bo@example.com", date="2026-12-01")
    )
    assert "Moved to another customer" in str(load("orders", order(email="bo@example.com")))


def test_a_date_far_in_the_future_is_refused(load):
    assert "in the future" in load.refusal("orders", order(date="2062-11-16"))
