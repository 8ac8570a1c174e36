import re

from helpers import records
from playwright.sync_api import expect
from sites import MARKUP, barriers

from deskhand import Inbox, Money
from deskhand.skills.restaurant import menu
from deskhand.skills.restaurant.menu import Entry


def stock_of(served):
    return {row["name"]: row["stock"] for row in records(served.desk, "menu")}


def test_a_cook_works_the_board_and_the_stock(site, tab):
    served = site("restaurant")
    page = served.sign_in(tab(), "Ana", "agent")
    page.get_by_role("link", name="Kitchen").click()
    new, preparing, past = (page.get_by_role("region", name=each) for each in ("New", "Preparing", "Lately"))
    expect(new).to_contain_text("New orders appear here")
    served.chat("Two burgers with cheese and no onions for Lee at table 7", "yes")
    served.chat("A salad to go for Kim", "yes", conversation="c2")
    expect(new).to_contain_text(
        re.compile(r"Table 7.*Lee.*2 ×.*burger.*\+ cheese.*No onions.*Takeaway", re.S)
    )
    new.get_by_role("button", name="Start").first.dblclick(delay=150)
    served.chat("I forgot to say that I am allergic to sesame")
    expect(preparing.get_by_role("link", name="Read the chat")).to_have_attribute("href", "/staff/inbox/c1")
    assert barriers(page) == []
    preparing.get_by_role("button", name="Served").click()
    expect(past).to_contain_text("2 × burger")

    new.get_by_role("link", name="Cancel").click()
    page.get_by_label("Reason").fill("The lettuce has run out.")
    assert barriers(page) == []
    page.get_by_role("button", name="Cancel the order").click()
    expect(past).to_contain_text("Cancelled")
    assert "The lettuce has run out." in served.run(served.desk.history("c2"))[-1].text

    page.get_by_role("link", name="Stock", exact=True).click()
    page.get_by_label("Search the menu").fill("margherita pizza")
    page.keyboard.press("Enter")
    expect(page.locator(".stock li")).to_have_count(1)
    page.get_by_label("How many pizza").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Low: 4 left")).to_be_visible()
    assert barriers(page) == []
    page.get_by_role("button", name="Sold out").click()
    expect(page.locator(".left")).to_have_text("Sold out")


def test_a_warning_stays_while_staff_hold_the_conversation(site, clock):
    served = site("restaurant", clock=clock)
    served.chat("A burger for Lee at table 7", "yes")
    sam, inbox = served.staff(), Inbox(served.desk, "Sam")

    def board():
        return sam.get("/staff/kitchen").text

    assert "Read the chat" not in board()
    clock.advance(seconds=5)
    served.chat("I am allergic to sesame")
    assert "<span>I am allergic to sesame</span>" in board()
    served.run(inbox.take("c1"))
    assert "sesame" in board()
    served.run(inbox.resolve("c1"))
    clock.advance(minutes=25)
    assert "Read the chat" not in board() and "25 min" in board()
    assert [sam.submit("/kitchen/orders/ORD-1001/served").status_code for _ in range(2)] == [200, 409]
    clock.advance(minutes=61)
    assert "ORD-1001" not in board()
    assert sam.get("/staff/refunds").status_code == 404


def test_stock_of_a_long_menu_with_any_names(site):
    served, price = site("restaurant"), Money(100, "USD")
    entries = {Entry(f"dish {each}", price): 50 for each in range(300)}
    with served.desk.wiring.database.writing() as db:
        menu.replace(db, entries | {Entry(MARKUP, price): 2, Entry("egg", price, group=MARKUP): None})
    sam = served.staff()
    assert "202 more" in sam.get("/staff/kitchen/stock").text
    for page in ("/staff/kitchen", "/staff/kitchen/stock?low=1"):
        shown = sam.get(page).text
        assert "2 left" in shown and "dish 1" not in shown and MARKUP not in shown

    assert sam.submit("/kitchen/stock/add?q=bold", name=MARKUP, count="10").url.query == b"q=bold"
    assert MARKUP not in sam.submit("/kitchen/stock/set?q=egg", name="egg", group=MARKUP, count="0").text
    sam.submit("/kitchen/stock/unlimited", name="dish 7")
    for count in ("", "-1", "1.5", "²", "9" * 15, "9" * 5000):
        assert sam.submit("/kitchen/stock/add", name="dish 8", count=count).status_code == 400
    left = stock_of(served)
    assert [left[name] for name in (MARKUP, "egg", "dish 7", "dish 8")] == [12, 0, None, 50]
