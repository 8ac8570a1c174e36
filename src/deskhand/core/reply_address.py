"""The address at which staff can reach a customer who has left."""

import re

from deskhand.core.draft import Draft
from deskhand.core.names import Author, Outcome
from deskhand.language import Phrase
from deskhand.language.questions import has_question_mark
from deskhand.language.values import emails, without_emails
from deskhand.language.yes_no import yes_or_no

_WORDS_AROUND_AN_ADDRESS = 4


def settle_address(draft: Draft) -> bool:
    """True if the message was only about the address. Otherwise `draft.text` is what else it says."""
    if draft.conversation.is_by_mail:
        return False  # Otherwise a forger could have a customer's replies sent elsewhere.
    if _withholds(draft):
        draft.state.withholds_address = True
        draft.say(Phrase("address.declined"), Outcome.ANSWER)
        return not has_question_mark(draft.text)
    address, rest = _offered(draft) or _given_before(draft) or ("", "")
    if not address:
        return False
    draft.contact = address.lower()
    draft.decided("settle: took an address to reply to")
    ticket = draft.conversation.ticket_id
    if not ticket or rest == draft.text:
        return False
    draft.say(Phrase("address.taken", address=draft.contact, ticket=ticket), Outcome.ANSWER)
    draft.text = rest or draft.text
    return not rest


def _withholds(draft: Draft) -> bool:
    text, language = draft.text, draft.wiring.language
    # "Forget it" is about the whole wait, and not about the address.
    says_no = yes_or_no(text, language) is False and not language.has("withdraws", text)
    is_wanted = bool(draft.conversation.ticket_id) and not draft.contact
    return (says_no and draft.state.asked_for_address) or (is_wanted and language.has("withholds", text))


def _offered(draft: Draft) -> tuple[str, str] | None:
    """The address in a message, if it is the one to reply to, and what the message says besides."""
    text, language = draft.text, draft.wiring.language
    if len(given := emails(text)) != 1:
        return None
    before, _, after = text.partition(given[0])
    before = " ".join(before.split()[-7:])
    # "Someone changed my e-mail to x@y" names the one address that staff must not write to.
    is_answer = bool(draft.conversation.ticket_id) and not language.has("changed", before)
    is_named = language.has("reply_to", before)
    is_asked_for = is_answer and draft.state.asked_for_address and not language.has("changed", after)
    if (is_asked_for or is_named) and re.match(r"[,.;!\n]\s", after) and not language.terms(before)[2:]:
        rest = after[1:].strip()
        return given[0], rest if language.terms(rest) and not language.has("reply_to", rest) else ""
    if (is_answer or is_named) and len(language.terms(without_emails(text))) <= _WORDS_AROUND_AN_ADDRESS:
        return given[0], ""
    return (given[0], text) if is_named else None


def _given_before(draft: Draft) -> tuple[str, str] | None:
    """For "the same one that I gave you"."""
    language = draft.wiring.language
    points_back = language.has("same_address", draft.text) and language.is_short(draft.text)
    if not (draft.state.asked_for_address and points_back) or language.has("negation", draft.text):
        return None
    said = [each.text for each in draft.history if each.author is Author.CUSTOMER and emails(each.text)]
    given = {address.lower() for text in said for address in emails(text)}
    is_own = len(given) == 1 and not any(language.has("changed", text) for text in said)
    return (given.pop(), "") if is_own else None
