"""How far one import of a site goes."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    pages: int = 2000
    minutes: float = 30

    depth: int = 20
    """In links from the first page."""

    request_seconds: float = 20

    page_bytes: int = 5 * MEGABYTE
    """Like every size here, after decompression."""

    sitemap_bytes: int = 53 * MEGABYTE
    total_bytes: int = 500 * MEGABYTE
    sitemaps: int = 100
