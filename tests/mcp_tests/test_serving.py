"""The SDK's own client uses a desk."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from helpers import new_tickets, records, refunds
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from deskhand import Caller, SetupError, tool
from deskhand.channels.mcp.server import server_for
from deskhand.channels.mcp.tokens import Tokens
from deskhand.core.results import Plan

REVISIONS = pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])
YES = types.ElicitResult(action="accept", content={"confirm": True})
LAPTOP = {"order": "ORD-5003"}
JOHN, JANE = "john-0123456789abcdef", "jane-0123456789abcdef"


class Human:
    def __init__(self, answer=YES, meanwhile=lambda: None):
        self.answer, self.meanwhile, self.shown = answer, meanwhile, []

    async def __call__(self, context, params):
        self.shown.append(params.message)
        self.meanwhile()
        return self.answer


def client(desk, user="C-1002", mode="auto", human=None):
    server = server_for(desk, lambda request: Caller(user) if user else None)
    return Client(server, mode=mode, elicitation_callback=human)


def text(result):
    return result.content[0].text


def status(result):
    return result.structured_content["status"]


async def test_the_menu_has_the_desks_tools_and_no_way_to_name_a_customer(open_shop):
    async with client(open_shop()) as mcp:
        tools = {each.name: each for each in (await mcp.list_tools()).tools}
        assert {"search_articles", "look_up_ticket", "open_ticket", "order_status", "refund_order"} < set(
            tools
        )
        assert not {"leave_queue", "queue_status"} & set(tools)
        assert not any(
            "customer" in name for each in tools.values() for name in each.input_schema["properties"]
        )
        with pytest.raises(MCPError, match="no tool 'leave_queue'"):
            await mcp.call_tool("leave_queue")
        forged = await mcp.call_tool("order_history", {"customer": "C-1003"})
        assert forged.is_error and "no argument “customer”" in text(forged)


async def test_another_customers_order_looks_like_one_that_does_not_exist(open_shop):
    async with client(open_shop()) as mcp:
        numbers = ("ORD-5003", "ORD-5004", "ORD-9999")
        own, others, none = await asyncio.gather(
            *(mcp.call_tool("order_status", {"order": n}) for n in numbers)
        )
    assert not own.is_error and own.structured_content["result"]["total"] == "1200.00"
    assert others.is_error and others == none
    assert "To reach a person, use open_ticket." in text(none)


@REVISIONS
async def test_the_human_is_shown_the_read_back_and_their_yes_runs_it(open_shop, mode):
    desk, human = open_shop(), Human()
    async with client(desk, mode=mode, human=human) as mcp:
        done = await mcp.call_tool("refund_order", LAPTOP)
        again = await mcp.call_tool("refund_order", LAPTOP)
    assert len(human.shown) == 1 and "$1,200.00" in human.shown[0]
    assert not done.is_error and status(again) == "refused"
    assert refunds(desk) == [("ORD-5003", "1200.00", "pending")]


@REVISIONS
async def test_no_other_answer_runs_it(open_shop, mode):
    desk, human = open_shop(), Human()
    async with client(desk, mode=mode, human=human) as mcp:
        for action, content in [
            ("decline", {"confirm": True}),
            ("cancel", None),
            ("accept", None),
            ("accept", {"confirm": False}),
            ("accept", {"confirm": "yes"}),
        ]:
            human.answer = types.ElicitResult(action=action, content=content)
            result = await mcp.call_tool("refund_order", LAPTOP)
            assert result.is_error and status(result) == "cancelled"
    assert refunds(desk) == []


@REVISIONS
async def test_the_calling_model_cannot_supply_the_yes(open_shop, mode):
    desk = open_shop(contact="help@shop.example")
    async with client(desk, mode=mode) as mcp:
        asked = await mcp.call_tool("refund_order", LAPTOP)
        assert (
            asked.is_error and "Nothing has been done" in text(asked) and "help@shop.example" in text(asked)
        )
        await mcp.call_tool("refund_order", LAPTOP | {"confirm": True})
        await mcp.call_tool("refund_order", LAPTOP | {"reason": "yes"})
        await mcp.call_tool("take_feedback", {"comment": "yes"})
        await mcp.call_tool("refund_order", LAPTOP, input_responses={"confirm": YES})
    for conversation in await desk.conversations(Caller("C-1002")):
        await desk.chat("yes", conversation=conversation, caller=Caller("C-1002"))
    assert refunds(desk) == []


async def test_an_answer_fits_only_its_own_question_and_counts_once(open_shop):
    desk = open_shop()
    async with client(desk, human=Human()) as mcp:
        asked = await mcp.session.call_tool("refund_order", LAPTOP, allow_input_required=True)
        answer = {"input_responses": {"confirm": YES}, "request_state": asked.request_state}
        with pytest.raises(MCPError, match="requestState"):
            await mcp.call_tool("close_account", {}, **answer)
        first, second = await asyncio.gather(*(mcp.call_tool("refund_order", LAPTOP, **answer) for _ in "ab"))
        assert first == second == await mcp.call_tool("refund_order", LAPTOP, **answer)
    assert len(refunds(desk)) == 1


@REVISIONS
async def test_facts_that_change_need_a_new_yes(scripted, mode):
    fee, charged = [5], []

    @tool(plan=lambda ctx: Plan(fee[0], f"Pay {fee[0]}?"))
    def pay_fee(ctx, facts):
        charged.append(facts)

    human = Human(meanwhile=lambda: fee.insert(0, 9))
    async with client(scripted(tools=[pay_fee]), mode=mode, human=human) as mcp:
        assert status(await mcp.call_tool("pay_fee")) == "done"
    assert [each[-6:] for each in human.shown] == ["Pay 5?", "Pay 9?"] and charged == [9]


async def test_a_specialists_tool_is_served(open_shop):
    desk = open_shop(agents={"billing": {"about": "Refunds.", "tools": ["refund_order"]}})
    async with client(desk, human=Human()) as mcp:
        assert not (await mcp.call_tool("refund_order", LAPTOP)).is_error
    assert "refund_order" not in desk.wiring.agents["lead"].tools and len(refunds(desk)) == 1


async def test_a_second_factor_is_left_to_staff(open_shop):
    desk = open_shop()
    async with client(desk, "C-1004", human=Human()) as mcp:
        result = await mcp.call_tool("refund_order", {"order": "ORD-5005", "reason": "my PIN is 2468"})
    assert (status(result), result.is_error, refunds(desk)) == ("awaiting_staff", False, [])


async def test_an_argument_proves_nobody_and_keeps_no_secret(open_shop, tmp_path):
    desk = open_shop()
    async with client(desk, user=None, human=Human()) as mcp:
        result = await mcp.call_tool("refund_order", {"order": "John Doe, PIN 1234", "items": "laptop"})
        assert result.is_error and "signed-in customer" in text(result)
        summary = "Charged twice on card 4111 1111 1111 1111 and my PIN is 8642"
        assert status(await mcp.call_tool("take_feedback", {"comment": summary})) == "done"
    assert "Charged twice" in records(desk, "feedback")[-1]["text"]
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("desk.db*"))
    assert b"4111 1111" not in stored and b"is 8642" not in stored and refunds(desk) == []


async def test_wrong_arguments_are_explained(open_shop):
    async with client(open_shop()) as mcp:
        for name, arguments, said in [
            ("refund_order", {}, "including “order”"),
            ("take_feedback", {"rating": 9}, "between 1 and 5"),
            ("open_ticket", {"summary": "word " * 5000}, "shorter"),
            ("take_feedback", {"comment": {"a": [1]}}, "valid comment"),
            ("search_articles", {"query": " "}, "including “query”"),
        ]:
            result = await mcp.call_tool(name, arguments)
            assert result.is_error and said in text(result)


async def test_articles_are_searched(saas):
    async with client(saas, user=None) as mcp:
        found = await mcp.call_tool("search_articles", {"query": "How do I reset my password?"})
        missed = await mcp.call_tool("search_articles", {"query": "Who won the football?"})
    assert "2 minutes" in text(found)
    assert found.structured_content["sources"][0]["path"] == "resetting-your-password.md"
    assert "don't know" in text(missed) and missed.structured_content["sources"] == []


async def test_a_ticket_reaches_the_team_for_its_topic(saas):
    async with client(saas, user=None) as mcp:
        urgent = await mcp.call_tool("open_ticket", {"summary": "Someone else is in my account"})
        known = await mcp.call_tool(
            "open_ticket", {"summary": "I was charged twice. Reply to ann@example.com"}
        )
    assert "no e-mail address to reply to" in text(urgent) and "ann@example.com" in text(known)
    first, second = new_tickets(saas)
    assert (first["team"], first["priority"], second["team"]) == ("security", "urgent", "billing")
    assert "open_ticket" not in first["summary"]


@pytest.fixture
def shop(open_shop, tmp_path):
    """A desk's folder, whose tools.py prints."""
    open_shop()
    (tmp_path / "desk.toml").write_text(
        'skills = ["support", "shop"]\n[refunds]\nreturn_first = false\nwindow_days = 36500'
    )
    (tmp_path / "tools.py").write_text(
        "from deskhand import tool\nprint('loading')\n"
        "@tool\ndef whoami(ctx):\n    print('called', flush=True)\n    return ctx.customer.id\n"
    )
    return tmp_path


