"""A desk's own articles in every language, each learnt once and always as it stands on disk."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from threading import Lock

from deskhand.errors import InputError
from deskhand.knowledge import cards
from deskhand.knowledge.article import Article
from deskhand.knowledge.cache import Cache, as_array, fingerprint, from_array
from deskhand.knowledge.cards import Entry, File
from deskhand.knowledge.embedding import Embedder
from deskhand.knowledge.excerpts import prose
from deskhand.knowledge.origin import language_codes
from deskhand.knowledge.shelf import Folder, Shelf, Texts
from deskhand.knowledge.spelling import spellings
from deskhand.knowledge.wing import Wing
from deskhand.language import Language
from deskhand.language.languages import Languages

log = logging.getLogger(__name__)

# Raise it when the readers or the cards change, so that cached articles are read again.
_EDITION = "4"


class Collection:
    def __init__(
        self,
        articles: Path | Mapping[str, str],
        embedder: Embedder,
        languages: Languages,
        cache: Cache,
        base_url: str = "",
    ) -> None:
        self._shelf: Shelf = Folder(articles, cache) if isinstance(articles, Path) else Texts(articles)
        self._embedder, self._languages, self._cache = embedder, languages, cache
        self.own_code, self._base_url = languages.codes[0], base_url
        self._made_from = fingerprint(_EDITION, embedder.name, base_url, *languages.codes)
        self._refreshing = Lock()
        self._files = self._kept()
        self._warned: set[tuple[str, str]] = set()
        self.wings: Mapping[str, Wing] = {}
        """By language. A change replaces the whole, so that a search under way keeps what it began with."""
        if not self._take_in_changes():
            self._build()

    @property
    def skipped(self) -> dict[str, str]:
        return {path: file.fault for path, file in self._files.items() if file.fault}

    def language(self, code: str) -> Language:
        return self._languages[code]

    def refresh_if_due(self) -> None:
        if self._shelf.is_due():
            self.refresh()

    def refresh(self) -> None:
        with self._refreshing:
            self._take_in_changes()

    def has_changed(self, paths: list[str]) -> bool:
        # While another thread takes in a change, the shelf is ahead of the index.
        return self._refreshing.locked() or self._shelf.has_changed(paths)

    def _kept(self) -> dict[str, File]:
        """The cached files, but for those in a language whose stemmer or stop words have changed."""
        kept = self._cache.load("articles", self._made_from)
        if kept is None:
            return {}
        then = from_array(kept["languages"])
        stale = {code for code, now in self._word_lists(then).items() if now != then[code]}
        return {path: file for path, file in cards.unpack(kept).items() if stale.isdisjoint(file.spellings)}

    def _word_lists(self, codes: Iterable[str]) -> dict[str, str]:
        return {code: fingerprint(repr(self._languages[code].tables["words"])) for code in codes}

    def _take_in_changes(self) -> bool:
        digests = self._shelf.sweep()
        files = {path: file for path, file in self._files.items() if digests.get(path) == file.digest}
        changed = {path: digest for path, digest in digests.items() if path not in files}
        if not changed and len(files) == len(self._files):
            return False
        self._files = dict(sorted((files | self._read(changed)).items()))
        lists = self._word_lists({code for file in self._files.values() for code in file.spellings})
        self._cache.save(
            "articles", self._made_from, {"languages": as_array(lists), **cards.pack(self._files)}
        )
        self._build()
        return True

    def _read(self, digests: Mapping[str, str]) -> dict[str, File]:
        found: dict[str, list[Article]] = {}
        files: dict[str, File] = {}
        for done, (path, digest) in enumerate(digests.items(), 1):
            try:
                articles = self._shelf.read(path, self._base_url)
            except InputError as error:
                files[path] = File(digest, fault=str(error))
            else:
                codes = language_codes(articles, self._languages)
                found[path] = [replace(a, language=code) for a, code in zip(articles, codes, strict=True)]
            self._embedder.progress("Reading articles", done, len(digests))
        entries = self._catalogue([article for articles in found.values() for article in articles])
        for path, articles in found.items():
            own = [replace(entries[_content(article)], source=article.source) for article in articles]
            files[path] = File(digests[path], own, _spellings(articles, own))
        return files

    def _catalogue(self, articles: list[Article]) -> dict[Article, Entry]:
        distinct = list(dict.fromkeys(map(_content, articles)))
        languages = {code: self._languages[code] for code in {article.language for article in distinct}}
        embedders = {code: self._embedder.reading(language) for code, language in languages.items()}
        entries = self._embedder.in_parallel(
            lambda article: cards.catalogue(
                article, embedders[article.language], languages[article.language]
            ),
            distinct,
            "Learning articles",
        )
        return dict(zip(distinct, entries, strict=True))

    def _build(self) -> None:
        files = self._files.values()
        entries = defaultdict[str, list[Entry]](list)
        for entry in (entry for file in files for entry in file.entries):
            entries[entry.language].append(entry)
        self.wings = {
            code: Wing(
                held,
                [file.spellings.get(code, ()) for file in files],
                self._embedder.reading(self._languages[code]),
                self._languages[code],
            )
            for code, held in entries.items()
        }
        for path, fault in sorted(self.skipped.items() - self._warned):
            log.warning("Skipped %s: %s", path, fault)
        self._warned = set(self.skipped.items())


def _content(article: Article) -> Article:
    """An article apart from where it is kept. Help centres often file one in several places."""
    return replace(article, source=replace(article.source, path="", url=None))


def _spellings(articles: Iterable[Article], entries: Iterable[Entry]) -> dict[str, list[str]]:
    texts = defaultdict[str, list[str]](list)
    for article, entry in zip(articles, entries, strict=True):
        texts[entry.language] += [article.source.title, *article.questions]
        texts[entry.language] += [prose(" ".join([*part.headings, part.text])) for part in entry.excerpts]
    return {code: spellings(each) for code, each in texts.items()}
