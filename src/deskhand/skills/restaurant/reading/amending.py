"""Mentions that alter a line which is already in the cart."""

from collections.abc import Sequence

from deskhand.skills.restaurant.cart import option_of
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.wishes import Wish
from deskhand.skills.restaurant.reading.worksheet import Worksheet


def amend(mention: Mention, sheet: Worksheet, item: str = "", to: str = "") -> None:
    """Changes the line of `item`, or else the likeliest one. With `to`, it becomes another item."""
    having = sheet.having(mention) if item and not to else []
    wishes = [each for each in sheet.wishes(mention) if not (having and each.is_in_front)]
    words = sheet.worded(wishes, sheet.item(mention) or (None if to else sheet.last_item(wishes)))
    if mention.has(Role.INSTEAD) and not to:
        words["without"] += _rivals(wishes, sheet)
    is_only_one = mention.number and mention.opens_with(Role.ONLY) and not wishes
    count = 1 if mention.count is None and is_only_one else mention.count
    counted = "how_many" if wishes and _is_for_some(mention) else "quantity"
    which = "all" if wishes and count is None and _is_for_all(mention, sheet) else "likeliest"
    sheet.make("change", item=item, to=to, having=having, which=which, **words, **{counted: count})


def _is_for_some(mention: Mention) -> bool:
    """As in "make one large". In "make it one large", the number is how many there are to be."""
    if mention.opens_with(Role.AMONG):
        return True
    return not mention.opens_with(Role.IT | Role.ONLY) and (
        mention.head is None or not mention.opens_with(Role.CORRECTION)
    )


def _is_for_all(mention: Mention, sheet: Worksheet) -> bool:
    language, item = sheet.lexicon.language, sheet.item(mention)
    if mention.head and item:
        word, endings = mention.head.plain[-1], tuple(language.tables["notation"]["plurals"])
        if word.endswith(endings) and not item.name.endswith(endings):
            return True
    said = (*mention.lead, *mention.front, *mention.back)
    return bool(said) and language.has("all_of_them", said[0].text)


def _rivals(wishes: Sequence[Wish], sheet: Worksheet) -> list[str]:
    """What "instead" is instead of, where the line has just one other choice from the same group."""
    line, item = sheet.cart.last_line, sheet.last_item()
    if line is None or item is None:
        return []
    wanted = {each for wish in wishes if not wish.is_refused for each in wish.token.options}
    chosen = (option_of(item, name, sheet.lexicon.menu) for name in line.options)
    groups = {each.group for each in wanted}
    rivals = [each.name for each in chosen if each and each.group in groups and each not in wanted]
    return rivals if len(rivals) == 1 else []


def replace_one_with_other(first: Mention, second: Mention, sheet: Worksheet) -> bool:
    """Whether two mentions are one thing in the place of another. If so, makes that change."""
    if _gives_way(first, second):
        old, new = first, second
    elif second.verb is Role.INSTEAD_OF or _is_denied(first, second, sheet):
        old, new = second, first
    else:
        return False
    # A swap of something that is not in the cart fails as a whole, and the customer is told.
    is_missing = old is first and old.opens_with(Role.AMEND) and old.head is not None and bool(old.head.items)
    if not (is_missing or (sheet.is_known(old) if old.head else new.head or new.number)):
        return False
    _replace(old, new, sheet)
    return True


def _gives_way(first: Mention, second: Mention) -> bool:
    is_swapped = first.opens_with(Role.AMEND) and second.verb in Role.TO | Role.WITH
    is_made = first.opens_with(Role.MAKE) and not second.lead
    is_to_be = (
        first.opens_with(Role.THE)
        and not first.back
        and second.verb is Role.MAKE
        and not second.opens_with(Role.SEAM | Role.IT)
    )
    is_restated = first.head is not None and (is_made or is_to_be)
    return is_swapped or is_restated or first.verb is Role.INSTEAD_OF


def _is_denied(first: Mention, second: Mention, sheet: Worksheet) -> bool:
    """As in "three, not two" and "a salad, not the burger"."""
    if second.verb is not Role.NOT or not sheet.lexicon.language.has("not_that", second.lead[-1].typed):
        return False
    return not sheet.lines(first) if second.head else second.number is not None


def _replace(old: Mention, new: Mention, sheet: Worksheet) -> None:
    words = sheet.worded(sheet.wishes(new), sheet.item(new) or sheet.item(old))
    if old.head is None:
        words["without"] += sheet.worded([each for each in sheet.wishes(old) if each.token.options])[
            "options"
        ]
    is_recounted = old.head is None and bool(sheet.lines(new))
    # "Swap the colas for a salad" leaves one salad, and "change the colas to a large" leaves them all.
    quantity = new.number.count if new.number and (new.head or new.count is not None) else None
    sheet.make(
        "change",
        item=sheet.name(new if is_recounted else old),
        having=sheet.having(old),
        how_many=old.number.count if old.number and new.head and not is_recounted else None,
        to=sheet.name(new),
        quantity=quantity,
        **words,
    )
