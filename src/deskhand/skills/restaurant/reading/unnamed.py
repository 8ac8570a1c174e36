"""Mentions in which the item goes without saying: "make that three", "no onions", "and a small one"."""

import re
from collections.abc import Sequence

from deskhand.skills.restaurant.cart import Line
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading.amending import amend
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.tokens import roles_of
from deskhand.skills.restaurant.reading.wishes import Wish
from deskhand.skills.restaurant.reading.worksheet import Worksheet, takes_all


def work_out(mention: Mention, sheet: Worksheet) -> None:
    wishes, last = sheet.wishes(mention), sheet.cart.last_line
    if not wishes:
        _recount(mention, sheet, last)
    elif not any(_is_about_a_dish(wish, mention, last) for wish in wishes):
        # They may well be something that we do not have, so the customer must hear of them.
        for wish in wishes:
            sheet.make("add", item=wish.token.typed)
    elif line := _line_called_off(mention, wishes, sheet):
        sheet.make("remove", item=line.item, line=sheet.cart.place_of(line) + 1, how_many=line.quantity)
    elif (asked := sheet.in_question) and _is_new(mention, asked, sheet):
        _add_the_one_in_question(mention, asked, sheet)
        sheet.make("change", **sheet.worded(wishes, sheet.last_item(wishes)))
    elif last is None or _is_another_line(mention, wishes, last, sheet):
        _add_by_its_options(mention, wishes, sheet)
    elif mention.opens_with(Role.OTHER) or (
        mention.count and sheet.changes and not mention.opens_with(Role.IT) and not mention.has(Role.SERVING)
    ):
        count = None if mention.opens_with(Role.THE) else mention.count
        added = next((each.options for each in reversed(sheet.changes) if each.do == "add"), [])
        words = sheet.worded(wishes, sheet.last_item(wishes))
        sheet.make("change", how_many=count, which="the_rest", having=added, **words)
    elif _answers_in_turn(mention, wishes, sheet):
        for wish in wishes:
            sheet.make("change", **sheet.worded([wish]))
    else:
        amend(mention, sheet)


def _line_called_off(mention: Mention, wishes: Sequence[Wish], sheet: Worksheet) -> Line | None:
    """Of several lattes, "drop the decaf" is a drink. "Drop the cream" is only its cream."""
    token, language, roles = (
        wishes[0].token,
        sheet.lexicon.language,
        roles_of([*mention.lead, *mention.front, *mention.back]),
    )
    if (
        len(wishes) > 1
        or Role.REMOVE | Role.THE not in roles
        or roles & (Role.TOWARDS | Role.IT | Role.AMEND)
    ):
        return None
    having = [line for line in sheet.cart.lines if any(line.has([each.name]) for each in token.options)]
    is_a_dish = (
        token.is_size
        or language.has("stands_for_a_dish", token.typed)
        or language.has("somebodys", token.text)
    )
    if len(having) != 1 or not (is_a_dish and wishes[0].is_refused):
        return None
    return having[0] if sum(line.item == having[0].item for line in sheet.cart.lines) > 1 else None


def _answers_in_turn(mention: Mention, wishes: Sequence[Wish], sheet: Worksheet) -> bool:
    """As "cup, rye, slaw" does our questions about several lines."""
    menu, roles = sheet.lexicon.menu, roles_of([*mention.lead, *mention.front, *mention.back])
    needed = [wish for wish in wishes if any(menu.group_of(each).is_required for each in wish.token.options)]
    is_a_list = roles in Role.OPTION | Role.UNKNOWN | Role.SEAM | Role.ON | Role.WITH and len(needed) > 1
    is_for_all = is_a_list and sheet.lexicon.language.has("all_of_them", wishes[0].token.text)
    return is_a_list and len(sheet.cart.lines) > 1 and not (is_for_all or sheet.changes)


def _is_about_a_dish(wish: Wish, mention: Mention, last: Line | None) -> bool:
    is_put_on = wish.is_refused or wish.amount or mention.opens_with(Role.WITH | Role.MAKE)
    return bool(wish.token.role is Role.OPTION or (last and is_put_on))


def _recount(mention: Mention, sheet: Worksheet, last: Line | None) -> None:
    count, amends = mention.count, mention.opens_with(Role.AMEND)
    if mention.opens_with(Role.NOT) and not mention.has(Role.IT):
        return
    if any(sheet.lexicon.language.has("same_again", token.typed) for token in mention.front):
        for line in list(sheet.cart.lines or sheet.cart.previous):
            sheet.make("add", **line.model_dump())
    elif any(sheet.lexicon.language.has("doubles", token.typed) for token in mention.front):
        for line in list(sheet.cart.lines):
            sheet.make("add", **line.model_dump())
    elif sheet.in_question and _takes_it(mention, sheet):
        _add_the_one_in_question(mention, sheet.in_question, sheet)
    elif last and mention.has(Role.MORE):
        sheet.make("add", **last.model_dump() | {"quantity": 1 if count is None else count})
    elif mention.has(Role.FEWER) or (mention.has(Role.REMOVE) and (count or mention.has(Role.IT))):
        sheet.make("remove", how_many=count)
    elif count is not None and last and mention.opens_with(Role.ADD):
        sheet.make("add", **last.model_dump() | {"quantity": count})
    elif count is not None and (amends or _is_a_new_count(mention, sheet)):
        _set_count(count, sheet)


