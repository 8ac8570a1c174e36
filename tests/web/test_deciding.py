"""The pages of approvals and refunds."""

import re
from concurrent.futures import ThreadPoolExecutor

from helpers import Obedient, mailed_codes, records, refunds
from playwright.sync_api import expect
from sites import MARKUP, barriers, words

from deskhand import Caller, Context, Customer, Plan, tool
from deskhand.core import customers


def paths(answer, step):
    return re.findall(rf'action="/staff([^"]+/{step})"', answer.text)


def ask_refund(served, order, conversation="c1"):
    served.chat(f"I want a refund for {order}", "yes", conversation=conversation, user="C-1004")


def latest_reply(served, conversation="c1"):
    return served.run(served.desk.history(conversation, caller=Caller("C-1004")))[-1].text


def test_a_request_shows_the_facts_needed_to_decide(site):
    served = site("shop")
    ana = served.staff("Ana", "agent")
    assert "Nothing to approve" in words(ana.get("/staff/approvals"))
    ask_refund(served, "ORD-5007", "earlier")
    asking = "I want a refund for ORD-5006", "maria@example.com, PIN 1111", "maria@example.com, PIN 2468"
    served.chat(*asking, conversation="a/b?")
    served.run(served.desk.run_due())
    served.chat(mailed_codes(served.folder)[-1], "yes", conversation="a/b?")
    page = ana.get("/staff/approvals")
    for fact in [
        "Approve $2,400.00",
        "Why it needs approval",
        "María José O'Neill C-1004",
        "By PIN just now By mailed code just now 1 wrong try",
        "$240.00 on ORD-5007 pending",
        "9 days old 3 × Studio Monitor $800.00 each",
        "hours left",
    ]:
        assert fact in words(page)
    assert 'href="/staff/inbox/a%2Fb%3F"' in page.text


def credit_desk(site, ran, **options):
    """Has one tool, which needs approval, and which loses its connection when it is told "lose"."""

    def plan(ctx: Context, note: str) -> Plan[str]:
        return Plan(note, f"Add credit for {MARKUP}?", record=f"{note} {MARKUP}", approval=MARKUP)

    @tool(plan=plan)
    def add_credit(ctx: Context, note: str) -> str:
        """Add credit."""
        ran.append(note)
        if note == "lose":
            raise ConnectionError
        return "Credited."

    served = site("shop", tools=[add_credit], brain=Obedient(), **options)
    with served.desk.wiring.database.writing() as db:
        customers.save(db, Customer("C-1004", MARKUP, "maria@example.com"))
    served.ask = lambda note: served.chat(f"add_credit note={note}", "yes", conversation=note, user="C-1004")
    return served


def test_colleagues_who_press_together_decide_once(site):
    served = credit_desk(site, ran := [])
    served.ask("first")
    staff = [served.staff(), served.staff("Ana", "agent")]
    [approve] = paths(staff[0].get("/staff/approvals"), "approve")
    with ThreadPoolExecutor(4) as together:
        answers = list(together.map(lambda each: each.submit(approve), staff * 2))
    assert sorted(each.status_code for each in answers) == [200, 400, 400, 400]
    assert staff[1].submit(approve.replace("approve", "reject")).status_code == 400
    assert (ran, [row["event"] for row in records(served.desk, "audit")].count("approved")) == (["first"], 1)


def test_an_unknown_outcome_is_settled_and_a_late_request_times_out(site, clock):
    served = credit_desk(site, [], clock=clock)
    served.ask("lose")
    sam = served.staff()
    assert sam.submit(*paths(sam.get("/staff/approvals"), "approve")).status_code == 400
    page = sam.get("/staff/approvals")
    assert "Outcome unknown" in page.text and MARKUP not in page.text
    assert "Nothing to approve" in sam.submit(*paths(page, "settle"), happened="false").text
    assert records(served.desk, "audit")[-1]["event"] == "failed"
    served.ask("late")
    clock.advance(days=30)
    assert "Timed out" in served.staff().get("/staff/approvals").text


def test_a_double_click_decides_one_request_and_a_reason_reaches_the_customer(site, tab):
    served = credit_desk(site, ran := [])
    page = served.sign_in(tab())
    page.get_by_role("link", name="Approvals").click()
    expect(page.get_by_text("Nothing to approve")).to_be_visible()
    served.ask("first")
    served.ask("second")
    expect(page.get_by_role("article")).to_have_count(2)
    page.get_by_role("button", name="Approve").first.dblclick(delay=150)
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_text("Reject…").click()
    page.get_by_label("Reason").fill("It was signed for.")
    assert barriers(page) == [] and page.locator("main img").count() == 0
    page.get_by_role("button", name="Reject", exact=True).click()
    expect(page.get_by_text("Rejected")).to_be_visible()
    assert ran == ["first"] and "It was signed for." in latest_reply(served, "second")

    page.get_by_role("link", name="Refunds").click()
    expect(page.get_by_text("No refund is pending")).to_be_visible()
    assert barriers(page) == []


def test_a_refund_is_received_and_paid_or_fails(site):
    served = site("shop")
    with served.desk.wiring.database.writing() as db:
        customers.save(db, Customer("C-1004", MARKUP, "maria@example.com"))
    ask_refund(served, "ORD-5007")
    ask_refund(served, "ORD-5008", "c2")
    ana = served.staff("Ana", "agent")
    page = ana.get("/staff/refunds")
    assert MARKUP not in page.text and MARKUP in words(page)
    assert re.search(r"To pay 1 .*\$53\.00.* Waiting for the goods 1 .*\$240\.00.*maria@", words(page))
    assert "ORD-5008" not in ana.get("/staff/refunds", params={"q": "5007"}).text

    ana.submit(paths(page, "fail")[0], reason="The card is closed.")
    assert "The card is closed." in latest_reply(served, "c2")
    [paid] = paths(ana.submit(*paths(page, "received")), "paid")
    assert "Paid ORD-5007 $240.00 Ana" in words(ana.submit(paid))
    assert ana.submit(paid).status_code == 409
    assert sorted(refunds(served.desk)) == [("ORD-5007", "240.00", "done"), ("ORD-5008", "53.00", "failed")]
    assert ana.get("/staff/kitchen").status_code == 404


def test_requests_show_while_the_shops_own_system_is_down(site, monkeypatch):
    served = site("shop")
    ask_refund(served, "ORD-5007")

    def down(self, db, customer):
        raise ConnectionError

    monkeypatch.setattr("deskhand.skills.shop.orders.OwnOrders.of_customer", down)
    assert "$240.00" in served.staff().get("/staff/refunds").text
