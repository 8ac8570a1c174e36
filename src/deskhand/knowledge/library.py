"""A desk's own articles, searchable and always as they stand on disk."""

import logging
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from threading import Lock

from deskhand.errors import InputError
from deskhand.knowledge import cards
from deskhand.knowledge.article import Article
from deskhand.knowledge.cache import Cache, fingerprint
from deskhand.knowledge.cards import Entry, File
from deskhand.knowledge.embedding import Embedder
from deskhand.knowledge.excerpts import prose, reply
from deskhand.knowledge.index import Index
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.shelf import Folder, Shelf, Texts
from deskhand.knowledge.spelling import Vocabulary, spellings
from deskhand.language import Language

log = logging.getLogger(__name__)

# Raise it when the readers or the cards change, so that cached articles are read again.
_EDITION = "1"


class Library:
    def __init__(
        self, articles: Path | Mapping[str, str], embedder: Embedder, language: Language, cache: Cache
    ) -> None:
        self._shelf: Shelf = Folder(articles, cache) if isinstance(articles, Path) else Texts(articles)
        self._embedder, self._language, self._cache = embedder, language, cache
        self._made_from = fingerprint(_EDITION, embedder.name, language.code)
        self._refreshing = Lock()
        kept = cache.load("articles", self._made_from)
        self._files = cards.unpack(kept) if kept else {}
        self._warned: set[tuple[str, str]] = set()
        if not self._take_in_changes():
            self._build()

    def __len__(self) -> int:
        return len(self._index.entries)

    @property
    def skipped(self) -> dict[str, str]:
        """The files that could not be read, and why."""
        return {path: file.fault for path, file in self._files.items() if file.fault}

    def search(self, question: str, limit: int) -> list[Passage]:
        if self._shelf.is_due():
            self.refresh()
        hits = self._index.search(question, limit)
        # A large folder is swept only now and then, but what is about to be quoted is checked every time.
        if self._has_changed([hit.entry.source.path for hit in hits]):
            self.refresh()
            hits = self._index.search(question, limit)
        return [
            Passage(
                hit.entry.source, reply(hit.entry.excerpts, hit.excerpt), hit.chance, hit.evidence.sentence
            )
            for hit in hits
        ]

    def refresh(self) -> None:
        with self._refreshing:
            self._take_in_changes()

    def _has_changed(self, paths: list[str]) -> bool:
        # While another thread takes in a change, the shelf is ahead of the index.
        return self._refreshing.locked() or self._shelf.has_changed(paths)

    def _take_in_changes(self) -> bool:
        digests = self._shelf.sweep()
        files = {path: file for path, file in self._files.items() if digests.get(path) == file.digest}
        changed = {path: digest for path, digest in digests.items() if path not in files}
        if not changed and len(files) == len(self._files):
            return False
        self._files = dict(sorted((files | self._read(changed)).items()))
        self._cache.save("articles", self._made_from, cards.pack(self._files))
        self._build()
        return True

    def _read(self, digests: Mapping[str, str]) -> dict[str, File]:
        found: dict[str, list[Article]] = {}
        files: dict[str, File] = {}
        for done, (path, digest) in enumerate(digests.items(), 1):
            try:
                found[path] = self._shelf.read(path)
            except InputError as error:
                files[path] = File(digest, fault=str(error))
            self._embedder.progress("Reading articles", done, len(digests))
        entries = self._catalogue([article for articles in found.values() for article in articles])
        for path, articles in found.items():
            own = [replace(entries[_content(article)], source=article.source) for article in articles]
            texts = [text for a in articles for text in (a.source.title, *a.questions)]
            texts += [prose(" ".join([*part.headings, part.text])) for each in own for part in each.excerpts]
            files[path] = File(digests[path], own, spellings(texts))
        return files

    def _catalogue(self, articles: list[Article]) -> dict[Article, Entry]:
        distinct = list(dict.fromkeys(map(_content, articles)))
        entries = self._embedder.in_parallel(
            lambda article: cards.catalogue(article, self._embedder, self._language),
            distinct,
            "Learning articles",
        )
        return dict(zip(distinct, entries, strict=True))

    def _build(self) -> None:
        files = self._files.values()
        self._index = Index(
            (entry for file in files for entry in file.entries), self._embedder, self._language
        )
        counts = Counter(word for file in files for word in file.spellings)
        self.vocabulary = Vocabulary([word for word, _ in counts.most_common()])
        for path, fault in sorted(self.skipped.items() - self._warned):
            log.warning("Skipped %s: %s", path, fault)
        self._warned = set(self.skipped.items())


def _content(article: Article) -> Article:
    """An article apart from where it is kept. Help centres often file one in several places."""
    return replace(article, source=replace(article.source, path="", url=None))
