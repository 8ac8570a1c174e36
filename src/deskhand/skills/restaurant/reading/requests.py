"""Works out from a message's mentions what should change in the cart."""

from collections.abc import Sequence

from deskhand.skills.restaurant.cart import Line
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading import recounting, unnamed
from deskhand.skills.restaurant.reading.amending import amend, replace_one_with_other
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.tokens import roles_of
from deskhand.skills.restaurant.reading.wishes import Wish
from deskhand.skills.restaurant.reading.worksheet import Worksheet


def work_out(mentions: Sequence[Mention], sheet: Worksheet) -> None:
    is_anew = recounting.counts_anew(mentions, sheet)
    waiting, is_corrected = list(reversed(mentions)), False
    while waiting:
        mention = waiting.pop()
        is_corrected |= mention.opens_with(Role.CORRECTION)
        if waiting and (share := recounting.as_one_share(mention, waiting[-1], sheet)):
            mention, _ = share, waiting.pop()
        if mention.opens_with(Role.START_AGAIN):
            sheet.make("start_again")
        if waiting and replace_one_with_other(mention, waiting[-1], sheet):
            waiting.pop()
        elif waiting and _is_for_the_next(mention, waiting[-1], sheet):
            _work_out_item(waiting.pop(), sheet)
            sheet.make("change", **sheet.worded(sheet.wishes(mention), sheet.last_item()))
        elif mention.head is None:
            if not (is_anew and recounting.is_only_a_sum(mention, sheet)):
                unnamed.work_out(mention, sheet)
        elif len(mentions) == 1 and _keeps_only_this(mention, sheet):
            for item in {line.item for line in sheet.cart.lines} - {
                line.item for line in sheet.lines(mention)
            }:
                sheet.make("remove", item=item)
        elif not (
            recounting.restate(mention, waiting[::-1], sheet, is_corrected=is_corrected)
            or recounting.cut_to_total(mention, sheet)
            or (is_anew and recounting.set_total(mention, sheet))
        ):
            _work_out_item(mention, sheet)
        if Role.START_AGAIN in roles_of(mention.back):
            sheet.make("start_again")


def _is_for_the_next(mention: Mention, following: Mention, sheet: Worksheet) -> bool:
    """As in "oat then. A latte", where nothing so far can have the option."""
    item, wishes = sheet.item(following), sheet.wishes(mention)
    if mention.head or mention.number or item is None or not wishes:
        return False
    return all(_suits(each, [item]) for each in wishes) and not any(
        _suits(each, sheet.lexicon.items(line.item)) for each in wishes for line in sheet.cart.lines
    )


def _suits(wish: Wish, items: Sequence[Entry]) -> bool:
    return wish.token.is_note or wish.token.goes_with(items)


def _work_out_item(mention: Mention, sheet: Worksheet) -> None:
    if _removes(mention, sheet):
        _remove(mention, sheet)
    elif line := _line_asked_about(mention, sheet):
        _settle_which(mention, line, sheet)
    elif line := _line_renamed(mention, sheet):
        amend(mention, sheet, item=line.item, to=sheet.name(mention))
    elif mention.is_led_by_options or (sheet.lines(mention) and _is_about_its_line(mention, sheet)):
        amend(mention, sheet, item=sheet.name(mention))
    elif mention.verb is Role.INSTEAD_OF and sheet.changes:
        sheet.make("change", without=[sheet.name(mention)])
    elif (sheet.cart.lines or sheet.cart.lost) and _takes_the_last_ones_place(mention, sheet):
        amend(mention, sheet, to=sheet.name(mention))
    else:
        _add(mention, sheet)


def _keeps_only_this(mention: Mention, sheet: Worksheet) -> bool:
    is_bare = not (
        mention.number or sheet.wishes(mention) or mention.opens_with(Role.NOT | Role.REMOVE | Role.AGAIN)
    )
    return is_bare and mention.has(Role.ONLY) and mention.opens_with(Role.THE) and bool(sheet.lines(mention))


def _removes(mention: Mention, sheet: Worksheet) -> bool:
    if mention.is_led_by_options:
        return False
    if mention.verb in Role.REMOVE | Role.NOT or mention.opens_with(Role.FEWER):
        return True
    if roles_of(mention.back[:1]) & (Role.OFF | Role.FEWER):
        return True
    # "Remove the fries and the cola" has one verb for both.
    follows_one = bool(sheet.changes) and sheet.changes[-1].do == "remove" and bool(sheet.lines(mention))
    is_listed = roles_of(mention.lead) in Role.AND | Role.PAUSE and not mention.has(Role.INSTEAD | Role.AGAIN)
    return follows_one and is_listed and not mention.number and not (mention.back and sheet.wishes(mention))


