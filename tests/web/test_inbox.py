import re

from helpers import new_tickets
from playwright.sync_api import expect
from sites import MARKUP, PHONE, barriers, words

from deskhand import Approvals, Customer, Inbox, Reply, ScriptedBrain
from deskhand.core import customers
from deskhand.office.tickets import Tickets

PERSON = "I want to talk to a person"
CHARGED_TWICE = "I was charged twice this month"
BREAK_IN = "Someone else is in my account"


def listed(answer):
    return re.findall(r'class="entry" id="row-([^"]+)"', answer.text)


def seen_by_customer(served, conversation="c1"):
    return [event.text for event in served.run(served.desk.history(conversation))]


def test_a_takeover_and_a_hand_back(site, tab):
    served = site("saas")
    page = served.sign_in(tab())
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    page.wait_for_function("() => sessionStorage.length")
    assert barriers(page) == []

    served.chat("How do I reset my password?", PERSON)
    expect(page.get_by_role("alert")).to_contain_text("A customer is waiting for a person.")
    expect(page).to_have_title(re.compile(r"\(1\) Inbox"))
    expect(page.locator(".entry")).to_contain_text("In the queue")
    page.get_by_role("alert").get_by_role("link", name="Open").click()
    transcript, box = page.get_by_role("region", name="Transcript"), page.get_by_label("Message")
    page.get_by_text("Answered from an article").click()
    expect(transcript.get_by_text("resetting-your-password.md")).to_be_visible()

    page.get_by_role("button", name="Take").dblclick(delay=250)
    expect(page.locator("#thread-head")).to_contain_text("With you")
    box.fill("Sam here.")
    assert served.chat("Hello?").outcome == "silent"
    expect(page.get_by_role("status")).to_contain_text("Hello?")
    expect(transcript.get_by_text("resetting-your-password.md")).to_be_visible()
    page.reload()
    expect(box).to_have_value("Sam here.")
    box.press("Control+Enter")
    expect(box).to_have_value("")

    page.get_by_label("Private note").check()
    for note in ("Their mail bounces.", "Ask for another address."):
        box.fill(note)
        page.get_by_role("button", name="Add note").click()
        expect(transcript).to_contain_text(note)
    assert seen_by_customer(served)[-2:] == ["Hello?", "Sam here."]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert barriers(page) == []

    page.get_by_role("button", name="Hand back").click()
    expect(page.get_by_role("button", name="Take")).to_be_visible()
    assert served.chat("What are your opening hours?").outcome == "answer"
    page.get_by_role("button", name="Resolve").click()
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    assert [each["status"] for each in new_tickets(served.desk)] == ["resolved"]


def test_on_a_phone_the_list_the_conversation_and_the_customer_take_turns(site, tab):
    served = site("shop")
    served.hire("Ana", "agent")
    served.chat("How long does express shipping take?", PERSON, user="C-1002")
    page = served.sign_in(tab(**PHONE))
    page.get_by_role("link", name="John Doe").click()
    page.get_by_role("link", name="Details").click()
    expect(page.get_by_text("ORD-5003")).to_be_in_viewport()
    assert barriers(page) == []
    page.get_by_role("link", name="Conversation", exact=True).click()
    page.get_by_text("Private note", exact=True).last.click()
    page.get_by_role("button", name="Suggest").click()
    expect(page.get_by_label("Message")).to_have_value(re.compile("express shipping takes 2–3"))
    page.get_by_text("Reassign").click()
    assert barriers(page) == []
    page.get_by_role("button", name="Ana").click()
    expect(page.get_by_role("button", name="Take over")).to_be_visible()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("alert")).to_contain_text("Ana has this conversation")
    expect(page.get_by_label("Message")).not_to_have_value("")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_queue_comes_first_and_the_list_is_filtered_by_team_and_priority(site):
    served = site("saas")
    for name, text in (("charge", CHARGED_TWICE), ("hack", BREAK_IN), ("queue", PERSON), ("hi", "Hello")):
        served.chat(text, conversation=name)
    sam = served.staff()

    def shown(**filters):
        return listed(sam.get("/staff", params=filters))

    assert shown() == ["queue", "hack", "charge"]
    assert shown(team="billing") == shown(priority="high") == ["charge"]
    assert shown(team="billing", priority="urgent") == []
    assert shown(view="all") == ["hi", "queue", "hack", "charge"]
    assert shown(view="all", team="security") == ["hack"]

    sam.submit("/inbox/take", conversation="charge")
    assert shown() == ["charge", "queue", "hack"]
    sam.submit("/inbox/write", conversation="charge", kind="reply", text="Which invoice?")
    assert (shown(), shown(view="mine")) == (["queue", "hack"], ["charge"])
    served.chat("The latest", conversation="charge")
    assert shown()[0] == "charge"
    sam.submit("/inbox/resolve", conversation="charge")
    assert (shown(view="resolved"), shown(view="staff")) == (["charge"], [])


