"""Calls to an outside service. Whatever may pass, or be mended in the settings, becomes `Unavailable`."""

from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from deskhand.core.results import Unavailable

if TYPE_CHECKING:
    from httpx2 import Client, Response

_LONGEST_PAUSE = timedelta(days=1)


class Service:
    """Its calls block, so run them through `invoke`. No redirect is followed."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name, self._seconds = name, seconds

    def call(self, method: str, url: str, *, reads_body: bool = True, **options: Any) -> "Response":
        """The answer, unless that is "not now". Errors never quote the address, which may be a secret."""
        import httpx2

        try:
            with self._client.stream(method, url, **options) as answer:
                if reads_body:
                    answer.read()
        except httpx2.TimeoutException:
            raise Unavailable(f"{self.name} did not answer within {self._seconds:g} seconds.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise Unavailable(f"{self.name} could not be reached ({type(error).__name__}).") from None
        if answer.status_code in (408, 429) or answer.is_server_error:
            pause = retry_after(answer.headers.get("Retry-After"))
            raise Unavailable(f"{self.name} answered {answer.status_code}.", retry_after=pause)
        return answer

    def json(self, answer: "Response") -> dict[str, Any]:
        try:
            body = answer.json()
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise Unavailable(f"{self.name} answered {answer.status_code}, but not with a JSON object.")
        return body

    @cached_property
    def _client(self) -> "Client":
        import httpx2

        return httpx2.Client(timeout=self._seconds, headers={"User-Agent": "Deskhand"})


def retry_after(header: str | None) -> timedelta | None:
    """The header holds seconds or a date (RFC 9110, 10.2.3). A date is by the real clock, not the desk's."""
    if not header:
        return None
    try:
        is_seconds = header.strip().replace(".", "", 1).isdecimal()
        pause = (
            timedelta(seconds=float(header))
            if is_seconds
            else parsedate_to_datetime(header) - datetime.now(UTC)
        )
    except (ValueError, TypeError, OverflowError):
        return None
    return min(max(pause, timedelta()), _LONGEST_PAUSE)
