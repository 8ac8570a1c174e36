"""What the local brain needs to know of the conversation so far. It keeps nothing between turns."""

from deskhand.core.events import Event
from deskhand.core.names import Author
from deskhand.core.source import Source
from deskhand.core.steps import View
from deskhand.language.language import plain

_IN_VIEW = 3


def replies(view: View) -> list[Event]:
    """The assistant's replies in the present matter, the latest first."""
    if not view.context.state.introduced:
        return []
    return [event for event in reversed(view.history) if event.author is Author.ASSISTANT]


def previous_message(view: View) -> str:
    return next((event.text for event in reversed(view.history) if event.author is Author.CUSTOMER), "")


def is_repeated(view: View) -> bool:
    return plain(view.text) == plain(previous_message(view))


def shown(view: View) -> list[str]:
    """The latest few replies, which the customer still has in view."""
    return [reply.text for reply in replies(view)[:_IN_VIEW]]


def sources(reply: Event) -> tuple[Source, ...]:
    part = reply.part("sources")
    return tuple(Source(**source) for source in part["sources"]) if part else ()


def was_answered(view: View) -> bool:
    """Whether the latest reply came from an article."""
    return any(map(sources, replies(view)[:1]))


def last_sources(view: View) -> tuple[Source, ...]:
    """Where the latest answer came from, looking past a "thanks" or two."""
    return next((cited for reply in replies(view)[:_IN_VIEW] if (cited := sources(reply))), ())
