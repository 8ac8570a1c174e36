"""Visits a help centre's pages: those that its sitemap lists, or else those that its links lead to."""

import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from deskhand.knowledge.embedding import Progress
from deskhand.knowledge.shelf import ASSETS
from deskhand.office.imports.site import document, sitemaps
from deskhand.office.imports.site.document import Document
from deskhand.office.imports.site.fetching import MOST_REDIRECTS, Answer, Fetcher, led_away
from deskhand.office.imports.site.limits import Limits
from deskhand.office.imports.site.misses import Miss, NoArticle, Stop, Unread
from deskhand.office.imports.site.scope import Scope, is_same_site, origin_of

_CALENDAR_OR_SEARCH = re.compile(
    r"/(?:19|20)\d\d[/-]\d\d?(?:[/-]\d\d?)?/?(?:\?|$)|[?&](?:date|day|week|month|year|s|query|search)="
    r"|/search\b[^/]*\?",
    re.I,
)
_LONGEST_ADDRESS = 1000
_MOST_ALIKE = 10


@dataclass(frozen=True)
class Redirect:
    target: str
    is_permanent: bool


class Crawl:
    def __init__(
        self, start: str, scope: Scope, fetcher: Fetcher, limits: Limits, progress: Progress
    ) -> None:
        self._fetcher, self._limits, self._progress = fetcher, limits, progress
        self.start, self.scope = start, scope
        self.listing = sitemaps.Listing()
        self.documents: dict[str, Document] = {}
        self.redirects: dict[str, Redirect] = {}
        self.misses: dict[str, Miss] = {}

        self.linked: dict[str, None] = {}
        """Every page of the help centre that another links to, visited or not."""

        self.passed_over: dict[str, str] = {}
        """The links that were not followed, and why."""

        self.stopped = ""
        """Why it ended early, if it did."""

        self._waiting: deque[tuple[str, int]] = deque()
        self._met: set[str] = set()
        self._gists: Counter[str] = Counter()
        self._visits = 0

    @property
    def is_whole(self) -> bool:
        """Whether nothing failed that could have named more pages."""
        misses = self.misses.values()
        return not (self.stopped or self.listing.faults or any(isinstance(miss, Unread) for miss in misses))

    def explore(self) -> None:
        try:
            # The first page settles the site's own form of address.
            self._enter()
            self.listing = sitemaps.listing(self.start, self._fetcher, self.scope, self._limits)
        except Stop as stop:
            self.stopped = str(stop)
        self.visit(self.listing.pages)
        # A sitemap that lists under half of what the pages link to has been left to go stale.
        if self.listing.faults or len(self.listing.pages) * 2 < len(self.linked):
            for page in list(self.documents.values()):
                self._queue_links(page, 1)
            self._run(follows_links=True)

    def visit(self, urls: Iterable[str]) -> None:
        for url in urls:
            self._queue(url, 0)
        self._run(follows_links=False)

    def destination(self, url: str) -> str:
        """Where an address's redirects end."""
        passed = set()
        while url in self.redirects and url not in passed:
            passed.add(url)
            url = self.redirects[url].target
        return url

    def _enter(self) -> None:
        for _ in range(MOST_REDIRECTS + 1):
            try:
                answer = self._fetcher.page(self.start)
            except Miss as miss:
                self.misses[self.start] = miss
                break
            target = answer.location or self.start
            if origin_of(target) == self.scope.origin or not is_same_site(self.start, target):
                self._visit(self.start, answer)
                break
            self.start, self.scope = target, replace(self.scope, origin=origin_of(target))
        self._met.add(self.start)

    def _run(self, *, follows_links: bool) -> None:
        try:
            while self._waiting and not self.stopped:
                url, depth = self._waiting.popleft()
                if self._is_new(url) and (page := self._visit(url)) and follows_links:
                    self._queue_links(page, depth + 1)
                total = min(self._visits + len(self._waiting), self._limits.pages)
                self._progress("Reading pages", self._visits, total)
        except Stop as stop:
            self.stopped = str(stop)

    def _is_new(self, url: str) -> bool:
        return url not in self.documents and url not in self.redirects and url not in self.misses

    def _visit(self, url: str, answer: Answer | None = None) -> Document | None:
        """The page that an address ends at, if it has not been seen before."""
        if self._visits >= self._limits.pages:
            raise Stop(f"the limit of {self._limits.pages:,} pages was reached, which --max-pages raises")
        self._visits += 1
        passed: list[str] = []
        try:
            while isinstance(found := self._open(url, answer or self._fetcher.page(url)), Redirect):
                passed.append(url)
                if found.target in passed or len(passed) > MOST_REDIRECTS:
                    raise Unread("too many redirects")
                self.redirects[url], url, answer = found, found.target, None
                if not self._is_new(url):
                    return None
        except Miss as miss:
            self.misses[url] = miss
            return None
        self.documents[url] = found
        self._gists[found.gist] += 1
        self.linked |= dict.fromkeys(link for link in self._pages(found.links) if link != url)
        for canonical in self._pages([found.canonical] if found.canonical else []):
            self._queue(canonical, 0)
        return found

    def _open(self, url: str, answer: Answer) -> Document | Redirect:
        target, is_permanent = answer.location, answer.status in (301, 308)
        if target is None:
            page = document.read(url, answer)
            if page.refresh in (None, url):
                return page
            target, is_permanent = str(page.refresh), True
        if (own := self.scope.page(target)) is None:
            raise led_away(target, NoArticle if is_permanent else Unread)
        # A site that insists on a parameter, such as a session's, has to be given it.
        return Redirect((self.scope.on_host(target) or own) if own == url else own, is_permanent)

    def _pages(self, links: Iterable[str]) -> list[str]:
        pages = filter(None, map(self.scope.page, links))
        return [url for url in pages if urlsplit(url).path.rpartition(".")[2].lower() not in ASSETS]

    def _queue(self, url: str, depth: int) -> None:
        if url not in self._met:
            self._met.add(url)
            self._waiting.append((url, depth))

    def _queue_links(self, page: Document, depth: int) -> None:
        is_endless = self._gists[page.gist] > _MOST_ALIKE
        for url in self._pages(page.links):
            if url in self._met:
                continue
            if depth > self._limits.depth:
                self.passed_over[url] = f"more than {self._limits.depth} links deep"
            elif _is_trap(url) or (is_endless and _shape(url) == _shape(page.url)):
                self.passed_over[url] = "a calendar, a search or an endless series"
            else:
                self._queue(url, depth)


def _is_trap(url: str) -> bool:
    """A relative link on a page that is served at any depth gives /a/b/a/b/a/b."""
    steps = Counter(urlsplit(url).path.removesuffix("/").split("/"))
    return len(url) > _LONGEST_ADDRESS or max(steps.values()) > 2 or bool(_CALENDAR_OR_SEARCH.search(url))


def _shape(url: str) -> str:
    return re.sub(r"=[^&]*|\d+", "", url)
