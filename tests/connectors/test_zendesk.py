import pytest
from helpers import Chat, mails, new_tickets, records
from standins.receiver import backlog, causes, retry_failed
from standins.server import DROP, HANG, MOMENTS, After, Answer, kill
from standins.zendesk import ADMIN, BILLING, CLIENT, EMAIL, SECRET, Zendesk

from deskhand import (
    AgentReply,
    Desk,
    Handoff,
    Inbox,
    Priority,
    Refused,
    ScriptedBrain,
    SetupError,
    TicketChanges,
    TicketState,
    Unavailable,
)
from deskhand.office.tickets import Tickets

CREATE, UPDATE, EXPORT = "POST /api/v2/tickets", "PUT /api/v2/tickets", "GET /api/v2/incremental"
ROUTE = "open_ticket summary=The lamp flickers"

RUN_JOBS = """
import asyncio, pathlib, sys
from helpers import Clock, sample_shop
clock = Clock()
clock.advance(minutes=float(sys.argv[3]))
desk = sample_shop(pathlib.Path(sys.argv[1]), clock, zendesk={"url": sys.argv[2], "client_id": "deskhand"})
asyncio.run(desk.run_due())
"""


@pytest.fixture
def zendesk(clock, monkeypatch):
    monkeypatch.setenv("DESKHAND_ZENDESK_SECRET", SECRET)
    with Zendesk(clock) as server:
        server.settings = {"url": server.url, "client_id": CLIENT}
        yield server


@pytest.fixture
def desk(open_shop, zendesk):
    return open_shop(zendesk=zendesk.settings)


@pytest.fixture
def wait(clock):
    async def rounds(desk, count=3, seconds=30):
        """Three are enough for Zendesk to admit to a change."""
        await desk.run_due()
        for _ in range(count):
            clock.advance(seconds=seconds)
            await desk.run_due()

    return rounds


@pytest.fixture
async def chat(desk, wait):
    """A signed-in customer who has asked for a person."""
    await (chat := Chat(desk, user="C-1002"))("person")
    await wait(desk)
    return chat


def standing(desk):
    return records(desk, "conversations")[0]["status"], *(each["status"] for each in new_tickets(desk))


async def test_an_escalation_arrives_with_summary_priority_and_transcript(open_shop, zendesk):
    brain = ScriptedBrain(Handoff(priority=Priority.URGENT, summary="Charged twice for the laptop"))
    settings = zendesk.settings | {"groups": {"support": BILLING}}
    desk = open_shop(brain, zendesk=settings, web={"url": "https://help.example.com"})
    turn = await Chat(desk, user="C-1002")("You took my money twice, card 4242 4242 4242 4242")
    await Inbox(desk, "Kim").note("c1", "He is a nuisance")
    await desk.run_due()
    ticket, text = zendesk.only, zendesk.text_of(zendesk.only)
    assert ticket["subject"] == "TKT-1001: Charged twice for the laptop"
    assert (ticket["priority"], ticket["group_id"]) == ("urgent", BILLING)
    assert ticket["tags"] == ["deskhand", "deskhand_support"]
    assert zendesk.users[ticket["requester_id"]]["email"] == "john@example.com"
    for part in ("Verified customer: John Doe", "You took my money twice", turn.reply.splitlines()[-1]):
        assert part in text
    assert "https://help.example.com/staff/inbox/c1" in text
    assert "nuisance" not in text and "4242 4242" not in text
    assert not any(comment["public"] for comment in ticket["comments"])


async def test_a_typed_address_is_never_the_requester(desk, zendesk, wait):
    await Chat(desk)(ROUTE, "john@example.com")
    await wait(desk)
    assert zendesk.only["requester_id"] == ADMIN
    assert "NOT proved" in zendesk.text_of(zendesk.only) and "John Doe" not in zendesk.text_of(zendesk.only)
    assert "john@example.com if they have left. That address was typed" in zendesk.text_of(zendesk.only)


async def test_a_verified_customers_ticket_keeps_the_address_on_record(desk, zendesk, wait):
    await Chat(desk, user="C-1002")("person", "thief@example.com")
    await wait(desk)
    assert zendesk.users[zendesk.only["requester_id"]]["email"] == "john@example.com"
    assert "may be anybody's" in zendesk.text_of(zendesk.only)


