"""Finds which of some options a customer means: "the laptop", "5001", "the second one"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from deskhand.core.context import Context
from deskhand.core.parameters import OneOf
from deskhand.core.state import State
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import fold
from deskhand.language.values import ordinal, without_emails

_RECORD_NUMBER = re.compile(r"\d{3,}")
_PRICE = re.compile(r"[$€£¥]\s?\d[\d,.]*")
_TYPO_LETTERS, _TYPO_LIKENESS = 5, 80


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    value: Any = None
    about: str = ""


def choices_of(one_of: OneOf, ctx: Context) -> list[Choice]:
    def choice(option: Any) -> Choice:
        label = ctx.language.phrasebook.say(one_of.label(option))
        key = str(one_of.key(option)) if one_of.key else label
        return Choice(key, label, option, one_of.about(option) if one_of.about else "")

    return [choice(option) for option in one_of.options(ctx)]


def offered_for(argument: str, state: State) -> list[str]:
    """The keys of the choices that the customer has in front of them, in order."""
    waiting = state.waiting
    return waiting.choices if waiting and waiting.argument == argument and waiting.choices else state.listed


def meant(said: str, choices: Sequence[Choice], offered: Sequence[str], language: Language) -> list[Choice]:
    """The choices, newest first, that fit some words best. `offered` holds the keys of those just listed."""
    if exact := [each for each in choices if fold(said).strip() in (fold(each.key), fold(each.label))]:
        return exact
    place = _place(said, len(offered), language)
    placed = [] if place is None else [each for each in choices if each.key == offered[place]]
    if placed and not language.terms(re.sub(r"\d+|" + language.marker("stand_in"), "", said))[1:]:
        return placed
    fitting = _sharing_most(said, choices, language)
    if len(fitting) == 1 or (not fitting and names_a_record(said, language)):
        return fitting
    if placed:
        return placed
    if not fitting and (left := _by_elimination(said, choices, language)):
        return left
    if language.has("newest", said):
        return (fitting or list(choices))[:1]
    return (fitting or list(choices))[-1:] if language.has("oldest", said) else fitting


def terms_among(said: str, known: Collection[str], language: Language) -> set[str]:
    """Those of some terms that a text has, allowing for a typo in a long word."""
    # Products do have variants called "yes" and "no".
    heard = _terms(re.sub(language.marker("bare_answer"), " ", said, flags=re.I), language)
    if found := heard.intersection(known):
        return found
    from rapidfuzz import fuzz, process

    long = [term for term in known if len(term) >= _TYPO_LETTERS and term.isalpha()]
    near = (
        process.extractOne(term, long, scorer=fuzz.ratio, score_cutoff=_TYPO_LIKENESS)
        for term in heard
        if len(term) >= _TYPO_LETTERS
    )
    return {match[0] for match in near if match}


def names_one(one_of: OneOf, said: str, ctx: Context) -> bool:
    """Whether some words are about a particular record, even if it is none of the customer's."""
    if names_a_record(said, ctx.language):
        return True
    return bool(one_of.names_one and one_of.names_one(ctx, _pointing(said, ctx.language)))


def names_a_record(said: str, language: Language) -> bool:
    return names_a_number(_pointing(said, language))


def _sharing_most(said: str, choices: Sequence[Choice], language: Language) -> list[Choice]:
    own = [_terms(f"{each.key} {_PRICE.sub(' ', each.label)} {each.about}", language) for each in choices]
    pointing = _pointing(said, language)
    heard = terms_among(pointing, set().union(*own), language)
    # A number is exact. Someone who gives one that fits nothing does not mean whatever else fits.
    numbers = {term for term in _terms(pointing, language) if term.isdigit() and len(term) >= 3}
    # A small number alone is a count, and not the day of an order.
    heard = heard if numbers or not all(map(str.isdigit, heard)) else set()
    shared = [len(heard & terms) if not numbers or numbers & terms else 0 for terms in own]
    if most := max(shared, default=0):
        return [choice for choice, count in zip(choices, shared, strict=True) if count == most]
    prices = {_round(price) for price in _PRICE.findall(said)} if not numbers else set()
    return [each for each in choices if prices & {_round(price) for price in _PRICE.findall(each.label)}]


def _by_elimination(said: str, choices: Sequence[Choice], language: Language) -> list[Choice]:
    """ "Not the mouse", or "the expensive one"."""
    unwanted = " ".join(re.findall(rf"{language.marker('excludes')} (?:the |my )?(\w+)", plain(said)))
    if out := _sharing_most(unwanted, choices, language):
        return [each for each in choices if each not in out]
    prices = {each.key: found[-1] for each in choices if (found := _PRICE.findall(each.label))}
    for marker, pick in (("dearest", max), ("cheapest", min)):
        if prices and language.has(marker, said):
            key = pick(prices, key=lambda each: int(re.sub(r"\D", "", prices[each])))
            return [each for each in choices if each.key == key]
    return []


def _round(price: str) -> str:
    return re.sub(r"[\s,]", "", price.rstrip(".,")).removesuffix(".00")


def _pointing(said: str, language: Language) -> str:
    """The words that may point at a record, which a price, an address and "not the mouse" do not."""
    marker = language.marker
    others = (
        rf"\b\d[\d,.]{{0,15}} ?{marker('currency')}|{marker('names_value')}:? \d+[a-z]?,? [^\W\d].*"
        rf"|\b\d+[a-z]?,? (?:[^\W\d]+ ){{1,3}}{marker('street')}.*|{marker('excludes')} (?:the |my )?\w+"
        rf"|{marker('not_a_record')}\D{{1,5}}\d+"
    )
    return re.sub(others, " ", _PRICE.sub(" ", without_emails(said)), flags=re.I)


def names_a_number(said: str) -> bool:
    return _RECORD_NUMBER.search(said) is not None


def _place(said: str, count: int, language: Language) -> int | None:
    typed = re.fullmatch(r"\W*(\d{1,2})\W*", said)
    typed = typed or re.search(rf"{language.marker('numbered')} (\d)\b", plain(said))
    place = int(typed[1]) - 1 if typed and int(typed[1]) else ordinal(said, language)
    # "The last one" is the end of the list, and "my last order" is the newest.
    if place == -1 and re.search(rf"{language.marker('newest')} {language.marker('record')}", plain(said)):
        return None
    return place if place is not None and -count <= place < count else None


def _terms(text: str, language: Language) -> set[str]:
    spaced = re.sub(r"(?<=[^\W\d])(?=\d{3})", " ", text)
    return {(term.lstrip("0") or term) if term.isdigit() else term for term in language.terms(spaced)}
