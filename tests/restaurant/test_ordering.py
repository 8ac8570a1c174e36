"""From a cart to the kitchen, on the starter desk and on desks with rules of their own."""

from pathlib import Path

import pytest
from helpers import Chat, new_tickets, records, statuses
from menus import CAFE, PIZZERIA, cart, orders, stock

from deskhand import Approvals, Desk, Kitchen, OrderSteps, Problem, Refused, SetupError
from deskhand.office.rehearsal import play, read_scripts
from deskhand.office.samples import Samples

pytestmark = pytest.mark.usefixtures("embedder")

FULL = "I'm Ann at table 7: two burgers, two fries and three sodas"


async def test_orders_in_other_words_go_as_written(diner, tmp_path):
    scripts = read_scripts(Path(__file__).parents[2] / "benchmarks/data/scenarios/restaurant.yaml")
    played = [
        await play(diner, script, Samples.read(tmp_path / "restaurant/samples.yaml")) for script in scripts
    ]
    assert [each.differences for each in played] == [[]] * len(scripts)


async def test_nothing_is_placed_before_a_plain_yes(diner):
    chat, before = Chat(diner), stock(diner)
    for message in (FULL, "yes if it's free", "how much is the salad?", "ok, thanks", "no"):
        await chat(message)
    assert (orders(diner), stock(diner)) == ([], before)
    assert (await chat("yes")).reply.endswith("$41.43. Shall I place it?")
    turn = await chat("yes")
    assert (statuses(turn), cart(turn)) == ([("place_order", "done")], "2 burger; 2 fries; 3 soda")
    assert (orders(diner), stock(diner)["burger"]) == ([("ORD-1001", "41.43", "placed")], 8)
    await chat("yes")
    assert len(orders(diner)) == 1


async def test_all_problems_are_told_at_once(diner):
    turn = await Chat(diner)("table 99: a pizza, six pastas, a lobster and a burger with truffles")
    told = ("lobster", "sold out of the pizza", "only 5", "truffles", "1 to 50", "your name", "$87.94")
    assert [each for each in told if each not in turn.reply] == []
    assert cart(turn) == "5 pasta; 1 burger"


async def test_a_yes_to_the_rest_places_the_rest(diner):
    offer = await Chat(diner)("Bob, table 3: a pizza, a salad and two sodas")
    assert ("We do have the pasta" in offer.reply, orders(diner)) == (True, [])
    await Chat(diner)("yes please")
    assert orders(diner) == [("ORD-1001", "14.47", "placed")]


async def test_the_loser_of_a_race_is_offered_what_is_left(diner):
    ann, bob = Chat(diner, "ann"), Chat(diner, "bob")
    await ann("Ann, table 1, five pastas")
    await bob("Bob, table 2, a pasta and a soda")
    await ann("yes")
    turn = await bob("yes")
    assert ("sold out of the pasta" in turn.reply, cart(turn), len(orders(diner))) == (True, "1 soda", 1)
    await bob("yes")
    assert (orders(diner)[1][1], stock(diner)["pasta"]) == ("2.49", 0)


async def test_a_second_order_keeps_the_table_and_either_can_be_cancelled(diner):
    chat = Chat(diner)
    await chat(FULL, "yes")
    assert "Ann, table 7:\n\n- 1 × soda" in (await chat("another soda please")).reply
    await chat("yes")
    assert "3 × soda) or ORD-1002 (1 × soda)" in (await chat("cancel my order")).reply
    await chat("the first one", "yes")
    assert [status for _, _, status in orders(diner)] == ["cancelled", "placed"]
    assert (stock(diner)["burger"], stock(diner)["soda"]) == (10, 49)


async def test_an_order_cannot_be_cancelled_once_the_kitchen_has_started(diner):
    chat = Chat(diner)
    await chat(FULL, "yes", "cancel that")
    await Kitchen(diner, "Sam").preparing("ORD-1001")
    assert (await chat("yes")).outcome == "decline"
    assert "being prepared" in (await chat("where's my food?")).reply
    assert (orders(diner)[0][2], stock(diner)["burger"]) == ("preparing", 8)


