"""Makes whole web addresses of those that an article gives within its own site."""

import re
from urllib.parse import quote, urljoin

from bs4 import Tag

INWARD = "data-inward"
"""The attribute that marks a link which was written without a site."""

_WEB_ADDRESS = re.compile(r"https?://\S+")
# Where a site's generator publishes a source file cannot be told from its name.
_SOURCE_FILE = re.compile(r"\.(?:mdx?|markdown)(?:$|[#?])", re.I)


def own_address(written: str, base_url: str) -> str | None:
    if _WEB_ADDRESS.fullmatch(written):
        return written
    # A colon is another scheme, or a pattern such as /:title/.
    is_path = bool(written) and ":" not in written
    return _joined(f"{base_url.rstrip('/')}/", written) if base_url and is_path else None


def complete_links(content: Tag, url: str | None, base_url: str) -> None:
    for link in content.find_all("a", href=True):
        written = str(link["href"])
        if re.match(r"\w+:", written):
            continue
        link[INWARD] = ""
        start = url or (base_url if written.startswith("/") else "")
        if start and written and not _SOURCE_FILE.search(written):
            link["href"] = _joined(start, written) or written


def _joined(start: str, path: str) -> str | None:
    try:
        return urljoin(start, quote(path, safe="/%#?&=+,;:@~"))
    except ValueError:
        return None
