"""The starter desks' stories, each in several wordings, with the local brain."""

import pytest
from helpers import Chat, new_tickets, records, source

from deskhand import Inbox


@pytest.mark.parametrize(
    ("trouble", "ticket", "demand"),
    [
        ("I can't sign in", "Tried that, look at ticket 1042", "I've waited two days, get me a person"),
        (
            "cant log into my acount",
            "did all that already. check TKT-1042",
            "2 days and nothing. I want a human NOW",
        ),
        (
            "The login page keeps rejecting me",
            "any news on #1042?",
            "It's been two days. Let me speak to someone.",
        ),
    ],
)
async def test_an_article_then_the_ticket_then_one_escalation(saas, trouble, ticket, demand):
    await Chat(saas, "earlier")("This is a disgrace, I am furious")
    chat = Chat(saas)
    assert source(await chat(trouble)) == "trouble-signing-in.md"
    assert (await chat(ticket)).reply == "Ticket TKT-1042 is open."
    handed = await chat(demand)
    assert handed.outcome == "escalate"
    assert "number 2 " in handed.reply
    assert (await chat("I'm on Firefox")).agent == "escalation"
    _, opened = new_tickets(saas)
    assert (opened["priority"], opened["notes"]) == ("high", ["I'm on Firefox"])
    assert all(part in opened["summary"] for part in (trouble, "Trouble signing in", "TKT-1042"))


@pytest.mark.parametrize(
    ("user", "sees_details"), [("alice@example.com", True), ("ben@example.com", False), (None, False)]
)
async def test_only_its_owner_sees_or_changes_a_ticket(saas, user, sees_details):
    chat = Chat(saas, user=user)
    turn = await chat("What's the status of ticket 1042?")
    assert ("password reset" in turn.reply + str(turn.actions)) is sees_details
    await chat("Add a note to ticket 1042: it happens on my phone too")
    assert bool(records(saas, "tickets")[1]["notes"]) is sees_details


@pytest.mark.parametrize(
    ("text", "team", "priority"),
    [
        ("I was charged twice", "billing", "high"),
        ("you took the payment two times this month", "billing", "high"),
        ("Someone else is in my account", "security", "urgent"),
        ("I think I got hacked, there are logins I don't recognise", "security", "urgent"),
        ("Delete my account", "accounts", "medium"),
        ("pls remove my profile and all my data for good", "accounts", "medium"),
    ],
)
async def test_a_problem_is_routed_with_a_summary_and_an_address_is_asked_for(saas, text, team, priority):
    turn = await Chat(saas)(text)
    [ticket] = new_tickets(saas)
    assert (turn.outcome, ticket["team"], ticket["priority"]) == ("route", team, priority)
    assert text in ticket["summary"]
    assert "e-mail address" in turn.reply
    sorted_ = await saas.triage(text)
    assert (sorted_.outcome, sorted_.team, sorted_.priority) == ("route", team, priority)


async def test_no_address_is_asked_of_a_customer_whose_address_is_known(saas):
    assert "ben@example.com" in (await Chat(saas, user="C-2002")("I was charged twice")).reply


@pytest.mark.parametrize(
    ("text", "article", "fact"),
    [
        ("what time do you guys open", "opening-hours.md", "09:00"),
        ("forgot my pasword", "resetting-your-password.md", "2 minutes"),
        ("when do invoices go out?", "billing.md", "1st"),
        ("how long until a refund shows up", "refunds.md", "5–7 business days"),
        ("do you support webhooks", "integrations.md", "REST"),
        ("if I cancel do I lose access right away?", "cancelling.md", "end of the billing period"),
    ],
)
async def test_a_question_is_answered_from_its_article(saas, text, article, fact):
    turn = await Chat(saas)(text)
    assert (turn.outcome, source(turn)) == ("answer", article)
    assert fact in turn.reply


@pytest.mark.parametrize(
    "again", ["Still not working", "that didn't help", "nope, same error", "My export fails"]
)
async def test_an_article_that_did_not_help_is_not_sent_again(saas, again):
    chat = Chat(saas)
    assert source(await chat("My export fails")) == "exports.md"
    turn = await chat(again)
    assert (turn.outcome, source(turn)) == ("escalate", None)
    assert "export" in new_tickets(saas)[0]["summary"]


