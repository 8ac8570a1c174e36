"""The pages that a site's sitemaps list."""

import gzip
import io
import re
import zlib
from collections import deque
from dataclasses import dataclass, field

from lxml import etree

from deskhand.office.imports.site.fetching import Fetcher
from deskhand.office.imports.site.limits import MEGABYTE, Limits
from deskhand.office.imports.site.misses import Miss, NoArticle, Unread
from deskhand.office.imports.site.scope import Scope, is_sitemap, resolved


@dataclass
class Listing:
    pages: dict[str, None] = field(default_factory=dict)
    """In the order listed."""

    faults: dict[str, Miss] = field(default_factory=dict)
    """The sitemaps that could not be read. With any, a page may be missing from the list."""


def listing(start: str, fetcher: Fetcher, scope: Scope, limits: Limits) -> Listing:
    if is_sitemap(start):
        return _read([start], fetcher, scope, limits)
    named = [url for line in fetcher.robots(scope.origin).sitemaps if (url := resolved(line, scope.origin))]
    found = _read(named, fetcher, scope, limits)
    if found.pages:
        return found
    usual = [url for url in (f"{scope}sitemap.xml", f"{scope.origin}/sitemap.xml") if url not in named]
    guessed = _read(usual, fetcher, scope, limits)
    faults = {
        url: miss for url, miss in guessed.faults.items() if url not in usual or isinstance(miss, Unread)
    }
    return Listing(guessed.pages, found.faults | faults)


def _read(sitemaps: list[str], fetcher: Fetcher, scope: Scope, limits: Limits) -> Listing:
    found, waiting, seen = Listing(), deque(sitemaps), set[str]()
    while waiting:
        if (url := waiting.popleft()) in seen:
            continue
        if len(seen) >= limits.sitemaps:
            found.faults[url] = Unread(f"past the limit of {limits.sitemaps} sitemaps")
            break
        seen.add(url)
        try:
            if (own := scope.on_host(url)) is None:
                raise Unread("on another host")
            is_index, entries = _entries(_unpacked(fetcher.sitemap(own), limits.sitemap_bytes))
        except Miss as miss:
            found.faults[url] = miss
            continue
        addresses = (address for entry in entries if (address := resolved(entry, url)))
        if is_index:
            waiting.extend(addresses)
        else:
            found.pages |= dict.fromkeys(filter(None, map(scope.page, addresses)))
    return found


def _unpacked(body: bytes, most: int) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise Unread("damaged") from None
    if len(body) > most:
        raise Unread(f"larger than {most / MEGABYTE:g} MB")
    return body


def _entries(body: bytes) -> tuple[bool, list[str]]:
    """Whether it is an index of other sitemaps, and its addresses."""
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith(b"http"):
        return False, body.decode(errors="replace").split()
    if not re.search(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b", body):
        raise NoArticle("not a sitemap")
    try:
        root = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        raise Unread("damaged") from None
    return root.tag.endswith("sitemapindex"), [loc.text for loc in root.iterfind("*/{*}loc") if loc.text]
