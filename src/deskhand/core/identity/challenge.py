"""Asks for proof of identity, in whichever ways this desk and this customer have."""

from typing import Any

from sqlalchemy import Connection

from deskhand.core.closing import MOST_ASKINGS
from deskhand.core.draft import Draft
from deskhand.core.events import Part
from deskhand.core.identity import claims, codes, pins
from deskhand.core.identity.proof import Way
from deskhand.core.names import Outcome
from deskhand.core.state import Waiting
from deskhand.language import Phrase, Words
from deskhand.language.values import emails


async def can_ask(draft: Draft) -> bool:
    return bool(await open_ways(draft))


async def open_ways(draft: Draft) -> list[Way]:
    """The ways that are left. For a visitor they depend on the desk alone, and so reveal nothing."""
    if draft.conversation.is_by_mail:
        return []  # A PIN would lie in two mailboxes, and would open an account to another address.
    rules, customer = draft.wiring.settings.identity, draft.context.customer

    def has_pin(db: Connection) -> bool:
        return pins.hash_of(db, customer.id) is not None if customer else pins.in_use(db)

    usable = {
        Way.PIN: rules.pin and await draft.wiring.database.read(has_pin),
        Way.CODE: rules.code and draft.wiring.mailer and (customer is None or customer.email),
    }
    return [way for way, is_usable in usable.items() if is_usable and way not in draft.identity.factors]


async def ask(draft: Draft, tool: str, arguments: dict[str, Any], other_way: Words = "") -> None:
    """Leaves a call waiting for proof. Sends a code if the message calls for one."""
    state, ways = draft.state, await open_ways(draft)
    before = state.waiting if state.waiting and state.waiting.proof else None
    if state.waiting and state.waiting.action and state.waiting.tool != tool:
        draft.say(Phrase("tool.dropped"))
    if not ways:
        way_out = Phrase("email.no_account") if draft.context.sender else other_way or Phrase("tool.sign_in")
        _give_up(draft, way_out, Outcome.ASK)
        return
    if before is None:
        draft.say(Phrase("identity.second" if draft.context.customer else "identity.first"))
    question = await _next_question(draft, ways, before)
    # A proof that came unasked does not count against the request that follows it.
    asked = before.asked + 1 if before and not question and (before.tool or not tool) else 1
    if asked > MOST_ASKINGS:
        _give_up(draft, Phrase("tool.gave_up"), Outcome.DECLINE)
        return
    # A message that takes things no further hears all the ways again, unless a code is on its way.
    repeated = (
        before.question
        if before and before.tool == tool and (draft.context.customer or state.code_address)
        else None
    )
    text = draft.context.say(question) or repeated or draft.context.say(opening(draft, ways), other_way)
    state.waiting = Waiting(tool, arguments, text, proof=True, asked=asked, parts=masked_field(draft, ways))
    state.asked_for_proof_at = draft.context.now


def masked_field(draft: Draft, ways: list[Way]) -> list[Part]:
    """None while the only thing asked for is an address."""
    is_known = bool(draft.context.customer or draft.state.code_address)
    return [{"type": "secret", "with_name": not is_known}] if is_known or Way.PIN in ways else []


def opening(draft: Draft, ways: list[Way]) -> Phrase:
    if draft.context.customer:
        return Phrase("identity.own_pin" if Way.PIN in ways else "identity.code_again")
    return Phrase(f"identity.by_{'_or_'.join(ways)}")


def wants_code(draft: Draft) -> bool:
    language = draft.wiring.language
    lacks_pin = language.has("dont_know", draft.text) or language.has("forgot", draft.text)
    is_about_pin = language.has("pin", draft.text) or len(language.terms(draft.text)) <= 2
    return language.has("wants_code", draft.text) or (lacks_pin and is_about_pin)


async def _next_question(draft: Draft, ways: list[Way], before: Waiting | None) -> Words | None:
    """What follows from the message, if it has taken things any further."""
    customer, is_wanted = draft.context.customer, before is not None and wants_code(draft)
    if customer:
        is_due = Way.CODE in ways and (is_wanted or (before is None and Way.PIN not in ways))
        return await _send_code(draft, customer.email or "", ways) if is_due else None
    given = [each for text in (draft.context.heard if is_wanted else [draft.text]) for each in emails(text)]
    given += [draft.state.code_address] if is_wanted and draft.state.code_address else []
    if Way.CODE in ways and (given or is_wanted):
        return await _send_code(draft, given[0].lower(), ways) if given else Phrase("identity.which_address")
    ask_pin = Phrase("identity.and_pin")
    is_named = (
        before
        and before.question != draft.context.say(ask_pin)
        and claims.claim(draft.text, draft.wiring.language)
    )
    return ask_pin if Way.PIN in ways and is_named else None


async def _send_code(draft: Draft, email: str, ways: list[Way]) -> Words:
    wiring, customer = draft.wiring, draft.context.customer

    def request(db: Connection) -> bool:
        draft.hold(db)
        return codes.request(db, wiring, draft.conversation.id, email, customer)

    if not await wiring.database.write(request):
        draft.say(Phrase("identity.too_many_codes"))
        return Phrase("identity.code_or_person")
    draft.state.code_address = None if customer else email
    draft.decided("identity: queued a code")
    delivered = "sent" if wiring.mailer and wiring.mailer.delivers else "in_outbox"
    draft.say(Phrase(f"identity.{'own_' if customer else ''}code_{delivered}", life=codes.LIFE))
    return Phrase("identity.code_or_pin" if Way.PIN in ways else "identity.code")


def _give_up(draft: Draft, words: Words, outcome: Outcome) -> None:
    draft.state.waiting, draft.closing.offers_person = None, True
    draft.say(words, outcome)