async def test_a_reply_never_reaches_whoever_has_verified_since(desk, zendesk, wait, tmp_path):
    await (screen := Chat(desk))("order_history", "John Doe 1234", ROUTE)
    await wait(desk)
    await screen("I am Jane Smith and my PIN is 5678", "order_history")
    zendesk.write(zendesk.only, "Your laptop goes to 12 Elm Street.", status="solved")
    await wait(desk)
    assert await screen.said_by("staff") == [] and "Keyboard" not in zendesk.text_of(zendesk.only)
    assert [mail["To"] for mail in mails(tmp_path) if "Elm" in mail.get_content()] == ["john@example.com"]
    assert standing(desk) == ("bot", "resolved")


async def test_a_customers_words_stay_text(desk, zendesk):
    await Chat(desk)("open_ticket summary={{ticket.requester.phone}} {% if x %}</blockquote><img src>")
    await desk.run_due()
    sent = zendesk.only["subject"] + zendesk.only["comments"][0]["html_body"]
    assert "{{" not in sent and "{%" not in sent
    assert "&lt;/blockquote&gt;&lt;img src&gt;" in sent


async def test_a_long_transcript_comes_whole_in_comments_that_fit(desk, zendesk, wait):
    said = [f"Part {number} " + "& " * 3900 for number in range(4)]
    await Chat(desk)(*said, "person")
    await wait(desk, 4)
    assert [zendesk.text_of(zendesk.only).count(each.strip()) for each in said] == [1] * 4


async def test_public_replies_come_back_once_in_order_and_silence_the_assistant(desk, zendesk, chat, wait):
    ticket, zendesk.page_size = zendesk.only, 2
    zendesk.write(ticket, "Hello John.")
    zendesk.write(ticket, "Between us: check the logs.", public=False)
    zendesk.write(ticket, "A mail from the customer.", by=ticket["requester_id"])
    zendesk.write(ticket, "Here is the label.", by=ADMIN, files=["label.pdf"], status="pending")
    await wait(desk)
    assert standing(desk) == ("staff", "pending")
    assert (await chat("Thanks, it is on its way")).outcome == "silent"
    await wait(desk, 8)
    replies = [each for each in await desk.history("c1", caller=chat.caller) if each.author == "staff"]
    assert [(each.author_name, each.text) for each in replies] == [
        ("Sam", "Hello John."),
        ("Ada Admin", f"Here is the label.\nlabel.pdf: {zendesk.url}/files/label.pdf"),
    ]
    assert [zendesk.text_of(ticket).count(text) for text in ("Hello John.", "it is on its way")] == [1, 1]
    assert (ticket["status"], standing(desk), len(zendesk.seen(UPDATE))) == ("open", ("staff", "open"), 1)


async def test_a_customer_who_has_left_gets_the_reply_by_mail(desk, zendesk, chat, wait, tmp_path):
    zendesk.write(zendesk.only, "A new lamp is on its way.", status="solved")
    await wait(desk, 3, seconds=120)
    assert ["A new lamp" in mail.get_content() for mail in mails(tmp_path)] == [True]


async def test_solved_resolves_ours_and_reopening_reopens_it(desk, zendesk, chat, wait):
    zendesk.write(zendesk.only, "All done.", status="solved")
    await wait(desk)
    assert (await chat.said_by("staff"), standing(desk)) == (["All done."], ("resolved", "resolved"))
    zendesk.write(zendesk.only, "Sorry, one more question.", status="open")
    await wait(desk)
    assert standing(desk) == ("staff", "open") and zendesk.seen(UPDATE) == []


async def test_solving_leaves_a_conversation_with_the_colleague_who_holds_it(desk, zendesk, chat, wait):
    await Inbox(desk, "Kim").take("c1")
    zendesk.write(zendesk.only, status="solved")
    await wait(desk)
    assert standing(desk) == ("staff", "resolved")


async def test_what_staff_do_here_follows(desk, zendesk, chat, wait):
    await Tickets(desk, "Kim").set_priority("1001", "high")
    await Inbox(desk, "Kim").reply("c1", "I have fixed it.")
    await Inbox(desk, "Kim").resolve("c1")
    await wait(desk)
    await chat("Something else entirely")
    await wait(desk)
    assert (zendesk.only["status"], zendesk.only["priority"]) == ("solved", "high")
    assert "I have fixed it." in zendesk.text_of(zendesk.only) and "entirely" not in zendesk.text_of(
        zendesk.only
    )
    assert await chat.said_by("staff") == ["I have fixed it."]


async def test_details_from_another_conversation_follow(desk, zendesk, chat, wait):
    await Chat(desk, "c2", "C-1002")("add_to_ticket ticket=1001; details=The serial is AB-77")
    await wait(desk)
    assert zendesk.text_of(zendesk.only).count("AB-77") == 1 and zendesk.only["status"] == "new"


