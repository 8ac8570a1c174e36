"""What a message asks beside its order. None of it is passed over in silence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deskhand.core.context import Context
from deskhand.language import Either, Language, Phrase, Words
from deskhand.language.questions import has_question_mark
from deskhand.skills.restaurant import wording
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.hearing import hear
from deskhand.skills.restaurant.questions import Answer
from deskhand.skills.restaurant.reading import times
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.message import Reading
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of

_OF_THE_ORDER = Role.ITEM | Role.OPTION | Role.PLACE | Role.NAME | Role.NOTE | Role.PREPARATION
_MOST_ANSWERED = 2


def beside_the_order(ctx: Context, reading: Reading) -> list[Words]:
    questions = list(_questions(ctx, reading))[:_MOST_ANSWERED]
    answers = [each for question in questions for each in _answer(ctx, question)]
    asked = {token.span for question in questions for token in question}
    things = Either(
        wording.quoted(each.typed, ctx.language)
        for each in reading.talk
        if each.span not in asked and ctx.language.has("of_the_house", each.typed)
    )
    no_time = [Phrase("cart.no_time")] if reading.has_a_time else []
    return [*answers, *([Phrase("cart.not_ours", things=things)] if things else []), *no_time]


def _questions(ctx: Context, reading: Reading) -> Iterator[Tokens]:
    asked = {token.span for token in reading.question}
    for is_mark, some in groupby(reading.tokens, lambda token: token.role in Role.MARK):
        clause = Tokens(() if is_mark else some)
        within = Tokens(token for token in clause if token.span in asked)
        rest = Tokens(clause[clause.run_end(0, Role.AND | Role.BUT) :])
        if within or (rest and _only_asks(rest, reading, ctx.language)):
            yield within or rest


def _only_asks(clause: Tokens, reading: Reading, language: Language) -> bool:
    """As "can I pay by card?" does, though it opens as an order would."""
    ordered = {each.head.span for each in reading.mentions if each.head}
    name = reading.name.text.casefold().split() if reading.name else []
    if roles_of(clause) & (_OF_THE_ORDER | Role.ORDERING) or any(
        each.span in ordered or each.typed.casefold() in name for each in clause
    ):
        return False
    is_marked = has_question_mark(clause[-1].text[clause[-1].span[1] :][:1])
    return language.starts_with("asks_of_us", _typed(clause)) or (
        is_marked and _is_of_the_house(clause, language)
    )


def _is_of_the_house(question: Tokens, language: Language) -> bool:
    days = language.tables["calendar"]["weekdays"]
    return any(each.plain[0] in days for each in question) or any(
        language.has(each, _typed(question)) for each in ("of_the_house", "of_opening")
    )


def _answer(ctx: Context, question: Tokens) -> Sequence[Words]:
    text, language = _typed(question), ctx.language
    heard = hear(ctx, text)
    # The read-back answers what is asked of the order itself, and an allergy has a tool of its own.
    if heard.aim is Aim.ALLERGENS or language.has("shows_cart", text):
        return []
    if heard.aim is Aim.MENU:
        is_of_a_dish = heard.reading.strange or roles_of(question) & (Role.ITEM | Role.OPTION)
        is_plain = any(language.has(each, text) for each in ("stocked", "price", "contents"))
        return Answer(ctx, text).paragraphs() if is_of_a_dish and is_plain else []
    if times.names_a_time(heard.reading.tokens, language) and not language.has("of_opening", text):
        return []
    if _is_of_the_house(question, language) or (
        heard.reading.strange and language.starts_with("asks_of_us", text)
    ):
        return [Phrase("cart.unanswered", question=wording.quoted(text, language))]
    return [Phrase("food_order.no_estimate")] if language.has("asks_when", text) else []


def _typed(tokens: Tokens) -> str:
    return tokens[0].text[tokens[0].span[0] : tokens[-1].span[1]]
