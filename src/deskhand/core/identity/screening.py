"""Lifts secrets out of a message before anything stores or reads it. A PIN or code is checked on the way."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from deskhand.core import conversations, events, spoken
from deskhand.core.customers import Caller, Customer
from deskhand.core.identity import claims, codes, pin_trial, pins, standing
from deskhand.core.identity.cards import without_cards_and_keys
from deskhand.core.identity.proof import Proof, Trial, Way
from deskhand.core.identity.secret_digits import Run, runs
from deskhand.core.message import Message, check_names, checked_text
from deskhand.core.names import Author
from deskhand.core.replica import Refreshed, addresses_in
from deskhand.core.state import State
from deskhand.core.wiring import Wiring
from deskhand.errors import UnusableMessage
from deskhand.language.language import plain
from deskhand.language.values import emails

_EVENTS_RECALLED = 6


@dataclass(frozen=True)
class _Setting:
    """Where a message arrives."""

    state: State
    customer: Customer | None
    is_signed_in: bool
    takes_pins: bool
    earlier: Sequence[str]

    @property
    def awaits_proof(self) -> bool:
        return bool(self.state.waiting and self.state.waiting.proof)


async def screen(wiring: Wiring, message: Message, refreshed: Refreshed | None = None) -> Message:
    message = await _checked(wiring, message)
    language = wiring.languages.for_secrets(message.text)
    text = without_cards_and_keys(message.text, language)
    has_spare, message = text != message.text, replace(message, text=text)
    trial, can_tell_who = None, refreshed is None or await _look_up(wiring, message, refreshed)
    if runs(text, language):
        lift = partial(_lift, wiring=wiring, message=message, can_tell_who=can_tell_who)
        text, trial = await wiring.jot_with_customers(lift)
    proof = await asyncio.to_thread(trial.judge) if isinstance(trial, Trial) else trial
    has_spare |= proof is None and text != message.text
    return replace(message, text=text, proof=proof, had_spare_secret=has_spare)


def without_secrets(text: str, wiring: Wiring) -> str:
    """For words that are no message, and so no proof: a file's name, or a comment with a rating."""
    language = wiring.languages.for_secrets(text)
    text = without_cards_and_keys(text, language)
    for run in reversed(runs(text, language)):
        if run.label(language):
            text = text[: run.span[0]] + claims.PIN_MARK + text[run.span[1] :]
    return text


async def _checked(wiring: Wiring, message: Message) -> Message:
    check_names(message)
    try:
        return replace(message, text=checked_text(message.text, wiring))
    except UnusableMessage:
        # The error is a reply, and only now is it worth a read to learn in which language.
        found = await wiring.database.read(partial(conversations.find, conversation_id=message.conversation))
        code = wiring.languages.heard(message.text, spoken.code_of(found))
        checked_text(message.text, wiring.speaking(code))
        raise


async def _look_up(wiring: Wiring, message: Message, refreshed: Refreshed) -> bool:
    """Refreshes the records of whoever the message may be from. False if a visitor's could not be."""
    if isinstance(message.caller, Caller):
        await refreshed.fetch(wiring, str(message.caller.id).strip())
        return True
    given = [message.sender] if message.sender else addresses_in(message.text)
    came = [await refreshed.fetch(wiring, address) for address in given]
    return all(came)


