"""The goods that a request mentions: those going back, those kept, and those only in the story."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from deskhand.core.choices import terms_among
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.values import numbers, without_prices
from deskhand.skills.shop.orders import Line

_MOST_UNITS = 99
_MOST_CLAUSES = 40


class Role(Enum):
    WANTED = auto()
    KEPT = auto()
    STORY = auto()


@dataclass(frozen=True)
class Mention:
    role: Role
    lines: list[Line]
    """Those that fit best. A clause such as "one is cracked" has none."""

    count: int | None
    means_all: bool

    is_bare_count: bool
    """It is a count and no more: "just one", "two of them"."""


def mentions(said: str, lines: Sequence[Line], language: Language) -> list[Mention]:
    found, is_short = [], language.is_short(said)
    for clause, role in islice(_clauses(said, language), _MOST_CLAUSES):
        by_variant = is_short or _points_at_a_variant(clause, language)
        meant = _lines_meant(clause, lines, language, by_variant=by_variant)
        means_all = language.has("all_of", clause) or any(
            _is_plural(clause, each, language) for each in meant
        )
        count = _count(clause, " ".join(each.name for each in meant), language)
        found.append(Mention(role, meant, count, means_all, not meant and is_bare_count(clause, language)))
    return found


def without_kept(said: str, language: Language) -> str:
    clauses = islice(_clauses(said, language), _MOST_CLAUSES)
    return ", ".join(clause for clause, role in clauses if role is not Role.KEPT)


def is_bare_count(text: str, language: Language) -> bool:
    has_form = re.search(rf"{language.marker('only')} \w+$|\b\w+ {language.marker('of_them')}", plain(text))
    return bool(has_form and _counts(text, language))


def strays(said: str, lead: str, names: str, language: Language) -> bool:
    """Whether "the …" after one of some words names goods that are not among `names`."""
    marker = language.marker
    # In "cancel this, ordered by mistake", what follows the comma is no name.
    pieces = re.split(rf"[,.;:!?](?!\s*{marker('definite')})", said.lower())
    named = rf"{marker(lead)} {marker('definite')} (?=((?:[^\W\d]+\b ?){{1,3}}))"
    things = re.findall(named, "\n".join(map(plain, pieces)))
    return any(_is_unknown(thing, names, language) for thing in things)


def lists_unknown_goods(said: str, lines: Sequence[Line], language: Language) -> bool:
    """Whether one of the things asked for, as in "return the gizmo and the lamp", is none of the lines."""
    marker, names = language.marker, " ".join(line.name for line in lines)
    alone = rf"{marker('definite')} \w+(?: {marker('adds')}| {marker('courtesy')})*"
    return any(
        strays(clause, "before_goods", names, language)
        or (re.fullmatch(alone, plain(clause)) and _is_unknown(plain(clause).split()[1], names, language))
        for clause, role in islice(_clauses(said, language), _MOST_CLAUSES)
        if role is Role.WANTED and not _lines_meant(clause, lines, language, by_variant=True)
    )


def _is_unknown(thing: str, names: str, language: Language) -> bool:
    is_known = language.has("not_goods", thing) or terms_among(thing, set(language.terms(names)), language)
    return not is_known and bool(language.terms(thing.split()[0]))


def names_a_part(said: str, names: str, language: Language) -> bool:
    """Whether it asks for "the laptop bag" where there is only a laptop."""
    own, marker = set(language.terms(names)), language.marker
    goods = r"((?:[^\W\d]+ ){1,3}?)([^\W\d]+)"
    asked = rf"{marker('before_goods')} {marker('definite')} {goods}(?: {marker('courtesy')})?$"
    joined = (
        rf"(?:{marker('before_goods')}|{marker('only')}) {marker('definite')} (\w+) {marker('part_of')} (\w+)"
    )
    for clause, _ in islice(_clauses(said, language), _MOST_CLAUSES):
        # English names the whole first, and French and Spanish the part.
        if language.tables["markers"]["part_of"]:
            pairs = [(whole, part) for part, whole in re.findall(joined, plain(clause))]
        else:
            pairs = [(whole.split()[-1], part) for whole, part in re.findall(asked, plain(clause))]
        if any(_is_a_part(whole, part, own, language) for whole, part in pairs):
            return True
    return False


def _is_a_part(whole: str, part: str, own: set[str], language: Language) -> bool:
    is_owned = not own.isdisjoint(language.terms(f"{whole} {language.in_catalogue_words(whole)}"))
    is_word = any(language.has(each, part) for each in ("not_goods", "after_goods"))
    return is_owned and bool(language.terms(part)) and not (is_word or terms_among(part, own, language))


def _clauses(said: str, language: Language) -> Iterator[tuple[str, Role]]:
    keeps = language.marker("keeps")
    for sentence in re.split(r"[.!?](?!\d)", said):
        is_story = False
        for clause in re.split(
            rf"[,;&+](?!\d)|{language.marker('joins_items')}|(?={keeps})", sentence, flags=re.I
        ):
            asks = language.has("sends_back", clause) or language.has("trouble", clause)
            is_story = (is_story or language.starts_with("acquired", clause)) and not asks
            is_kept = language.starts_with("keeps", clause) or (language.has("praise", clause) and not asks)
            # As the first half of "the lamp came but the cable is missing" does.
            only_came = not asks and re.search(rf"{language.marker('came')}$", plain(clause))
            if clause.strip():
                yield clause, Role.KEPT if is_kept else Role.STORY if is_story or only_came else Role.WANTED


def _points_at_a_variant(clause: str, language: Language) -> bool:
    """As "the small one" does."""
    pattern = rf"{language.marker('definite')} (?:\w+ ){{1,2}}{language.marker('after_variant')}"
    return re.search(pattern, plain(clause)) is not None


def _lines_meant(clause: str, lines: Sequence[Line], language: Language, *, by_variant: bool) -> list[Line]:
    """By name first, and then by variant. "Too small" in a long story does not name the small one."""
    heads = [set(language.terms(line.product)) for line in lines]
    wholes = [set(language.terms(f"{line.name} {line.sku}")) for line in lines]
    heard = terms_among(clause, set().union(*wholes), language)
    if all(term.isdigit() and len(term) < 3 for term in heard):
        return []
    fits = [
        (len(heard & head), len(heard & whole), not head - heard)
        if heard & (whole if by_variant else head)
        else None
        for head, whole in zip(heads, wholes, strict=True)
    ]
    best = max(filter(None, fits), default=None)
    return [line for line, fit in zip(lines, fits, strict=True) if fit and fit == best]


def _is_plural(clause: str, line: Line, language: Language) -> bool:
    own = plain(line.name).split()
    return any(
        word not in own and word.removesuffix(language.tables["shop"]["plural"]) in own
        for word in f"{plain(clause)} {language.in_catalogue_words(clause)}".split()
    )


def _count(clause: str, name: str, language: Language) -> int | None:
    # "An 8" is a size.
    uncounted = rf"(?i)\bx(?=\d)|(?<=\d)x\b|{language.marker('one')} \d+"
    counted = _counts(re.sub(uncounted, " ", clause), language, plain(name).split())
    terms = language.terms(name)
    articles = re.findall(rf"{language.marker('one')} (?=(\w+))", plain(clause))
    named = " ".join(articles)
    is_one = not set(terms).isdisjoint(language.terms(f"{named} {language.in_catalogue_words(named)}"))
    return counted[0] if counted else 1 if is_one else None


def _counts(text: str, language: Language, own: Sequence[str] = ()) -> list[int]:
    """The numbers that may count goods, which prices, days and those in a product's name do not."""
    return [
        int(each.value)
        for each in numbers(re.sub(r"#\s?[\d,.]+", " ", without_prices(text, language)), language)
        if each.value == int(each.value) and 0 < each.value <= _MOST_UNITS
        if not (str(each.value) in own and (each.before in own or each.after in own))
        if not any(language.has(marker, each.after) for marker in ("unit", "currency", "month"))
        if not any(language.has(marker, each.before) for marker in ("numbered", "not_a_count", "month"))
    ]
