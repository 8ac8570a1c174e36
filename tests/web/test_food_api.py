"""Food orders from another system, the kitchen and its stock, through an API key."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from helpers import records
from sites import Site

from deskhand import OrderSteps, Problem, Refused, Unavailable

KITCHEN = "/api/v1/kitchen"


def place(api, *lines, key="k1", **more):
    order = {"name": "Ann", "table": 7, "lines": lines} | more
    return api.post(f"{KITCHEN}/orders", json=order, headers={"Idempotency-Key": key})


def left(api, name):
    return next(each["left"] for each in api.get(f"{KITCHEN}/stock").json()["items"] if each["name"] == name)


def problems(answer):
    assert answer.status_code == 400, answer.text
    return answer.json()["error"]["message"].splitlines()[1:]


def test_an_order_is_priced_from_the_menu_and_goes_through_the_kitchen(site):
    told = []
    till = SimpleNamespace(receive=lambda event: told.append((event.kind, event.order.number)))
    served = site("restaurant", point_of_sale=till)
    api = served.with_key("kiosk", "agent")
    burgers = {
        "item": "Burgers",
        "quantity": 2,
        "options": ["extra cheese"],
        "without": ["onion", "se\x00eds"],
    }
    answer = place(api, burgers, {"item": "coke"})
    order = answer.json()["order"]
    assert (answer.status_code, order["number"], order["total"]) == (200, "ORD-1001", "30.47")
    assert order["lines"][0] == burgers | {
        "item": "burger",
        "price": "13.99",
        "without": ["onions"],
        "notes": ["no seeds"],
    }
    assert [slip["order"] for slip in api.get(KITCHEN).json()["new"]] == [order]
    assert "Ann" in served.staff().get("/staff/kitchen").text and left(api, "burger") == 8
    served.run(served.desk.run_due())
    assert told == [("placed", "ORD-1001")]
    assert [(row["event"], row["actor"]) for row in records(served.desk, "audit")] == [
        ("asked", "staff:kiosk"),
        ("done", "desk"),
    ]

    steps = ("preparing", "served", "served", "cancel")
    assert [api.post(f"{KITCHEN}/orders/1001/{step}").status_code for step in steps] == [200, 200, 409, 409]
    assert api.get(f"{KITCHEN}/orders/ORD-1001").json()["status"] == "served"
    assert place(api, {"item": "pasta"}, key="k2", table=None).json()["order"]["table"] is None
    assert (
        api.post(f"{KITCHEN}/orders/1002/cancel", json={"reason": "Closed."}).json()["status"] == "cancelled"
    )
    assert left(api, "pasta") == 5


def test_a_key_places_one_order_however_it_is_repeated(site):
    served = site("restaurant")
    api, pasta = served.with_key(), {"item": "pasta", "quantity": 2}
    with ThreadPoolExecutor(6) as together:
        answers = list(together.map(lambda _: place(api, pasta).json(), range(6)))
    assert {each["order"]["number"] for each in answers} == {"ORD-1001"} and left(api, "pasta") == 3
    assert place(api, pasta, table=8).status_code == 409
    assert place(served.with_key("kiosk"), pasta).json()["order"]["number"] == "ORD-1002"
    assert place(api, pasta).json() == answers[0]
    keyless = api.post(f"{KITCHEN}/orders", json={"name": "Ann", "lines": [pasta]})
    assert "Idempotency-Key" in keyless.json()["error"]["message"]


def test_orders_that_race_for_the_last_portions_never_oversell(site):
    api = site("restaurant").with_key()
    with ThreadPoolExecutor(8) as together:
        answers = list(together.map(lambda key: place(api, {"item": "pasta"}, key=key), "abcdefgh"))
    assert sorted(each.status_code for each in answers) == [200] * 5 + [400] * 3
    assert left(api, "pasta") == 0


def test_every_problem_is_told_at_once_and_nothing_is_kept(site):
    served = site("restaurant")
    api = served.with_key()
    lines = [
        {"item": "pizza"},
        {"item": "sushi"},
        {"item": "pasta", "quantity": 6},
        {"item": "soda", "quantity": 201},
        {"item": "fries", "quantity": 0},
        {"item": "burger", "options": ["ice", "bacn"]},
        {"item": "garden"},
    ]
    told = "\n".join(problems(place(api, *lines, name=" ", table=99)))
    for each in ("sold out", "sushi", "only 5", "200 × soda", "How many", "“ice”", "no table 99", "name"):
        assert each in told
    assert "“bacn” is not a name" in told and "The nearest is “salad”" in told
    assert records(served.desk, "conversations") == [] and left(api, "burger") == 10
    assert place(api, {"item": "burger"}).status_code == 200
    assert "price" in place(api, {"item": "burger", "price": "0.01"}, key="k2").json()["error"]["message"]


def test_a_large_order_waits_for_staff_and_a_repeat_tells_their_answer(site):
    served = site("restaurant")
    api, sodas = served.with_key(), {"item": "soda", "quantity": 21}
    first, second = (place(api, sodas, key=key) for key in ("k1", "k2"))
    assert (first.status_code, first.json()["order"], left(api, "soda")) == (202, None, 50)
    assert "the limit is 20" in served.staff().get("/staff/approvals").text
    assert len(api.get("/api/v1/inbox").json()["items"]) == 2
    assert api.post(f"/api/v1/approvals/{first.json()['id']}/approve").status_code == 204
    assert api.post(f"/api/v1/approvals/{second.json()['id']}/reject").status_code == 204
    assert place(api, sodas).json()["order"]["number"] == "ORD-1001"
    assert place(api, sodas, key="k2").json()["status"] == "refused"
    assert left(api, "soda") == 29 and api.get("/api/v1/inbox").json()["items"] == []


def test_without_staff_a_large_order_is_refused(embedder, starter):
    settings = (folder := starter("restaurant")) / "desk.toml"
    settings.write_text(settings.read_text().replace("[staff]", "[staff]\nenabled = false"))
    with Site(folder) as served:
        [why] = problems(place(served.with_key(), {"item": "soda", "quantity": 21}))
        assert "nobody here" in why and records(served.desk, "conversations") == []


@pytest.mark.parametrize(("stop", "status"), [(Refused("The oven is off."), 400), (Unavailable(), 503)])
def test_a_desks_own_steps_hold_for_these_orders_too(site, stop, status):
    class HouseRules(OrderSteps):
        def validate(self, ctx, cart):
            return super().validate(ctx, cart) + [Problem("That table is booked.")] * (cart.table == 1)

        def confirm(self, tx, bill):
            super().confirm(tx, bill)
            raise stop

    served = site("restaurant", order_steps=HouseRules())
    api = served.with_key()
    assert problems(place(api, {"item": "burger"}, table=1)) == ["That table is booked."]
    assert place(api, {"item": "burger"}).status_code == status
    assert records(served.desk, "orders") == [] and left(api, "burger") == 10


def test_the_board_warns_of_an_allergy_and_stock_is_kept(site):
    served = site("restaurant")
    api = served.with_key()
    served.chat("A burger for Lee at table 7", "yes", "I am allergic to sesame")
    [slip] = api.get(KITCHEN).json()["new"]
    assert slip["needs_staff"] and "sesame" in slip["why"]

    def restock(how, name, count):
        return api.post(f"{KITCHEN}/stock/{how}", json={"name": name, "count": count})

    assert restock("add", "margherita", 3).json() == {"name": "pizza", "group": "", "left": 3}
    assert [
        restock("set", name, count).json()["left"] for name, count in [("cheese", 0), ("soda", None)]
    ] == [0, None]
    assert [restock("add", "pizza", count).status_code for count in (-4, 10**30, 1.5, True)] == [400] * 4
    assert [each["name"] for each in api.get(KITCHEN).json()["running_out"]] == ["cheese", "pizza", "pasta"]
    assert api.get("/api/v1/refunds").status_code == 404


def test_an_order_from_another_system_is_not_counted_as_a_conversation(site):
    served = site("restaurant")
    api = served.with_key()
    place(api, {"item": "burger"}).raise_for_status()
    served.chat("Hello")
    assert api.get("/api/v1/analytics").json()["conversations"] == 1
