"""Finds which of some options a customer means: "the laptop", "5001", "the second one"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from deskhand.core.context import Context
from deskhand.core.hints import Sieve
from deskhand.core.parameters import OneOf
from deskhand.core.state import State
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import fold
from deskhand.language.values import numbered_street, ordinal, prices, without_emails, without_prices

_RECORD_NUMBER = re.compile(r"\d{3,}")
_TYPO_LETTERS, _TYPO_LIKENESS = 5, 80


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    value: Any = None
    about: str = ""


def choices_of(one_of: OneOf, ctx: Context) -> list[Choice]:
    def choice(option: Any) -> Choice:
        words = one_of.label(option)
        label = ctx.language.phrasebook.say(words)
        key = str(one_of.key(option)) if one_of.key else ctx.note(words)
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
    if len(fitting) > 1 and {each.key for each in fitting} == set(offered):
        # Words that fit all of a list are taken to be of what the list shows.
        shown = {
            each.key for each in _sharing_most(said, [replace(each, about="") for each in fitting], language)
        }
        fitting = [each for each in fitting if each.key in shown] or fitting
    if len(fitting) == 1 or (not fitting and names_a_record(said, language)):
        return fitting
    if placed:
        return placed
    if not fitting and (left := _by_elimination(said, choices, language)):
        return left
    if language.has("newest", said):
        return (fitting or list(choices))[:1]
    return (fitting or list(choices))[-1:] if language.has("oldest", said) else fitting


def narrowed(
    sieve: Sieve, said: str, among: Sequence[Choice], choices: Sequence[Choice], ctx: Context
) -> list[Choice]:
    """What a skill's `Narrow` leaves of some of the choices."""
    kept = sieve(ctx, said, [each.value for each in among])
    return [each for each in choices if each.value in kept] or list(among)


def places(said: str, count: int, language: Language) -> list[int]:
    """The indexes in a list that "1 and 3" or "the first and the second" points at, if it says no more."""
    ordinals = language.tables["numbers"]["ordinal"]
    said = re.sub(
        rf"{language.marker('numbered')}|{language.marker('all_of')}|{language.marker('courtesy')}",
        " ",
        plain(said),
    )
    typed = {
        word: int(word) if word.isdecimal() and len(word) < 3 else ordinals.get(word) for word in said.split()
    }
    rest = " ".join(word for word, place in typed.items() if place is None)
    found = [place - (place > 0) for place in typed.values() if place]
    is_all = not language.terms(re.sub(language.marker("after_variant"), " ", rest))
    return found if is_all and all(place < count for place in found) else []


def numbered(said: str, choices: Sequence[Choice], language: Language) -> list[str]:
    """The keys of the choices whose numbers some words give, unless they set one against another."""
    if language.has("negation", said) or language.has("excludes", said):
        return []
    keys = {number: each.key for each in choices for number in _RECORD_NUMBER.findall(each.key)[-1:]}
    given = _RECORD_NUMBER.findall(_pointing(said, language))
    return list(dict.fromkeys(keys[number] for number in given if number in keys))


def terms_among(said: str, known: Collection[str], language: Language) -> set[str]:
    """Those of some terms that a text has, allowing for a typo in a long word."""
    # Products do have variants called "yes" and "no".
    said = re.sub(language.marker("bare_answer"), " ", said, flags=re.I)
    heard = _terms(said, language)
    if language.tables["goods"]:
        heard |= _terms(language.in_catalogue_words(said), language)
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
    own = [
        _terms(f"{each.key} {without_prices(each.label, language)} {each.about}", language)
        for each in choices
    ]
    pointing = _pointing(said, language)
    heard = terms_among(pointing, set().union(*own), language)
    # A number is exact. Someone who gives one that fits nothing does not mean whatever else fits.
    numbers = {term for term in _terms(pointing, language) if term.isdigit() and len(term) >= 3}
    # A small number alone is a count, and not the day of an order.
    heard = heard if numbers or not all(map(str.isdigit, heard)) else set()
    shared = [len(heard & terms) if not numbers or numbers & terms else 0 for terms in own]
    if most := max(shared, default=0):
        return [choice for choice, count in zip(choices, shared, strict=True) if count == most]
    named = set(_amounts(said, language)) if not numbers else set()
    return [each for each in choices if named.intersection(_amounts(each.label, language))]


def _by_elimination(said: str, choices: Sequence[Choice], language: Language) -> list[Choice]:
    """ "Not the mouse", or "the expensive one"."""
    turned_down = re.findall(_turned_down(language), said, re.I)
    unwanted = " ".join([*re.findall(_excluded(language), plain(said)), *turned_down])
    if out := _sharing_most(unwanted, choices, language):
        return [each for each in choices if each not in out]
    costs = {each.key: found[-1] for each in choices if (found := _amounts(each.label, language))}
    for marker, pick in (("dearest", max), ("cheapest", min)):
        if costs and language.has(marker, said):
            return [each for each in choices if each.key == pick(costs, key=costs.__getitem__)]
    return []


def _amounts(text: str, language: Language) -> list[Decimal]:
    return [price.amount for price in prices(text, language)]


def _excluded(language: Language) -> str:
    return rf"{language.marker('excludes')}[ '’](?:{language.marker('article')}[ '’])?(\w+)"


def _turned_down(language: Language) -> str:
    """A few words and then a no that ends the clause, as in "the mouse? No, the other one"."""
    no = rf"(?={language.marker('negation')}){language.marker('bare_answer')}"
    return rf"(?<![\w-])((?:[\w-]+ ){{0,2}}[\w-]+)[ ?]{{1,3}}{no}(?= ?[,;!]|\.?$|\. \D)"


def _pointing(said: str, language: Language) -> str:
    """The words that may point at a record, which a price, an address and "not the mouse" do not."""
    marker = language.marker
    others = (
        rf"{marker('names_value')}:? \d+[a-z]?,? [^\W\d].*|{marker('not_a_record')}\D{{1,5}}\d+"
        rf"|\b{numbered_street(language)}.*|{_excluded(language)}"
        rf"|(?:\b\d{{1,3}}[a-z]?,? )?{marker('street_first')}.*|\b\d+ {marker('them')}"
    )
    wanted = re.sub(_turned_down(language), " ", without_prices(without_emails(said), language), flags=re.I)
    return re.sub(others, " ", wanted, flags=re.I)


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
