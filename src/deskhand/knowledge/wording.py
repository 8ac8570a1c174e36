"""A question's words: those that name its subject, and what the articles call the same things."""

import re
from collections.abc import Iterable

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import any_of, entries


def terms_without(text: str, language: Language, *markers: str) -> set[str]:
    """A text's stems, but for those of the expressions that some markers list."""
    left = plain(text)
    for marker in markers:
        left = re.sub(language.marker(marker), " ", left)
    return set(language.terms(left))


class Thesaurus:
    """Puts a question in the titles' words, where it has an everyday synonym that heads nothing."""

    def __init__(self, titles: Iterable[str], headings: Iterable[str], language: Language) -> None:
        titled, headed = ("".join(f" {plain(text)}\n" for text in each) for each in (titles, headings))
        self._swaps = [(re.compile(language.marker("asides"), re.I), "")]
        for group in map(entries, language.tables["articles"]["synonyms"]):
            uses = {each: titled.count(f" {plain(each)}") for each in group}
            unused = [plain(each) for each in group if not uses[each] and f" {plain(each)}" not in headed]
            if any(uses.values()):
                pattern = re.compile(any_of(unused, language.tables["notation"]["accents"]), re.I)
                self._swaps.append((pattern, max(group, key=uses.__getitem__)))

    def reworded(self, question: str) -> str:
        for pattern, usual in self._swaps:
            question = pattern.sub(usual, question)
        return question.strip()
