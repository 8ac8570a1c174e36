"""Counts that are about what the cart already has: its total, a share of it, or a line's place."""

from collections.abc import Sequence
from itertools import takewhile

from deskhand.language.values import ordinal
from deskhand.skills.restaurant.cart import Line
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of
from deskhand.skills.restaurant.reading.worksheet import Worksheet


def as_one_share(first: Mention, second: Mention, sheet: Worksheet) -> Mention | None:
    """As "five of the lattes should be oat" is, which leaves the others as they are."""
    is_to_be = second.verb is Role.MAKE and not second.opens_with(Role.SEAM | Role.IT)
    is_some = first.opens_with(Role.AMONG) or not first.opens_with(Role.THE | Role.WANT | Role.AGAIN)
    if not (is_to_be and is_some and first.count) or first.back or second.head or second.count:
        return None
    is_held = sheet.lines(first) if first.head else sheet.cart.lines
    return Mention([*first.lead, *second.lead], first.front, first.head, second.back) if is_held else None


def restate(mention: Mention, following: Sequence[Mention], sheet: Worksheet, *, is_corrected: bool) -> bool:
    """Whether "ten lattes, four oat and six skim" says anew those in the cart. If so, they start afresh."""
    lines = _earlier_lines(mention, sheet)
    shares = list(takewhile(lambda each: each.head is None and each.count, following)) if lines else []
    if len(shares) < 2 or sum(each.count or 0 for each in shares) != mention.count:
        return False
    item = sheet.item(mention)
    chosen = [(each.count, sheet.worded(sheet.wishes(each), item)["options"]) for each in shares]
    is_held = mention.count == sum(line.quantity for line in lines) or any(
        line.quantity == count != 1 and names and line.has(names) for line in lines for count, names in chosen
    )
    if not (is_corrected or is_held):
        return False
    shared_out = {name for _, names in chosen for name in names if not _is_a_size(name, sheet)}
    common = [name for name in lines[0].options if all(line.has([name]) for line in lines)]
    sheet.make("remove", item=lines[0].item)
    kept = [name for name in common if name not in shared_out]
    sheet.make("add", item=lines[0].item, quantity=mention.count, options=kept)
    sheet.make("change", **sheet.worded(sheet.wishes(mention), item))
    return True


def _is_a_size(name: str, sheet: Worksheet) -> bool:
    return any(map(sheet.lexicon.is_size, sheet.lexicon.named(sheet.lexicon.spelling.plain_words(name))))


def cut_to_total(mention: Mention, sheet: Worksheet) -> bool:
    """Whether "only one tea" counts several lines together. If so, the least described are cut."""
    lines = _earlier_lines(mention, sheet)
    excess = sum(line.quantity for line in lines) - (mention.count or 0)
    said = [*mention.front, *takewhile(lambda token: token.role is not Role.FULL_STOP, mention.back)]
    if len(lines) < 2 or excess < 0 or not mention.is_only or roles_of(said) & Role.WORDY:
        return False
    _cut(lines, excess, sheet)
    sheet.make("change", item=lines[0].item, **sheet.worded(sheet.wishes(mention), sheet.item(mention)))
    return True


def _cut(lines: Sequence[Line], excess: int, sheet: Worksheet) -> None:
    for line in sorted(lines, key=lambda line: (len(line.options), -sheet.cart.place_of(line))):
        if (count := min(excess, line.quantity)) > 0:
            sheet.make("remove", item=line.item, line=sheet.cart.place_of(line) + 1, how_many=count)
            excess -= count


def counts_anew(mentions: Sequence[Mention], sheet: Worksheet) -> bool:
    """Whether a message says how many there are to be of what the cart has, and asks for no more of it."""
    named = [each for each in mentions if each.head and each.head.items]
    counted = [each for each in named if _earlier_lines(each, sheet)]
    if not counted or any(each.has(Role.AGAIN) for each in mentions):
        return False
    head, language = counted[0].head, sheet.lexicon.language
    if head is None or any(language.has(each, head.text) for each in ("somebody_else", "for_each")):
        return False
    earlier = mentions[: mentions.index(counted[0]) + 1]
    is_corrected = any(each.has(Role.CORRECTION) for each in earlier) and all(map(sheet.lines, named))
    if is_corrected or language.has("in_total", head.text):
        return True
    if mentions[0].opens_with(Role.AND) or language.has("for_whom", head.text):
        return False
    items = {sheet.name(each) for each in named}
    is_all_again = len(items) > 1 and items == {line.item for line in sheet.cart.lines}
    is_bare = len(mentions) == 1 and not (counted[0].lead or sheet.wishes(counted[0]))
    return is_all_again or (is_bare and counted[0].count != 1)


