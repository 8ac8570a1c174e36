"""Tries each of a desk's language models, and says how much they are used."""

from collections.abc import AsyncIterator, Iterator
from datetime import timedelta

from sqlalchemy import func, select

from deskhand.brains.llm.deliberation import Means
from deskhand.brains.llm.endpoints import Endpoint, endpoint_of
from deskhand.brains.llm.exchange import ModelFault
from deskhand.brains.llm.trial import try_model
from deskhand.core import spending
from deskhand.core.wiring import Wiring
from deskhand.language.text import shorten
from deskhand.office.remark import Remark
from deskhand.store.schema import turns

_DAYS = 7


async def check_models(means: Means) -> AsyncIterator[Remark]:
    settings = means.wiring.settings
    for endpoint, agent in {endpoint_of(agent, settings): agent for agent in means.wiring.agents}.items():
        yield await _tried(agent, endpoint, means)
        if endpoint in means.models.unpriced and (
            settings.llm.daily_budget is not None or not endpoint.own_url
        ):
            counted = "nothing" if settings.llm.daily_budget is None else "a dear model's"
            advice = f"its price is unknown, and counts as {counted}. Give it under [llm.prices]."
            yield Remark("warning", "llm", f"{endpoint}: {advice}")
    for remark in _shares(means.wiring):
        yield remark


async def _tried(agent: str, endpoint: Endpoint, means: Means) -> Remark:
    try:
        calls_tools, usage = await try_model(agent, means)
    except ModelFault as fault:
        said = shorten(means.models.without_keys(fault.detail, endpoint), 300)
        return Remark("problem", "llm", f"{endpoint} cannot be used, because {fault}. {said}".strip())
    if not calls_tools:
        return Remark(
            "problem", "llm", f'{endpoint} answers, but calls no tool. Set tool_calls = "json" under [llm].'
        )
    return Remark("ok", "llm", f"{endpoint} answers, in {usage.input_tokens + usage.output_tokens} tokens")


def _shares(wiring: Wiring) -> Iterator[Remark]:
    now, count = wiring.clock(), func.count()
    lately = select(turns.c.brain, count).where(turns.c.created_at > now - timedelta(days=_DAYS))
    with wiring.database.reading() as db:
        counts = {brain or "code": times for brain, times in db.execute(lately.group_by(turns.c.brain))}
        spent = spending.micros_on(db, spending.day_of(now, wiring.settings))
    if total := sum(counts.values()):
        shares = ", ".join(f"{times / total:.0%} {brain}" for brain, times in sorted(counts.items()))
        yield Remark("ok", "llm", f"{total} turns in {_DAYS} days: {shares}; ${spent / 1e6:.2f} spent today")
