"""Words that bear on several of a message's items: "all large", "and the rest muffins"."""

from collections.abc import Sequence
from dataclasses import replace

from deskhand.language import Language
from deskhand.skills.restaurant.cart import Line, option_of
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of
from deskhand.skills.restaurant.reading.wishes import Wish
from deskhand.skills.restaurant.reading.worksheet import Worksheet

_OF_OPTIONS = Role.OPTION | Role.WITH | Role.NOT | Role.AMOUNT | Role.AND | Role.AMONG | Role.IT


def spread(whole: Tokens, said: Tokens, earlier: Sequence[Line], sheet: Worksheet) -> None:
    """What follows a closing "all" has gone to the last line. It is for every new line that can have it."""
    word = _word_for_all(whole, sheet.lexicon.language)
    at = sum(each.span < word.span for each in said) if word else 0
    if word is None or roles_of(said[at:]) & (Role.ITEM | Role.NUMBER):
        return
    # In "small for both", the options come first.
    start = said.run_start(at, Role.OPTION | Role.TO) if said.role(at - 1) is Role.TO else at
    if said.role(start - 1) not in Role.SEAM | Role.OPTION:
        return
    wishes = sheet.wishes(Mention((), (), None, said[start : said.run_end(at, _OF_OPTIONS)]))
    new = [line for line in sheet.cart.lines if all(line is not each for each in earlier)]
    for line in _meant_by(word, new, sheet):
        lacking = [each for each in wishes if _may_take(line, each, sheet)]
        if lacking and sheet.cart.holds(line):
            words = sheet.worded(lacking, sheet.lexicon.menu.item(line.item))
            sheet.make("change", item=line.item, line=sheet.cart.place_of(line) + 1, **words)


def _word_for_all(tokens: Tokens, language: Language) -> Token | None:
    small = (each for each in reversed(tokens) if each.role is Role.FILLER)
    return next((each for each in small if language.starts_with("all_of_them", each.typed)), None)


def _meant_by(word: Token, lines: list[Line], sheet: Worksheet) -> list[Line]:
    """In "a tea and two lattes, both large", the lattes are the two."""
    alike = [line for line in lines if line.item == lines[-1].item]
    is_a_pair = sum(line.quantity for line in alike) == 2 and sheet.lexicon.language.has(
        "the_two", word.typed
    )
    return alike if is_a_pair else lines


def _may_take(line: Line, wish: Wish, sheet: Worksheet) -> bool:
    """A choice that was made for the line itself stands."""
    menu, item = sheet.lexicon.menu, sheet.lexicon.menu.item(line.item)
    if item is None or not wish.token.goes_with([item]):
        return False
    chosen = {each for name in (*line.options, *line.without) if (each := option_of(item, name, menu))}
    settled = {each.group for each in chosen if sheet.lexicon.takes_one(menu.group_of(each))}
    return not any(each in chosen or each.group in settled for each in wish.token.options)


def with_the_rest_counted(mentions: list[Mention], sheet: Worksheet) -> list[Mention]:
    """In "six cakes, two scones and the rest muffins", the six is only a total. Without one, we ask."""
    at = next((at for at, each in enumerate(mentions) if _is_the_rest(each, sheet)), None)
    if at is None:
        return mentions
    rest, before = mentions[at], mentions[:at]
    total = next(
        (each for each in before if each.count and not (sheet.item(each) or sheet.wishes(each))), None
    )
    shares = [each for each in before if each is not total]
    left = (total.count or 0) - sum(each.count or 1 for each in shares if each.head) if total else 0
    lacking = sheet.cart.short_by if total is None or total.count == _last_count(sheet) else 0
    left = lacking or left
    number = replace(rest.front[0].acting(Role.NUMBER), count=max(left, 0))
    front = [number, *Tokens(rest.front).without(Role.COUNTING)]
    return [*(shares if left > 0 else before), replace(rest, front=front), *mentions[at + 1 :]]


def _last_count(sheet: Worksheet) -> int:
    return sheet.cart.last_line.quantity if sheet.cart.last_line else 0


def _is_the_rest(mention: Mention, sheet: Worksheet) -> bool:
    is_new = sheet.item(mention) and not (
        mention.count or mention.opens_with(Role.AMONG | Role.REMOVE | Role.NOT)
    )
    is_said = any(sheet.lexicon.language.has("what_is_left", each.typed) for each in mention.front)
    return bool(is_new and is_said) and not sheet.lines(mention)
