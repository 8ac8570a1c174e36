import re

import pytest
from helpers import Chat
from standins.receiver import Receiver, backlog, causes
from standins.server import DROP, Answer

from deskhand import Desk, Handoff, Inbox, ScriptedBrain, SetupError


@pytest.fixture
def slack(monkeypatch):
    with Receiver() as server:
        monkeypatch.setenv("DESKHAND_SLACK_URL", f"{server.url}/services/T0/B0/s3cret")
        server.texts = lambda: [each.json["text"] for each in server.taken]
        yield server


async def test_it_hears_once_of_a_customer_in_the_queue(open_shop, slack):
    desk = open_shop(slack={}, web={"url": "https://help.example.com"})
    await Chat(desk, "a/b >c")("open_ticket summary=A routed matter", "person", "person")
    await desk.run_due()
    [(headline, summary, link)] = map(str.splitlines, slack.texts())
    assert headline == "A customer is waiting for a person: TKT-1001, support team, medium priority."
    assert summary.startswith("> ") and "A routed matter" in summary
    assert link == "https://help.example.com/staff/inbox/a%2Fb%20%3Ec"


async def test_it_hears_of_an_approval(open_shop, slack):
    desk = open_shop(slack={}, refunds={"approve_above": 10})
    await Chat(desk, user="C-1003")("refund_order order=5004", "yes")
    await desk.run_due()
    [text] = slack.texts()
    assert "waits for approval" in text and "$75.00" in text and "/staff" not in text


async def test_a_customers_words_mention_nobody_and_link_nowhere(open_shop, slack):
    links = "<https://evil.example|pay> [pay](https://evil.example) evil.com"
    said = f"<!channel> @here <@U1> #general {links}\nA & B"
    desk = open_shop(ScriptedBrain(Handoff(summary=said)), slack={})
    await Chat(desk)("hello")
    await desk.run_due()
    [(_, quoted)] = map(str.splitlines, slack.texts())
    assert not re.search(r"<|.>|[@#]\w|\]\(|://|\w\.\w", quoted)
    assert "@here &lt;@U1&gt;" in quoted.replace("\N{ZERO WIDTH SPACE}", "") and quoted.endswith("A &amp; B")


@pytest.mark.parametrize(
    "fault", [Answer(429, headers={"Retry-After": "30"}), Answer(503), Answer(404), DROP]
)
async def test_after_an_outage_it_hears_only_of_those_who_still_wait(open_shop, slack, clock, fault):
    desk = open_shop(slack={})
    slack.script("POST", fault)
    await Chat(desk, "c1")("person")
    await Chat(desk, "c2")("person")
    await desk.run_due()
    [(cause, is_retried)] = causes(desk)
    assert is_retried and "s3cret" not in cause
    await Inbox(desk, "Sam").take("c2")
    clock.advance(minutes=1)
    await desk.run_due()
    assert ["TKT-1001" in text for text in slack.texts()] == [True]
    assert backlog(desk) == []


@pytest.mark.parametrize("url", ["", "hooks.slack.com/s3cret", "http://hooks.slack.com/s3cret"])
def test_a_wrong_url_is_explained_and_not_quoted(url):
    with pytest.raises(SetupError, match="DESKHAND_SLACK_URL") as error:
        Desk({"slack": {}}, secrets={"DESKHAND_SLACK_URL": url})
    assert "s3cret" not in str(error.value)
