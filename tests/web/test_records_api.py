"""Records, articles and triage, through an API key."""

import json

from helpers import records, source

ANN = {"id": "C-9", "name": "Ann Lee", "email": "ann@example.com"}


def counts(answer):
    assert answer.status_code == 200, answer.text
    return [answer.json()[what] for what in ("added", "updated", "unchanged")]


def refusal(answer):
    assert answer.status_code == 400, answer.text
    return answer.json()["error"]["message"]


def stored(served, kind, **wanted):
    return next(row for row in records(served.desk, kind) if wanted.items() <= row.items())


def saver(served):
    api = served.with_key(role="agent")
    return lambda kind, *changes: api.post(f"/api/v1/{kind}", json={kind: changes})


def test_a_new_customer_proves_who_they_are_and_finds_their_order(site, clock):
    served = site("shop", clock=clock)
    save = saver(served)
    items = [{"name": "Kettle", "quantity": 2, "price": "19.99", "discount": "1.00"}]
    order = {"number": "9001", "customer_id": "C-9", "placed_at": "2027-03-01", "items": items}
    assert counts(save("customers", ANN | {"pin": "0417"})) == [1, 0, 0]
    assert counts(save("orders", order | {"shipping": "5", "status": "placed"})) == [1, 0, 0]
    assert counts(save("orders", {"number": "#9001", "status": "shipped", "tracking": "TRK-7"})) == [0, 1, 0]
    assert stored(served, "orders", number="9001")["total"] == "43.98"
    assert "TRK-7" in served.chat("Where is my order?", "ann@example.com, PIN 0417").reply
    changes = [(row["actor"], row["record"]) for row in records(served.desk, "audit")][:3]
    assert changes == [("staff:crm", "customers"), ("staff:crm", "orders"), ("staff:crm", "orders")]


def test_a_repeat_changes_nothing_and_a_late_update_undoes_nothing(site):
    served = site("shop")
    save = saver(served)
    assert counts(save("customers", ANN | {"closed": True})) == [1, 0, 0]
    assert counts(save("customers", {"email": "ANN@example.com", "closed": False, "name": None})) == [0, 0, 1]
    late = save("orders", {"number": "ORD-5002"}, {"number": "ORD-5001", "status": "placed", "tracking": "X"})
    assert counts(late) == [0, 0, 2]
    assert late.json()["notes"] == [
        {"text": "Older than what is stored, so they only filled gaps", "rows": [2]}
    ]
    assert stored(served, "orders", number="ORD-5001")["tracking"] == "TRK-88421"


def test_stock_is_kept_when_left_out_and_uncounted_when_null(site):
    served = site("shop")
    save = saver(served)
    kettle = {"sku": "KET-1", "name": "Kettle", "price": "30", "stock": 3, "tags": ["tea", "steel"]}
    assert counts(save("products", kettle, {"sku": "LAP-1", "price": "999.50"})) == [1, 1, 0]
    save("products", {"sku": "TAB-1", "stock": None}, {"sku": "MOU-1", "published": False})
    found = {row["sku"]: (row["price"], row["stock"]) for row in records(served.desk, "products")}
    assert [found[sku] for sku in ("KET-1", "LAP-1", "TAB-1", "MOU-1")] == [
        ("30.00", 3),
        ("999.50", 4),
        ("450.00", None),
        ("25.00", 0),
    ]


def test_one_bad_record_saves_none_and_each_is_named(site):
    served = site("shop")
    save, before = saver(served), records(served.desk, "customers")
    why = refusal(save("customers", ANN, {"email": "nobody"}, {"id": "C-10", "pin": "123456789"}))
    assert "row 2: email" in why and "row 3: " in why and "123456789" not in why
    assert "row 2: a new customer needs more" in refusal(save("customers", ANN, {"id": "C-10"}))
    assert "customers.0.emial" in refusal(save("customers", ANN | {"emial": "a@example.com"}))
    assert "at most 500" in refusal(save("customers", *[ANN] * 501))
    assert records(served.desk, "customers") == before
    assert "needs a date" in refusal(save("orders", {"number": "1", "total": "5"}))
    vast = [{"name": "Gold", "quantity": 1_000_000, "price": "9" * 11}]
    assert "too large" in refusal(save("orders", {"number": "1", "placed_at": "2026-01-01", "items": vast}))
    assert "more decimals" in refusal(save("products", {"sku": "LAP-1", "price": "1.234"}))
    assert "only a shop" in refusal(saver(site("restaurant"))("orders", {"number": "1"}))


def test_text_that_no_database_would_take_is_cleaned_or_refused(site):
    served = site("faq")
    api = served.with_key()

    def send(body):
        return api.post("/api/v1/customers", content=body, headers={"Content-Type": "application/json"})

    assert counts(send(json.dumps({"customers": [ANN | {"name": "Ann\x00 Lee"}]}))) == [1, 0, 0]
    assert stored(served, "customers", id="C-9")["name"] == "Ann Lee"
    product = {"sku": "A", "name": "Mug", "price": "1", "variant": json.dumps({"B\ud800": {"price": 2}})}
    assert counts(api.post("/api/v1/products", json={"products": [product]})) == [1, 0, 0]
    for body in (json.dumps({"customers": [{"id": "\ud800"}]}), json.dumps({"\ud800": 1}), "[" * 50_000, "{"):
        assert refusal(send(body))


def test_an_article_answers_the_next_customer_until_it_is_deleted(site):
    served = site("faq")
    api, path, question = served.with_key(), "visits/parrots.md", "Can I bring my parrot?"
    text = "# Can I bring my parrot?\n\nParrots are welcome, if they stay on your shoulder."
    assert api.put(f"/api/v1/articles/{path}", json={"text": text}).status_code == 204
    assert source(served.chat(question)) == path
    assert {"path": path} in api.get("/api/v1/articles").json()["items"]
    assert [api.delete(f"/api/v1/articles/{path}").status_code for _ in range(2)] == [204, 404]
    assert source(served.chat(question, conversation="c2")) != path
    for outside in ("..%2Fnotes.md", "tools.py", "a%00.md"):
        assert "An article's path" in refusal(api.put(f"/api/v1/articles/{outside}", json={"text": text}))


def test_triage_sorts_a_message_and_stores_nothing(site):
    served = site("saas")
    api = served.with_key()

    def sort(text):
        return api.post("/api/v1/triage", json={"text": text}).json()

    routed = {"topic": "wrong_charge", "outcome": "route", "team": "billing", "priority": "high"}
    assert routed.items() <= sort("I was charged twice this month").items()
    assert sort("How do I reset my password?")["sources"][0]["path"] == "resetting-your-password.md"
    assert sort("")["error"]["code"] == "invalid"
    assert records(served.desk, "conversations") == []


def test_an_order_can_be_given_its_payments_reference(site):
    served = site("shop")
    assert counts(saver(served)("orders", {"number": "ORD-5003", "payment_reference": "pi_1"})) == [0, 1, 0]
    with served.desk.wiring.database.reading() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM deskhand_orders WHERE payment = 'pi_1'").scalar() == 1
