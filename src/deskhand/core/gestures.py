"""What a customer does besides writing: pressing a button, or sending a file. No brain reads these."""

from collections.abc import Sequence

from deskhand.core.conversations import Conversation
from deskhand.core.draft import Draft
from deskhand.core.events import Event, Part
from deskhand.core.handoff import hand_over
from deskhand.core.message import Message
from deskhand.core.names import Outcome, Reason, Status
from deskhand.core.state import State
from deskhand.core.steps import Handoff
from deskhand.errors import Conflict
from deskhand.language import Phrase


def check_buttons(message: Message, conversation: Conversation) -> None:
    """A yes that was pressed for one read-back never enters the log, where it could answer another."""
    if message.extras and _is_stale(message.extras, State.load(conversation.state)):
        raise Conflict("That request is no longer waiting for an answer. Nothing was done.")


async def settle_gestures(draft: Draft) -> bool:
    """Answers them, and leaves the turn what was written. True if that is nothing."""

    def is_gesture(event: Event) -> bool:
        is_only_a_file = event.part("attachment") and not event.part("written")
        return bool(is_only_a_file or event.part("person")) or _is_stale(event.parts, draft.state)

    gestures = list(filter(is_gesture, draft.messages))
    has_file = any(each.part("attachment") for each in draft.messages)
    if not (gestures or has_file):
        return False
    draft.text = "\n".join(each.text for each in draft.messages if each not in gestures)
    if any(each.part("person") for each in gestures):
        pass_on_unread(draft)
        await hand_over(draft, Handoff(Reason.PERSON))
        return True
    if any(each.part("button") for each in gestures):
        draft.say(Phrase("button.stale"), Outcome.DECLINE)
    if has_file:
        draft.say(Phrase("attachment.kept"), Outcome.ANSWER)
        draft.closing.offers_person = draft.conversation.status is Status.BOT and not draft.text
    return not draft.text


def pass_on_unread(draft: Draft) -> None:
    """Puts words that no brain has read into the summary for staff."""
    if draft.text:
        draft.state.case.add_problem(draft.text)
        draft.state.case.hear(draft.text, draft.wiring.language)


def _is_stale(parts: Sequence[Part], state: State) -> bool:
    awaited = state.waiting.action if state.waiting else None
    return any(part["type"] == "button" and part["action"] != awaited for part in parts)