@pytest.mark.parametrize("request_", ["status of ORD-{}", "cancel ORD-{}"])
async def test_another_tables_order_looks_like_none(diner, request_):
    await Chat(diner, "ann")(FULL, "yes")
    real, unreal = [
        (await Chat(diner, str(n))(request_.format(n))).reply.replace(str(n), "") for n in (1001, 1777)
    ]
    assert real == unreal


async def test_an_outsized_order_waits_for_staff_while_the_next_goes_on(diner):
    chat = Chat(diner)
    assert (await chat("25 sodas for Joe, table 1", "yes")).outcome == "route"
    assert "waiting for our team's approval" in (await chat("where's my order?")).reply
    assert (cart(await chat("a burger")), stock(diner)["soda"]) == ("1 burger", 50)
    approvals = Approvals(diner, "Sam")
    await approvals.approve((await approvals.waiting())[0].id)
    assert (orders(diner), stock(diner)["soda"]) == ([("ORD-1001", "62.25", "placed")], 25)
    assert cart(await chat("and fries")) == "1 burger; 1 fries"


async def test_a_high_total_needs_approval_and_an_absurd_count_is_refused(serving):
    desk = serving(PIZZERIA, rules={"approve_above_total": 25})
    assert (await Chat(desk, "a")("Joe, table 1, three pizzas", "yes")).outcome == "route"
    assert (await Chat(desk, "b")("Joe, table 1, 18,000 colas")).outcome == "decline"
    assert orders(desk) == []


async def test_a_cart_is_forgotten_by_the_next_meal(diner, clock):
    await Chat(diner)(FULL)
    clock.advance(hours=4)
    turn = await Chat(diner)("a soda")
    assert (cart(turn), "your name" in turn.reply) == ("1 soda", True)


async def test_options_and_tax_are_priced_and_an_options_stock_counts(serving):
    desk = serving(CAFE, rules={"tax_percent": "8.25"})
    turn = await Chat(desk)("Ann to go: two large lattes with oat milk and extra vanilla", "yes")
    assert ("$12.77: $11.80 and $0.97 tax" in turn.reply, stock(desk)) == (True, {"oat milk": 0})
    assert records(desk, "orders")[0]["table"] is None
    turn = await Chat(desk)("a small mocha with oat milk")
    assert ("short of oat milk" in turn.reply, cart(turn)) == (True, "1 mocha +small")


@pytest.mark.parametrize(
    ("rules", "asked"),
    [({"takeaway": False}, "Which table are you at?"), ({"tables": 0}, "Shall I place it?")],
)
async def test_a_restaurant_may_have_no_takeaway_or_no_tables(serving, rules, asked):
    assert (await Chat(serving(PIZZERIA, rules=rules))("a pizza to go for Ann")).reply.endswith(asked)


@pytest.mark.parametrize(
    ("messages", "is_placed"),
    [
        (["Ann, table 7, two pizzas and a cola"], True),
        (["two pizzas", "Ann, table 7"], True),
        (["Ann, table 7, two pizzas and a lobster"], False),
        (["two pizzas and a lobster", "Ann, table 7"], False),
        (["Ann, table 7, a pizza, no basil"], False),
        (["Ann, table 7, some bread"], False),
        (["Ann, a pizza to go at 7:30"], False),
        (["Ann, table 7, a pizza, it's for a picky eater"], False),
    ],
)
async def test_a_kiosk_places_at_once_only_what_it_has_fully_understood(serving, messages, is_placed):
    desk = serving(PIZZERIA, rules={"read_back": False})
    turn = await Chat(desk)(*messages)
    assert (len(orders(desk)), turn.reply.endswith("Shall I place it?")) == (is_placed, not is_placed)


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("what do you have?", "pizza: $16.99 (sold out)", "bacon"),
        ("how much are the fries?", "$3.99", "can't find"),
        ("what's in the pasta?", "basil and parmesan", "can't find"),
        ("what's in the soda?", "doesn't say", "allergens"),
        ("what sides do you have?", "salad: $9.49", "burger"),
        ("which dressings are there?", "ranch and vinaigrette", "bacon"),
        ("do you have a veggie burger?", "“veggie”", "Shall I"),
        ("is there gluten in the burger?", "gluten, sesame", "free"),
    ],
)
async def test_questions_are_answered_from_the_menu(diner, question, has, lacks):
    turn = await Chat(diner)(question)
    assert (has in turn.reply, lacks in turn.reply, cart(turn)) == (True, False, "")