def is_only_a_sum(mention: Mention, sheet: Worksheet) -> bool:
    """As both counts are in "that's six, I need five", where the dishes are then counted by name."""
    acts = mention.has(Role.REMOVE | Role.FEWER | Role.AMEND)
    return mention.count is not None and not (acts or sheet.wishes(mention))


def set_total(mention: Mention, sheet: Worksheet) -> bool:
    """Whether it counts lines that the cart has. If so, they come to that count."""
    lines, item, wishes = _earlier_lines(mention, sheet), sheet.item(mention), sheet.wishes(mention)
    words, language = sheet.worded(wishes, item), sheet.lexicon.language
    if not (
        mention.head and any(language.has(each, mention.head.text) for each in ("in_total", "all_of_them"))
    ):
        lines = [
            each for each in lines if each.has(words["options"]) and {*words["without"]} <= {*each.without}
        ]
    if (
        not lines
        or item is None
        or mention.opens_with(Role.AMONG | Role.AMEND | Role.THE | Role.TOWARDS | Role.INSTEAD_OF)
    ):
        return False
    excess = sum(line.quantity for line in lines) - (mention.count or 0)
    if excess > 0:
        _cut(lines, excess, sheet)
    else:
        place = sheet.cart.place_of(lines[-1]) + 1
        sheet.make("change", item=item.name, line=place, quantity=lines[-1].quantity - excess)
    for line in lines if wishes else ():
        if sheet.cart.holds(line):
            sheet.make("change", item=item.name, line=sheet.cart.place_of(line) + 1, **words)
    return True


def _earlier_lines(mention: Mention, sheet: Worksheet) -> list[Line]:
    """The lines from before this message, of an item that it counts and neither adds to nor removes."""
    is_other = mention.has(Role.AGAIN) or mention.opens_with(Role.REMOVE | Role.NOT | Role.FEWER)
    is_from_before = all(change.item != sheet.name(mention) for change in sheet.changes)
    return sheet.lines(mention) if mention.count and is_from_before and not is_other else []


def remove_by_place(tokens: Tokens, question: Tokens, sheet: Worksheet) -> None:
    """As in "remove the second one". The words that say so are then spent."""
    language = sheet.lexicon.language
    for at in (at for at, token in enumerate(tokens) if token.role is Role.REMOVE):
        start = tokens.run_end(at + 1, Role.THE)
        if tokens.role(start) in Role.EDGE | Role.ITEM | Role.OPTION:
            continue
        place, end = ordinal(tokens[start].typed, language), start + 1
        named = {each.name for token in tokens[end : end + 1] for each in token.items}
        end += bool(named) or language.has("such_a_one", tokens.typed(end, end + 1))
        if place is None or place < 0 or tokens.behind(end - 1) not in Role.SEAM | Role.EDGE:
            continue
        lines = _counted_lines(named, question, sheet)
        if len(lines) == 1 and place < lines[0].quantity and (named or place):
            sheet.make("remove", item=lines[0].item, how_many=1)
        elif place < len(lines):
            line = lines[place]
            sheet.make("remove", item=line.item, line=sheet.cart.place_of(line) + 1, how_many=line.quantity)
        else:
            continue
        tokens.recast(at, end, Role.FILLER)
        return


def _counted_lines(named: set[str], question: Tokens, sheet: Worksheet) -> list[Line]:
    """After "why are there two?", the second is of those two. Otherwise it is of all that are listed."""
    listed = [line for line in sheet.cart.lines if sheet.lexicon.menu.item(line.item)]
    if not named:
        counts = {token.count for token in question if token.is_count}
        held = [line.item for line in listed for _ in range(line.quantity)]
        named = {each.name for token in question for each in token.items}
        named = named or {item for item in set(held) if held.count(item) in counts}
    return [line for line in listed if not named or line.item in named]