@pytest.mark.parametrize("is_sent_first", [True, False])
async def test_a_message_that_crosses_with_solved_reopens_it(desk, zendesk, chat, wait, clock, is_sent_first):
    zendesk.write(zendesk.only, "All done.", status="solved")
    if not is_sent_first:
        clock.advance(minutes=2)
        zendesk.script(UPDATE, Answer(503))
    await chat("It still flickers")
    await wait(desk, 6)
    assert (zendesk.only["status"], standing(desk)) == ("open", ("staff", "open"))
    assert zendesk.text_of(zendesk.only).count("It still flickers") == 1


@pytest.mark.parametrize("status", ["closed", "deleted"])
async def test_a_message_for_a_closed_ticket_opens_a_follow_up(desk, zendesk, chat, wait, status):
    zendesk.write(zendesk.only, "Last words.", status=status)
    await chat("It still flickers")
    await wait(desk)
    old, new = zendesk.tickets.values()
    assert "It still flickers" in zendesk.text_of(new) and new["follows"] == (
        old["id"] if status == "closed" else None
    )
    zendesk.write(new, "Then we will replace it.")
    await wait(desk)
    assert await chat.said_by("staff") == ["Last words."] * (status == "closed") + [
        "Then we will replace it."
    ]
    assert causes(desk) == []


async def test_rounds_end_with_the_last_ticket_and_the_next_matter_follows_it(desk, zendesk, chat, wait):
    zendesk.write(zendesk.only, status="closed")
    await wait(desk, 4)
    assert (standing(desk), backlog(desk)) == (("resolved", "resolved"), [])
    await chat("person")
    await desk.run_due()
    old, new = zendesk.tickets.values()
    zendesk.write(new, "Welcome back.")
    await wait(desk)
    assert (new["follows"], await chat.said_by("staff")) == (old["id"], ["Welcome back."])


async def test_a_quiet_round_is_one_request_however_many_tickets_are_open(desk, zendesk, wait):
    zendesk.page_size = 5
    for number in range(12):
        await Chat(desk, f"c{number}")(ROUTE)
    await wait(desk, 7)
    zendesk.requests.clear()
    await wait(desk, 4)
    assert len(zendesk.requests) == 4
    for ticket in zendesk.tickets.values():
        zendesk.write(ticket, f"About {ticket['subject']}")
    await wait(desk, 30, seconds=5)
    for number in range(12):
        [reply] = await Chat(desk, f"c{number}").said_by("staff")
        assert reply.startswith(f"About TKT-{1001 + number}")


async def test_a_talkative_customer_stays_within_the_limit_on_updates(desk, zendesk, chat, wait):
    await Inbox(desk, "Kim").take("c1")
    for number in range(45):
        await chat(f"Line {number}.")
        await wait(desk, 1, seconds=5)
    await wait(desk, 1)
    assert all(zendesk.text_of(zendesk.only).count(f"Line {number}.") == 1 for number in range(45))


FAULTS = [Answer(500), Answer(409), DROP, After(DROP), After(Answer(502)), After(Answer(200, b"<html>"))]


@pytest.mark.parametrize("fault", [*FAULTS, After(Answer(201, {})), After(HANG)], ids=str)
async def test_a_fault_leaves_one_ticket_even_after_the_key_has_expired(open_shop, zendesk, wait, fault):
    desk = open_shop(zendesk=zendesk.settings, limits={"tool_seconds": 1 if fault == After(HANG) else 20})
    zendesk.script(CREATE, fault)
    await (chat := Chat(desk))("person")
    await desk.run_due()
    assert [(cause.startswith("Zendesk"), is_retried) for cause, is_retried in causes(desk)] == [(True, True)]
    await chat("The lamp flickers")
    await wait(desk := open_shop(zendesk=zendesk.settings), 2, seconds=3 * 3600)
    assert zendesk.text_of(zendesk.only).count("The lamp flickers") == 1 and causes(desk) == []


@pytest.mark.parametrize("fault", FAULTS, ids=str)
async def test_a_fault_leaves_one_comment(desk, zendesk, chat, wait, fault):
    zendesk.script(UPDATE, fault)
    await chat("The lamp flickers")
    await wait(desk)
    assert zendesk.text_of(zendesk.only).count("The lamp flickers") == 1 and causes(desk) == []


async def test_an_answer_to_a_message_whose_arrival_was_in_doubt_still_resolves(desk, zendesk, chat, wait):
    zendesk.script(UPDATE, After(Answer(500)))
    await chat("The lamp flickers")
    await wait(desk, 1)
    zendesk.write(zendesk.only, "Fixed.", status="solved")
    await wait(desk, 3, seconds=120)
    assert (zendesk.only["status"], standing(desk)) == ("solved", ("resolved", "resolved"))