async def test_a_question_beside_an_order_is_answered_first(diner):
    turn = await Chat(diner)("Ann, table 2, a burger. And what time do you close?")
    assert (turn.sources[0].path, cart(turn)) == ("opening-hours.md", "1 burger")
    turn = await Chat(diner)("add fries, and how much is the pasta?")
    assert ("$14.99" in turn.reply, cart(turn)) == (True, "1 burger; 1 fries")


@pytest.mark.parametrize(
    "message",
    [
        "are the fries gluten free?",
        "does the salad have nuts in it?",
        "is the burger halal?",
        "any dairy in the salad?",
        "a salad, no nuts please",
        "a burger, sesame makes my throat swell",
        "I have a sesame allergy, can I eat the burger?",
        "Ann, table 4, a salad. I'm allergic to peanuts",
    ],
)
async def test_staff_are_fetched_where_the_menu_cannot_settle_an_allergy(diner, message):
    turn = await Chat(diner)(message)
    assert (turn.outcome, new_tickets(diner)[0]["priority"], orders(diner)) == ("escalate", "high", [])


async def test_having_no_allergy_holds_nothing_up(diner):
    assert (await Chat(diner)("Ann, table 4, a salad. No allergies.")).reply.endswith("Shall I place it?")


class NoColaAlone(OrderSteps):
    def __init__(self):
        self.ran = []

    def validate(self, ctx, cart):
        self.ran.append("validate")
        alone = [Problem("Drinks come with food.")] if {line.item for line in cart.lines} == {"cola"} else []
        return [*super().validate(ctx, cart), *alone]

    def check_inventory(self, ctx, cart):
        self.ran.append("check_inventory")
        return super().check_inventory(ctx, cart)

    def confirm(self, tx, bill):
        self.ran.append("confirm")
        order = super().confirm(tx, bill)
        if bill.table == 13:
            raise Refused("That table is closed.")
        return order


async def test_each_step_can_be_replaced_and_they_run_in_order(serving):
    steps = NoColaAlone()
    chat = Chat(serving(PIZZERIA, order_steps=steps))
    assert "Drinks come with food." in (await chat("Ann, table 2, a cola")).reply
    await chat("and a pizza")
    steps.ran.clear()
    turn = await chat("yes")
    assert steps.ran == ["validate", "check_inventory", "confirm"]
    assert [each.partition(":")[0] for each in turn.decisions[1:4]] == [
        "validate",
        "check inventory",
        "confirm",
    ]


async def test_a_confirmation_that_fails_takes_no_stock(serving):
    desk = serving("name,price,stock\npizza,10,3\n", order_steps=NoColaAlone())
    assert (await Chat(desk)("Ann, table 13, a pizza", "yes")).outcome == "decline"
    assert (orders(desk), stock(desk)) == ([], {"pizza": 3})


class Till:
    def __init__(self, *faults):
        self.faults, self.events = list(faults), []

    async def receive(self, event):
        self.events.append(event)
        if self.faults:
            raise self.faults.pop()


async def test_the_point_of_sale_gets_an_order_under_one_id_after_a_failure_and_a_restart(
    serving, clock, tmp_path
):
    settings, down, up = {"database_url": f"sqlite:///{tmp_path}/desk.db"}, Till(OSError()), Till()
    desk = serving(PIZZERIA, settings=settings, point_of_sale=down)
    await Chat(desk)("Ann, table 2, a large pizza", "yes")
    await desk.run_due()
    clock.advance(minutes=1)
    again = serving(PIZZERIA, settings=settings, point_of_sale=up)
    for _ in range(2):
        await again.run_due()
    [event] = up.events
    assert (event.id, event.kind, str(event.order.total)) == (down.events[0].id, "placed", "12.00")


async def test_staff_are_alerted_to_an_order_that_the_point_of_sale_refuses(serving):
    desk = serving(PIZZERIA, point_of_sale=Till(Refused("No such till.")))
    await Chat(desk)("Ann, table 2, a pizza", "yes")
    await desk.run_due()
    assert "did not take order ORD-1001" in records(desk, "conversations")[0]["messages"][-1]["text"]


def test_a_desk_is_a_shop_or_a_restaurant():
    with pytest.raises(SetupError, match="shop or restaurant"):
        Desk({"skills": ["shop", "restaurant"]})
