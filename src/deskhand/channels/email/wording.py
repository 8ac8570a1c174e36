"""What of an e-mail becomes the customer's message, and what is only kept beside it for staff."""

import re
from dataclasses import dataclass

from deskhand.channels.email import courtesies
from deskhand.channels.email.quotes import without_quotes
from deskhand.channels.email.reading import Incoming
from deskhand.core.guarding import Place
from deskhand.core.identity import claims
from deskhand.core.identity.screening import without_secrets
from deskhand.core.identity.secret_digits import runs
from deskhand.core.mail.links import without_tokens
from deskhand.core.wiring import Wiring
from deskhand.language.language import plain


@dataclass(frozen=True)
class Wording:
    request: str
    subject: str

    rest: str
    """The signature and, outside a thread of ours, whatever was quoted or forwarded."""

    is_cut: bool


async def wording_of(wiring: Wiring, mail: Incoming, *, is_in_thread: bool) -> Wording:
    whole, most = without_tokens(mail.text or ""), wiring.settings.limits.message_characters
    own, languages = without_quotes(whole), [wiring.languages[code] for code in wiring.languages.codes]
    if not (own or is_in_thread):
        own = whole
    request, signature = courtesies.split(own[: 2 * most], languages, mail.name)
    subject = without_tokens(mail.subject)
    if not is_in_thread and _adds_to(request, subject, wiring):
        request = f"{subject}\n{request}".strip()
    rest = signature if is_in_thread or own == whole else whole
    return Wording(
        request[:most],
        await _screened(wiring, subject),
        await _screened(wiring, rest[:most]),
        len(request) > most,
    )


def _adds_to(request: str, subject: str, wiring: Wiring) -> bool:
    """A subject mostly says the same in short. It may be all there is, or alone have the order's number."""
    language = wiring.languages.detect(request)
    said = set(language.terms(request))
    new = set(language.terms(re.sub(language.marker("vague_subject"), "", plain(subject)))) - said
    return any(term.isdigit() and len(term) > 2 for term in new) or bool(new and len(said) <= 2)


async def _screened(wiring: Wiring, text: str) -> str:
    """These words do not pass through the turn, which would do this."""
    text, language = without_secrets(text, wiring), wiring.languages.for_secrets(text)
    for run in reversed(runs(text, language)):
        if run.stands_alone(language) and run.follows_a_claim(language, in_capitals=True):
            text = text[: run.span[0]] + claims.PIN_MARK + text[run.span[1] :]
    return (await wiring.guards.check(text, Place.MESSAGES)).text if text else ""