@pytest.mark.parametrize(
    "fault",
    [Answer(500), Answer(200, b""), Answer(200, {"comments": 7}), Answer(404, b"No such account")],
    ids=str,
)
@pytest.mark.parametrize("call", [EXPORT, "GET /api/v2/tickets/", lambda request: "comments" in request.path])
async def test_a_fault_in_reading_loses_no_reply_and_resolves_nothing(desk, zendesk, chat, wait, call, fault):
    zendesk.write(zendesk.only, "Hello.")
    zendesk.script(call, fault)
    await wait(desk, 3, seconds=70)
    assert (await chat.said_by("staff"), standing(desk), causes(desk)) == (["Hello."], ("staff", "open"), [])


async def test_a_cursor_that_is_turned_down_loses_no_reply(desk, zendesk, chat, wait):
    zendesk.write(zendesk.only, "Hello.")
    zendesk.script(EXPORT, Answer(400, {"error": "InvalidPaginationParameter"}))
    await wait(desk, 2)
    assert await chat.said_by("staff") == ["Hello."]


async def test_retry_after_holds_back_every_call(desk, zendesk, wait):
    zendesk.script(CREATE, Answer(429, headers={"Retry-After": "300"}))
    await Chat(desk, "c1")("person")
    await Chat(desk, "c2")("person")
    await wait(desk, 9)
    assert zendesk.requests[-1].matches(CREATE) and zendesk.tickets == {}
    await wait(desk, 1)
    assert len(zendesk.tickets) == 2


async def test_a_revoked_token_is_replaced(desk, zendesk, chat, wait):
    zendesk.tokens.clear()
    await chat("The lamp flickers")
    await wait(desk, 1)
    assert "The lamp flickers" in zendesk.text_of(zendesk.only)


@pytest.mark.parametrize("way", [{"client_id": CLIENT}, {"email": EMAIL}])
async def test_tickets_wait_for_a_wrong_secret_to_be_mended(open_shop, zendesk, wait, monkeypatch, way):
    monkeypatch.setenv("DESKHAND_ZENDESK_SECRET", "lapsed-secret")
    desk = open_shop(zendesk={"url": zendesk.url, **way})
    await Chat(desk)("person")
    await desk.run_due()
    [(cause, is_retried)] = causes(desk)
    assert is_retried and "401" in cause and "lapsed-secret" not in cause
    with pytest.raises(Unavailable, match="401"):
        await desk.engine.connectors[0].check(desk.wiring)
    monkeypatch.setenv("DESKHAND_ZENDESK_SECRET", SECRET)
    await wait(open_shop(zendesk={"url": zendesk.url, **way}), 1)
    assert len(zendesk.tickets) == 1


async def test_a_suspended_requester_does_not_cost_the_ticket(desk, zendesk):
    zendesk.suspended.add("john@example.com")
    await Chat(desk, user="C-1002")("person")
    await desk.run_due()
    assert zendesk.only["requester_id"] == ADMIN and "John Doe" in zendesk.text_of(zendesk.only)


async def test_a_refusal_alerts_staff_and_waits_for_their_retry(desk, zendesk, chat, wait):
    zendesk.needs_a_field_to_solve = True
    await Inbox(desk, "Kim").resolve("c1")
    await wait(desk)
    assert causes(desk) == [("Zendesk answered 422 (RecordInvalid, base).", False)]
    assert (await Inbox(desk, "Kim").waiting())[0].alert.startswith("Zendesk refused ticket TKT-1001")
    zendesk.needs_a_field_to_solve = False
    await retry_failed(desk)
    assert zendesk.only["status"] == "solved"


async def test_another_accounts_ticket_with_the_same_id_is_not_ours(open_shop, zendesk, chat, clock, wait):
    with Zendesk(clock) as real:
        desk = open_shop(zendesk={"url": real.url, "client_id": CLIENT})
        await Chat(desk, "c2")("person")
        await desk.run_due()
        assert real.only["id"] == zendesk.only["id"]
        real.write(real.only, "For the second customer.")
        await wait(desk)
    assert (await chat.said_by("staff"), len(await Chat(desk, "c2").said_by("staff"))) == ([], 1)


def kill_jobs(zendesk, call, moment, folder, minutes=0):
    command = [RUN_JOBS, folder, zendesk.url, minutes]
    return kill(zendesk, call, moment, command, database=folder / "desk.db")


