"""A question's words: those that name its subject, and what the articles call the same things."""

import re
from collections.abc import Container, Iterable

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import any_of, entries, with_parts

CLAUSE_END = re.compile(r"(?<![.,;:!?])[.,;:!?]++(?:\s+|$)|[\n¿¡–—]| - ")
_WORD = re.compile(r"(?<![^\s(])\w+(?=[.,;:!?)]*(?:\s|$))")


def terms_without(text: str, language: Language, *markers: str) -> set[str]:
    """A text's stems, but for those of the expressions that some markers list."""
    left = plain(text)
    for marker in markers:
        left = re.sub(language.marker(marker), " ", left)
    return set(language.terms(left))


def subject_of(text: str, language: Language) -> set[str]:
    return terms_without(text, language, "vague", "filler", "detail", "pronoun")


def without_denials(question: str, language: Language) -> str:
    """A question without the clause that says what it is not about: "I don't want to leave, just pause"."""
    if not language.has("negative", question):
        return question
    patterns = language.tables["rejections"]
    parted = re.sub(language.marker("wanted_instead"), r", \g<0>", question, flags=re.I)
    clauses = [each for each in CLAUSE_END.split(parted) if each.strip()]
    kept = []
    for clause, following in zip(clauses, [*clauses[1:], ""], strict=False):
        said = plain(clause)
        if language.starts_with("wanted_instead", following) and (
            found := with_parts(patterns["unwanted"], {}).search(said)
        ):
            # In "…close my account, just pause it", the thing is still meant.
            kept.append(found[1] if re.search(patterns["same_thing"], plain(following)) else "")
        else:
            kept.append("" if with_parts(patterns["beside_the_point"], {}).search(said) else clause)
    rest = ", ".join(each.strip() for each in kept if each.strip())
    return rest if kept != clauses and terms_without(rest, language, "filler") else question


class Thesaurus:
    """Puts a question in the words of titles and headings, for shorthand and unused synonyms."""

    def __init__(
        self, titles: Iterable[str], headings: Iterable[str], known: Container[str], language: Language
    ) -> None:
        """`known` are the articles' words, in which what looks like shorthand may be a name."""
        titled, headed = ("".join(f" {plain(text)}\n" for text in each) for each in (titles, headings))
        self._swaps = [(re.compile(language.marker("asides"), re.I), "")]
        self._in_full = {
            short: word
            for word, listed in language.tables["articles"]["shorthand"].items()
            for short in entries(listed)
            if short not in known
        }
        for group in map(entries, language.tables["articles"]["synonyms"]):
            uses = {
                each: (titled.count(f" {plain(each)}"), headed.count(f" {plain(each)}")) for each in group
            }
            unused = [plain(each) for each in group if not any(uses[each])]
            if len(unused) < len(group):
                pattern = re.compile(any_of(unused, language.tables["notation"]["accents"]), re.I)
                self._swaps.append((pattern, max(group, key=uses.__getitem__)))

    def reworded(self, question: str) -> str:
        question = _WORD.sub(lambda word: self._in_full.get(word[0].lower(), word[0]), question)
        for pattern, usual in self._swaps:
            question = pattern.sub(usual, question)
        return question.strip()
