"""How a reply begins and ends. It asks one thing at most, and last, so that a bare "yes" has one meaning."""

from dataclasses import dataclass

from deskhand.config import Settings
from deskhand.core.context import Context
from deskhand.core.names import Outcome, Status
from deskhand.core.state import State, Waiting
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words

MOST_ASKINGS = 3


@dataclass
class Closing:
    waited_before: Waiting | None
    """The call that was waiting when the turn began."""

    offers_person: bool = False
    gives_address: bool = False
    doubts_address: bool = False
    missed: bool = False

    wants_person: bool | None = None
    """Which way the message leans, if a person had been offered and it says more than yes or no."""


def closing_words(
    closing: Closing, ctx: Context, contact: str | None, status: Status
) -> tuple[Words | None, Outcome | None]:
    """The reply's last words, noting in the state what the next message may be an answer to."""
    state = ctx.state
    state.offered_person = state.asked_for_address = state.doubted_address = False
    state.misses = state.misses if closing.missed else 0
    if state.waiting and state.waiting is closing.waited_before:
        state.waiting.asked += 1
        # The customer keeps talking about other things, and has moved on.
        if state.waiting.asked > MOST_ASKINGS:
            state.drop_requests()
    if state.waiting:
        return state.waiting.question, None if state.waiting is closing.waited_before else Outcome.ASK
    if closing.doubts_address:
        state.asked_for_address = state.doubted_address = True
        return Phrase("address.is_it"), Outcome.ASK
    if closing.gives_address and ctx.sender:
        return Phrase("email.reply_here"), None
    if closing.gives_address and (contact or not state.withholds_address):
        state.asked_for_address = not contact
        return reply_address(contact), None
    if closing.offers_person and status is not Status.QUEUED:
        state.offered_person = ctx.settings.staff.enabled
        return Phrase("person.offer") if state.offered_person else contact_details(ctx.settings), None
    return None, None


def introduced(text: str, state: State, wiring: Wiring) -> str:
    """The first reply that a customer gets says that it is automated."""
    if state.introduced:
        return text
    state.introduced, name = True, wiring.settings.name
    introduction = Phrase("chat.introduction", name=name) if name else Phrase("chat.introduction_unnamed")
    return f"{wiring.say(introduction)}\n\n{text}"


def reply_address(contact: str | None) -> Phrase:
    return Phrase("address.known", address=contact) if contact else Phrase("address.wanted")


def contact_details(settings: Settings) -> Phrase:
    return (
        Phrase("person.contact", contact=settings.contact)
        if settings.contact
        else Phrase("person.no_contact")
    )
