"""Which of an order's goods a customer wants to send back, and how many."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from deskhand.core.choices import places
from deskhand.core.context import Context
from deskhand.core.results import Ask, Refused
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.skills.shop.mentions import Mention, Role, lists_unknown_goods, mentions, names_a_part, strays
from deskhand.skills.shop.orders import Line

Item = tuple[str, int | None]
"""A name, and a count where one is worth saying. It is in no language, so that facts are in none."""


def wanted_units(
    ctx: Context, lines: Sequence[Line], left: Counter[str], said: str, quantity: int | None
) -> Counter[str]:
    """The units named, or all that are left if none is."""
    distinct = list({line.key: line for line in lines}.values())
    open_, found = [line for line in distinct if left[line.key]], mentions(said, distinct, ctx.language)
    wants_none = ctx.language.has("money_back", said) or ctx.language.has("halts", said)
    is_surplus = ctx.language.has("surplus", said) and not (quantity or wants_none)
    if is_surplus and (spare := _spare(found, left)):
        return spare
    named = _named(found, Role.WANTED, left) or dict.fromkeys(_named(found, Role.STORY, left))
    if open_:
        _check_understood(ctx, said, lines, open_, is_named=bool(named))
    kept = {line.key: each.count for each in found if each.role is Role.KEPT for line in each.lines}
    named = {key: count for key, count in (named or dict.fromkeys(left)).items() if kept.get(key, True)}
    quantity = quantity or _latest_count(found)
    if (lines and not named) or (quantity and len(named) > 1 and not any(named.values())):
        raise _which([line for line in open_ if line.key in named] or open_)
    if len(named) == 1:
        ((key, count),) = named.items()
        named[key] = quantity or count or _loose_count(found, left[key])
        if not named[key] and left[key] > 1 and ctx.language.has("some_of", said):
            raise Ask(Phrase("refund.how_many", count=left[key]), argument="quantity")
    units = Counter({key: count or max(1, left[key] - (kept.get(key) or 0)) for key, count in named.items()})
    for line in distinct:
        _check_left(line, units, left)
    return units


def picked_items(ctx: Context, text: str) -> str | None:
    """The whole names of the items that an answer such as "55-75" or "the second" takes from our list."""
    language, offered = ctx.language, _offered(ctx)
    if not offered or language.has("excludes", text):
        return None
    idle = "|".join(map(language.marker, ("after_variant", "courtesy", "filler")))
    said = re.sub(idle, " ", plain(text))
    heard = set(language.terms(said))
    if len(offered) == 2 and language.has("a_pair", said) and len(heard) <= 1:
        return ". ".join(offered)
    # The list has no numbers, so a small one may be a count.
    if said.strip() in map(str, range(len(offered) + 1)):
        return None
    fitting = [name for name in offered if heard and heard <= set(language.terms(name))]
    placed = [] if fitting or re.search(r"\d\b", said) else places(said, len(offered), language)
    return fitting[0] if len(fitting) == 1 else ". ".join(offered[place] for place in placed) or None


def _offered(ctx: Context) -> list[str]:
    waiting = ctx.state.waiting
    return [*waiting.values.values()] if waiting and waiting.argument == "items" else []


def itemised(lines: Sequence[Line], units: Counter[str]) -> list[Item]:
    several = {line.key for line in lines if line.quantity > 1 or units[line.key] > 1}
    names = {line.key: line.name for line in lines if line.key in units}
    return [(name, units[key] if key in several else None) for key, name in names.items()]


def listed(items: Sequence[Item]) -> Phrase:
    named = [Phrase("order.units", count=count, name=name) if count else name for name, count in items]
    return Phrase("order.items", items=named or [Phrase("order.everything")])


def _check_understood(
    ctx: Context, said: str, lines: Sequence[Line], open_: Sequence[Line], *, is_named: bool
) -> None:
    """ "Just the charger" must not become the whole laptop, nor "the shoes" the whole order."""
    language, waiting, names = ctx.language, ctx.state.waiting, " ".join(line.name for line in lines)
    is_open = not is_named and len(open_) > 1 and not language.has("whole_order", said)
    is_part = strays(said, "only", names, language) or names_a_part(said, names, language)
    if is_part or (is_open and strays(said, "before_goods", names, language)):
        raise _which(open_, "refund.no_such_item")
    if is_named and len(open_) > 1 and lists_unknown_goods(said, lines, language):
        raise _which(open_, "refund.not_all_found")
    was_asked = waiting is not None and waiting.argument == "items"
    if is_open and (was_asked or language.has("part_of_order", said)) and not language.has("all_of", said):
        raise _which([line for line in open_ if line.name in _offered(ctx)] or open_)
    if not is_named and len(open_) > 1 and language.has("not_all", said):
        raise _which(open_)


def _spare(found: Sequence[Mention], left: Counter[str]) -> Counter[str] | None:
    """Someone who has ordered two by accident still wants one."""
    doubled = next((each for each in found if each.lines and each.role is not Role.KEPT), None)
    if doubled is None or doubled.count == 1:
        return None
    lines = [line for line in doubled.lines if left[line.key]]
    if len(lines) > 1:
        raise _which(lines)
    if lines and left[lines[0].key] == 1:
        raise Refused(Phrase("refund.only_one", name=lines[0].name))
    wanted = next((each.count for each in found if each.count and each.is_bare_count), 1)
    return Counter({line.key: max(1, left[line.key] - wanted) for line in lines})


def _latest_count(found: Sequence[Mention]) -> int | None:
    """A count by itself corrects what came before it: "actually, just one"."""
    after_the_goods = takewhile(lambda each: not each.lines, reversed(found))
    return next((each.count for each in after_the_goods if each.is_bare_count), None)


def _named(found: Sequence[Mention], role: Role, left: Counter[str]) -> dict[str, int | None]:
    named: dict[str, int | None] = {}
    for mention in (each for each in found if each.role is role):
        meant = [line for line in mention.lines if left[line.key]] or mention.lines[:1]
        # A count of several variants is of them all together.
        is_all = (
            mention.count == sum(left[line.key] for line in meant) if mention.count else mention.means_all
        )
        if len(meant) > 1 and not is_all:
            raise _which(meant)
        count = mention.count if len(meant) == 1 else None
        named |= {line.key: named.get(line.key) or count for line in meant}
    return named


def _loose_count(found: Sequence[Mention], left: int) -> int | None:
    """A count apart from its goods: "one is cracked", "but keep one"."""
    for mention in found:
        if mention.count and mention.count < left and not mention.lines and mention.role is not Role.STORY:
            return left - mention.count if mention.role is Role.KEPT else mention.count
    return None


def _check_left(line: Line, units: Counter[str], left: Counter[str]) -> None:
    if line.key in units and not left[line.key]:
        raise Refused(Phrase("refund.item_already", name=line.name))
    if units[line.key] > left[line.key]:
        raise Refused(Phrase("refund.too_many", name=line.name, count=left[line.key]))


def _which(lines: Sequence[Line], key: str = "refund.which_items") -> Ask:
    names = {line.name: line.name for line in lines}
    return Ask(
        Phrase(key, listed="\n".join(f"- {line.name}" for line in lines)), argument="items", buttons=names
    )
