"""Finds card numbers, passwords and keys. The desk never has a use for them."""

import re
from collections.abc import Iterator

from deskhand.core.guarding import Spot, redacted
from deskhand.language import Language
from deskhand.language.labels import Labels
from deskhand.language.patterns import entries

CARD, KEY = "card number", "secret"
CARD_MARK, KEY_MARK = f"[{CARD}]", f"[{KEY}]"

# These are compiled at their first use. Most messages hold nothing that could match.
_MAY_BE_SECRET = r'\d(?:\d\d|\S{3})|\S{3}\d|[\w-]{20}|": ?"|://|-----'
# Looking ahead lets matches overlap, for a card that follows another number.
_CARD = (
    r"(?<![^\W_])(?<![A-Za-z]-)(?<!\d\.(?=\d{5}))"
    r"(?=(\d{4}([\s.–-]{1,3})(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5})|\d{12,19})(?!\w))"
)
_SHORT_OR_LONG_CARD = r"(?<![\w-])(?<!\d )\d{4}([ -])\d{4}\1\d{4}(?:\1\d{1,3}|\1\d{4}\1\d{3})?(?![\w-]| \d)"
# IBANs and the US post's tracking numbers are also written in fours.
_IN_FOURS = r"\b(?:[A-Z]{2}\d\d(?: [A-Z\d]{4}){4,7}|9[1-5]\d\d(?: \d{4}){4}) [A-Z\d]{1,3}\b"
# Thirteen digits are left out: such cards are all but gone, and every barcode has that many.
_ISSUED = (
    r"4\d{15}(?:\d{3})?|(?:5[0-8]|2[2-7]|35)\d{14}|(?:3[47]\d\d|1800|2131)\d{11}|3[0689]\d{12}|6\d{15,18}"
)
_KEY = (
    r"(?<![\w-])(?:(?:[sr]k[-_]|whsec_|gh[oprsu]_|github_pat_|glpat-|xox[a-z]-|shp[a-z]{2}_|hf_|npm_|AIza)"
    r"[\w-]{16,}|A[KS]IA[A-Z0-9]{16}|(?:eyJ|SG\.)[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?)"
    r"|(?<=[Bb]earer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{20,}"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
    r"(?:(?:[^-]|-(?!----))*+-----END [A-Z ]{1,40}-----|(?:(?:\s|\\n)*+[\w+/=]{16,})*)"
)
_IN_A_URL = r"://[^\s/:@]{1,100}:([^\s/@]{1,200})@"
# "My password is wrong" names no password. One with letters and a digit does, unless it is something else.
_LIKE_A_PASSWORD = (
    r"(?!https?:|www\.|\[|\d+-[a-z]+\b|(?-i:[A-Z]{2,4}-\d+\b)|[\w.+-]{1,64}@[\w-]{1,63}\.[a-z])"
    r"""(?=[^\s"]{0,200}\d)(?=[^\s"]{0,200}[a-z])[^\s"]{7,}"""
)


def without_cards_and_keys(text: str, language: Language) -> str:
    return redacted(text, secrets_in(text, language))


def may_hold_secrets(text: str) -> bool:
    return re.search(_MAY_BE_SECRET, text) is not None


def secrets_in(text: str, language: Language) -> list[Spot]:
    if not may_hold_secrets(text):
        return []
    keys = [found.span() for found in re.finditer(_KEY, text)]
    keys += [found.span(1) for found in re.finditer(_IN_A_URL, text)]
    keys += _named(text, language.marker("card_check"), r"\d{3,4}\b", language)
    for marker in ("secret", "secret_field"):
        keys += _named(text, language.marker(marker), _LIKE_A_PASSWORD, language)
    cards = _cards(text, language) if re.search(r"\d{4}\D{0,3}\d{4}", text) else ()
    return [*(Spot(*span, CARD) for span in cards), *(Spot(*span, KEY) for span in keys)]


def _named(text: str, name: str, value: str, language: Language) -> Iterator[tuple[int, int]]:
    """In a record's field of that name, any text is the value. In a sentence, it has to look like one."""
    link = rf"""(?:["']?\s{{0,9}}[:=]\s{{0,9}}|\s{{1,9}}(?:{language.marker("copula")}:?\s{{1,9}})?)"?"""
    for named in re.finditer(name, text.replace("_", " "), re.I):
        if found := re.compile(rf'": ?"([^"]+)|{link}({value})', re.I).match(text, named.end()):
            yield found.span(1 if found[1] else 2)


def _cards(text: str, language: Language) -> Iterator[tuple[int, int]]:
    others = {at for found in re.finditer(_IN_FOURS, text) for at in range(*found.span())}
    spans = [found.span(1) for found in re.finditer(_CARD, text)]
    spans += [found.span() for found in re.finditer(_SHORT_OR_LONG_CARD, text)]
    markers, done = language.tables["markers"], 0
    # In "refund the order to 4111…", the number is not the order's.
    links = set(entries(markers["secret_link"])) - set(entries(markers["towards"]))
    labels = Labels([{"card": markers["card"], "record": markers["long_number"], "link": ",".join(links)}])
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done and start not in others and _is_card(text, start, end, labels):
            done = end
            yield start, end


def _is_card(text: str, start: int, end: int, labels: Labels) -> bool:
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", text[start:end]))
    label, adds_up = labels.before(text, start), _passes_luhn(digits)
    if label.kind == "card" or (not label.kind and labels.after(text, end).kind == "card"):
        if _is_barcode(digits):
            return adds_up and digits[0] in "456"
        # A mistyped card number is still most of one.
        return adds_up or (label.is_direct and len(digits) > 12)
    if label == ("record", True) and text[start:end].isdigit():
        return False
    return adds_up and re.fullmatch(_ISSUED, digits) is not None


def _passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0


def _is_barcode(digits: str) -> bool:
    weighted = (int(digit) * (1 + 2 * (place % 2)) for place, digit in enumerate(digits))
    return len(digits) == 13 and sum(weighted) % 10 == 0
