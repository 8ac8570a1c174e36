"""Agents who ask each other, and hand the conversation on."""

from helpers import Chat, refunds, statuses
from providers import Use

from deskhand import Desk

BILLING, LEAD = (Use("transfer_to_colleague", {"colleague": name}) for name in ("billing", "lead"))
ASK = Use("ask_colleague", {"colleague": "technical", "question": "Is anything wrong with the CRM sync?"})
VAGUE = "Something is a bit odd"


async def test_only_the_specialist_has_its_tools_and_instructions(speaking, provider):
    desk = await speaking("shop")
    chat, refund = Chat(desk, user="john@example.com"), Use("refund_order", {"order": "laptop"})
    provider.script = [refund, BILLING, refund]
    turn = await chat(VAGUE)
    assert (turn.agent, statuses(turn)) == (
        "billing",
        [("refund_order", "refused"), ("refund_order", "awaiting_customer")],
    )
    lead, _, billing = provider.requests
    assert ["refund_order" in each.tools for each in (lead, billing)] == [False, True]
    assert ["Refund only what" in each.system for each in (lead, billing)] == [False, True]
    assert "order_history" not in billing.tools
    await chat("Where is my mouse?", "Refund the laptop")
    assert ((await chat("yes")).agent, len(refunds(desk))) == ("billing", 1)


async def test_a_conversation_cannot_go_round_in_circles(speaking, provider):
    provider.model = lambda request: LEAD if "refund_order" in request.tools else BILLING
    turn = await Chat(await speaking("shop"))(VAGUE)
    assert [each for each in turn.decisions if each.startswith("team")] == [
        "team: handed to billing",
        "team: handed to lead",
    ]
    assert (turn.outcome, turn.model_calls <= 5) == ("decline", True)


async def test_a_specialist_answers_a_question_from_its_log(speaking, provider):
    answer = "CRM sync is slower than usual, and our engineers are working on it."
    provider.script = [
        ASK,
        Use("read_status_log"),
        "CRM sync is slower than usual. Engineers are on it.",
        answer,
    ]
    turn = await Chat(await speaking("saas"))(VAGUE)
    assert (turn.agent, turn.reply.endswith(answer), turn.model_calls) == ("lead", True, 4)
    assert "Engineers are on it" in provider.requests[-1].result


async def test_an_adviser_changes_nothing_and_asks_nobody(speaking, provider):
    ask = Use("ask_colleague", {"colleague": "billing", "question": "Pause the plan for 2 months."})
    provider.script = [ask, Use("pause_plan", {"months": 2}), "What would you like to do?"]
    turn = await Chat(await speaking("saas"), user="ben@example.com")(VAGUE)
    assert (statuses(turn), turn.agent) == ([], "lead")
    assert not provider.requests[1].tools.keys() & {"pause_plan", "open_ticket", "ask_colleague", "hand_over"}


async def test_a_specialist_can_have_a_model_of_its_own(speaking, provider):
    more = f'[agents.sales]\nmodel = "openai-chat:cheap"\nmodel_url = "{provider.url}/v1/"'
    provider.script = [Use("transfer_to_colleague", {"colleague": "sales"}), "What are you looking for?"]
    assert (await Chat(await speaking("saas", more=more))(VAGUE)).agent == "sales"
    assert [(each.body["model"], each.key) for each in provider.requests] == [
        ("claude-sonnet-4-6", "for-claude"),
        ("cheap", "for-openai"),
    ]


async def test_the_local_brain_brings_each_request_to_its_agent(embedder, starter, clock):
    async with Desk.open(starter("shop"), clock=clock) as desk:
        chat = Chat(desk, user="john@example.com")
        said = ("Refund the laptop", "How long does express shipping take?", "yes", "Where is the mouse?")
        assert [(await chat(text)).agent for text in said] == ["billing", "billing", "billing", "lead"]
        assert len(refunds(desk)) == 1


async def test_a_spanish_customer_hears_spanish_throughout(speaking, provider):
    chat = Chat(await speaking("shop"), user="john@example.com")
    spanish = "Puede devolver un artículo sin usar en un plazo de 30 días."
    provider.script = [
        Use("search_articles", {"query": "returns policy"}),
        "You can return it within 30 days, if it is unused.",
        spanish,
    ]
    first = await chat("Hola, ¿cuál es su política de devoluciones?")
    provider.model = lambda request: (
        Use("refund_order", {"order": "laptop"}) if "refund_order" in request.tools else BILLING
    )
    turns = [first, await chat("Quiero un reembolso del portátil"), await chat("sí, por favor")]
    assert (spanish in first.reply, turns[1].agent, turns[2].actions[0].status) == (
        True,
        "billing",
        "pending",
    )
    assert all("Spanish" in request.system for request in provider.requests)
    assert not {"the", "your", "Shall", "Source:", "I'm"} & set(
        " ".join(turn.reply for turn in turns).split()
    )


async def test_two_specialists_share_one_mcp_server(speaking, provider):
    server = "import os\nfrom mcp.server import MCPServer\napp = MCPServer()\n@app.tool()\n"
    server += "def process() -> str:\n    return f'Process {os.getpid()}'\napp.run()"
    more = '[mcp.office]\ncommand = ["python", "office.py"]\nreads = ["process"]\nwait_seconds = 120\n'
    more += "".join(f'[agents.{name}]\nservers = ["office"]\n' for name in ("sales", "legal"))
    desk, turns = await speaking("saas", more=more, files={"office.py": server}), []
    for name in ("sales", "legal"):
        provider.script = [Use("transfer_to_colleague", {"colleague": name}), Use("process")]
        turns.append(await Chat(desk, name)(VAGUE))
    assert [(turn.agent, statuses(turn)) for turn in turns] == [
        (name, [("process", "done")]) for name in ("sales", "legal")
    ]
    assert ("Process" in turns[0].reply, turns[0].reply) == (True, turns[1].reply)
    assert "process" not in provider.requests[0].tools


async def test_a_desk_still_opens_when_a_specialists_tool_is_removed(embedder, starter, caplog):
    folder = starter("saas")
    (folder / "tools.py").write_text("")
    async with Desk.open(folder) as desk:
        assert (await desk.chat("I was charged twice")).outcome == "route"
    assert "agents.billing.tools: there is no tool 'pause_plan'" in caplog.text
