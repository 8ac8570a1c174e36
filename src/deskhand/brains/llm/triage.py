"""Has a model sort a message that stands alone."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

from deskhand.brains.llm import briefing, moves
from deskhand.brains.llm.deliberation import Means
from deskhand.brains.llm.dossier import Dossier
from deskhand.brains.llm.exchange import Exchange, Line, ModelFault, Offer, object_of, one_of
from deskhand.brains.local.sorter import Sorter
from deskhand.brains.local.triage import Triage
from deskhand.config import Priority, Settings
from deskhand.core.agents import LEAD
from deskhand.core.context import Context
from deskhand.core.effort import Effort
from deskhand.core.guarding import Place
from deskhand.core.identity.cards import without_cards_and_keys
from deskhand.core.identity.claims import PIN_MARK
from deskhand.core.identity.secret_digits import runs
from deskhand.core.names import Outcome
from deskhand.language import Language
from deskhand.language.text import printable

log = logging.getLogger(__name__)

_SORT = "sort_message"
_OUTCOMES = (Outcome.ANSWER, Outcome.ROUTE, Outcome.ESCALATE, Outcome.DECLINE)


async def second_opinion(local: Triage, sorter: Sorter, ctx: Context, means: Means) -> Triage:
    """The model's verdict on what the local brain has sorted, which stands if the model fails."""
    text = printable(local.text[: ctx.settings.limits.message_characters]).strip()
    verdict = await means.wiring.guards.check(_without_secrets(text, ctx.language), Place.MESSAGES)
    if verdict.blocked_by or not text:
        return local
    dossier, topics, prompts = (
        Dossier(sorter, means.wiring.guards, means.prompts, means.wiring.languages.own),
        briefing.topics_of(sorter),
        means.prompts,
    )
    fields = ({"topic": one_of(topics)} if topics else {}) | {
        "outcome": one_of(_OUTCOMES),
        "urgency": one_of(list(Priority)),
    }
    offer = Offer(_SORT, prompts.note(f"tools.{_SORT}"), object_of(fields))
    exchange = Exchange(
        f"{prompts.block('triage')}\n\n{briefing.topics_described(topics, ctx.settings, prompts)}".strip(),
        await asyncio.to_thread(dossier.search, verdict.text),
        [Line(False, dossier.veil.hide(verdict.text, Place.MESSAGES))],
        [offer],
    )
    try:
        move = await means.models.ask(LEAD, exchange, ctx, Effort())
        if move.tool != _SORT or not moves.fits(move.arguments or {}, offer):
            raise ModelFault("it did not sort the message")
    except ModelFault as fault:
        log.warning("The model was not used, because %s.", fault)
        return local
    return _sorted(local, move.arguments or {}, dossier, ctx.settings)


def _sorted(local: Triage, said: dict[str, Any], dossier: Dossier, settings: Settings) -> Triage:
    topic, outcome = said.get("topic") if local.topic else None, Outcome(said["outcome"])
    handling = settings.topic(topic) if topic else None
    if handling and outcome is not Outcome.DECLINE and handling.outcome != "answer":
        outcome = max(outcome, Outcome(handling.outcome), key=list(Outcome).index)
    sources = local.sources or tuple(each.source for each in dossier.passages[:1])
    # No source, no answer.
    if outcome is Outcome.ANSWER and not sources and local.outcome is not Outcome.ANSWER:
        outcome = Outcome.ESCALATE
    needs_staff = outcome in (Outcome.ROUTE, Outcome.ESCALATE)
    return replace(
        local,
        topic=topic,
        confidence=local.confidence if topic == local.topic else 0.0,
        sure=local.sure and topic == local.topic,
        outcome=outcome,
        team=((handling and handling.team) or settings.default_team) if needs_staff else None,
        priority=Priority(said["urgency"]).at_least(handling.priority if handling else None)
        if needs_staff
        else Priority.LOW,
        sources=sources if outcome is Outcome.ANSWER else (),
        brain="llm",
    )


def _without_secrets(text: str, language: Language) -> str:
    """With no conversation to tell what some digits are, any that could be a PIN stay behind."""
    text = without_cards_and_keys(text, language)
    for run in reversed(runs(text, language)):
        if run.label(language) or run.stands_alone(language):
            text = text[: run.span[0]] + PIN_MARK + text[run.span[1] :]
    return text