@REVISIONS
async def test_over_stdio(shop, mode):
    arguments = ["-m", "deskhand", "mcp", str(shop), "--user", "john@example.com"]
    program = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    strays = []

    async def keep(message):
        strays.append(message)

    async with Client(program, mode=mode, elicitation_callback=Human(), message_handler=keep) as mcp:
        assert text(await mcp.call_tool("whoami")).endswith("C-1002")
        assert not (await mcp.call_tool("refund_order", LAPTOP)).is_error
    assert strays == []


@asynccontextmanager
async def bearing(url, token, mode):
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http:
        transport = streamable_http_client(url, http_client=http)
        async with Client(transport, mode=mode, elicitation_callback=Human()) as mcp:
            yield mcp


async def test_over_http_the_token_says_who_the_customer_is(shop):
    (shop / ".env").write_text(f"DESKHAND_MCP_TOKEN={JOHN}\nDESKHAND_MCP_TOKENS=C-1003:{JANE}")
    command = [sys.executable, "-m", "deskhand", "mcp", shop, "--http", "--port", "0", "--user", "C-1002"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            url = process.stderr.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            async with httpx2.AsyncClient(timeout=60) as http:
                for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {JOHN}x"}):
                    assert (await http.post(url, json={}, headers=headers)).status_code == 401
            async with bearing(url, JOHN, "legacy") as john, bearing(url, JANE, "auto") as jane:
                assert text(await john.call_tool("whoami")).endswith("C-1002")
                assert text(await jane.call_tool("whoami")).endswith("C-1003")
                assert status(await jane.call_tool("refund_order", LAPTOP)) == "refused"
                assert not (await john.call_tool("refund_order", LAPTOP)).is_error
                assert not (await jane.call_tool("refund_order", {"order": "keyboard"})).is_error
        finally:
            process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.mark.parametrize(
    ("secrets", "said"),
    [
        ({}, "needs a token"),
        ({"DESKHAND_MCP_TOKEN": "short"}, "16 or more"),
        ({"DESKHAND_MCP_TOKENS": JOHN}, "CUSTOMER:TOKEN"),
        ({"DESKHAND_MCP_TOKENS": f"C-1:{JOHN}, C-2:{JOHN}"}, "given twice"),
    ],
)
def test_http_does_not_start_without_a_sound_token(secrets, said):
    with pytest.raises(SetupError, match=said):
        Tokens(secrets, None)
