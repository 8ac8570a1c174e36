"""Tells the visitor the verdict on a proof, and takes up the request that needed it."""

import re
from dataclasses import replace

from deskhand.core import gate, replica
from deskhand.core.choices import names_a_number
from deskhand.core.closing import MOST_ASKINGS
from deskhand.core.draft import Draft
from deskhand.core.events import Part
from deskhand.core.identity import challenge, claims
from deskhand.core.identity.proof import Verdict, Way
from deskhand.core.names import Author, Outcome
from deskhand.core.state import Waiting
from deskhand.core.steps import Call
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.questions import is_question
from deskhand.language.values import emails

_WORDS_BESIDE_AN_ADDRESS = 4


def settle_lifted(draft: Draft) -> bool:
    """Says that a secret which nobody needed was taken out. True if the message held nothing more."""
    if not any(message.part("lifted") for message in draft.messages):
        return False
    language, customer = draft.wiring.language, draft.context.customer
    if customer is None and _has_untried_pin(draft):
        draft.state.waiting, draft.closing.offers_person = None, True
        draft.say(Phrase("tool.unavailable"), Outcome.DECLINE)
        return True
    beside = plain(claims.request_beside(draft.text, customer.name if customer else "", language))
    is_all = not language.terms(
        " ".join(claims.other_words(re.sub(language.marker("about_secret"), "", beside), language))
    )
    is_spare_pin = customer is not None and claims.PIN_MARK in draft.text
    draft.say(
        Phrase("identity.not_needed" if is_spare_pin else "chat.secret_removed"),
        Outcome.ANSWER if is_all else None,
    )
    return is_all


def _has_untried_pin(draft: Draft) -> bool:
    """None is tried while it cannot be known whose an address is. Asking again would make it seem wrong."""
    is_offered = draft.state.waiting is None or draft.state.waiting.proof
    has_digits = claims.PIN_MARK in draft.text or claims.CODE_MARK in draft.text
    return is_offered and has_digits and replica.is_stale(draft.context)


async def settle_proof(draft: Draft) -> bool:
    """True if the message was only about identity. Otherwise `draft.text` is the request beside it."""
    waiting = draft.state.waiting if draft.state.waiting and draft.state.waiting.proof else None
    if proofs := _proofs(draft):
        draft.decided(f"identity: {proofs[-1]['way']} is {proofs[-1]['verdict']}")
    if is_just_proven(draft):
        return _welcome(draft, waiting)
    if proofs:
        await _turn_down(draft, waiting, Way(proofs[-1]["way"]), Verdict(proofs[-1]["verdict"]))
        return True
    if waiting is None or not _is_a_step_towards_proof(draft, waiting):
        return False
    # The call goes first, since an address may be all that it needed.
    if waiting.tool:
        await gate.pursue(draft, Call(waiting.tool, waiting.arguments))
    else:
        await challenge.ask(draft, "", {})
    return True


async def resume_proven(draft: Draft) -> None:
    """Runs the call that waited for proof, unless the same message has replaced it with another."""
    waiting = draft.state.waiting
    if waiting and waiting.proof and waiting is draft.closing.waited_before and is_just_proven(draft):
        draft.state.waiting = None
        await gate.pursue(draft, Call(waiting.tool, waiting.arguments))


def is_just_proven(draft: Draft) -> bool:
    return draft.context.customer is not None and any(
        each["verdict"] == Verdict.RIGHT for each in _proofs(draft)
    )


def _proofs(draft: Draft) -> list[Part]:
    return [part for message in draft.messages if (part := message.part("proof"))]


def _welcome(draft: Draft, waiting: Waiting | None) -> bool:
    name = draft.context.customer.name if draft.context.customer else ""
    draft.state.asked_for_proof_at = None
    if waiting and not waiting.tool:
        draft.state.waiting = waiting = None
    draft.text = _request(draft, name, has_one=waiting is not None)
    thanks = Phrase("identity.verified", name=name) if name else Phrase("identity.verified_unnamed")
    is_idle = not (draft.text or draft.state.waiting)
    draft.say(
        draft.context.say(thanks, Phrase("identity.now_what") if is_idle else None),
        Outcome.ANSWER if is_idle else None,
    )
    return not draft.text


def _request(draft: Draft, name: str, *, has_one: bool) -> str:
    """What came with the proof or, failing that, with a wrong one just before."""
    language = draft.wiring.language

    def asks(text: str) -> bool:
        return (
            is_question(text, language)
            or language.has("record", text)
            or language.starts_with("request", text)
        )

    beside = claims.request_beside(draft.text, name, language)
    if beside and (asks(beside) or len(language.terms(beside)) > 2):
        return beside
    for event in [] if has_one else [e for e in reversed(draft.history) if e.author is Author.CUSTOMER]:
        if (event.part("proof") or {"verdict": Verdict.RIGHT})["verdict"] == Verdict.RIGHT:
            break
        if asks(earlier := claims.request_beside(event.text, name, language)):
            return earlier
    return ""


async def _turn_down(draft: Draft, waiting: Waiting | None, way: Way, verdict: Verdict) -> None:
    ways, state = await challenge.open_ways(draft), draft.state
    may_be_a_record = verdict is Verdict.UNNAMED and draft.wiring.owns
    words = Phrase(f"identity.{way}_{verdict}"), Phrase("identity.or_record") if may_be_a_record else None
    draft.say(draft.context.say(*words), Outcome.ASK)
    left = [each for each in ways if each is not Way.PIN or verdict is not Verdict.LOCKED]
    if not left:
        state.waiting, draft.closing.offers_person = None, True
        return
    again = Phrase("identity.code_again") if way is Way.CODE else challenge.opening(draft, left)
    # Nobody asked for a proof that came unasked, so it is not pressed for if the talk moves on.
    waiting = waiting or Waiting("", {}, "", proof=True)
    state.waiting = replace(
        waiting,
        question=draft.context.say(again),
        asked=1 if waiting.tool else MOST_ASKINGS,
        parts=challenge.masked_field(draft, left),
    )
    state.asked_for_proof_at = draft.context.now


def _is_a_step_towards_proof(draft: Draft, waiting: Waiting) -> bool:
    """An address, a number to go with one, or a wish for a code, and nothing that a brain should read."""
    language = draft.wiring.language
    others = language.terms(" ".join(claims.other_words(draft.text, language)))
    gives = emails(draft.text) or (waiting.tool and len(others) <= 2 and names_a_number(draft.text))
    is_short = len(others) <= _WORDS_BESIDE_AN_ADDRESS and not language.has("anybody", draft.text)
    is_short &= bool(gives) or not language.has("cannot_prove", draft.text)
    return is_short and bool(gives or challenge.wants_code(draft))
