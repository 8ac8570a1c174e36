import pytest
from helpers import Chat, records

from deskhand import Call, Desk, InputError, Kitchen, SetupError
from deskhand.office.imports import import_file
from deskhand.office.rehearsal import Script, play
from deskhand.office.samples import Samples

MENU = """name,price,stock,aliases,option_groups,group
soup,4.50,10,broth|hot one,sides|extras,
tea,2,,hot one,,
bread,1,3,,,
bread,0.50,6,,,sides
butter,,4,,,sides
butter,,5,,,extras
"""


class TwoSoups:
    async def propose(self, view):
        changes = [{"do": "add", "item": "soup", "quantity": 2}]
        return Call("update_cart", {"changes": changes, "name": "Ana", "table": 7})


class Till:
    def __init__(self):
        self.events = []

    def receive(self, event):
        self.events.append((event.order.number, event.kind))


@pytest.fixture
def till():
    return Till()


@pytest.fixture
async def desk(tmp_path, clock, till):
    settings = {"skills": ["restaurant"], "knowledge": {"embedding_model": "none"}}
    async with Desk(settings, brain=TwoSoups(), clock=clock, point_of_sale=till) as desk:
        (file := tmp_path / "menu.csv").write_text(MENU)
        import_file(desk.wiring, "menu", file)
        yield desk


@pytest.fixture
def kitchen(desk):
    return Kitchen(desk, "Sam")


async def order(desk, conversation="c1"):
    await (chat := Chat(desk, conversation))("Two soups for Ana at table 7", "yes")
    return chat


def by_staff(desk):
    entries = (row for row in records(desk, "audit") if row["actor"] == "staff:Sam")
    return [(row["event"], row["record"], row["rule"]) for row in entries]


async def left(kitchen):
    return [each.left for each in await kitchen.stock()]


async def test_orders_go_through_their_stages(desk, kitchen):
    for conversation in "abc":
        await order(desk, conversation)
    await kitchen.preparing("ord-1002")
    await kitchen.served("1001")
    waiting = await kitchen.orders()
    assert [(each.number, each.status) for each in waiting] == [
        ("ORD-1002", "preparing"),
        ("ORD-1003", "placed"),
    ]
    assert kitchen.slip(waiting[0]) == ["2 × soup"]
    assert [each.status for each in await kitchen.orders(finished=True)] == ["served", "preparing", "placed"]
    assert by_staff(desk) == [("order_preparing", "ORD-1002", None), ("order_served", "ORD-1001", None)]
    row = records(desk, "orders")[0]
    assert (row["total"], row["status"], row["table"], row["conversation"]) == ("9.00", "served", 7, "a")
    assert row["items"] == [{"item": "soup", "quantity": 2, "options": [], "without": [], "price": "4.50"}]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("preparing", "preparing", "is already preparing"),
        ("served", "preparing", "is served, so it cannot"),
        ("served", "cancel", "is served, so it cannot"),
        ("cancel", "served", "is cancelled, so it cannot"),
        ("cancel", "cancel", "is already cancelled"),
    ],
)
async def test_an_illegal_move_changes_nothing(desk, kitchen, first, second, message):
    await order(desk)
    await getattr(kitchen, first)("1001")
    before = await left(kitchen), records(desk, "orders"), by_staff(desk)
    with pytest.raises(InputError, match=message):
        await getattr(kitchen, second)("1001")
    assert (await left(kitchen), records(desk, "orders"), by_staff(desk)) == before


@pytest.mark.parametrize("number", ["1002", "soup", "", "9" * 40])
async def test_an_unknown_order_is_named(desk, kitchen, number):
    await order(desk)
    with pytest.raises(InputError, match="There is no order"):
        await kitchen.served(number)


@pytest.mark.parametrize(("is_started", "soups"), [(False, 10), (True, 8)])
async def test_cancelling_tells_everyone_and_returns_what_was_not_cooked(
    desk, kitchen, till, is_started, soups
):
    chat = await order(desk)
    if is_started:
        await kitchen.preparing("1001")
    await kitchen.cancel("1001", "The stove is out.")
    await desk.engine.worker.catch_up()
    told = (await chat.said_by("assistant"))[-1]
    assert "cancel order ORD-1001" in told
    assert "The stove is out." in told
    assert (await left(kitchen))[0] == soups
    assert sorted(till.events) == [("ORD-1001", "cancelled"), ("ORD-1001", "placed")]
    assert "stove" not in str(records(desk, "audit"))


async def test_stock_is_added_to_set_and_left_uncounted(desk, kitchen):
    assert (await kitchen.add_stock("Broth", 5)).name == "soup"
    await kitchen.set_stock("tea", 0)
    await kitchen.set_stock("bread", None)
    await kitchen.add_stock("butter", -1, group="Sides")
    assert await left(kitchen) == [15, 0, None, 6, 3, 5]
    assert [entry[1:] for entry in by_staff(desk)] == [
        ("soup", "add:5"),
        ("tea", "set:0"),
        ("bread", "unlimited"),
        ("sides|butter", "add:-1"),
    ]


@pytest.mark.parametrize(
    ("name", "count", "group", "message"),
    [
        ("sopu", 1, "", "Did you mean 'soup'?"),
        ("soup", -11, "", "leaves -1 of soup"),
        ("soup", 10**20, "", "from 0 to 1,000,000,000"),
        ("tea", 1, "", "unlimited"),
        ("hot one", 1, "", "fits several: soup, tea"),
        ("butter", 1, "", r"butter \(group sides\), butter \(group extras\)"),
        ("butter", 1, "side", "Did you mean 'sides'?"),
    ],
)
async def test_a_bad_restock_says_why(desk, kitchen, name, count, group, message):
    with pytest.raises(InputError, match=message):
        await kitchen.add_stock(name, count, group=group)
    assert (await left(kitchen), by_staff(desk)) == ([10, None, 3, 6, 4, 5], [])


async def test_a_test_conversation_cannot_ask_for_a_shops_column(desk):
    script = Script(name="a", turns=[{"say": "hi"}], records={"orders": [{"tracking": "1"}]})
    with pytest.raises(SetupError, match="orders have no 'tracking'"):
        await play(desk, script, Samples())
