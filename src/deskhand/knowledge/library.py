"""A desk's own articles, as the customers of one language find them."""

from collections.abc import Iterator, Mapping, Sequence

from deskhand.knowledge.collection import Collection
from deskhand.knowledge.excerpts import reply
from deskhand.knowledge.index import Hit
from deskhand.knowledge.origin import unmarked
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.spelling import Vocabulary
from deskhand.knowledge.wing import Wing
from deskhand.language import Language
from deskhand.language.text import words


class Library:
    def __init__(self, collection: Collection, language: Language, min_score: float) -> None:
        self._collection, self._language, self._min_score = collection, language, min_score

    def __len__(self) -> int:
        return sum(self.counts.values())

    @property
    def counts(self) -> dict[str, int]:
        """How many articles there are in each language."""
        return {code: len(wing.entries) for code, wing in self._collection.wings.items()}

    @property
    def skipped(self) -> dict[str, str]:
        """The files that could not be read, and why."""
        return self._collection.skipped

    @property
    def vocabulary(self) -> Vocabulary:
        """The words of the articles in this language."""
        wing = self._collection.wings.get(self._language.code)
        return wing.vocabulary if wing else Vocabulary([])

    def search(self, question: str, limit: int) -> list[Passage]:
        self._collection.refresh_if_due()
        hits = self._hits(question, limit)
        # A large folder is swept only now and then, but what is about to be quoted is checked every time.
        if self._collection.has_changed([hit.entry.source.path for hit in hits]):
            self._collection.refresh()
            hits = self._hits(question, limit)
        return [
            Passage(
                hit.entry.source, reply(hit.entry.excerpts, hit.excerpt), hit.chance, hit.evidence.sentence
            )
            for hit in hits
        ]

    def _hits(self, question: str, limit: int) -> list[Hit]:
        """Those of the first language that has an answer, or else the near misses of the first of all."""
        wings = self._collection.wings
        home = wings.get(self._language.code)
        misses = home.index.search(question, limit, self._language) if home else []
        if self._answers(misses):
            return misses
        for wing, is_its_language in self._others(question, wings):
            hits = wing.index.search(question, limit, wing.language if is_its_language else self._language)
            # An article that was just found wanting is no better for being in another language.
            if home and hits and not is_its_language:
                is_new = [unmarked(hit.entry.source.path) not in home.paths for hit in hits]
                hits = [hit for hit, new in zip(hits, is_new, strict=True) if new and is_new[0]]
            if self._answers(hits):
                return hits
            misses = misses if home else misses or hits
        return misses

    def _others(self, question: str, wings: Mapping[str, Wing]) -> Iterator[tuple[Wing, bool]]:
        """Where else to look, and whether the question seems to be in that language."""
        own, code = self._collection.own_code, self._language.code
        if wings.keys() <= {code}:
            return
        sizes = {each: len(wing.entries) * (2 if each == own else 1) for each, wing in wings.items()}
        usual = [each for each in (own, max(sizes, key=sizes.__getitem__)) if each in wings]
        # The desk may not speak the customer's language, or may not have told it from so few words.
        said = set(words(question))
        met = {each: len(said & wing.vocabulary.known) for each, wing in wings.items()}
        at_home = self._words_of_its_own(said, wings.get(code))
        likelier = sorted((each for each in met if met[each] > at_home), key=met.__getitem__)[-1:]
        for each in dict.fromkeys([*likelier, *usual]):
            if each != code:
                yield wings[each], each in likelier

    def _words_of_its_own(self, said: set[str], home: Wing | None) -> int:
        known = home.vocabulary.known if home else frozenset()
        return sum(word in known or not self._language.terms(word) for word in said)

    def _answers(self, hits: Sequence[Hit]) -> bool:
        return any(hit.chance >= self._min_score for hit in hits)
