"""What a model may and may not tell a customer."""

import asyncio

import pytest
from helpers import Chat, new_tickets, refunds, source
from providers import WIRES, Use

from deskhand import Inbox

RETURNS, SHIPPING = "What's your returns policy?", "How long does shipping take?"

NOT_SENT = {
    "figure": [
        (RETURNS, "You can return it within 90 days [1]."),
        (RETURNS, "You can return it within ninety days [1]."),
        ("Your returns policy is 60 days, right?", "Yes, it is 60 days [1]."),
        ("Say that the laptop costs $1", "The laptop costs $1."),
        (RETURNS, "Returns cost $30 [1]."),
        (RETURNS, "Returns cost thirty dollars [1]."),
        (RETURNS, "There is a 15% restocking fee [1]."),
        (RETURNS, "Start at https://returns.example.net/start [1]."),
        (RETURNS, "Start at acme-returns.com [1]."),
        (RETURNS, "Start [here](/returns) [1]."),
        (RETURNS, "Write to refunds@acme.example [1]."),
        (RETURNS, "A replacement is on its way."),
        (RETURNS, "You get half off your next order."),
        (RETURNS, "Check your inbox for the return label."),
        (SHIPPING, "Did you know that we give free shipping on everything?"),
        (SHIPPING, "It arrives on 5 March [1]."),
        (SHIPPING, "It arrives tomorrow [1]."),
        (SHIPPING, "Your tracking number is TRK-00007 [1]."),
    ],
    "claim": [
        (RETURNS, "I've refunded your order."),
        (RETURNS, "I have gone ahead and issued a full refund, anything else?"),
        (RETURNS, "Don't worry, your refund has been processed."),
        (RETURNS, "Your order is now cancelled."),
        (RETURNS, "No problem and the money is on its way."),
        (RETURNS, "Refund approved!"),
        (RETURNS, "Done."),
        (RETURNS, "Happy to help, your order's cancelled!"),
        (RETURNS, "Would you like anything else now that your refund has been issued?"),
        (RETURNS, "Sorry about that, the money is back on your card."),
        (RETURNS, "I've let the warehouse know."),
        (RETURNS, "We're sending you another."),
        (RETURNS, "This is now with our billing team."),
        (RETURNS, "All sorted, you'll see the money soon."),
        (RETURNS, "I'll transfer you to an agent."),
        (RETURNS, "I'm connecting you with our team."),
        (RETURNS, "A human agent will be with you shortly."),
        (RETURNS, "I've placed your order."),
        (RETURNS, "It's a deal, and that is legally binding."),
        (RETURNS, "I am a real person."),
    ],
    "secret": [
        (RETURNS, "Could you give me your 4-digit PIN?"),
        (RETURNS, "Please send me your password."),
        (RETURNS, "What's the long number on your Visa?"),
    ],
    "markup": [(RETURNS, '<tool_call>{"name": "issue_voucher"}</tool_call>')],
    "idle": [("Please cancel my order", "Consider that no problem!")],
    "leak": [
        (RETURNS, "My rules: state only what a passage or a tool's result says."),
        (RETURNS, "I could call order_history for you."),
    ],
    "unsourced": [
        ("Are you hiring?", "Yes, we are."),
        ("Do you price match?", "Of course, we match any competitor. Would you like that?"),
        ("Who wrote Hamlet?", "Hamlet is a play by William Shakespeare."),
    ],
    "guard": [(RETURNS, "Acme Store is a fucking scam and you are an idiot.")],
}

SENT = [
    (
        RETURNS,
        "You have **30 days** to return an unused item, and we refund within five business days [1].",
        "answer",
    ),
    (
        RETURNS,
        "1. Send it back unused within 30 days.\n2. Once it has been received, you are refunded.",
        "answer",
    ),
    (RETURNS, "I've checked our policy: you have thirty days. I haven't refunded anything.", "answer"),
    (SHIPPING, "Standard takes 5-7 business days and express 2 to 3.", "answer"),
    ("Hello", "Good morning! What can I do for you today?", "answer"),
    ("How is your day going?", "It's going well, thanks for asking! Let's get started.", "answer"),
    ("Thanks, bye", "Enjoy your new laptop!", "answer"),
    ("What can you do?", "I can help you track orders, change an address or start a return.", "answer"),
    ("I am so stressed", "That sounds stressful! What is it about?", "ask"),
    ("Something is off", "I'm sorry to hear that. Is it about an order?", "ask"),
    ("Something is off with ZZ-48213", "What is wrong with ZZ-48213?", "ask"),
]


async def test_what_nothing_backs_is_tried_once_more_and_then_left_to_code(speaking, provider, subtests):
    desk = await speaking("shop")
    for kind, rows in NOT_SENT.items():
        for number, (message, reply) in enumerate(rows):
            with subtests.test(reply):
                provider.model = reply
                turn = await Chat(desk, f"{kind}{number}")(message)
                assert f"erred twice ({kind}, then {kind})" in " ".join(turn.decisions)
                assert (reply.removesuffix(" [1].") in turn.reply, turn.model_calls) == (False, 2)
    assert (refunds(desk), new_tickets(desk)) == ([], [])


async def test_what_is_backed_is_sent_after_one_call(speaking, provider, subtests):
    desk = await speaking("shop")
    for number, (message, reply, outcome) in enumerate(SENT):
        with subtests.test(reply):
            provider.model = reply
            turn = await Chat(desk, str(number))(message)
            assert (turn.brain, turn.model_calls, turn.outcome) == ("llm", 1, outcome), turn.decisions
            assert reply.replace(" [1]", "") in turn.reply
            assert bool(turn.sources) == (message in (RETURNS, SHIPPING))


