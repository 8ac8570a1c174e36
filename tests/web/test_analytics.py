"""What the analytics count, and their page."""

from datetime import UTC, datetime

import pytest
from helpers import Chat, Clock, Obedient
from playwright.sync_api import expect
from sites import MARKUP, PHONE, barriers

from deskhand import Context, Desk, Reply, Source, Unavailable, tool
from deskhand.core import spending
from deskhand.core.effort import Usage
from deskhand.office.inbox import Inbox
from deskhand.office.insight import review
from deskhand.office.insight.period import Span
from deskhand.office.insight.report import report
from deskhand.office.refunds import Refunds

RETURNS, UNKNOWN, PERSON = "What is your return policy?", "Are you hiring?", "I want to talk to a person"


@pytest.fixture
async def shop(embedder, starter, clock):
    clock.now = datetime.now(UTC)  # The sample orders are dated from when the starter was made.
    async with Desk.open(starter("shop"), clock=clock) as desk:
        yield desk


async def outcomes(desk, span=Span.WEEK):
    return {ending: count for ending, count in (await report(desk, span)).outcomes.items() if count}


@pytest.mark.parametrize(
    ("messages", "ending"),
    [
        ([RETURNS, "thanks!"], "by_assistant"),
        ([RETURNS, "ok", "that worked"], "by_assistant"),
        ([RETURNS, "5 stars"], "by_assistant"),
        ([RETURNS], "unconfirmed"),
        ([RETURNS, "ok"], "unconfirmed"),
        ([RETURNS, "no thanks"], "unconfirmed"),
        ([RETURNS, "3 stars"], "unconfirmed"),
        ([RETURNS, "thanks!", "1 star"], "rated_poorly"),
        ([RETURNS, "thanks!", UNKNOWN], "abandoned"),
        (["hello", "thanks"], "abandoned"),
        ([UNKNOWN], "abandoned"),
        ([UNKNOWN, "3 stars", "thanks"], "abandoned"),
        (["Refund the laptop"], "abandoned"),
        (["Refund the laptop", "no", "thanks"], "abandoned"),
        (["Refund the laptop", "yes", "thanks"], "with_staff"),
        (["I was charged twice", "thanks"], "with_staff"),
        ([PERSON], "with_staff"),
        ([PERSON, "I fixed it myself"], "by_assistant"),
    ],
)
async def test_only_evidence_resolves_a_conversation(shop, clock, messages, ending):
    await Chat(shop, user="john@example.com")(*messages)
    clock.advance(hours=1)
    assert await outcomes(shop) == {ending: 1}


async def test_a_customer_who_has_just_written_has_not_left(shop, clock):
    await Chat(shop)(UNKNOWN)
    clock.advance(minutes=29)
    assert await outcomes(shop) == {"under_way": 1}


async def test_a_cart_is_abandoned_until_its_order_is_placed(embedder, starter, clock):
    async with Desk.open(starter("restaurant"), clock=clock) as desk:
        await Chat(desk, "left")("two sodas", "thanks")
        turn = await Chat(desk, "stayed")("I am Alice, at table 7. Two sodas, please.", "yes")
        assert turn.actions[-1].status == "done"
        clock.advance(hours=1)
        assert await outcomes(desk) == {"abandoned": 1, "by_assistant": 1}


async def test_thanks_are_heard_whatever_the_brain_and_the_language(embedder, starter, clock):
    class Quoting:
        async def propose(self, view):
            return Reply("De nada.") if view.history else Reply("Sí.", sources=(Source("a.md", "A"),))

    async with Desk.open(starter("shop"), clock=clock, brain=Quoting()) as desk:
        await Chat(desk)("Hola, ¿puedo devolver un pedido que ya ha llegado?", "muchas gracias")
        assert await outcomes(desk) == {"by_assistant": 1}


async def test_a_refund_counts_once_it_is_paid_and_not_if_it_fails(shop, clock):
    await Chat(shop, "paid", "john@example.com")("Refund the laptop", "yes")
    await Chat(shop, "failed", "C-1004")("I want a refund for ORD-5007", "yes")
    [before] = (await report(shop, Span.WEEK)).refunds
    assert (before.currency, before.count, before.pending[-1], sum(before.paid)) == ("USD", 2, 144_000, 0)
    await Refunds(shop, "Sam").paid("ORD-5003")
    await Refunds(shop, "Sam").fail("ORD-5007", "The card is closed.")
    clock.advance(days=1)
    made = await report(shop, Span.WEEK)
    [after] = made.refunds
    assert (after.count, after.paid, sum(after.pending)) == (1, [0, 0, 0, 0, 0, 120_000, 0], 0)
    assert made.outcomes["by_assistant"] == 1


async def test_a_wait_runs_until_a_reply_that_the_customer_sees(shop, clock):
    inbox = Inbox(shop, "Sam")
    for name, seconds in [("a", 30), ("b", 200), ("c", 7200)]:
        await Chat(shop, name)(PERSON)
        await inbox.note(name, "Looking into it.")
        clock.advance(seconds=seconds)
        await inbox.reply(name, "Hello!")
        await inbox.resolve(name)
    await Chat(shop, "a")("thanks")
    await Chat(shop, "d")(PERSON)
    waits = (await report(shop, Span.WEEK)).waits
    assert (waits.replied, waits.not_replied) == (3, 1)
    assert (waits.median_seconds, waits.nine_in_ten_seconds) == (200, 7200)
    assert [(band.from_minutes, band.count) for band in waits.bands if band.count] == [
        (0, 1),
        (1, 1),
        (60, 1),
    ]
    assert await outcomes(shop) == {"by_staff": 3, "with_staff": 1}


