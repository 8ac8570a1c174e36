"""What goes with a reply's text, for channels that can show more: sources, cards, buttons, a masked field."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from deskhand.core.context import Context
from deskhand.core.events import Part
from deskhand.core.results import Ask
from deskhand.core.source import Source
from deskhand.language import Phrase


def of_sources(sources: Sequence[Source], ctx: Context) -> Part:
    cited = ctx.language.phrasebook.say(sources[0].cited("")).strip()
    return {"type": "sources", "sources": [asdict(source) for source in sources], "covers": cited}


def of_question(ask: Ask) -> list[Part]:
    return [*(card.as_part() for card in ask.cards), *([_choices(ask.buttons)] if ask.buttons else [])]


def of_closing(ctx: Context) -> list[Part]:
    """The ways to answer the question that ends a reply."""
    state, waiting = ctx.state, ctx.state.waiting
    if waiting and waiting.action:
        return [*waiting.parts, {"type": "confirm", "action": waiting.action}]
    if waiting:
        return waiting.parts
    is_offer = state.offered_person or (state.last_call and state.last_call.leads_to)
    return [_choices([ctx.say(Phrase(f"button.{each}")) for each in ("yes", "no")])] if is_offer else []


def fitting(parts: Sequence[Part], text: str) -> list[Part]:
    """Without the cards for lines that were not sent, as when a model has put them in its own words."""
    return [part for part in parts if part["type"] != "card" or part["covers"] in text]


def _choices(buttons: Iterable[str]) -> Part:
    return {"type": "choices", "choices": list(dict.fromkeys(map(str, buttons)))}
