"""Which addresses belong to a help centre, and the one way in which each is written."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote, urljoin, urlsplit

from httpx2 import URL, InvalidURL

from deskhand.errors import InputError

PAGE_ENDING = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp|cfm|cgi)$", re.I)

# These track a reader, or show the same articles in another way.
_IDLE_PARAMETER = re.compile(
    r"utm_\w+|\w*clid|_ga|_gl|mc_[ce]id|ref|\w*sess(?:ion)?_?id|session|sid|sort\w*|order_?by|print|share"
    r"|replytocom|return_?(?:to|url)|redirect_?to",
    re.I,
)
_PLAIN_ESCAPE = re.compile(r"%(?:2[89DE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)")


def resolved(link: str, base: str = "") -> str | None:
    """The web address that a link leads to, without its fragment. Other kinds of link give None."""
    try:
        url = URL(urljoin(base, re.sub(r"[\t\r\n]", "", link.strip())))
        if url.scheme not in ("http", "https") or not url.host or url.userinfo or (url.port or 0) > 65535:
            return None
    except (InvalidURL, ValueError):
        return None
    target = quote(url.raw_path.decode(), safe="%/?=&:@!$'()*+,;")
    target = re.sub(r"%[\da-f]{2}", lambda escape: escape[0].upper(), target, flags=re.I)
    path, _, query = _PLAIN_ESCAPE.sub(lambda escape: unquote(escape[0]), target).partition("?")
    if {".", ".."} & set(path.split("/")):  # They were written as escapes, to look like names.
        return None
    return f"{url.scheme}://{url.netloc.decode()}{path}" + (f"?{query}" if query else "")


def origin_of(url: str) -> str:
    return "/".join(url.split("/")[:3])


def host_of(url: str) -> str:
    """With its port, and without www."""
    return urlsplit(url).netloc.removeprefix("www.")


def is_same_site(url: str, other: str) -> bool:
    """Whether a redirect only adds or drops www, or moves to https, which has a port of its own."""
    names = {(urlsplit(each).hostname or "").removeprefix("www.") for each in (url, other)}
    is_upgrade = url.startswith("http:") and other.startswith("https:")
    return host_of(url) == host_of(other) or (is_upgrade and len(names) == 1)


def is_sitemap(url: str) -> bool:
    return urlsplit(url).path.lower().endswith((".xml", ".xml.gz"))


def linkable(url: str) -> str:
    """A bracket would end a Markdown link."""
    return url.replace("(", "%28").replace(")", "%29")


def first_address(given: str) -> str:
    given = given.strip()
    url = resolved(given if "://" in given else f"https://{given}")
    if url is None or given.startswith((".", "/")) or len(given.split()) > 1:
        raise InputError(
            "Give the address of a public help centre, such as https://help.example.com, with no password."
        )
    return url


@dataclass(frozen=True)
class Scope:
    origin: str

    path: str
    """It ends with a slash."""

    skipped: tuple[str, ...] = ()
    """An address that holds any of these is left out."""

    @classmethod
    def under(cls, url: str, skipped: tuple[str, ...] = ()) -> Self:
        """An address that names a file, such as /help/index.html, stands for its folder."""
        path = urlsplit(url).path
        folder = path.rpartition("/")[0] if PAGE_ENDING.search(path) or is_sitemap(url) else path.rstrip("/")
        return cls(origin_of(url), f"{folder}/", skipped)

    def __str__(self) -> str:
        return self.origin + self.path

    def on_host(self, url: str) -> str | None:
        """The address as this site writes it, or None if it is another site's."""
        return (
            self.origin + url.removeprefix(origin_of(url)) if host_of(url) == host_of(self.origin) else None
        )

    def holds(self, url: str) -> bool:
        return f"{(self.on_host(url) or '').partition('?')[0]}/".startswith(str(self))

    def page(self, url: str) -> str | None:
        """The address of a page of the help centre, without idle parameters. Any other gives None."""
        if not self.holds(url) or any(text in url or text in unquote(url) for text in self.skipped):
            return None
        place, _, query = str(self.on_host(url)).partition("?")
        kept = [pair for pair in query.split("&") if not _IDLE_PARAMETER.fullmatch(pair.partition("=")[0])]
        place = re.sub(r";jsessionid=[^/]*", "", place, flags=re.I)
        return f"{place}?{'&'.join(kept)}".removesuffix("?")
