"""The address at which staff can reach a customer who has left."""

import re

from deskhand.core.draft import Draft
from deskhand.core.names import Author, Outcome
from deskhand.language import Language, Phrase
from deskhand.language.language import plain
from deskhand.language.questions import has_question_mark, is_question
from deskhand.language.text import clauses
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
    address, rest = _offered(draft) or _agreed_to(draft) or _given_before(draft) or ("", "")
    if not address:
        draft.closing.doubts_address = _may_be_an_answer(draft)
        return draft.closing.doubts_address
    draft.contact = address.lower()
    draft.decided("settle: took an address to reply to")
    ticket = draft.conversation.ticket_id
    if not ticket:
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
    """The address in a message, if it is the one to reply to, and what the message says besides.

    Staff's replies are private, so an address that may be only part of the story is never taken.
    """
    text, language = draft.text, draft.wiring.language
    if len(given := emails(text)) != 1:
        return None
    before, _, after = text.partition(given[0])
    is_alone = bool(draft.conversation.ticket_id) and _only_offers(f"{before} {after}", language)
    is_answer = draft.state.asked_for_address and _stands_apart(before, after, language)
    if not (is_alone or is_answer or _is_called_own(before, after, language)):
        return None
    if not _only_offers(before, language):
        return given[0], text
    rest = after.lstrip(",.;! \n")
    return given[0], rest if language.terms(rest) and not _only_offers(rest, language) else ""


def _only_offers(words: str, language: Language) -> bool:
    """Whether they do no more than hand over an address, as "sorry, use this one" does."""
    markers = map(language.marker, ("reply_to", "write_to", "offers_address", "lead_in", "courtesy"))
    return not re.sub("|".join(markers), "", plain(words)).strip()


def _stands_apart(before: str, after: str, language: Language) -> bool:
    """Whether the address has the first or the last clause to itself, but for the customer's name."""
    # "Someone changed my e-mail, x@y" names the one address that staff must not write to.
    if language.has("changed", f"{before} {after}"):
        return False
    before = " ".join(each for each in before.split() if not (each.istitle() and language.terms(each)))
    if _only_offers(before, language):
        return _only_offers(clauses(after)[0], language) or language.starts_with("also", after)
    return _only_offers(f"{clauses(before)[-1]} {after}", language)


def _is_called_own(before: str, after: str, language: Language) -> bool:
    """As after "reach me at", and not after "e-mail me when"."""
    *earlier, last = re.split(language.marker("reply_to"), plain(before))
    if earlier and _only_offers(last, language):
        return True
    clause = f"{clauses(before)[-1].rpartition('?')[2]} {clauses(after)[0]}"
    return language.has("write_to", clause) and _only_offers(clause, language)


def _may_be_an_answer(draft: Draft) -> bool:
    """No list holds every way to give an address, so a short statement with one in it is asked about."""
    text, language = draft.text, draft.wiring.language
    if not draft.state.asked_for_address or len(emails(text)) != 1:
        return False
    is_short = len(language.terms(without_emails(text))) <= _WORDS_AROUND_AN_ADDRESS
    return is_short and not (is_question(text, language) or language.has("changed", text))


def _agreed_to(draft: Draft) -> tuple[str, str] | None:
    if not (draft.state.doubted_address and yes_or_no(draft.text, draft.wiring.language)):
        return None
    return next(((emails(text)[0], "") for text in reversed(_with_addresses(draft))), None)


def _with_addresses(draft: Draft) -> list[str]:
    return [each.text for each in draft.history if each.author is Author.CUSTOMER and emails(each.text)]


def _given_before(draft: Draft) -> tuple[str, str] | None:
    """For "the same one that I gave you"."""
    language = draft.wiring.language
    points_back = language.has("same_address", draft.text) and language.is_short(draft.text)
    if not (draft.state.asked_for_address and points_back) or language.has("negation", draft.text):
        return None
    said = _with_addresses(draft)
    given = {address.lower() for text in said for address in emails(text)}
    is_in_doubt = any(language.has(marker, text) for text in said for marker in ("changed", "sent_by"))
    return (given.pop(), "") if len(given) == 1 and not is_in_doubt else None