@pytest.mark.parametrize(("moment", "minutes"), [*((each, 180) for each in MOMENTS), ("during", 2)])
async def test_a_killed_process_leaves_exactly_one_ticket(desk, zendesk, wait, tmp_path, moment, minutes):
    await (chat := Chat(desk))("person")
    kill_jobs(zendesk, CREATE, moment, tmp_path)
    assert len(zendesk.tickets) == (moment != "before")
    await wait(desk, 1, seconds=minutes * 60)
    zendesk.write(zendesk.only, "Hello.")
    await wait(desk)
    assert await chat.said_by("staff") == ["Hello."]


async def test_a_killed_processs_request_that_arrives_late_makes_no_second_ticket(
    desk, zendesk, wait, tmp_path
):
    await Chat(desk, user="C-1002")("person")
    lost = kill_jobs(zendesk, CREATE, "before", tmp_path)
    await wait(desk, 1, seconds=120)
    lost.released.set()
    assert lost.answered.wait(15)
    assert (len(zendesk.seen(CREATE)), len(zendesk.tickets)) == (2, 1)


async def test_a_killed_process_leaves_exactly_one_comment(desk, zendesk, chat, wait, tmp_path):
    await chat("The lamp flickers")
    kill_jobs(zendesk, UPDATE, "during", tmp_path, minutes=2)
    await wait(desk, 2, seconds=300)
    assert zendesk.text_of(zendesk.only).count("The lamp flickers") == 1 and causes(desk) == []


async def test_doctor_checks_the_user_and_the_groups_and_changes_nothing(open_shop, zendesk):
    async def check(**more):
        desk = open_shop(zendesk=zendesk.settings | more)
        return await desk.engine.connectors[0].check(desk.wiring)

    assert (
        await check(url=f"{zendesk.url}/agent/home", groups={"billing": BILLING}) == "signed in as Ada Admin"
    )
    with pytest.raises(Refused, match="has no group 5"):
        await check(groups={"billing": 5})
    zendesk.users[ADMIN]["role"] = "agent"
    with pytest.raises(Refused, match="no admin"):
        await check()
    assert {each.method for each in zendesk.requests if "/api/" in each.path} == {"GET"}


class Notebook:
    """A help desk of a business's own."""

    def __init__(self):
        self.opened, self.updates, self.state = [], [], TicketState("open")

    async def open(self, ticket):
        self.opened.append(ticket)
        return "A-1"

    def update(self, ticket_id, update):
        self.updates.append((ticket_id, update))

    def read(self, ticket_id):
        return self.state

    def changes(self, cursor):
        return TicketChanges(["A-1"], "now")


async def test_another_help_desk_can_stand_in(clock, wait):
    own = Notebook()
    async with Desk(brain=ScriptedBrain(Handoff()), clock=clock, help_desk=own) as desk:
        await (chat := Chat(desk))("I need a person")
        await wait(desk, 1)
        own.state = TicketState("open", [AgentReply("1", "Lee", "Here I am.")])
        await wait(desk, 1)
        await chat("Hello Lee")
        await wait(desk, 2)
        assert await chat.said_by("staff") == ["Here I am."]
    assert [ticket.transcript[0] for ticket in own.opened] == [("Customer", "I need a person")]
    assert [(key, list(update.transcript)) for key, update in own.updates] == [
        ("A-1", [("Customer", "Hello Lee")])
    ]


@pytest.mark.parametrize(
    ("table", "more", "error"),
    [
        ({}, {}, "either client_id"),
        ({"client_id": "a", "url": "http://acme.zendesk.com"}, {}, "must start with https://"),
        ({"client_id": "a", "secret_env": "MISSING"}, {}, "in .env as MISSING"),
        ({"client_id": "a"}, {"help_desk": Notebook()}, r"Both your code and \[zendesk\]"),
    ],
)
def test_a_mistake_in_the_settings_is_explained(table, more, error):
    with pytest.raises(SetupError, match=error):
        Desk(
            {"zendesk": {"url": "http://127.0.0.1"} | table}, secrets={"DESKHAND_ZENDESK_SECRET": "x"}, **more
        )


def test_every_connector_that_lacks_its_secret_is_named_at_once():
    settings = {"zendesk": {"url": "http://127.0.0.1", "client_id": "a"}, "slack": {"url_env": "SLACK"}}
    with pytest.raises(SetupError) as raised:
        Desk(settings, secrets={})
    assert "DESKHAND_ZENDESK_SECRET" in str(raised.value) and "as SLACK" in str(raised.value)