def _lift(
    db: Connection, wiring: Wiring, message: Message, can_tell_who: bool
) -> tuple[str, Trial | Proof | None]:
    setting, text = _setting(db, wiring, message), message.text
    language = wiring.languages.for_secrets(text, setting.state.language)
    wiring = replace(wiring, language=language)
    found = [
        run
        for run in runs(text, language)
        if run.label(language) or _is_secret(db, wiring, run, text, setting)
    ]
    for run in reversed(found):
        mark = claims.CODE_MARK if _may_be_a_code(run, wiring) else claims.PIN_MARK
        text = text[: run.span[0]] + mark + text[run.span[1] :]
    if (
        not found
        or message.sender
        or (message.key and events.delivered(db, message.conversation, message.key))
    ):
        return text, None
    # One guess a message, and the one that is called a PIN before any that only looks like one.
    run = max(found, key=lambda each: each.label(language) is not None)
    if _may_be_a_code(run, wiring) and (trial := codes.trial(db, wiring, message.conversation, run.digits)):
        return text, trial
    # With no code outstanding, a "code" that is offered as proof can only be a PIN.
    is_offered = setting.awaits_proof or claims.names_someone(text, language)
    if not (setting.takes_pins and can_tell_who) or (run.label(language) is Way.CODE and not is_offered):
        return text, None
    known = setting.customer if setting.is_signed_in or setting.awaits_proof else None
    if setting.customer and not setting.awaits_proof and (known or not claims.names_someone(text, language)):
        return text, None
    texts = [text.replace(claims.CODE_MARK, claims.PIN_MARK), *setting.earlier]
    return text, pin_trial.trial(db, wiring, message.conversation, run.digits, texts, known)


def _may_be_a_code(run: Run, wiring: Wiring) -> bool:
    return len(run.digits) == codes.DIGITS and run.label(wiring.language) is not Way.PIN


def _is_secret(db: Connection, wiring: Wiring, run: Run, text: str, setting: _Setting) -> bool:
    """Whether digits that the customer has not called anything are a PIN or a code."""
    language, waiting = wiring.language, setting.state.waiting
    if setting.awaits_proof and run.ends_a_lone_word(language):
        return True
    if not run.stands_alone(language):
        return False
    if waiting and waiting.argument:
        # They are most likely the value that was asked for.
        is_implied = setting.takes_pins and setting.customer is None and run.is_all_but_a_name(language)
    else:
        is_implied = _answers_us(wiring, run, setting) or _goes_with_a_name(wiring, run, setting)
    if not (is_implied or language.has("about_pin", text)):
        return False
    return not _is_their_record(db, wiring, run, [text, *setting.earlier], setting.customer)


def _answers_us(wiring: Wiring, run: Run, setting: _Setting) -> bool:
    language, asked_at = wiring.language, setting.state.asked_for_proof_at
    if not (setting.awaits_proof or (asked_at and wiring.clock() < asked_at + codes.LIFE)):
        return False
    # Asked for a PIN, someone may still write "I only want the status of 5001".
    return not language.has("record", run.before) or bool(claims.name_before(run.before, language))


def _goes_with_a_name(wiring: Wiring, run: Run, setting: _Setting) -> bool:
    customer = setting.customer
    is_own = customer and customer.name and plain(run.before).endswith(plain(customer.name))
    leads = customer is None and run.opens_a_claim(wiring.language)
    # A stranger may well put their name and PIN after an address. Someone we know has no cause to.
    is_known = customer is not None
    follows = run.follows_a_claim(wiring.language, in_capitals=is_known) and not run.is_in_an_address(
        wiring.language, past_the_street=is_known
    )
    return setting.takes_pins and bool(is_own or leads or follows)


def _is_their_record(
    db: Connection, wiring: Wiring, run: Run, texts: list[str], customer: Customer | None
) -> bool:
    """ "ann@example.com 5001" is an order with its address, if there is such an order."""
    email = next((each.lower() for text in texts for each in emails(text)), None)
    owner = customer or (Customer(email, email=email) if email else None)
    return bool(wiring.owns and owner and wiring.owns(db, owner, run.digits))


def _setting(db: Connection, wiring: Wiring, message: Message) -> _Setting:
    host = standing.signed_in(db, wiring, message.caller)
    takes_pins = wiring.settings.identity.pin and pins.in_use(db)
    conversation = conversations.find(db, message.conversation)
    if conversation is None:
        return _Setting(State(), host.customer, bool(host.customer), takes_pins, [])
    conversations.check_owner(conversation, host.customer)
    recent = events.public(db, conversation.id, conversation.last_seq - _EVENTS_RECALLED)
    return _Setting(
        State.load(conversation.state),
        standing.identity_in(db, wiring, conversation, host).customer,
        bool(host.customer),
        takes_pins,
        [event.text for event in reversed(recent) if event.author is Author.CUSTOMER],
    )