def _takes_it(mention: Mention, sheet: Worksheet) -> bool:
    is_wanted = mention.opens_with(Role.WANT | Role.ADD) or mention.has(Role.INSTEAD) or not sheet.cart.lines
    is_refused = mention.opens_with(Role.NOT | Role.REMOVE)
    return is_wanted and not is_refused and bool(mention.number or mention.has(Role.IT))


def _is_new(mention: Mention, asked: Line, sheet: Worksheet) -> bool:
    """After a question about what is in the cart, "I want it large" orders no second one."""
    is_wanted = mention.opens_with(Role.WANT) or not sheet.cart.lines
    return (
        is_wanted and _takes_it(mention, sheet) and all(line.item != asked.item for line in sheet.cart.lines)
    )


def _add_the_one_in_question(mention: Mention, line: Line, sheet: Worksheet) -> None:
    # After "does it come with cream?", "add it" is about the cream.
    if line.options and not mention.number and any(each.item == line.item for each in sheet.cart.lines):
        sheet.make("change", item=line.item, options=line.options)
    else:
        quantity = line.quantity if mention.count is None else mention.count
        sheet.make("add", **line.model_dump() | {"quantity": quantity})
    sheet.in_question = None


def _is_a_new_count(mention: Mention, sheet: Worksheet) -> bool:
    """A number by itself may be anything, unless we have asked how many or refused too many."""
    # "Only 66?" wonders at a figure of ours.
    is_queried = mention.number and mention.number.text[mention.number.span[1] :].startswith("?")
    if is_queried and mention.opens_with(Role.ONLY) and not mention.opens_with(Role.WANT):
        return False
    if mention.has(Role.CORRECTION):
        return bool(sheet.cart.lines)
    is_asked = sheet.cart.lost is not None or any(line.quantity < 1 for line in sheet.cart.lines)
    is_meant = bool(sheet.cart.lines) and mention.has(Role.ONLY | Role.WANT | Role.INSTEAD)
    return not sheet.changes and (is_asked or is_meant)


def _set_count(count: int, sheet: Worksheet) -> None:
    """After "12 wings", "make that 6" asks for the item "6 wings", if there is one."""
    item = sheet.last_item()
    other = item and sheet.lexicon.menu.item(re.sub(r"^\d+", str(count), item.name))
    if other and other is not item:
        sheet.make("change", to=other.name)
    else:
        sheet.make("change", quantity=count)


def _is_another_line(mention: Mention, wishes: Sequence[Wish], last: Line, sheet: Worksheet) -> bool:
    """As in "two large with ham and a small with olives". Otherwise it is about the line, or some of it."""
    if mention.opens_with(Role.MORE):
        is_more_of_an_option = mention.number is None and mention.back[0].role is Role.OPTION
        return not is_more_of_an_option or mention.back[0].is_size
    points_back = Role.AMONG | Role.OTHER | Role.AMEND | Role.CORRECTION | Role.IT | Role.ONLY
    is_on_the_side = mention.has(Role.SERVING) and not any(each.token.is_size for each in wishes)
    if is_on_the_side or mention.is_led_by_options:
        return False
    if mention.number is None or mention.opens_with(points_back) or mention.has(Role.INSTEAD):
        return False
    if not sheet.changes:
        return mention.opens_with(Role.AND | Role.ALSO) and (
            mention.count is not None or wishes[0].token.is_size
        )
    if sheet.changes[-1].do != "add":
        return False
    is_as_described = (
        last.options and mention.opens_with(Role.AND) and not any(each.is_refused for each in wishes)
    )
    return (
        mention.count is None
        or mention.count >= last.quantity
        or bool(is_as_described and _differs(last, wishes))
    )


def _differs(last: Line, wishes: Sequence[Wish]) -> bool:
    """Whether it chooses afresh where the last line had chosen, or from among what was put on that."""
    return any(each.token.is_size for each in wishes) or len(last.options) > 1


def _add_by_its_options(mention: Mention, wishes: Sequence[Wish], sheet: Worksheet) -> None:
    item = sheet.last_item(wishes) or _only_item_with(wishes, sheet)
    words = sheet.worded(wishes, item)
    if item and (mention.number or mention.opens_with(Role.MORE)):
        sheet.make("add", item=item.name, quantity=mention.number.count if mention.number else 1, **words)
    else:
        sheet.make("change", which="none", **words)


def _only_item_with(wishes: Sequence[Wish], sheet: Worksheet) -> Entry | None:
    fitting = (item for item in sheet.lexicon.menu.items if takes_all(item, wishes))
    first = next(fitting, None)
    return None if next(fitting, None) else first
