"""The articles in one language. What it takes to search them is made when someone first does."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from deskhand.core.source import Source
from deskhand.knowledge.cards import Entry
from deskhand.knowledge.embedding import Embedder
from deskhand.knowledge.index import Admits, Hit, Index
from deskhand.knowledge.origin import unmarked
from deskhand.knowledge.spelling import Vocabulary
from deskhand.knowledge.wording import Thesaurus, without_denials
from deskhand.language import Language


class Wing:
    def __init__(
        self,
        entries: Sequence[Entry],
        spellings: Sequence[Sequence[str]],
        embedder: Embedder,
        language: Language,
    ) -> None:
        """`spellings` holds the words of each file."""
        self.entries, self._spellings, self._embedder, self.language = entries, spellings, embedder, language

    @cached_property
    def index(self) -> Index:
        return Index(self.entries, self._embedder, self.language)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        counts = Counter(word for file in self._spellings for word in file)
        return Vocabulary([word for word, _ in counts.most_common()])

    @cached_property
    def by_source(self) -> dict[Source, Entry]:
        return {entry.source: entry for entry in self.entries}

    @cached_property
    def thesaurus(self) -> Thesaurus:
        titles = [entry.source.title for entry in self.entries]
        headings = {each for entry in self.entries for part in entry.excerpts for each in part.headings}
        return Thesaurus(titles, headings, self.vocabulary.known, self.language)

    def reworded(self, question: str) -> str:
        return self.thesaurus.reworded(without_denials(question, self.language))

    def search(self, question: str, limit: int, asked_in: Language, admits: Admits | None) -> list[Hit]:
        return self.index.search(self.reworded(question), limit, asked_in, admits)

    def translates(self, entry: Entry) -> bool:
        """Whether it holds an article of another language in its own, going by their paths."""
        return unmarked(entry.source.path, entry.language) in self._paths

    @cached_property
    def _paths(self) -> frozenset[str]:
        """Of the files that hold one article, without their marks of language."""
        counts = Counter(unmarked(entry.source.path, entry.language) for entry in self.entries)
        return frozenset(path for path, count in counts.items() if count == 1)
