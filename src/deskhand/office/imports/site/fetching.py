"""Asks one site for things, one at a time, as its robots.txt allows and within the limits."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx2
from protego import Protego

from deskhand.connectors.http import retry_after
from deskhand.office.imports.site.limits import MEGABYTE, Limits
from deskhand.office.imports.site.misses import Blank, Miss, NoArticle, Private, Stop, Unread
from deskhand.office.imports.site.scope import is_same_site, origin_of, resolved

AGENT = "Deskhand"
MOST_REDIRECTS = 5

_ROBOTS_BYTES = 512 * 1024
_RETRY_SECONDS = (0.5, 2)
_LONGEST_RETRY_SECONDS = 60
_MOST_FAILURES_IN_A_ROW = 10
_SIGN_IN = re.compile(r"\b(?:(?:log|sign)[-_]?(?:in|on)|sso|saml|o?auth2?|authorize|unauthenticated)\b", re.I)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: httpx2.Headers
    charset: str | None
    body: bytes

    is_cut: bool
    """Whether there was more than could be taken."""

    location: str | None
    """Where it redirects to."""


class Fetcher:
    def __init__(self, limits: Limits, sleep: Callable[[float], None]) -> None:
        self._limits, self._sleep = limits, sleep
        self._client = httpx2.Client(
            timeout=limits.request_seconds, headers={"User-Agent": AGENT, "Accept": "text/html, */*;q=0.8"}
        )
        self._deadline = time.monotonic() + limits.minutes * 60
        self._rules: dict[str, Protego] = {}
        self._bytes = self._failures = 0

    def close(self) -> None:
        self._client.close()

    def page(self, url: str) -> Answer:
        """A web page or a redirect. Anything else raises a `Miss`."""
        answer = self._permitted(url, self._limits.page_bytes, only_html=True)
        if answer.location is None and not _is_html(answer.headers):
            raise Blank("not a web page")
        return answer

    def sitemap(self, url: str) -> bytes:
        return self._followed(url, lambda at: self._permitted(at, self._limits.sitemap_bytes)).body

    def robots(self, url: str) -> Protego:
        """RFC 9309, 2.3.1: a 4xx means no rules, and a file that is out of reach forbids everything."""
        origin = origin_of(url)
        if origin not in self._rules:
            try:
                answer = self._followed(f"{origin}/robots.txt", lambda at: self._patiently(at, _ROBOTS_BYTES))
            except Miss as miss:
                raise Stop(f"no page may be read without {origin}/robots.txt ({miss})") from None
            text = answer.body.decode("utf-8-sig", "replace") if answer.status < 300 else ""
            self._rules[origin] = Protego.parse(text.rpartition("\n")[0] if answer.is_cut else text)
        return self._rules[origin]

    def _followed(self, url: str, get: Callable[[str], Answer]) -> Answer:
        for _ in range(MOST_REDIRECTS + 1):
            answer = get(url)
            if answer.location is None:
                return answer
            if not is_same_site(url, answer.location):
                raise led_away(answer.location, Unread)
            url = answer.location
        raise Unread("too many redirects")

    def _permitted(self, url: str, most: int, *, only_html: bool = False) -> Answer:
        rules = self.robots(url)
        if not rules.can_fetch(url, AGENT):
            raise NoArticle("forbidden by robots.txt")
        answer = self._patiently(url, most, rules.crawl_delay(AGENT) or 0, only_html=only_html)
        if answer.status in (404, 410):
            raise NoArticle("not found")
        if answer.status == 401:
            raise Private
        if answer.status == 403:
            raise Unread("answered 403, so it needs a sign-in or turns robots away")
        if answer.status != 200 and answer.location is None:
            raise Unread(f"answered {answer.status}")
        if answer.is_cut:
            raise Unread(f"larger than {most / MEGABYTE:g} MB")
        return answer

    def _patiently(self, url: str, most: int, delay: float = 0, *, only_html: bool = False) -> Answer:
        """An answer other than "not now"."""
        if self._failures >= _MOST_FAILURES_IN_A_ROW:
            raise Stop(f"the site failed {self._failures} times in a row")
        self._failures += 1
        asked = 0.0
        for backoff in (0, *_RETRY_SECONDS):
            self._wait(max(delay, backoff, asked))
            answer = self._request(url, most, only_html)
            if answer.status not in (408, 429) and answer.status < 500:
                self._failures = 0
                return answer
            pause = retry_after(answer.headers.get("Retry-After"))
            asked = pause.total_seconds() if pause else 0
            if asked > _LONGEST_RETRY_SECONDS:
                raise Stop(f"the site answered {answer.status} and asked for a wait of {asked:,.0f} seconds")
        self._wait(asked)
        raise Unread(f"answered {answer.status}")

    def _wait(self, seconds: float) -> None:
        if time.monotonic() + seconds > self._deadline:
            raise Stop(
                f"the limit of {self._limits.minutes:g} minutes was reached, which --max-minutes raises"
            )
        if self._bytes >= self._limits.total_bytes:
            raise Stop(f"the limit of {self._limits.total_bytes / MEGABYTE:g} MB in all was reached")
        if seconds:
            self._sleep(seconds)

    def _request(self, url: str, most: int, only_html: bool) -> Answer:
        seconds, body = self._limits.request_seconds, bytearray()
        deadline = time.monotonic() + seconds
        try:
            with self._client.stream("GET", url) as response:
                is_wanted = response.is_success and (_is_html(response.headers) or not only_html)
                for chunk in response.iter_bytes() if is_wanted else ():
                    body += chunk
                    self._bytes += len(chunk)
                    if len(body) > most:
                        break
                    if time.monotonic() > deadline:
                        raise TimeoutError
        except (httpx2.TimeoutException, TimeoutError):
            raise Unread(f"no answer within {seconds:g} seconds") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            raise Unread(f"could not be fetched: {_cause(error)}") from None
        location = resolved(response.headers["Location"], url) if response.has_redirect_location else None
        status, headers = response.status_code, response.headers
        return Answer(
            status, headers, response.charset_encoding, bytes(body[:most]), len(body) > most, location
        )


def led_away(target: str, kind: type[Miss]) -> Miss:
    """What a redirect that will not be followed amounts to."""
    parts = urlsplit(target)
    is_sign_in = _SIGN_IN.search(parts.netloc + parts.path.replace("_", "-"))
    return Private() if is_sign_in else kind(f"leads to {target.partition('?')[0]}")


def _cause(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate is not trusted"
    if isinstance(error, httpx2.ConnectError):
        return "no connection could be made, so check the address"
    return type(error).__name__


def _is_html(headers: httpx2.Headers) -> bool:
    return "html" in headers.get("Content-Type", "html").lower()
