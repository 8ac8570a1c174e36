"""The starter desks' conversations, through each brain and each wire format."""

import json
from pathlib import Path

import pytest
from helpers import Chat, json_lines, records, refunds, run
from providers import WIRES

from deskhand import Desk
from deskhand.office.rehearsal import play, read_scripts, script_files
from deskhand.office.samples import Samples

SCENARIOS = Path(__file__).parents[2] / "benchmarks/data/scenarios"
JSON = '[llm]\ntool_calls = "json"'
SCENARIO_5 = (
    "Hi",
    "Show my order history",
    "John Doe, 1234",
    "I want a refund",
    "the laptop",
    "Yes",
    "5 stars",
)


@pytest.mark.parametrize("template", ["saas", "shop", "restaurant", "faq"])
@pytest.mark.parametrize(
    ("wire", "brain", "more"),
    [*((wire, "llm", "") for wire in WIRES), ("anthropic", "hybrid", ""), ("openai-chat", "llm", JSON)],
)
async def test_every_conversation_goes_as_written(configured, provider, template, wire, brain, more):
    folder = configured(template, wire, brain, more=more)
    files = [*script_files(folder / "tests"), *SCENARIOS.glob(f"{template}.yaml")]
    async with Desk.open(folder) as desk:
        samples = Samples.read(folder / "samples.yaml")
        played = [await play(desk, script, samples) for file in files for script in read_scripts(file)]
    assert {each.script.name: each.differences for each in played if each.differences} == {}
    turns = [turn for each in played for turn in each.turns]
    assert [turn.decisions for turn in turns if turn.brain == "fallback"] == []
    assert sum(turn.model_calls for turn in turns) == len(provider.requests)
    assert provider.requests or brain == "hybrid"


@pytest.mark.parametrize(("brain", "calls"), [("llm", [1, 1, 0, 1, 0, 0, 1]), ("hybrid", [0] * 7)])
async def test_a_refund_from_greeting_to_receipt_takes_few_calls(speaking, provider, brain, calls):
    desk = await speaking("shop", brain=brain)
    turns = [await Chat(desk)(message) for message in SCENARIO_5]
    assert [turn.model_calls for turn in turns] == calls
    assert (refunds(desk), len(records(desk, "feedback"))) == ([("ORD-5003", "1200.00", "pending")], 1)
    assert "1234" not in json.dumps([request.body for request in provider.requests])


@pytest.mark.parametrize("wire", WIRES)
async def test_a_model_without_tools_looks_up_and_answers_in_json(speaking, provider, wire):
    turn = await Chat(await speaking("shop", wire, more=JSON), user="C-1001")("ORD-5001 is late")
    assert (turn.brain, turn.model_calls, "TRK-88421" in turn.reply) == ("llm", 2, True)
    assert not provider.requests[0].body.get("tools")
    assert "- order_status(order)" in provider.requests[0].system


async def test_hybrid_asks_the_model_only_when_unsure_and_records_which_answered(speaking):
    desk = await speaking("saas", brain="hybrid")
    sure, unsure = [
        await Chat(desk)(text) for text in ("What are your opening hours?", "Are you SOC 2 certified?")
    ]
    assert [(turn.brain, turn.model_calls) for turn in (sure, unsure)] == [("local", 0), ("llm", 1)]
    assert [row["brain"] for row in records(desk, "turns")] == ["local", "llm"]


def test_naming_a_model_switches_it_on_and_a_key_alone_does_not(configured, provider):
    folder = configured("faq", "openai-chat", brain="")
    [turn] = json_lines(run("chat", folder, "--json", stdin="Hello\n"))
    assert (turn["model_calls"], provider.requests[0].key) == (1, "for-openai")
    (folder / ".env").write_text(f"OPENAI_API_KEY=for-openai\nDESKHAND_MODEL_URL={provider.url}")
    [turn] = json_lines(run("chat", folder, "--json", stdin="Hello\n"))
    assert (turn["model_calls"], len(provider.requests)) == (0, 1)


async def test_two_requests_in_one_message_are_each_answered_once(speaking, provider):
    turn = await Chat(await speaking("saas"))("I was charged twice. Also, what are your opening hours?")
    assert (turn.reply.count("billing team"), turn.reply.count("09:00"), turn.model_calls) == (1, 1, 2)
    assert [role for role, _ in provider.requests[1].messages] == ["user", "assistant", "user"]