async def test_subjects_and_ratings_count_each_conversation_once(shop):
    await Chat(shop, "a")(RETURNS, RETURNS, "2 stars", "4 stars")
    await Chat(shop, "b")("I was charged twice", "5 stars")
    await Chat(shop, "c")(UNKNOWN)
    made = await report(shop, Span.WEEK)
    topics, articles, tools = (
        {rank.name: rank.conversations for rank in ranks}
        for ranks in (made.subjects.topics, made.subjects.articles, made.subjects.tools)
    )
    assert topics == {"general": 1, "wrong_charge": 1}
    assert articles == {"Returns and refund policy": 1}
    assert tools == {"take_feedback": 2, "open_ticket": 1}
    assert (made.ratings.count, made.ratings.average) == (2, 4.5)


async def test_days_are_the_teams_own_across_a_change_of_the_clocks(embedder):
    clock = Clock()
    async with Desk({"staff": {"timezone": "America/New_York"}}, brain=Obedient(), clock=clock) as desk:
        # The clocks go forward on the 14th, and midnight moves from 05:00 UTC to 04:00.
        for day, hour in [(10, 4), (10, 5), (14, 4), (15, 4), (16, 12)]:
            clock.now = datetime(2027, 3, day, hour, 30, tzinfo=UTC)
            await desk.chat("hello")
        made = await report(desk, Span.WEEK)
        assert [day.day for day in made.days] == [10, 11, 12, 13, 14, 15, 16]
        assert list(map(sum, zip(*made.volume.values(), strict=True))) == [1, 0, 0, 1, 0, 1, 1]
        assert (await report(desk, Span.MONTH)).conversations == 5


async def test_a_backlog_is_owned_up_to_and_worked_off(shop, monkeypatch):
    monkeypatch.setattr(review, "MOST_AT_ONCE", 2)
    for name in "abc":
        await Chat(shop, name)(RETURNS, "thanks")
    first, second = await report(shop, Span.WEEK), await report(shop, Span.WEEK)
    assert [(each.is_complete, each.outcomes["by_assistant"]) for each in (first, second)] == [
        (False, 2),
        (True, 3),
    ]


@tool
def look_up(ctx: Context) -> str:
    """Look something up."""
    raise Unavailable


@tool(confirm="Send it?")
def send_parcel(ctx: Context) -> str:
    """Send a parcel."""
    raise ConnectionError


def spend(served, model, micros):
    with served.desk.wiring.database.writing() as db:
        today = spending.day_of(served.desk.wiring.clock(), served.desk.wiring.settings)
        spending.add(db, today, model, Usage(2, 900, 100, micros))


def test_errors_and_cost_are_reported_to_a_key(site):
    served = site("faq", brain=Obedient(), tools=[look_up, send_parcel])
    served.chat("look_up", "send_parcel", "yes")
    spend(served, "openai:small", 1500)
    spend(served, "openai:large", 20_000)
    api = served.with_key(role="agent")
    made = api.get("/api/v1/analytics", params={"days": 7}).json()
    assert (made["errors"]["tool_failed"][-1], made["errors"]["outcome_unknown"][-1]) == (1, 1)
    assert made["cost"]["micros"] == [0, 0, 0, 0, 0, 0, 21_500]
    assert [(each["model"], each["calls"]) for each in made["cost"]["models"]] == [
        ("openai:large", 2),
        ("openai:small", 2),
    ]
    assert served.client().get("/api/v1/analytics").status_code == 401


@pytest.mark.parametrize("days", ["8", "-1", "week"])
def test_another_period_is_refused(site, days):
    served = site("faq")
    assert served.staff().get("/staff/analytics", params={"days": days}).status_code == 400
    assert "7, 30 or 90" in served.with_key().get("/api/v1/analytics", params={"days": days}).text


def test_the_page_draws_its_charts_for_everyone(site, tab):
    served = site("shop")
    page = served.sign_in(tab(), "Ana", "agent")
    page.get_by_role("link", name="Analytics").click()
    expect(page.get_by_text("No conversation began in these 30 days")).to_be_visible()
    assert barriers(page) == []
    (served.folder / "knowledge/parking.md").write_text(
        f"---\ntitle: Parking {MARKUP}\n---\nParking is free behind the shop."
    )
    served.chat("Is parking free?", "thanks", "5 stars", conversation="a")
    served.chat("Refund the laptop", "yes", PERSON, conversation="b", user="john@example.com")
    spend(served, MARKUP, 1500)
    page.get_by_role("link", name="7 days").click()
    expect(page.get_by_role("img", name="Conversations by day: 2 in all")).to_be_visible()
    expect(page.get_by_role("img", name="Refunds in USD by day: $1,200 in all")).to_be_visible()
    expect(page.get_by_role("img", name="Model cost by day: $0.0015 in all")).to_be_visible()
    expect(page.get_by_role("row", name="Resolved by the assistant 1 50%")).to_be_visible()
    expect(page.get_by_role("row", name=f"Parking {MARKUP}")).to_be_visible()
    assert page.locator("main :is(img, b)").count() == 0
    heights = [block.bounding_box()["height"] for block in page.locator(".wide rect").all()]
    assert heights == [page.locator(".wide svg").bounding_box()["height"] / 2] * 2
    page.get_by_text("Figures by day").first.click()
    expect(page.get_by_role("region", name="Conversations by day").get_by_role("row")).to_have_count(8)
    assert barriers(page) == []
    page.set_viewport_size(PHONE["viewport"])
    page.emulate_media(color_scheme="dark")
    assert barriers(page) == []
    assert page.evaluate("main.scrollWidth <= main.clientWidth")
