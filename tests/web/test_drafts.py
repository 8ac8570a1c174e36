import pytest
from helpers import records, run
from sites import MARKUP
from visitors import Visitor

from deskhand import Desk, Inbox, SetupError
from deskhand.office.drafts import Drafts

DRAFTS = '[channels]\nweb = "drafts"'


def waiting(site):
    return site.run(Drafts(site.desk, "Sam").waiting())


def send(site, staff, text=None):
    draft = waiting(site)[0]
    # As a browser sends it.
    return staff.submit(f"/drafts/{draft.id}/send", text=(text or draft.text).replace("\n", "\r\n"))


def test_a_draft_reaches_the_customer_only_when_staff_send_it(site):
    shop = site("shop", more=DRAFTS)
    visitor, staff = Visitor(shop), shop.staff()
    assert visitor.say("How long does delivery take?") == {"reply": "", "outcome": "silent", "sources": []}
    assert [each["author"] for each in visitor.messages] == ["customer"]
    assert visitor.id in staff.get("/staff").text
    assert "5–7 business days" in staff.get(f"/staff/inbox/{visitor.id}").text
    draft = waiting(shop)[0]
    send(shop, staff)
    assert staff.submit(f"/drafts/{draft.id}/send", text=draft.text).status_code == 409
    _, reply = visitor.messages
    assert reply["text"].startswith("Hi, I'm the automated assistant")
    assert reply["text"].endswith(draft.text)
    assert visitor.part("sources")
    assert visitor.id not in staff.get("/staff").text


def test_the_share_sent_unchanged_counts_edits_discards_and_takeovers(site):
    shop = site("shop", more=DRAFTS)
    visitor, staff = Visitor(shop), shop.staff()
    visitor.say("Hello", "How long does delivery take?", "What is your returns policy?", "Thanks")
    assert staff.get("/staff").text.count(f'href="/staff/inbox/{visitor.id}') == 1
    staff.submit(f"/drafts/{waiting(shop)[0].id}/discard")
    send(shop, staff, f"About a week. {MARKUP}")
    assert visitor.messages[-1]["text"].startswith("Hi, I'm the automated assistant")
    assert "<img" not in visitor.messages[-1]["html"]
    assert visitor.part("sources") is None
    send(shop, staff)
    shop.run(Inbox(shop.desk, "Sam").reply(visitor.id, "Any time"))
    assert waiting(shop) == []
    page = staff.get("/staff/channels").text
    assert "25%" in page
    assert "1 unchanged, 1 edited and 2 discarded" in page


def test_a_yes_counts_only_for_a_read_back_that_was_sent_as_written(site):
    shop = site("shop", more=DRAFTS)
    visitor, staff = Visitor(shop, "C-1002"), shop.staff()
    visitor.say("Refund the laptop")
    (first,) = waiting(shop)
    visitor.say("yes")
    assert records(shop.desk, "refunds") == []
    assert staff.submit(f"/drafts/{first.id}/send", text=first.text).status_code == 409
    assert [each.text for each in waiting(shop)] == [first.text]
    assert send(shop, staff, "Shall I refund $12?").status_code == 409
    send(shop, staff)
    assert visitor.press(visitor.part("confirm")["action"]).json()["outcome"] == "silent"
    assert len(records(shop.desk, "refunds")) == 1
    assert "Discarding the draft does not undo it" in staff.get(f"/staff/inbox/{visitor.id}").text


def test_a_discarded_read_back_cannot_be_confirmed(site):
    shop = site("shop", more=DRAFTS)
    visitor = Visitor(shop, "C-1002")
    visitor.say("Refund the laptop")
    (draft,) = waiting(shop)
    shop.staff().submit(f"/drafts/{draft.id}/discard")
    assert visitor.press(draft.reads_back).status_code == 409
    visitor.say("yes")
    assert records(shop.desk, "refunds") == []


def test_a_channel_that_is_off_queues_with_one_notice_and_leaves_the_others_on(site):
    shop = site("shop")
    assert shop.staff("Al", "agent").submit("/channels/web", mode="off").status_code == 403
    visitor, staff = Visitor(shop, "C-1002"), shop.staff()
    visitor.say("Refund the laptop")
    action = visitor.part("confirm")["action"]
    staff.submit("/channels/web", mode="off")
    assert visitor.press(action).json()["outcome"] == "escalate"
    assert visitor.say("How long does delivery take?") == {"reply": "", "outcome": "silent", "sources": []}
    assert records(shop.desk, "refunds") == []
    assert shop.chat("How long does delivery take?").outcome == "answer"
    staff.submit("/channels/web", mode="on")
    assert Visitor(shop).say("How long does delivery take?")["outcome"] == "answer"


