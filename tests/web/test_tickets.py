import re

from playwright.sync_api import expect
from sites import MARKUP, PHONE, barriers, words

from deskhand import Caller, Inbox

PERSON = "I want to talk to a person"


def numbers(answer):
    return [int(each) for each in re.findall(r'id="row-TKT-(\d+)"', answer.text)]


def test_a_ticket_is_taken_noted_and_resolved(site, tab):
    served = site("saas")
    page = served.sign_in(tab(**PHONE), "Ana", "agent")
    page.get_by_role("link", name="Tickets").click()
    served.chat(f"I was charged twice this month {MARKUP}", user="C-2002")
    expect(page.locator(".ticket").first).to_contain_text(MARKUP)
    assert barriers(page) == []
    page.get_by_label("Team").select_option("billing")
    expect(page.locator(".ticket")).to_have_count(1)
    page.locator(".ticket").click()

    details = page.get_by_role("complementary", name="Details")
    expect(details).to_contain_text(re.compile("Ben Okafor.*Other tickets.*TKT-0991", re.S))
    expect(page.get_by_role("link", name="Read and reply")).to_have_attribute("href", "/staff/inbox/c1")
    page.get_by_role("button", name="Take").click()
    expect(page.get_by_text("Ana took this.")).to_be_visible()
    page.get_by_label("New note").fill(MARKUP)
    page.get_by_role("button", name="Add note").click()
    expect(page.locator("#notes")).to_contain_text(MARKUP)
    expect(page.get_by_label("New note")).to_have_value("")
    page.locator("summary", has_text="Priority").click()
    assert barriers(page) == []
    page.get_by_role("button", name="Urgent").click()
    expect(page.get_by_text("Ana set the priority to urgent.")).to_be_visible()
    page.get_by_role("button", name="Resolve", exact=True).press("Enter")
    expect(page.locator("#ticket-head .tag").first).to_have_text("Resolved")
    assert page.locator("main :is(img, b)").count() == 0
    assert served.run(Inbox(served.desk, "Ana").read("c1"))[0].status == "resolved"


def test_views_filters_and_search(site):
    served = site("saas")
    served.chat("Someone else is in my account")
    sam = served.staff()
    sam.submit("/tickets/1105/reassign", colleague="Sam")
    sam.submit("/tickets/991/note", text="Refunded by cheque.")

    def shown(**filters):
        return numbers(sam.get("/staff/tickets", params=filters))

    assert shown() == [1106, 1042]
    assert shown(view="all") == [1106, 1105, 1042, 991]
    assert shown(view="pending") == shown(view="mine") == shown(q="crm") == [1105]
    assert shown(team="security") == shown(priority="urgent") == [1106]
    assert shown(view="resolved") == shown(q="cheque") == shown(q="ben@example.com") == [991]
    assert shown(q="1042") == shown(q="nguyen") == [1042]
    assert "Nothing found" in words(sam.get("/staff/tickets?q=zebra"))


def test_a_higher_priority_moves_its_conversation_up_the_queue(site):
    served = site("saas")
    for conversation in ("first", "second"):
        served.chat(PERSON, conversation=conversation)
    served.staff().submit("/tickets/TKT-1107/priority", priority="urgent")
    assert "number 1" in served.chat("Where am I in the queue?", conversation="second").reply
    assert "number 2" in served.chat("Where am I in the queue?", conversation="first").reply


def test_a_ticket_is_not_resolved_under_a_colleague(site):
    served = site("saas")
    served.chat(PERSON)
    served.run(Inbox(served.desk, "Ana").take("c1"))
    sam = served.staff()
    refused = sam.submit("/tickets/TKT-1106/status", status="resolved")
    assert refused.status_code == 400 and "Ana has this" in refused.text
    assert 1106 in numbers(sam.get("/staff/tickets"))


def test_a_customer_never_hears_a_note(site):
    served = site("saas")
    served.staff().submit("/tickets/TKT-1042/note", text="Probably a fraudster.")
    turn = served.chat("What's happening with ticket TKT-1042?", user="C-2001")
    assert "password reset" in turn.reply
    history = served.run(served.desk.history("c1", caller=Caller("C-2001")))
    assert "fraudster" not in repr((turn, history))


def test_wrong_input_changes_nothing(site):
    sam = site("saas").staff()
    for step, fields in (
        ("note", {"text": " "}),
        ("note", {"text": "a" * 20_000}),
        ("priority", {"priority": "highest"}),
        ("status", {"status": MARKUP}),
        ("reassign", {"team": "nobody's"}),
        ("reassign", {}),
    ):
        refused = sam.submit(f"/tickets/TKT-1042/{step}", **fields)
        assert refused.status_code == 400 and MARKUP not in refused.text
    assert "No notes yet" in sam.submit("/tickets/TKT-1042/status", status="open").text
    assert {sam.get(f"/staff/tickets/{name}").status_code for name in ("7", "x", "9" * 30, "²")} == {404}