def test_pages_hold_every_conversation_once(site, clock):
    served = site("saas", clock=clock)
    for number in range(60):
        served.chat((PERSON, CHARGED_TWICE, BREAK_IN)[number % 3], conversation=f"c{number}")
    sam = served.staff()
    for path in ("/staff", "/staff?view=all", "/staff?q=i"):
        pages = [sam.get(path)]
        while following := re.search(r'rel="next" href="([^"]+)"', pages[-1].text):
            pages.append(sam.get(following[1].replace("&amp;", "&")))
        assert [len(listed(each)) for each in pages] == [25, 25, 10]
        assert len({name for each in pages for name in listed(each)}) == 60


def test_search_finds_words_customers_orders_and_tickets(site):
    served = site("shop")
    served.chat("Hello", conversation="maria", user="C-1004")
    served.chat("Is the CAFÉ table 100% oak?", PERSON, conversation="table")
    sam = served.staff()
    sam.submit("/inbox/write", conversation="table", kind="note", text="Asked the supplier.")
    sam.submit("/inbox/resolve", conversation="table")
    for found, searches in (
        (["maria"], ("maria jose", "O'Neill", "MARIA@example.com", "C-1004", "ORD-5006", "5006")),
        (["table"], ("oak café", "100%", "supplier", "TKT-1001", "#1001")),
        ([], ("oak hello", "_", "' OR 1=1 --")),
    ):
        assert {q: listed(sam.get("/staff", params={"q": q})) for q in searches} == dict.fromkeys(
            searches, found
        )


def test_a_conversation_shows_its_customer_their_orders_and_why(site):
    served = site("shop")
    served.chat("Refund the laptop", "John Doe, 1234", "yes")
    served.chat("Please refund the mouse", PERSON, conversation="later", user="C-1002")
    sam = served.staff()
    page = words(sam.get("/staff/inbox/c1"))
    for fact in (
        "Summary Refund the laptop",
        "John Doe Verified by PIN",
        "john@example.com",
        "ORD-5003 $1,200.00 Laptop",
        "Refund of $1,200.00: pending",
        "“refund order” needs the customer to prove who they are",
        "The customer said yes to “refund order”",
        "Other conversations Please refund the mouse",
    ):
        assert fact in page
    assert "1234" not in page
    assert "The rules refused “refund order”" in words(sam.get("/staff/inbox/later"))
    assert "Refund the laptop" in words(sam.get("/staff"))


def test_a_request_for_approval_stays_in_view_once_the_conversation_is_taken(site):
    served = site("shop")
    served.chat("Please refund the monitors", "2468", "yes", user="C-1004")
    sam = served.staff()
    assert listed(sam.get("/staff")) == ["c1"]
    assert "A request waits for approval. Decide" in words(sam.submit("/inbox/take", conversation="c1"))
    served.run(Approvals(served.desk, "Sam").approve("ORD-5006"))
    assert 'id="decide"' not in sam.get("/staff/inbox/c1").text


def test_a_long_conversation_opens_at_its_end(site):
    served = site("saas")
    served.chat("Good morning")
    for number in range(100):
        served.run(Inbox(served.desk, "Sam").reply("c1", f"Line {number}"))
    sam = served.staff()
    assert "automated" not in sam.get("/staff/inbox/c1").text
    assert "automated" in sam.get("/staff/inbox/c1?whole=yes").text


def test_a_colleagues_conversation_takes_notes_but_no_reply(site):
    served = site("saas")
    served.chat(PERSON)
    sam, ana = served.staff(), served.staff("Ana", "agent")
    sam.submit("/inbox/take", conversation="c1")
    for step in ("take", "hand-back", "resolve", "reassign", "write"):
        refused = ana.submit(
            f"/inbox/{step}", conversation="c1", team="billing", kind="reply", text="Ana here"
        )
        assert refused.status_code == 400 and "Sam has this conversation" in refused.text
    assert (
        "I know them" in ana.submit("/inbox/write", conversation="c1", kind="note", text="I know them").text
    )
    ana.submit("/inbox/take", conversation="c1", force="yes")
    for _ in range(2):
        ana.submit("/inbox/write", conversation="c1", kind="reply", text="Ana here", key="one press")
    assert seen_by_customer(served)[2:] == ["Ana here"]