def test_a_channel_that_is_off_still_takes_an_address(site):
    saas = site("saas", more='[channels]\nweb = "off"')
    visitor = Visitor(saas)
    assert "e-mail address" in visitor.say("My export is broken")["reply"]
    visitor.say("ann@example.com")
    queued = saas.run(Inbox(saas.desk, "Sam").waiting())[0]
    assert queued.contact == "ann@example.com"
    assert "My export is broken" in queued.tickets[0].summary


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"channels": {"wbe": "off"}}, "web"),
        ({"channels": {"web": "off"}, "staff": {"enabled": False}}, "no staff"),
    ],
)
def test_a_mode_that_cannot_work_is_refused(settings, cause):
    with pytest.raises(SetupError, match=cause):
        Desk(settings)


def test_a_key_sets_the_mode_and_sends_edits_and_discards_drafts(site):
    shop = site("shop")
    visitor, admin, agent = Visitor(shop), shop.with_key(), shop.with_key("bot", "agent")
    assert agent.post("/api/v1/channels/web/mode", json={"mode": "drafts"}).status_code == 403
    assert admin.post("/api/v1/channels/fax/mode", json={"mode": "drafts"}).status_code == 404
    admin.post("/api/v1/channels/web/mode", json={"mode": "drafts"}).raise_for_status()
    visitor.say("Hello", "How long does delivery take?", "What is your returns policy?")
    assert agent.get("/api/v1/drafts", params={"conversation": "another"}).json() == {"items": []}
    first, second, third = agent.get("/api/v1/drafts").json()["items"]
    assert (first["conversation"], first["is_read_back"]) == (visitor.id, False)
    agent.post(f"/api/v1/drafts/{first['id']}/discard").raise_for_status()
    agent.post(f"/api/v1/drafts/{second['id']}/send", json={"text": "About a week."}).raise_for_status()
    agent.post(f"/api/v1/drafts/{third['id']}/send").raise_for_status()
    assert agent.post(f"/api/v1/drafts/{third['id']}/send").status_code == 409
    edited, unchanged = (each["text"] for each in visitor.messages[-2:])
    assert (edited.endswith("About a week."), unchanged) == (True, third["text"])
    web = admin.get("/api/v1/channels").json()["items"][0]
    assert web == {"name": "web", "mode": "drafts", "unchanged": 1, "edited": 1, "discarded": 1}


def test_an_answer_outlives_the_read_back_under_it(site):
    shop = site("shop", more=DRAFTS)
    visitor, staff = Visitor(shop, "C-1002"), shop.staff()
    visitor.say("Refund the laptop", "How long does delivery take?", "no")
    answer, _ = waiting(shop)
    assert ("5–7 business days" in answer.text, answer.reads_back) == (True, None)
    assert send(shop, staff, "About a week.").status_code == 200
    assert "1 edited and 0 discarded" in staff.get("/staff/channels").text


def test_a_customer_whose_draft_is_discarded_stays_in_the_inbox_until_answered(site):
    shop = site("shop", more=DRAFTS)
    visitor, staff = Visitor(shop), shop.staff()
    visitor.say("Hello?")
    staff.submit(f"/drafts/{waiting(shop)[0].id}/discard")
    assert visitor.id in staff.get("/staff").text
    visitor.say("How long does delivery take?")
    send(shop, staff)
    assert visitor.id not in staff.get("/staff").text
    visitor.say("Thanks")
    staff.submit(f"/drafts/{waiting(shop)[0].id}/discard")
    staff.submit("/inbox/resolve", conversation=visitor.id)
    assert visitor.id not in staff.get("/staff").text


def test_drafts_can_be_worked_from_the_terminal(site):
    shop = site("shop", more=DRAFTS)
    visitor = Visitor(shop)
    visitor.say("Hello", "How long does delivery take?")
    greeting, answer = waiting(shop)
    assert visitor.id in run("inbox", "list", shop.folder).stdout
    assert f"Draft {answer.id}" in run("inbox", "read", shop.folder, visitor.id).stdout
    run("inbox", "discard", shop.folder, greeting.id)
    run("inbox", "send", shop.folder, answer.id, "--text", "About a week.")
    assert (waiting(shop), visitor.messages[-1]["text"].endswith("About a week.")) == ([], True)
