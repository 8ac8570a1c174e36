"""Reads who a visitor says they are, by the shape of the words alone.

Nothing here looks at the records. If it did, a known name would be treated differently from an unknown one.
"""

import re
from itertools import takewhile

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import words
from deskhand.language.values import emails, without_emails

PIN_MARK, CODE_MARK = "[PIN]", "[code]"

_LONGEST_NAME = 6
_CLAUSE_END = re.compile(r"[,;:!¡?¿/|()\n]|(?<=\w{3})\.(?!\w)|\s[-–—]\s|\[(?:PIN|code)\]")


def claim(text: str, language: Language) -> str | None:
    """The address or the name that a message seems to give, in a form that can be compared."""
    if given := emails(text):
        return given[-1].lower()
    if found := _names(text, language):
        return plain(" ".join(found[-1]))
    # Whatever else comes with a PIN may be a name of a shape that was not foreseen.
    return " ".join(other_words(text, language)) or None if PIN_MARK in text else None


def names_someone(text: str, language: Language) -> bool:
    """Whether it surely gives an address or a name, which "oops, I meant [PIN]" does not."""
    return bool(emails(text)) or any(len(name) > 1 for name in _names(text, language))


def name_before(text: str, language: Language) -> list[str]:
    """The words of a name, if one is the last thing in a text."""
    clauses = [each for each in _CLAUSE_END.split(text[-200:]) if other_words(each, language)]
    return name_ending(clauses[-1], language) if clauses else []


def name_ending(clause: str, language: Language) -> list[str]:
    """A clause that is only a name, or ends in one that is introduced or capitalised."""
    typed = clause.split()
    while typed and _is_claim_word(typed[-1], language):
        typed.pop()
    name: list[str] = []
    while typed and len(name) < _LONGEST_NAME:
        if not (_may_be_a_name(typed[-1], language) or (name and _ends_within_a_name(typed, language))):
            break
        name.insert(0, typed.pop())
    if not typed or _is_claim_word(typed[-1], language):
        is_introduced = re.search(rf"{language.marker('introduces')}$", plain(" ".join(typed)))
        if is_introduced or not other_words(" ".join(typed), language):
            return name
    capitalised = name[next((at for at, word in enumerate(name) if word[0].isupper()), len(name)) :]
    return capitalised if len(capitalised) > 1 else []


def other_words(text: str, language: Language) -> list[str]:
    """A message's words, without those of a proof: "my name is", "PIN", an address."""
    return [word for word in words(without_emails(text)) if not _is_claim_word(word, language)]


def request_beside(text: str, name: str, language: Language) -> str:
    """A message without its proof: "show my orders" of "I'm Ann Lee, [PIN], show my orders"."""
    own, kept = set(words(name)), list[str]()
    for typed in re.sub(r"\[(?:PIN|code)\]", f" {PIN_MARK} ", text).split():
        if typed == PIN_MARK or emails(typed) or (words(typed) and own.issuperset(words(typed))):
            while kept and _is_claim_word(kept[-1], language):
                kept.pop()
        else:
            kept.append(typed)
    first, comma, rest = " ".join(kept).lstrip(" ,.;:-–—").partition(",")
    left = f"{first}{comma}{rest}" if other_words(first, language) else rest.strip()
    return left if language.terms(" ".join(other_words(left, language))) else ""


def _names(text: str, language: Language) -> list[list[str]]:
    return [name for clause in _CLAUSE_END.split(text[:600]) if (name := name_ending(clause, language))]


def _is_claim_word(typed: str, language: Language) -> bool:
    return not re.sub(language.marker("claim"), "", plain(typed)).strip()


def _ends_within_a_name(typed: list[str], language: Language) -> bool:
    """Whether the last word is the "de" or the "la" of "José de la Cruz"."""
    within = list(takewhile(lambda word: language.has("in_a_name", word) and word.isalpha(), typed[:-4:-1]))
    return 0 < len(within) < len(typed) and _may_be_a_name(typed[-len(within) - 1], language)


def _may_be_a_name(typed: str, language: Language) -> bool:
    if re.search(r"[\d@]", typed) or _is_claim_word(typed, language) or language.has("not_a_name", typed):
        return False
    return bool(language.terms(typed)) or typed.istitle()