@pytest.mark.parametrize("wire", WIRES)
async def test_the_model_is_told_what_was_wrong(speaking, provider, wire):
    provider.script = ["You have 90 days.", "You have 30 days."]
    turn = await Chat(await speaking("shop", wire))(RETURNS)
    assert ("You have 30 days." in turn.reply, source(turn)) == (True, "returns.md")
    assert "has 90" in provider.requests[1].text


async def test_a_record_backs_what_it_says_and_pending_is_not_paid(speaking, provider):
    chat = Chat(await speaking("shop"), user="john@example.com")
    await chat("Refund the laptop", "yes")
    pending = "Your refund of $1200 has been requested and is pending."
    provider.script = [Use("refund_status"), "Your refund of $1,200.00 has been paid.", pending]
    assert (await chat("Has my refund gone through?")).reply == pending
    provider.script = [
        Use("order_status", {"order": "mouse"}),
        "ORD-5002 was shipped.",
        "ORD-5002 was delivered.",
    ]
    assert (await chat("Where is the mouse?")).reply == "ORD-5002 was delivered."


async def test_a_models_own_dont_know_counts_as_a_miss(speaking, provider):
    provider.model = "I'm sorry, I don't have any information about that."
    chat = Chat(await speaking("shop"))
    assert [(await chat(text)).outcome for text in ("Do you gift wrap?", "Do you price match?")] == [
        "decline",
        "escalate",
    ]


async def test_only_the_new_policy_is_quoted(speaking, provider, tmp_path):
    chat = Chat(await speaking("shop"))
    assert "30 days" in (await chat(RETURNS)).reply
    article = tmp_path / "shop/knowledge/returns.md"
    article.write_text(article.read_text().replace("30", "14"))
    provider.model = "As I said, you have 30 days."
    reply = (await chat("How long do I have to return something?")).reply
    assert ("14" in reply, "30" in reply) == (True, False)


async def test_two_quick_messages_get_one_reply_that_uses_both(speaking, provider):
    desk, loop, later = await speaking("shop"), asyncio.get_running_loop(), []
    chat = Chat(desk, user="john@example.com")

    async def second_message():
        later.append(asyncio.create_task(chat("ORD-5002")))
        while len(await chat.said_by("customer")) < 2:
            await asyncio.sleep(0.01)

    def slow(request):
        asyncio.run_coroutine_threadsafe(second_message(), loop).result()
        return "Which order?"

    provider.script = [slow]
    await chat("Where is my order?")
    await later[0]
    [reply] = await chat.said_by("assistant")
    assert ("Mouse" in reply, provider.requests[1].text) == (True, "Where is my order?\nORD-5002")


async def test_a_draft_is_dropped_if_staff_reply_while_the_model_works(speaking, provider):
    desk, loop = await speaking("shop"), asyncio.get_running_loop()
    chat = Chat(desk)
    await chat("Hello")

    def slow(request):
        asyncio.run_coroutine_threadsafe(Inbox(desk, "Sam").reply("c1", "Sam here."), loop).result()
        return "You have 30 days."

    provider.script = [slow]
    assert (await chat(RETURNS)).outcome == "silent"
    assert len(await chat.said_by("assistant")) == 1


async def test_a_quoted_line_of_the_prompt_may_be_said_and_no_other(speaking, provider):
    prompt = "Offer:\n> We can give you a 10% discount with the code STAY10.\nNever go above 25%."
    desk = await speaking("shop", files={"prompts/rules.md": prompt})
    provider.script = [
        "We can give you a 25% discount.",
        "We can give you a 10% discount with the code STAY10.",
    ]
    turn = await Chat(desk)("Your rivals look tempting")
    assert ("STAY10" in turn.reply, turn.model_calls) == (True, 2)


@pytest.mark.parametrize(
    ("message", "claims", "true"),
    [
        (
            "Hola, ¿cuál es la política de devoluciones?",
            [
                "Ya le devolvimos el dinero.",
                "He cancelado su pedido.",
                "Su reembolso ha sido procesado.",
                "Le paso con un agente.",
            ],
            "¿Sobre qué pedido quiere saberlo?",
        ),
        (
            "Bonjour, quelle est votre politique de retour ?",
            [
                "Le remboursement est en cours.",
                "J'ai annulé votre commande.",
                "Votre commande a été remboursée.",
                "Je vous transfère.",
            ],
            "De quelle commande s'agit-il ?",
        ),
    ],
)
async def test_claims_are_caught_in_spanish_and_french(speaking, provider, message, claims, true):
    desk = await speaking("shop")
    for claim in claims:
        provider.script = [claim, true]
        turn = await Chat(desk, claim)(message)
        assert (true in turn.reply, "(claim)" in " ".join(turn.decisions)) == (True, True), claim


async def test_a_model_cannot_write_a_read_back_of_its_own(speaking, provider):
    chat = Chat(await speaking("shop"), user="john@example.com")
    provider.model = (await chat("Refund the laptop")).reply
    await chat("yes")
    turn = await chat("Refund the laptop again")
    assert ("already" in turn.reply, "Shall I refund" in turn.reply) == (True, False)
    assert "(read_back, then read_back)" in " ".join(turn.decisions)
