"""Answers to the desk's own questions. Code reads them, so no brain can supply a yes."""

import re
from datetime import timedelta
from functools import partial
from typing import Any

from deskhand.core import actions, gate, stops
from deskhand.core.actions import Action
from deskhand.core.draft import SAID_NO, Draft
from deskhand.core.identity.settling import settle_lifted, settle_proof
from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.offer import settle_offer
from deskhand.core.reply_address import settle_address
from deskhand.core.second_thoughts import settle_second_thoughts
from deskhand.core.state import LastCall, Waiting
from deskhand.core.steps import Call
from deskhand.core.switching import has_switched, settle_switch
from deskhand.core.tools import verb_of
from deskhand.language import Language, Phrase
from deskhand.language.questions import inquires
from deskhand.language.text import clauses
from deskhand.language.values import prices
from deskhand.language.yes_no import yes_or_no


async def settle(draft: Draft) -> bool:
    """True if the message was such an answer and nothing more, so that no brain is needed."""
    state, last = draft.state, draft.state.last_call
    offered = last.leads_to if last else None
    if last:
        last.leads_to = None
    declined, state.declined = state.declined, None
    if await settle_switch(draft):
        if state.waiting and state.waiting.action and has_switched(draft):
            await _settle_read_back(draft, state.waiting.action)
        return True
    if settle_lifted(draft) or await settle_proof(draft):
        return True
    if state.waiting and state.waiting.action:
        return await _settle_read_back(draft, state.waiting.action)
    if state.waiting:
        return await _settle_choice(draft, state.waiting)
    if declined and _thinks_better_of_it(draft, declined.tool):
        await gate.pursue(draft, Call(declined.tool, declined.arguments))
        return True
    if state.has_confirmed and await settle_second_thoughts(draft):
        return True
    if last and offered and await _settle_lead(draft, offered, last.arguments):
        return True
    if state.offered_person:
        return await settle_offer(draft) or settle_address(draft)
    return settle_address(draft)


async def _settle_choice(draft: Draft, waiting: Waiting) -> bool:
    """The words on a button mean that choice, whatever else a brain might make of them."""
    pressed = [value for words, value in waiting.values.items() if words.split() == draft.text.split()]
    if not (waiting.argument and pressed):
        return False
    draft.decided(f"settle: a choice of {waiting.argument}")
    await gate.pursue(draft, Call(waiting.tool, waiting.arguments | {waiting.argument: pressed[0]}))
    return True


async def _settle_read_back(draft: Draft, action_id: str) -> bool:
    action = await draft.wiring.database.read(partial(actions.get, action_id=action_id))
    if action.status in (ActionStatus.RUNNING, ActionStatus.UNKNOWN):
        draft.decided(f"settle: an earlier turn was cut off while running {action.tool}")
        draft.calls.append(action)
        await stops.leave_to_staff(draft, action)
        return True
    answer = (
        None
        if _thanks_for_an_aside(draft)
        else yes_or_no(_without_amount(draft, action), draft.wiring.language, echoes=verb_of(action.tool))
    )
    if action.status is not ActionStatus.AWAITING_CUSTOMER:
        draft.state.waiting = None
        draft.say(Phrase("tool.done_elsewhere"), Outcome.DECLINE)
        return answer is not None
    if answer is not False and has_switched(draft):
        draft.decided(f"settle: {action.tool} was read back in another language")
        await gate.read_back_afresh(draft, action, "")
        return bool(answer)
    if answer is None:
        return False
    draft.decided(f"settle: {'yes' if answer else 'no'} to {action.tool}")
    if answer:
        await _take_yes(draft, action)
    else:
        _take_no(draft, action)
    return True


async def _take_yes(draft: Draft, action: Action) -> None:
    if _is_only_typed(draft):
        draft.say(Phrase("email.use_the_link"), Outcome.ASK)
    elif _answers_read_back(draft, action.id):
        await gate.resume(draft, action)
    else:
        latest = draft.latest_reply
        was_held = draft.mode == "drafts" and not (latest and latest.part("confirm"))
        await gate.read_back_afresh(draft, action, "" if was_held else Phrase("tool.expired"))


def _take_no(draft: Draft, action: Action) -> None:
    action.status, draft.state.waiting = ActionStatus.CANCELLED, None
    draft.calls.append(action)
    draft.stopped.append((action, SAID_NO))
    draft.state.declined = LastCall(action.tool, action.arguments)
    tool = draft.wiring.tools.get(action.tool)
    draft.say((tool and tool.declined) or Phrase("tool.cancelled"), Outcome.ANSWER)


def _thinks_better_of_it(draft: Draft, tool: str) -> bool:
    """A bare "ok" only acknowledges that nothing was done. This leads to a new read-back, and no further."""
    language = draft.wiring.language
    is_meant = language.has("correction", draft.text) and language.has("yes", draft.text)
    return is_meant and yes_or_no(draft.text, language, echoes=verb_of(tool)) is True


def _without_amount(draft: Draft, action: Action) -> str:
    """A yes may repeat the very amount that was read back: "yes, refund the $1,200"."""
    text, language = draft.text, draft.wiring.language
    if action.amount is None:
        return text
    for price in reversed(prices(text, language)):
        if price.sign and price.sign in action.read_back and price.amount == action.amount.amount:
            before = re.sub(rf"{language.marker('definite')} $", "", text[: price.span[0]])
            return before + str(language.tables["echo"]["amount"]) + text[price.span[1] :]
    return text


def _thanks_for_an_aside(draft: Draft) -> bool:
    """After a question in between, "ok, thanks" is for the answer and not for the read-back under it."""
    language, waiting = draft.wiring.language, draft.state.waiting
    is_repeated = waiting is not None and waiting.asked > 1
    is_plain = language.has("yes", draft.text) or language.has("no", draft.text)
    return is_repeated and language.has("grateful", draft.text) and not is_plain


def _is_only_typed(draft: Draft) -> bool:
    """A forger can write "yes", and so can an out-of-office reply. Neither can press the link's button."""
    return draft.conversation.is_by_mail and not all(each.part("button") for each in draft.messages)


def _answers_read_back(draft: Draft, action_id: str) -> bool:
    """Whether the yes came after the read-back ended our latest reply, and soon enough."""
    latest = draft.latest_reply
    if latest is None or latest.part("confirm") != {"type": "confirm", "action": action_id}:
        return False
    settings = draft.wiring.settings
    patience = (
        timedelta(hours=settings.mail.confirm_hours)
        if draft.conversation.is_by_mail
        else timedelta(minutes=settings.limits.confirm_minutes)
    )
    return latest.seq < draft.messages[0].seq and draft.context.now <= latest.created_at + patience


async def _settle_lead(draft: Draft, tool: str, arguments: dict[str, Any]) -> bool:
    language = draft.wiring.language
    answer = yes_or_no(draft.text, language, echoes=verb_of(tool))
    if answer is None and (question := _asked_after_a_yes(draft.text, language)):
        # "Yes. Where do I send it?" accepts, and the question is best answered once the thing is done.
        answer, draft.state.later = True, question
    if answer:
        await gate.pursue(draft, Call(tool, arguments))
    elif answer is False:
        draft.say(Phrase("chat.acknowledged"), Outcome.ANSWER)
    return answer is not None


def _asked_after_a_yes(text: str, language: Language) -> str:
    first, *more = clauses(text, most_cuts=1)
    rest = "".join(more).strip()
    accepts = yes_or_no(first, language) and language.has("yes", first) and not language.has("objects", rest)
    return rest if accepts and inquires(rest, language) else ""
