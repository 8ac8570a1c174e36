"""Takes card numbers, passwords and keys out of a message. The desk never has a use for them."""

import re

from deskhand.language import Language
from deskhand.language.language import plain

CARD_MARK, KEY_MARK = "[card number]", "[secret]"

# Looking ahead lets matches overlap, for a card that follows another number.
_CARD = re.compile(
    r"(?<![\w#])(?<![A-Za-z]-)(?=(\d{4}([ .-]{1,3})(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5})|\d{13,19})(?!\w))"
)
# Thirteen digits are left out: such cards are all but gone, and every barcode has that many.
_ISSUED = re.compile(r"4\d{15}(?:\d{3})?|(?:5[0-8]|2[2-7]|35)\d{14}|3[47]\d{13}|3[0689]\d{12}|6\d{15,18}")
_KEY = re.compile(
    r"(?<![\w-])(?:(?:[sr]k[-_]|whsec_|gh[opsu]_|github_pat_|xox[a-z]-|shp[a-z]{2}_|hf_|AIza)[\w-]{16,}"
    r"|A[KS]IA[A-Z0-9]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"
)
_NEARBY = 40


def without_cards_and_keys(text: str, language: Language) -> str:
    cards: list[tuple[int, int]] = []
    for found in _CARD.finditer(text):
        start, end = found.span(1)
        is_apart = not cards or start >= cards[-1][1]
        if is_apart and _is_card(
            re.sub(r"\D", "", found[1]), text[max(0, start - _NEARBY) : start], language
        ):
            cards.append((start, end))
    for start, end in reversed(cards):
        text = text[:start] + CARD_MARK + text[end:]
    is_ = rf"(?:\s*[:=]\s*|\s+(?:{language.marker('copula')}:?\s+)?)"
    text = re.sub(rf"({language.marker('card_check')}{is_})\d{{3,4}}\b", rf"\1{KEY_MARK}", text, flags=re.I)
    # "My password is wrong" names no password. One with letters and a digit does.
    named = rf"({language.marker('secret')}{is_})(?=\S{{0,200}}\d)(?=\S{{0,200}}[a-z])\S{{7,}}"
    return _KEY.sub(KEY_MARK, re.sub(named, rf"\1{KEY_MARK}", text, flags=re.I))


def _is_card(digits: str, before: str, language: Language) -> bool:
    link = rf"(?: {language.marker('secret_link')}){{0,3}}$"
    if re.search(language.marker("card") + link, plain(before)):
        return True
    is_named_otherwise = re.search(language.marker("long_number") + link, plain(before))
    return not is_named_otherwise and _ISSUED.fullmatch(digits) is not None and _passes_luhn(digits)


def _passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0
