"""Parts a letter from its greeting and signature, so that a brain reads the request and nothing else."""

import re
from collections.abc import Sequence

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import words

_GREETING_WORDS = 6
_SIGN_OFF_WORDS = 3
_DEVICE_WORDS = 8
_SIGNATURE_LINES = 12
_WRAPPED_FROM = 55
_POSTSCRIPT = re.compile(r"\s*p\.? ?[sd]\b", re.I)
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]* *")
_LISTED = re.compile(r"\s*(?:[-*•]|\d+[.)])\s")


def split(text: str, languages: Sequence[Language], name: str = "") -> tuple[str, str]:
    """The request and the signature, which may be just the sender's `name`. In doubt, words stay."""
    lines = text.strip().splitlines()
    start = next((at for at in range(1, len(lines)) if _signs(lines, at, languages, name)), len(lines))
    end = next((at for at in range(start, len(lines)) if _POSTSCRIPT.match(lines[at])), len(lines))
    letter = [*lines[:start], "", *lines[end:]]
    body = _unwrapped(letter[1:] if _is_greeting(letter[0], languages) else letter)
    return _without_pleasantries(body, languages) or _unwrapped(letter), "\n".join(lines[start:end]).strip()


def _without_pleasantries(text: str, languages: Sequence[Language]) -> str:
    """ "Hope you're well!" would be taken for a second request."""

    def kept(sentence: re.Match[str]) -> str:
        said = plain(sentence[0])
        is_empty = said and any(not re.sub(each.marker("pleasantry"), "", said).strip() for each in languages)
        return "" if is_empty else sentence[0]

    return re.sub(r"\n\s*\n", "\n\n", _SENTENCE.sub(kept, text)).strip()


def _is_greeting(line: str, languages: Sequence[Language]) -> bool:
    """ "Hi Sam," is one, and "Hi, cancel it" is not."""
    if len(words(line)) > _GREETING_WORDS or re.search(r"[?\d]", line):
        return False
    rests = (re.sub(rf"^{each.marker('salutation')}", "", plain(line)) for each in languages)
    is_closed = line.rstrip().endswith((",", ":"))
    return any(rest != plain(line) and (is_closed or len(rest.split()) <= 1) for rest in rests)


def _signs(lines: Sequence[str], at: int, languages: Sequence[Language], name: str) -> bool:
    line = lines[at].strip()
    if line == "--":
        return True
    if any(each.starts_with("small_print", line) for each in languages):
        return True
    is_tag = any(each.starts_with("device", line) for each in languages)
    if is_tag and len(words(line)) <= _DEVICE_WORDS and not line.endswith("."):
        return _is_a_card(lines[at + 1 :], languages)
    is_name = bool(words(line)) and set(words(line)) <= set(words(name))
    return (is_name or _is_sign_off(line, languages)) and _is_a_card(lines[at + 1 :], languages)


def _is_sign_off(line: str, languages: Sequence[Language]) -> bool:
    """Alone, or with a name: "Thanks, Ann Lee"."""
    opening, _, name = line.partition(",")
    is_name = len(name.split()) <= _SIGN_OFF_WORDS and all(word[0].isupper() for word in name.split())
    return is_name and any(re.fullmatch(each.marker("sign_off"), plain(opening)) for each in languages)


def _is_a_card(lines: Sequence[str], languages: Sequence[Language]) -> bool:
    """Names, numbers and addresses, with no sentence or order number before any small print."""
    for count, line in enumerate(filter(str.strip, lines[: _SIGNATURE_LINES * 3])):
        if _POSTSCRIPT.match(line) or any(each.starts_with("small_print", line) for each in languages):
            return True
        small = [word for word in line.split() if word.isalpha() and word.islower()]
        is_about_a_record = any(each.has("record", line) for each in languages) and re.search(r"\d{3}", line)
        is_tag = any(each.starts_with("device", line) for each in languages)
        is_prose = len(small) > 3 or line.rstrip().endswith("?")
        if count >= _SIGNATURE_LINES or is_about_a_record or (is_prose and not is_tag):
            return False
    return True


def _unwrapped(lines: Sequence[str]) -> str:
    """Mail programs break long lines, and a brain would take each piece for a sentence."""
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        runs_on = len(line) >= _WRAPPED_FROM and following.strip() and not _LISTED.match(following)
        pieces.append(line.strip() + (" " if runs_on else "\n"))
    return re.sub(r"\n{3,}", "\n\n", "".join(pieces)).strip()
