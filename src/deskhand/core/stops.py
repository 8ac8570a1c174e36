"""Turns whatever stops a call into a status, and words for the customer."""

from collections.abc import Mapping
from functools import partial

from deskhand.config import Priority
from deskhand.core import parts, replica, running
from deskhand.core.actions import Action
from deskhand.core.closing import MOST_ASKINGS
from deskhand.core.draft import Draft
from deskhand.core.handoff import hand_over
from deskhand.core.identity import challenge
from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.results import Ask, NeedsPerson, Refused, Stop, Unavailable, Unverified
from deskhand.core.state import LastCall, Waiting
from deskhand.core.steps import Handoff
from deskhand.language import Phrase
from deskhand.language.questions import inquires
from deskhand.language.text import sentences


async def explain(draft: Draft, action: Action, error: Exception) -> None:
    action.result = error.data if isinstance(error, Stop) else None
    match error:
        case running.InDoubt():
            await leave_to_staff(draft, action)
        case Unverified() if replica.is_stale(draft.context):
            # No code could be sent, and the visitor would take that to mean that they have no account.
            _decline(draft, action, Unavailable())
        case Unverified():
            action.status = ActionStatus.AWAITING_CUSTOMER
            draft.decided(f"gate: {action.tool} needs proof of identity")
            await challenge.ask(draft, action.tool, action.arguments, error.say)
        case Ask():
            action.status = ActionStatus.AWAITING_CUSTOMER
            draft.decided(f"gate: {action.tool} needs {error.argument or 'more'}")
            _ask(draft, action, error)
        case NeedsPerson():
            action.status = ActionStatus.REFUSED
            draft.stopped.append((action, error.rule))
            draft.say(error.say)
            await hand_over(draft, Handoff(draft.context.note(error.why), Priority.HIGH))
        case Stop():
            _decline(draft, action, error)
        case _:
            draft.decided(f"gate: {action.tool} {running.log_fault(action.tool, error)}")
            apology = None if isinstance(error, TimeoutError) else Phrase("answer.broken")
            _decline(draft, action, Unavailable(apology))


async def leave_to_staff(draft: Draft, action: Action) -> None:
    """Ends a turn whose action may or may not have taken effect."""
    for_staff = draft.wiring.speaking(None)
    await for_staff.database.write(partial(running.doubt, wiring=for_staff, action=action))
    draft.has_acted, action.status = True, ActionStatus.UNKNOWN
    draft.decided(f"gate: it is not known how {action.tool} ended")
    draft.say(Phrase("tool.unknown"))
    await hand_over(draft, Handoff(draft.context.note(running.doubt_note(action)), Priority.HIGH))


def _decline(draft: Draft, action: Action, stop: Stop) -> None:
    action.status = running.status_after(stop)
    draft.stopped.append((action, stop.rule))
    draft.decided(f"gate: {action.tool} {action.status}")
    before, tool = draft.state.waiting, draft.wiring.tools.get(action.tool)
    if before and before.action and tool and tool.only_reads and _inquires(draft):
        # A question in passing leaves the read-back open, whether or not it has an answer.
        draft.say(stop.say, Outcome.DECLINE)
        return
    if before and before.action and (before.tool, before.arguments) != (action.tool, action.arguments):
        draft.say(Phrase("tool.dropped"))
    draft.state.waiting, draft.state.last_call = None, LastCall(action.tool, action.arguments)
    draft.say(stop.say, Outcome.DECLINE)
    draft.closing.offers_person = True


def _inquires(draft: Draft) -> bool:
    return any(inquires(each, draft.wiring.language) for each in sentences(draft.text))


def _ask(draft: Draft, action: Action, ask: Ask) -> None:
    before, draft.state.waiting = draft.state.waiting, None
    shown = parts.of_question(ask)
    if ask.argument is None:
        draft.say(ask.say, Outcome.ASK)
        draft.shown = shown
        return
    action.arguments.pop(ask.argument, None)
    waiting = Waiting(
        action.tool,
        action.arguments,
        draft.context.say(ask.say),
        ask.argument,
        list(ask.choices),
        parts=shown,
    )
    waiting.values = dict(ask.buttons) if isinstance(ask.buttons, Mapping) else {}
    if before and (before.tool, before.argument) == (waiting.tool, waiting.argument):
        waiting.asked = before.asked + 1
        if waiting.asked > MOST_ASKINGS:
            _decline(draft, action, Refused(Phrase("tool.gave_up")))
            return
        if (before.question, before.arguments) == (waiting.question, waiting.arguments):
            draft.say(Phrase("ask.again"))
    draft.state.waiting = waiting
