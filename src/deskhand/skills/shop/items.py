"""Reads which of an order's goods a customer means, how many, and why they are going back."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from deskhand.core.choices import terms_among
from deskhand.core.context import Context
from deskhand.core.parameters import Read
from deskhand.core.results import Ask, Refused
from deskhand.language import Language, Phrase
from deskhand.language.language import plain
from deskhand.language.values import numbers
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.references import my_orders

_MOST_UNITS = 99
_SHORT_TERMS = 3
_VARIANT = re.compile(r" [-–/] | ?\(")


def wanted_units(
    ctx: Context, lines: Sequence[Line], left: Counter[str], said: str, quantity: int | None
) -> Counter[str]:
    """The units named, or all that are left if none is."""
    language, named, kept = ctx.language, dict[str, int | None](), set[str]()
    distinct = list({line.key: line for line in lines}.values())
    for clause, is_kept in _clauses(said, language):
        meant = _lines_meant(clause, distinct, language, is_short=len(language.terms(said)) <= _SHORT_TERMS)
        meant = [line for line in meant if left[line.key]] or meant[:1]
        if len(meant) > 1 and not (
            is_kept or language.has("all_of", clause) or _is_plural(clause, meant[0], language)
        ):
            raise _which(meant)
        if is_kept:
            kept |= {line.key for line in meant}
        else:
            named |= {line.key: named.get(line.key) or _count(clause, line, language) for line in meant}
    named = {key: count for key, count in (named or dict.fromkeys(left)).items() if key not in kept}
    if lines and not named:
        raise _which([line for line in distinct if left[line.key]])
    if quantity and len(named) > 1 and not any(named.values()):
        raise _which([line for line in distinct if line.key in named])
    units = Counter({key: count or quantity or left[key] for key, count in named.items()})
    for line in distinct:
        _check_left(line, units, left)
    return units


def listed(lines: Sequence[Line], units: Counter[str]) -> list[Phrase | str]:
    several = {line.key for line in lines if line.quantity > 1 or units[line.key] > 1}
    names = {line.key: line.name for line in lines if line.key in units}
    return [
        Phrase("order.units", count=units[key], name=name) if key in several else name
        for key, name in names.items()
    ]


def _check_left(line: Line, units: Counter[str], left: Counter[str]) -> None:
    if line.key in units and not left[line.key]:
        raise Refused(Phrase("refund.item_already", name=line.name))
    if units[line.key] > left[line.key]:
        raise Refused(Phrase("refund.too_many", name=line.name, count=left[line.key]))


def _which(lines: Sequence[Line]) -> Ask:
    return Ask(
        Phrase("refund.which_items", listed="\n".join(f"- {line.name}" for line in lines)), argument="items"
    )


def _clauses(said: str, language: Language) -> list[tuple[str, bool]]:
    """Each part of a request, and whether it names something to keep."""
    excludes = language.marker("keeps")
    parts = re.split(rf"[,;.!?&+](?!\d)|{language.marker('joins_items')}|(?={excludes})", said, flags=re.I)
    return [(part, re.match(excludes, part.strip(), re.I) is not None) for part in parts if part.strip()]


def _lines_meant(clause: str, lines: Sequence[Line], language: Language, *, is_short: bool) -> list[Line]:
    """By name first, and then by variant. "Too small" in a long story does not name the small one."""
    heads = [set(language.terms(_VARIANT.split(line.name)[0])) for line in lines]
    wholes = [set(language.terms(f"{line.name} {line.sku}")) for line in lines]
    heard = terms_among(clause, set().union(*wholes), language)
    if all(term.isdigit() and len(term) < 3 for term in heard):
        return []
    fits = [
        (len(heard & head), len(heard & whole), not head - heard)
        if heard & (whole if is_short else head)
        else None
        for head, whole in zip(heads, wholes, strict=True)
    ]
    best = max(filter(None, fits), default=None)
    return [line for line, fit in zip(lines, fits, strict=True) if fit and fit == best]


def _is_plural(clause: str, line: Line, language: Language) -> bool:
    own = plain(line.name).split()
    return any(
        word not in own and word.removesuffix(language.tables["shop"]["plural"]) in own
        for word in plain(clause).split()
    )


def _count(clause: str, line: Line, language: Language) -> int | None:
    counted = _counts(re.sub(r"(?i)\bx(?=\d)|(?<=\d)x\b", " ", clause), language, plain(line.name).split())
    terms = language.terms(line.name)
    articles = re.findall(rf"{language.marker('one')} (?=(\w+))", plain(clause))
    return counted[0] if counted else 1 if set(language.terms(" ".join(articles))) & set(terms) else None


def _counts(text: str, language: Language, own: Sequence[str] = ()) -> list[int]:
    """The numbers that may count goods, which prices, days and those in a product's name do not."""
    return [
        int(each.value)
        for each in numbers(re.sub(r"[$€£¥#]\s?[\d,.]+", " ", text), language)
        if each.value == int(each.value) and 0 < each.value <= _MOST_UNITS
        if not (str(each.value) in own and (each.before in own or each.after in own))
        if not any(language.has(marker, each.after) for marker in ("unit", "currency", "month"))
        if not any(language.has(marker, each.before) for marker in ("numbered", "not_a_count", "month"))
    ]


def _read_items(ctx: Context, text: str) -> str | None:
    # Before verification nobody knows what the goods are called, so the words are kept for later.
    if ctx.customer is None or ctx.language.has("whole_order", text):
        return text
    names = " ".join(line.name for order in my_orders(ctx) for line in order.lines)
    heard = terms_among(text, set(ctx.language.terms(names)), ctx.language)
    return None if all(map(str.isdigit, heard)) else text


def _read_quantity(ctx: Context, text: str) -> int | None:
    """A count that stands without its goods: "just one", "two of them"."""
    language = ctx.language
    is_bare = re.search(rf"{language.marker('only')} \w+$|\b\w+ {language.marker('of_them')}", plain(text))
    counts = _counts(text, language) if is_bare else []
    return counts[0] if len(counts) == 1 else None


def _read_reason(ctx: Context, text: str) -> str | None:
    """The desk's own reasons come first, since they are the ones that change a rule."""
    built_in: dict[str, str] = ctx.language.tables["refund_reasons"]
    own, said = ctx.settings.refunds.reasons, f" {plain(text)} "
    for name in [*own, *built_in]:
        wordings = [name, *built_in.get(name, "").split(","), *(own[name].words if name in own else [])]
        for wording in filter(None, map(plain, wordings)):
            before, found, _ = said.partition(f" {wording} ")
            if found and not re.search(rf"{ctx.language.marker('denies')}$", before):
                return name
    return None


Items = Annotated[
    str, Read(_read_items), Field(description="Which goods, in the customer's words. Empty for all.")
]
Quantity = Annotated[int | None, Read(_read_quantity), Field(ge=1, description="How many units of one item.")]
Reason = Annotated[str | None, Read(_read_reason), Field(description="Why, such as damaged or wrong_item.")]


def known_reason(ctx: Context, given: str | None) -> str | None:
    """A brain may give a reason in any words. Only one that the desk knows counts, or is stored."""
    return _read_reason(ctx, given) if given else None
