"""Reads a whole message against the menu and the cart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.language import Language
from deskhand.language.values import without_emails
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.changes import Change
from deskhand.skills.restaurant.reading.diner import Diner, DinerFinder
from deskhand.skills.restaurant.reading.fragments import settled
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.mentions import Mention, mentions_in
from deskhand.skills.restaurant.reading.requests import Requests
from deskhand.skills.restaurant.reading.tokens import Token, tokens_of, unknown_runs

MOST_LINES = 100

_SEAMS = (Role.PAUSE, Role.FULL_STOP, Role.AND, Role.BUT)


@dataclass(frozen=True)
class Reading:
    changes: Sequence[Change]
    diner: Diner
    mentions: Sequence[Mention]

    tokens: Sequence[Token]
    """Those of the order, without any questions beside it."""

    question: str
    """The clauses that only ask to know something."""

    @property
    def unknown(self) -> list[Token]:
        return [token for token in self.tokens if token.role is Role.UNKNOWN]

    def has(self, *roles: Role) -> bool:
        return any(token.role in roles for token in self.tokens)


def read(text: str, cart: Cart, lexicon: Lexicon, *, tables: int, most: int) -> Reading:
    text = without_emails(text)
    tokens, question = _without_questions(tokens_of(text, lexicon), text, lexicon.language)
    finder, is_open = DinerFinder(tokens, text, lexicon), bool(cart.lines)
    is_seated = cart.takeaway or 1 <= (cart.table or 0) <= tables or not tables
    needs_count = any(line.quantity < 1 for line in cart.lines)
    tokens = finder.rest(
        needs_name=is_open and not cart.name,
        needs_table=(is_open or cart.table is not None) and not (is_seated or needs_count),
    )
    ordered = [item for line in cart.lines for item in lexicon.items(line.item)[:3]]
    tokens = settled(_with_a_plain_no(tokens), text, lexicon, ordered)
    tokens = unknown_runs([token for token in tokens if token.role is not Role.FILLER], text)
    mentions, requests = mentions_in(tokens, lexicon), Requests(cart, lexicon, most)
    requests.read(mentions[: MOST_LINES + 1])
    changes = [] if finder.diner and _restates(requests.changes, mentions, cart) else requests.changes
    return Reading(changes, finder.diner, mentions, tokens, question)


def _restates(changes: Sequence[Change], mentions: Sequence[Mention], cart: Cart) -> bool:
    """Told that the table is wrong, people say the whole order again. That is not a second helping."""
    said, held = (
        [(each.item, each.quantity, each.options) for each in some] for some in (changes, cart.lines)
    )
    return said == held and not any(each.has(Role.MORE, Role.ALSO, Role.ADD) for each in mentions)


def _without_questions(tokens: Sequence[Token], text: str, language: Language) -> tuple[list[Token], str]:
    """Takes out each clause that opens as a question does, up to the end of its sentence or the next wish."""
    kept, asked, is_asking, is_opening = [], [], False, True
    for token in tokens:
        if is_opening and token.role not in _SEAMS:
            ahead = text[token.span[0] : token.span[0] + 60]
            is_question = language.starts_with("menu_question", ahead) and not language.starts_with(
                "suggests", ahead
            )
            is_asking = is_question or (is_asking and token.role not in (Role.WANT, Role.ADD))
        (asked if is_asking else kept).append(token)
        is_opening = token.role in (*_SEAMS, Role.CORRECTION, Role.ALSO) or (
            is_opening and token.role is Role.FILLER and not is_asking
        )
        is_asking &= token.role is not Role.FULL_STOP
    return kept, re.sub(r"\s+", " ", " ".join(token.typed for token in asked))


def _with_a_plain_no(tokens: Sequence[Token]) -> list[Token]:
    """In "no, make it large" and "no I want tea", the no answers us and refuses nothing."""
    said = [token for token in tokens if token.role is not Role.FILLER]
    follows = {id(token): after.role for token, after in zip(said, said[1:], strict=False)}
    refusable = (
        Role.ITEM,
        Role.OPTION,
        Role.UNKNOWN,
        Role.EXTRA,
        Role.MORE,
        Role.THE,
        Role.NUMBER,
        Role.SERVING,
        Role.ADD,
        Role.WITH,
    )
    return [
        replace(token, role=Role.CORRECTION)
        if token.role is Role.NOT and follows.get(id(token)) not in refusable
        else token
        for token in tokens
    ]
