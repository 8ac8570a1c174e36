"""Finds a delivery address in a message, and tells a whole one from a piece of one."""

import re

from deskhand.core.context import Context
from deskhand.language import Language
from deskhand.language.language import plain

_LEAST_WORDS, _LEAST_NAMES = 3, 2


def read_address(ctx: Context, text: str) -> str | None:
    """What follows "to" or "is", if it has a house number or a postcode and enough words to be an address."""
    marker, waiting = ctx.language.marker, ctx.state.waiting
    opening = rf"^(?:(?:{marker('correction')}|{marker('preamble')})[\s,.!]+)*"
    lead = rf"(?:{opening}|{marker('leads_address')}:?\s|:\s)\s*"
    starts = [found.end() for found in re.finditer(lead, text[:500], re.I)]
    for start in reversed(starts):
        address = re.sub(
            rf"(?i)(?:[\s,.]+{marker('after_address')}.*)?[\s.,?!]*$", "", text[start : start + 300]
        )
        is_long = len(address.split()) >= _LEAST_WORDS
        if is_long and re.search(r"\d", address) and not ctx.language.has("not_an_address", address):
            return address
    # A piece of one still shows that the address read back is wrong.
    is_read_back = waiting and waiting.action and "address" in waiting.arguments
    return (
        text if is_read_back and re.search(r"\d", text) and ctx.language.has("address_part", text) else None
    )


def is_whole(address: str, language: Language) -> bool:
    """Whether it has a house, a street and a town, as "apt 3 not 2" and "Austin 78704" have not."""
    marker, said = language.marker, plain(address)
    if re.search(rf"{marker('excludes')} (?:{marker('address_part')} )?\d", said):
        return False
    kinds = "|".join(map(marker, ("address_part", "street", "street_first", "correction")))
    names = [term for term in language.terms(re.sub(kinds, " ", said)) if not term.isdigit()]
    # A street may be called by a number, or by a word that means little elsewhere.
    has_house = re.search(r"\d.*[^\W\d]{2}|,.*,", address) or ("," in address and len(names) > _LEAST_NAMES)
    is_long = len(names) >= _LEAST_NAMES or bool(names and re.search(r"\d.*,.*\d{4}", address))
    return bool(has_house) and is_long and len(address.split()) >= _LEAST_WORDS
