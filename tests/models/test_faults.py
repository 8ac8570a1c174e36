"""Whatever becomes of the model, the customer gets the local brain's answer and never a provider's error."""

import pytest
from helpers import Chat, new_tickets, records, source, statuses
from providers import WIRES, Fail, Say, Stall, Use

from deskhand import Desk

HOURS = "What are your opening hours?"
TICKET = {"summary": "Made by a model."}

FAULTS = [
    ([Fail(429)], "rate limit"),
    ([Fail(500)], "server failed"),
    ([Fail(503)], "server failed|overloaded"),
    ([Fail(401)], "refused the key"),
    ([Fail(200, "<html>Sign in to the proxy</html>")], "could not be read"),
    ([Fail(200, "{}")], "could not be read|did not finish"),
    ([Say("We are open from", ending="cut")], "cut off"),
    ([Say("I won't.", ending="refusal")], "refused to answer"),
    ([Use("open_ticket", TICKET, ending="cut")], "cut off"),
    ([Use("open_ticket", TICKET, ending="refusal")], "refused to answer"),
    ([Use("open_ticket", TICKET, ending="odd")], ""),
    ([Use("open_ticket", '{"summary": "unfini')] * 2, "erred twice|could not be read"),
    ([Use("hand_over", {"reason": ["many"]})] * 2, "erred twice"),
    ([Use("give_discount"), Use("wire_money")], "erred twice"),
    ([" ", ""], "erred twice|could not be read"),
    ([Use("search_articles", {"query": "hours"})] * 5, "5 calls"),
]


@pytest.mark.parametrize("wire", WIRES)
async def test_the_local_brain_takes_the_turn(speaking, provider, wire, subtests):
    desk = await speaking("saas", wire)
    for number, (script, why) in enumerate(FAULTS):
        with subtests.test(str(script[0])):
            provider.script = list(script)
            turn = await Chat(desk, str(number))(HOURS)
            assert (turn.brain, source(turn), new_tickets(desk)) == ("fallback", "opening-hours.md", [])
            assert any(each in " ".join(turn.decisions) for each in why.split("|")), turn.decisions
            assert "PROVIDER" not in str(turn)
            assert turn.model_calls <= len(script)
    provider.script = []
    assert (await Chat(desk, "recovered")(HOURS)).brain == "llm"


@pytest.mark.parametrize("wire", WIRES)
async def test_a_mistake_gets_one_more_try_and_of_two_calls_one_runs(speaking, provider, wire):
    look_up = Use("look_up_ticket", {"ticket": "1042"}, then=Use("open_ticket", TICKET))
    provider.script = [Use("find_ticket"), look_up, "Ticket TKT-1042 is open."]
    desk = await speaking("saas", wire)
    turn = await Chat(desk)("Any news on 1042?")
    assert statuses(turn) == [("find_ticket", "refused"), ("look_up_ticket", "done")]
    assert (turn.brain, turn.model_calls, new_tickets(desk)) == ("llm", 3, [])
    assert "no tool 'find_ticket'" in provider.requests[1].result


async def test_a_bad_value_becomes_a_question_to_the_customer(speaking, provider):
    provider.script = [Use("pause_plan", {"months": "for ever"})]
    turn = await Chat(await speaking("saas"), user="ben@example.com")("Pause my plan")
    assert (turn.outcome, "How many months?" in turn.reply) == ("ask", True)


async def test_a_result_is_relayed_if_the_model_fails_after_the_call(speaking, provider):
    provider.script = [Use("look_up_ticket", {"ticket": "1042"}), Fail(529)]
    turn = await Chat(await speaking("saas"))("Any news on 1042?")
    assert (statuses(turn), turn.reply.endswith("TKT-1042 is open.")) == ([("look_up_ticket", "done")], True)


