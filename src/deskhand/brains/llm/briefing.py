"""Writes the prompt: a standing part for each agent, and a briefing on this moment of this conversation."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from deskhand.brains.llm.prompts import Prompts
from deskhand.brains.local.opinion import Opinion
from deskhand.brains.local.sorter import Kind, Sorter
from deskhand.config import Settings
from deskhand.config.settings import topic_key
from deskhand.core.agents import LEAD, Agent
from deskhand.core.state import Waiting
from deskhand.core.steps import Call, View
from deskhand.knowledge.classifier import NONE
from deskhand.language import Language

_MOST_TOPICS = 200


def standing(view: View, topics: Sequence[str], prompts: Prompts) -> str:
    agent, note = view.agent, prompts.note
    colleagues = "\n".join(_colleague(each, prompts) for each in view.colleagues)
    return _paragraphs(
        prompts.block("identity"),
        prompts.block("rules"),
        agent.instructions
        and note("standing.instructions", agent=agent.name, instructions=agent.instructions),
        colleagues and note("standing.colleagues", listed=colleagues),
        topics_described(topics, view.context.settings, prompts),
    )


def briefing(view: View, opinion: Opinion, phase: str, prompts: Prompts) -> str:
    return _paragraphs(prompts.block(phase), " ".join(_facts(view, opinion, prompts)))


def topics_of(sorter: Sorter) -> list[str]:
    named = {topic_key(topic): topic for topic in (*sorter.settings.topics, *sorter.topics.topics)}
    return [topic for topic in named.values() if topic != NONE][:_MOST_TOPICS]


def topics_described(topics: Sequence[str], settings: Settings, prompts: Prompts) -> str:
    by_outcome: dict[str, list[str]] = {}
    for topic in topics:
        by_outcome.setdefault(settings.topic(topic).outcome, []).append(topic)
    listed = "\n".join(f"- {outcome}: {', '.join(each)}" for outcome, each in by_outcome.items())
    return listed and prompts.note("standing.topics", listed=listed)


def name_of(language: Language) -> str:
    from babel import Locale

    return str(Locale("en").languages.get(language.code, language.code))


def _colleague(agent: Agent, prompts: Prompts) -> str:
    about = agent.about or (prompts.note("standing.lead") if agent.name == LEAD else "")
    return prompts.note("standing.colleague", name=agent.name, about=about, tools=", ".join(agent.tools))


def _facts(view: View, opinion: Opinion, prompts: Prompts) -> Iterator[str]:
    ctx, state, note = view.context, view.context.state, prompts.note
    yield note("briefing.today", day=f"{ctx.now:%A %d %B %Y}")
    if ctx.language.code != "en":
        yield note("briefing.language", language=name_of(ctx.language))
    if ctx.settings.contact:
        yield note("briefing.contact", contact=ctx.settings.contact)
    if ctx.customer:
        yield note("briefing.verified")
    if state.case.records:
        yield note("briefing.records", records=", ".join(state.case.records))
    if state.waiting and state.waiting.tool:
        yield _waiting(state.waiting, prompts)
    elif state.last_call:
        yield note("briefing.last_call", call=_call(state.last_call.tool, state.last_call.arguments))
    step, finding = opinion.step, opinion.finding
    if isinstance(step, Call) and finding.kind is Kind.TOPIC and finding.guess:
        yield note("briefing.like_topic", topic=finding.guess.topic)
    elif isinstance(step, Call) and step.tool in view.agent.tools:
        yield note("briefing.like_tool", tool=step.tool)


def _waiting(waiting: Waiting, prompts: Prompts) -> str:
    need = "yes" if waiting.action else "proof" if waiting.proof else "argument"
    return prompts.note(
        f"briefing.needs_{need}", call=_call(waiting.tool, waiting.arguments), argument=waiting.argument
    )


def _call(tool: str, arguments: dict[str, Any]) -> str:
    """Only single words are shown. A customer's own sentences do not belong among the instructions."""
    shown = {name: value for name, value in arguments.items() if len(str(value).split()) == 1}
    return f"`{tool}` {json.dumps(shown, ensure_ascii=False)}"


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