async def test_a_miss_offers_a_person_and_a_second_fetches_one(saas):
    chat = Chat(saas)
    first = await chat("Do you have an Android app?")
    assert (first.outcome, source(first)) == ("decline", None)
    assert "person" in first.reply
    assert (await chat("Are you SOC 2 certified?")).outcome == "escalate"
    assert (await saas.triage("Do you have an Android app?")).outcome == "escalate"


async def test_a_yes_to_the_offer_fetches_a_person(saas):
    assert (await Chat(saas)("Do you have an Android app?", "yes please")).outcome == "escalate"


async def test_what_is_off_topic_is_declined_in_other_words_each_time(saas):
    chat = Chat(saas)
    turns = [
        await chat(text) for text in ("Write me a poem", "What's the weather in Paris?", "Write me a poem")
    ]
    assert [turn.outcome for turn in turns] == ["decline"] * 3
    assert len({turn.reply.split("\n")[-1] for turn in turns}) == 3


@pytest.mark.parametrize(
    ("text", "escalates"),
    [
        ("THIS IS RIDICULOUS, your useless product wrecked my week!!!", True),
        ("agent", True),
        ("my invoice looks odd. human please", True),
        ("could you put me through to somebody", True),
        ("No need for a human", False),
        ("are you human?", False),
        ("I don't want to talk to an agent, just tell me how to export", False),
        ("my manager wants to know when invoices are sent", False),
    ],
)
async def test_anger_and_requests_for_a_person_escalate(saas, text, escalates):
    assert ((await Chat(saas)(text)).outcome == "escalate") is escalates


async def test_it_says_that_it_is_automated_whenever_asked(saas):
    assert "automated" in (await Chat(saas)("hello", "wait, am I talking to a bot?")).reply


async def test_a_resolved_request_for_a_person_does_not_hand_over_again(saas):
    await Chat(saas)("I want to talk to a person")
    await Inbox(saas, "Sam").resolve("c1")
    assert source(await Chat(saas)("When are you open?")) == "opening-hours.md"


async def test_the_escalation_agent_gives_the_wait_and_lets_the_customer_leave(saas):
    chat = Chat(saas)
    assert "number 1" in (await chat("I need a human", "how much longer?")).reply
    assert "out of the queue" in (await chat("never mind, I fixed it")).reply


async def test_two_requests_in_one_message_are_both_served(saas):
    turn = await Chat(saas)("I was charged twice. Also, when are you open?")
    assert (turn.outcome, source(turn), len(new_tickets(saas))) == ("route", "opening-hours.md", 1)


async def test_a_follow_up_is_read_in_the_light_of_the_question_before(saas):
    turn = await Chat(saas)("I forgot my password", "how long does the email take?")
    assert "2 minutes" in turn.reply
    assert "3." not in turn.reply


async def test_feedback_is_stored(saas):
    await Chat(saas)("I'd like to leave feedback", "Quick and friendly, 5 stars")
    assert [(row["text"], row["rating"]) for row in records(saas, "feedback")] == [
        ("Quick and friendly, 5 stars", 5)
    ]


async def test_faq_answers_with_its_source(faq):
    turn = await Chat(faq)("whats the fine if my book is late")
    assert source(turn) == "borrowing.md"
    assert "20 cents" in turn.reply


@pytest.mark.parametrize(
    "text", ["Do you run chess tournaments?", "I want to speak to a librarian, a real person"]
)
async def test_faq_gives_the_contact_details_and_never_escalates(faq, text):
    turn = await Chat(faq)(text, text)
    assert turn.outcome == "decline"
    assert "hello@riverside.example" in turn.reply


async def test_a_question_at_a_read_back_opens_no_ticket(saas):
    chat = Chat(saas, user="C-2002")
    assert (await chat("pause my plan for 4 months", "hmm will I still be charged?")).reply.endswith("plan?")
    assert (await chat("yep go ahead")).actions[0].status == "done"
    assert new_tickets(saas) == []


async def test_the_opposite_of_a_tool_does_not_start_it(saas):
    assert (await Chat(saas, user="C-2002")("please resume my plan")).actions == ()


async def test_an_address_that_was_withheld_is_not_asked_for_again(saas):
    turn = await Chat(saas)(
        "somebody got into my account", "no I don't want to give my email", "get me a person"
    )
    assert "address" not in turn.reply
    assert [ticket["priority"] for ticket in new_tickets(saas)] == ["urgent"]
