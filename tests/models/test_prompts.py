"""What a model is told, and when."""

import pytest
from helpers import Chat, new_tickets, run, source
from providers import WIRES, Fail, Use

from deskhand import Desk, SetupError

HOURS = "What are your opening hours?"
MARKED = {f"prompts/{name}.md": f"<{name}>" for name in ("greet", "classify", "resolve", "escalate")}
RETENTION = {"prompts/retention.md": "<retention>"}


def phases_shown(provider):
    names = ("greet", "classify", "resolve", "escalate", "retention")
    return [name for request in provider.requests for name in names if f"<{name}>" in request.system]


async def test_each_phase_has_its_block_and_a_clear_first_message_skips_ahead(speaking, provider):
    desk = await speaking(
        "saas", files=MARKED | {"prompts/Identity.MD": "\ufeffYou speak for {name}. {Keep} calm."}
    )
    provider.script = ["Hello! How can I help?", "What seems wrong?"]
    await Chat(desk)("Hello", "Something is a bit odd", HOURS, "Get me a person", "I'm on Firefox")
    await Chat(desk, "clear")(HOURS)
    assert phases_shown(provider) == ["greet", "classify", "resolve", "escalate", "resolve"]
    assert all(
        each.system.startswith("You speak for Acme Cloud. {Keep} calm.\n\nRules:")
        for each in provider.requests
    )


@pytest.mark.parametrize(
    ("rule", "messages", "phases"),
    [
        (
            'words = ["too expensive"]',
            [HOURS, "This is too expensive", HOURS],
            ["resolve", "retention", "retention"],
        ),
        ('topics = ["plans"]', ["What are the plan limits?", HOURS], ["retention", "resolve"]),
        (
            'after_tools = ["look_up_ticket"]',
            ["Look at ticket 1042", HOURS],
            ["resolve", "resolve", "retention"],
        ),
        ('verified = false\nfollows = ["resolve"]', [HOURS, "Hello"], ["resolve", "retention"]),
    ],
)
async def test_a_desks_own_phase_is_entered_by_rule(speaking, provider, rule, messages, phases):
    await Chat(await speaking("saas", more=f"[phases.retention]\n{rule}", files=MARKED | RETENTION))(
        *messages
    )
    assert phases_shown(provider) == phases


async def test_a_model_can_signal_a_phase(speaking, provider):
    more = '[phases.retention]\nsignal = "the customer thinks of leaving"'
    chat = Chat(await speaking("saas", more=more, files=MARKED | RETENTION))
    provider.script = [Use("move_to_phase", {"phase": "retention"}), "What would make you stay?"]
    assert (await chat("Rivals look tempting")).phase == "retention"
    provider.script = [Use("move_to_phase", {"phase": "resolve"})]
    assert (await chat(HOURS)).phase == "resolve"
    assert phases_shown(provider)[1:] == ["retention", "retention", "resolve"]


@pytest.mark.parametrize(
    ("more", "files", "message"),
    [
        ("", {"prompts/greeet.md": "Hi"}, "Did you mean 'greet'"),
        ("", {"prompts/notes.toml": '[briefing]\ntoday = "{date}"'}, "can use {day}"),
        ('[phases.retention]\nsignal = "x"', {}, "prompts/retention.md"),
        ("[phases.retention]", RETENTION, "nothing leads to it"),
        ('[phases.retention]\nafter_tools = ["pause"]', RETENTION, "Did you mean 'pause_plan'"),
        ("", {"tools.py": "import deskhand\n@deskhand.tool\ndef decline(): pass"}, "Rename yours"),
        ("", {"prompts/notes.toml": "[tools]\nping = 3"}, "must be text"),
        ('[agents.sales]\nmodel = "claude:x"', {}, "not a kind of model"),
        ('[agents.sales]\nservers = ["crm"]', {}, r"no \[mcp.crm\]"),
    ],
)
def test_a_mistake_in_the_set_up_is_named(configured, more, files, message):
    with pytest.raises(SetupError, match=message):
        Desk.open(configured("saas", more=more, files=files))


async def test_the_prompts_start_is_the_same_in_every_conversation_and_marked_for_the_cache(
    speaking, provider
):
    desk = await speaking("saas")
    await Chat(desk)("Hello", HOURS)
    await Chat(desk, "other", "ben@example.com")("When do invoices go out?")
    first, *others = [(request.body["tools"], request.body["system"][0]) for request in provider.requests]
    assert others == [first, first]
    assert "cache_control" in first[1]


@pytest.mark.parametrize(("wire", "characters"), [*zip(WIRES, (0, 150, 500), strict=True)])
async def test_trimmed_history_keeps_the_opening_request_and_the_facts(speaking, provider, wire, characters):
    chat = Chat(await speaking("saas", wire, more=f"[llm]\nhistory_characters = {characters}"))
    await chat("My export fails", *["Look at ticket 1042", HOURS] * 6, "Look at ticket 1105")
    last = provider.requests[-1]
    assert last.messages[0][1].startswith("My export fails")
    assert sum(len(text) for _, text in last.messages) < characters + 300
    assert "TKT-1042" in last.system


async def test_a_model_can_search_again_in_other_words(speaking, provider):
    provider.script = [Use("search_articles", {"query": "opening hours"}), "We open at 09:00 [1][2][3][4]."]
    turn = await Chat(await speaking("saas"))("Wann macht ihr morgens auf?")
    assert ("We open at 09:00." in turn.reply, source(turn)) == (True, "opening-hours.md")


async def test_a_model_files_a_ticket_under_a_topic_and_can_raise_its_priority(speaking, provider):
    desk = await speaking("saas")
    provider.script = [
        Use("open_ticket", {"summary": "Wants it gone.", "topic": "delete_account", "urgency": "high"})
    ]
    assert (await Chat(desk)("Article 17 applies to me")).outcome == "route"
    provider.script = [Use("open_ticket", {"summary": "Twice.", "topic": "general", "urgency": "low"})]
    await Chat(desk, "sure")("I was charged twice")
    assert [(each["team"], each["priority"]) for each in new_tickets(desk)] == [
        ("accounts", "high"),
        ("billing", "high"),
    ]


async def test_triage_asks_the_model_where_unsure_and_does_without_it_if_it_fails(speaking, provider):
    desk = await speaking("saas", brain="hybrid")
    provider.script = [
        Use("sort_message", {"topic": "delete_account", "outcome": "answer", "urgency": "low"}),
        Fail(500),
    ]
    sorted_ = [
        await desk.triage(text) for text in ("Article 17 applies to me", HOURS, "Article 17 applies to me")
    ]
    assert [(each.brain, each.outcome, each.team) for each in sorted_[:2]] == [
        ("llm", "route", "accounts"),
        ("local", "answer", None),
    ]
    assert (sorted_[2].brain, len(provider.requests)) == ("local", 2)


@pytest.mark.parametrize(
    ("move", "code", "told"),
    [
        (Use("ping"), 0, "answers, in 1100 tokens"),
        (Fail(401), 1, "refused the key in OPENAI_API_KEY"),
        ("pong", 1, '"json"'),
    ],
)
def test_doctor_makes_one_call_and_explains_a_failure(configured, provider, move, code, told):
    provider.model = move
    report = run("doctor", configured("faq", "openai-chat"), code=code).stdout
    assert (told in report, "for-openai" in report, len(provider.requests)) == (True, False, 1)