def _remove(mention: Mention, sheet: Worksheet) -> None:
    is_refusal = mention.verb is Role.NOT
    # After a dish, "no chips" is a word for the kitchen. At the start of an order, it asks for nothing.
    if is_refusal and sheet.changes and not sheet.lines(mention):
        if sheet.changes[-1].do == "add" and not mention.opens_with(Role.FULL_STOP):
            sheet.make("change", item=sheet.changes[-1].item, without=[sheet.name(mention)])
    else:
        count = mention.number.count if mention.number and not is_refusal else None
        sheet.make("remove", item=sheet.name(mention), having=sheet.having(mention), how_many=count)


def _line_asked_about(mention: Mention, sheet: Worksheet) -> Line | None:
    """A line from an earlier message whose words fit several items, of which this is one."""
    item = sheet.item(mention)
    if item is None or mention.has(Role.AGAIN) or any(change.do == "add" for change in sheet.changes):
        return None
    unsettled = (line for line in sheet.cart.lines if not sheet.lexicon.menu.item(line.item))
    return next((line for line in unsettled if item in sheet.lexicon.items(line.item)), None)


def _settle_which(mention: Mention, line: Line, sheet: Worksheet) -> None:
    """Of three, "one plain and two garlic" shares them out."""
    name, count = sheet.name(mention), mention.count
    words = sheet.worded(sheet.wishes(mention), sheet.item(mention))
    # The number of "18 wings" was a try at a name such as "6 wings".
    if name[0].isdigit():
        sheet.make("change", item=line.item, to=name, quantity=count or 1, **words)
    else:
        counted = "how_many" if count and count < line.quantity else "quantity"
        sheet.make("change", item=line.item, to=name, **words, **{counted: count})


def _line_renamed(mention: Mention, sheet: Worksheet) -> Line | None:
    """In "make the cola diet", the last two words have been taken together for the diet cola."""
    if not (mention.head and mention.opens_with(Role.MAKE) and mention.opens_with(Role.THE)) or sheet.lines(
        mention
    ):
        return None
    named = {each.name for word in mention.head.plain for each in sheet.lexicon.named([word])}
    return next((line for line in sheet.cart.lines if line.item in named), None)


def _is_about_its_line(mention: Mention, sheet: Worksheet) -> bool:
    """Whether an item that is in the cart is being changed, and not ordered again."""
    if mention.verb in Role.TOWARDS and mention.opens_with(Role.THE):
        return True
    if mention.is_additional and not mention.opens_with(Role.MAKE):
        return False
    if mention.opens_with(Role.CORRECTION | Role.AMEND | Role.AMONG) or mention.has(Role.INSTEAD):
        return True
    if any(line.quantity < 1 for line in sheet.lines(mention)):
        return True
    is_from_before = all(change.item != sheet.name(mention) for change in sheet.changes)
    if mention.opens_with(Role.THE):
        return is_from_before or not mention.number
    return is_from_before and mention.is_only


def _takes_the_last_ones_place(mention: Mention, sheet: Worksheet) -> bool:
    if mention.is_additional or any(change.do == "remove" for change in sheet.changes):
        return False
    is_amended = mention.opens_with(Role.AMEND) and (
        mention.opens_with(Role.IT) or not mention.opens_with(Role.THE)
    )
    corrections = " ".join(token.typed for token in mention.lead if token.role is Role.CORRECTION)
    # After a read-back of one thing, "no, a salad" can only mean instead.
    is_denied = (
        len(sheet.cart.lines) == 1 and not sheet.changes and sheet.lexicon.language.has("no", corrections)
    )
    # "A burger, no wait, a salad" thinks again within the message.
    is_rethought = len(corrections.split()) > 1 and sheet.lexicon.language.starts_with("no", corrections)
    is_rethought &= bool(sheet.changes) and not mention.opens_with(Role.AND) and not mention.has(Role.AGAIN)
    return is_amended or is_denied or is_rethought or mention.has(Role.INSTEAD)


def _add(mention: Mention, sheet: Worksheet) -> None:
    item, wishes = sheet.item(mention), sheet.wishes(mention)
    # In "a burger and a cola, no onions", the onions are not the cola's.
    strays = [
        each for each in wishes if item and not each.token.goes_with([item]) and _fits_a_line(each, sheet)
    ]
    if strays:
        sheet.make("change", **sheet.worded(strays))
    words = sheet.worded([each for each in wishes if each not in strays], item)
    if mention.has(Role.MORE) and not wishes and (alike := sheet.lines(mention)):
        words = alike[-1].model_dump(include={"options", "without", "notes"})
    quantity = mention.number.count if mention.number else 1
    # "A cola each" leaves us to ask how many.
    if mention.head and mention.count is None and sheet.lexicon.language.has("for_each", mention.head.clause):
        quantity = 0
    sheet.make("add", item=sheet.name(mention), quantity=quantity, **words)


def _fits_a_line(wish: Wish, sheet: Worksheet) -> bool:
    items = [item for line in sheet.cart.lines if (item := sheet.lexicon.menu.item(line.item))]
    return not (wish.is_in_front or wish.token.is_size) and wish.token.goes_with(items[::-1])
