"""Decides which of the pages that were read are articles."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from deskhand.knowledge.embedding import Progress
from deskhand.language.text import printable
from deskhand.office.imports.site.crawl import Crawl
from deskhand.office.imports.site.document import Document
from deskhand.office.imports.site.main_text import MainText, main_text
from deskhand.office.imports.site.markdown import to_markdown
from deskhand.office.imports.site.misses import Blank, Miss, NoArticle, Private, Unread
from deskhand.office.imports.site.scope import Scope
from deskhand.office.imports.site.theme import Theme

# In characters. A longer page is an article, whatever it is called: "404 errors", "Maintenance".
_LONGEST_NOTICE = 250
_NOT_FOUND = re.compile(
    r"(?:(?:error|oops|404)\W*)*(?:404|(?:page |article )?not found"
    r"|página no encontrada|page introuvable)\W*",
    re.I,
)
_OUT_OF_ORDER = re.compile(
    r"(?:down for|under) maintenance|^maintenance$|(?:temporarily|service) unavailable|be (?:right )?back"
    r"|something went wrong|server error|just a moment|access denied|en mantenimiento|en maintenance",
    re.I,
)
_CATEGORY = re.compile(r"/(?:categor(?:y|ies)|sections|collections|folders|tags?)/[^/]+/?$")


@dataclass(frozen=True)
class Article:
    url: str
    title: str
    markdown: str

    language: str
    """Only where the site's pages differ in it. Otherwise it is as often the theme's as the article's."""


def articles(crawl: Crawl, known: Collection[str], progress: Progress) -> dict[str, Article | Miss]:
    """What each page amounts to. `known` are the addresses of the articles imported before."""
    by_language = defaultdict[str, list[Document]](list)
    for page in crawl.documents.values():
        by_language[page.language].append(page)
    found: dict[str, Article | Miss] = {}
    for language, pages in by_language.items():
        theme, stated = Theme(pages), language if len(by_language.keys() - {""}) > 1 else ""
        for page in pages:
            try:
                text = main_text(page, theme)
                _check(page, text, crawl.scope)
                title, markdown = printable(text.title), to_markdown(text.blocks, page.url)
                found[page.url] = Article(page.url, title, markdown, stated)
            except Miss as miss:
                found[page.url] = miss
            except RecursionError:
                found[page.url] = Unread("too deeply nested")
            progress("Finding articles", len(found), len(crawl.documents))
    return found | _copies([each for each in found.values() if isinstance(each, Article)], crawl, known)


def _check(page: Document, text: MainText, scope: Scope) -> None:
    """Raises the reason why a page is no article. Sites often answer 200 where they mean 404 or 503."""
    if sum(len(block.text) for block in text.blocks) <= _LONGEST_NOTICE:
        if _NOT_FOUND.fullmatch(text.title):
            raise NoArticle("not found")
        if _OUT_OF_ORDER.search(text.title):
            raise Unread("shows a notice of a fault")
        if page.has_password_field and re.search(r"(?:log|sign)[ -]?(?:in|on)\W*$", text.title, re.I):
            raise Private
        if _is_index(page, text, scope):
            raise Blank("only a list of other pages")
    if not page.may_index:
        raise NoArticle("marked noindex")
    if all(block.text.lower().startswith("loading") and len(block.text) < 20 for block in text.blocks):
        raise Blank("needs JavaScript" if page.has_scripts and not text.links else "no text of its own")


def _is_index(page: Document, text: MainText, scope: Scope) -> bool:
    below = str(Scope.under(page.url)) if re.search(r"/(?:index\.\w+|[^./?]*)$", page.url) else None
    children = {link for link in text.links if below and link.startswith(below) and link != page.url}
    is_category = bool(_CATEGORY.search(page.url)) or page.url.rstrip("/") == str(scope).rstrip("/")
    return len(children) > 1 or (is_category and len(text.links) > 1)


def _copies(found: list[Article], crawl: Crawl, known: Collection[str]) -> dict[str, Miss]:
    """Of the addresses that give one text, all but the best."""
    alike = defaultdict[tuple[str, str], list[str]](list)
    for article in found:
        alike[article.title, article.markdown].append(article.url)
    copies: dict[str, Miss] = {}
    for urls in (urls for urls in alike.values() if len(urls) > 1):
        named = {crawl.scope.page(crawl.documents[url].canonical or "") for url in urls} & set(urls)
        if sum(url in known for url in urls) > (2 if named else 1):
            # They were different articles, so this is more likely an error page than a merger.
            copies |= dict.fromkeys(urls, Unread("shows the same text as other articles"))
            continue
        current = {url for url in urls if url in crawl.listing.pages or url in crawl.linked}
        best = min(
            urls, key=lambda url: (url not in named, url not in current, url not in known, len(url), url)
        )
        copies |= {url: NoArticle("a copy of another page") for url in urls if url != best}
    return copies