def test_reassigning_moves_the_ticket_and_tells_the_colleague(site):
    served = site("saas")
    served.chat(PERSON)
    sam, ana = served.staff(), served.staff("Ana", "agent")

    def ticket():
        found, _ = served.run(Tickets(served.desk, "Sam").read("TKT-1106"))
        return found.team, found.assignee

    sam.submit("/inbox/take", conversation="c1")
    assert ticket() == ("technical", "Sam")
    sam.submit("/inbox/reassign", conversation="c1", colleague="ana")
    assert ticket() == ("technical", "Ana")
    assert "Sam passed this to Ana." in ana.get("/staff/counts").text
    assert "Sam passed this to Ana." not in sam.get("/staff/counts").text
    assert (listed(sam.get("/staff")), listed(ana.get("/staff"))) == ([], ["c1"])
    assert "In the queue" in ana.submit("/inbox/reassign", conversation="c1", team="billing").text
    assert ticket() == ("billing", None)


def test_an_open_console_counts_as_being_online(site, clock):
    served = site("saas", clock=clock)
    sam = served.staff()
    clock.advance(hours=1)
    assert "Nobody is online" in served.chat(PERSON).reply
    assert sam.get("/staff/counts").json()["counts"]["inbox"] == "1"
    assert "the wait is about" in served.chat(PERSON, conversation="c2").reply
    clock.advance(minutes=4)
    assert sam.get("/staff/counts").json()["arrivals"] == []


def test_a_suggestion_comes_from_the_articles_or_not_at_all(site):
    served = site("saas")
    served.chat("How do I reset my password?", PERSON)
    served.chat("Write me a poem about the sea", conversation="poem")
    sam, before = served.staff(), seen_by_customer(served)
    assert "2 minutes" in sam.get("/staff/suggestion?conversation=c1").json()["text"]
    assert sam.get("/staff/suggestion?conversation=poem").json() == {}
    assert seen_by_customer(served) == before


def test_markup_shows_as_text(site, tab):
    served = site("shop", brain=ScriptedBrain(Reply(f"{MARKUP} [here](javascript:alert(1))")))
    with served.desk.wiring.database.writing() as db:
        customers.save(db, Customer("C-1", MARKUP, "m@example.com", address=MARKUP))
    name = f'a/b?"{MARKUP}'
    served.chat(MARKUP, conversation=name, user="C-1")
    inbox = Inbox(served.desk, MARKUP)
    for step in (inbox.reassign(name, team="billing"), inbox.reply(name, MARKUP), inbox.note(name, MARKUP)):
        served.run(step)
    page = served.sign_in(tab())
    page.get_by_role("searchbox").fill("<b>bold</b>")
    page.keyboard.press("Enter")
    page.locator(".entry").click()
    expect(page.locator(".bubble")).to_contain_text([MARKUP] * 4)
    assert page.locator("main :is(img, b, [href^=javascript])").count() == 0


def test_a_wrong_address_is_explained(site):
    sam = site("saas").staff()
    for path, status in (
        ("?view=nothing", 400),
        ("?priority=%00", 400),
        ("?after=x", 400),
        ("?after=0~0001-01-01T00:00%2B10:00~a", 400),
        (f"?q={'a' * 201}", 400),
        ("/inbox/nobody%01", 404),
        ("/inbox/TKT-1042", 400),
        ("/suggestion", 404),
    ):
        answer = sam.get(f"/staff{path}")
        assert answer.status_code == status and 'id="failure"' in answer.text, path


def test_a_wrong_form_changes_nothing(site):
    served = site("saas")
    served.chat(PERSON)
    sam, before = served.staff(), served.run(Inbox(served.desk, "Sam").read("c1"))
    for step, fields in (
        ("write", {"text": " "}),
        ("write", {"text": "\x00"}),
        ("write", {"text": "a" * 20_000}),
        ("write", {"text": "Hello", "key": "k" * 300}),
        ("reassign", {}),
        ("reassign", {"colleague": "Nobody"}),
        ("reassign", {"team": "billing", "colleague": "Sam"}),
    ):
        assert sam.submit(f"/inbox/{step}", conversation="c1", kind="reply", **fields).status_code == 400
    assert sam.submit("/inbox/take", conversation="c2").status_code == 404
    assert sam.submit("/inbox/take", conversation="c1", csrf="guessed").status_code == 403
    assert served.run(Inbox(served.desk, "Sam").read("c1")) == before


def test_an_orders_age_is_given_in_days(site):
    shop = site("shop")
    shop.chat("Hello", user="C-1002")
    assert "45 days ago" in words(shop.staff().get("/staff/inbox/c1"))