@pytest.mark.parametrize("wire", WIRES)
async def test_a_stalling_model_is_given_up_on_and_then_rested(speaking, provider, clock, wire):
    desk = await speaking("saas", wire, more="[llm]\nturn_seconds = 0.2")
    provider.model = Stall()
    turns = [await Chat(desk, str(number))(HOURS) for number in range(4)]
    assert {source(turn) for turn in turns} == {"opening-hours.md"}
    assert [turn.model_calls for turn in turns] == [1, 1, 1, 0]
    clock.advance(minutes=2)
    assert (await Chat(desk)(HOURS)).model_calls == 1


async def test_cost_is_recorded_and_a_spent_budget_lasts_until_tomorrow(speaking, clock):
    prices = '[llm]\ndaily_budget = 0.02\nprices."house-model" = {input = 10, output = 50}'
    desk = await speaking("saas", "openai-chat", more=prices)
    turns = [await Chat(desk, str(number))(HOURS) for number in range(3)]
    assert [(turn.brain, turn.cost_micros) for turn in turns] == [
        ("llm", 15000),
        ("llm", 15000),
        ("fallback", 0),
    ]
    assert (turns[0].input_tokens, turns[0].output_tokens) == (1000, 100)
    assert [(row["model_calls"], row["cost_micros"]) for row in records(desk, "spending")] == [(2, 30000)]
    clock.advance(days=1)
    assert (await Chat(desk)(HOURS)).brain == "llm"


@pytest.mark.parametrize(("wire", "cost"), [("anthropic", 4500), ("openai-chat", 22500)])
async def test_a_budget_goes_by_list_prices_and_holds_for_an_unknown_model(speaking, wire, cost):
    desk = await speaking("saas", wire, more="[llm]\ndaily_budget = 0.001")
    assert [(await Chat(desk, name)(HOURS)).cost_micros for name in "ab"] == [cost, 0]


async def test_without_a_key_nothing_is_sent(starter, embedder, monkeypatch, provider):
    monkeypatch.setenv("DESKHAND_MODEL", "anthropic:claude-sonnet-4-6")
    async with Desk.open(starter("saas")) as desk:
        turn = await desk.chat(HOURS)
    assert (source(turn), turn.model_calls) == ("opening-hours.md", 0)
    assert "ANTHROPIC_API_KEY" in " ".join(turn.decisions)


async def test_a_model_that_repeats_a_look_up_has_its_result_given_by_code(speaking, provider):
    provider.model = Use("order_status", {"order": "ORD-12345"})
    turn = await Chat(await speaking("shop"), user="C-1001")("Is the widget coming?")
    assert (statuses(turn), "TRK-88421" in turn.reply, turn.model_calls) == (
        [("order_status", "done")],
        True,
        2,
    )


@pytest.mark.parametrize("move", [Use("open_ticket", TICKET), Use("hand_over", {"reason": "person"})])
async def test_a_question_that_puzzles_the_model_is_not_passed_to_staff_unasked(speaking, provider, move):
    desk, provider.model = await speaking("saas"), move
    assert ((await Chat(desk)("Do you have an Android app?")).outcome, new_tickets(desk)) == ("decline", [])
    await Chat(desk, "trouble")("Why does my screen keep flickering?")
    assert len(new_tickets(desk)) == 1


async def test_a_model_that_gives_up_beside_a_sure_answer_is_overruled(speaking, provider):
    provider.model = Use("decline")
    chat = Chat(await speaking("saas"))
    assert ((await chat("Hello")).outcome, source(await chat(HOURS))) == ("answer", "opening-hours.md")


async def test_a_general_question_is_no_reason_to_verify(speaking, provider):
    desk, provider.model = await speaking("shop"), Use("account_details")
    asked = ("Do you price match?", "What have I told you about where to find me?")
    assert [(await Chat(desk, text)(text)).outcome for text in asked] == ["decline", "ask"]


async def test_every_look_up_of_a_turn_reaches_the_customer(speaking, provider):
    provider.script = [Use("order_status"), Use("order_history")]
    reply = (await Chat(await speaking("shop"), user="C-1001")("Is the widget coming?")).reply
    assert ("TRK-88421" in reply, "$49.99" in reply) == (True, True)
