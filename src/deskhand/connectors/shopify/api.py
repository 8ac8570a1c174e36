"""Signed-in calls to one store's Admin GraphQL API."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from deskhand.config.shopify import ShopifySettings
from deskhand.connectors.http import Service
from deskhand.connectors.oauth import Token
from deskhand.connectors.shopify.shapes import Page, Reply
from deskhand.core.results import Unavailable

if TYPE_CHECKING:
    from httpx2 import Response

VERSION = "2026-10"

T = TypeVar("T")

_MOST_PAGES = 40
# The budget refills all the time, so a short wait for it is better than an apology.
_LONGEST_NAP = timedelta(seconds=2)
# Otherwise every message, whatever it is about, would wait out a store that is down.
_REST = timedelta(seconds=10)
_HINTS = {
    401: "Check {secret}.",
    402: "The store is frozen until its bill is paid.",
    403: "Check that the app is installed, and its scopes.",
    404: "Check the store's url.",
    423: "The store is locked.",
}


class Api:
    def __init__(self, settings: ShopifySettings, secret: str, seconds: float) -> None:
        self.url, self.seconds = settings.url, seconds
        self._service, self._secret, self._variable = Service("Shopify", seconds), secret, settings.secret_env
        self._resting_until: datetime | None = None
        self._token = None
        if settings.client_id:
            client = {"client_id": settings.client_id, "client_secret": secret}
            grant = {"grant_type": "client_credentials", **client}
            self._token = Token(self._service, f"{self.url}/admin/oauth/access_token", grant)

    def ask(self, shape: type[T], query: str, **variables: object) -> T:
        """All that a query gives, or `Unavailable`. A field that failed is null, like one that is empty."""
        reply = self._post(query, variables)
        if reply.pause is not None and reply.pause <= _LONGEST_NAP:
            time.sleep(reply.pause.total_seconds())
            reply = self._post(query, variables)
        if reply.pause is not None:
            raise Unavailable("Shopify is throttling this app.", retry_after=reply.pause)
        if reply.errors:
            # Only codes are quoted, since Shopify's words may hold an address.
            codes = sorted({re.sub(r"\W", "", each.extensions.code)[:40] for each in reply.errors})
            hint = " The app lacks a scope." if "ACCESS_DENIED" in codes else ""
            raise Unavailable(f"Shopify answered with an error ({', '.join(codes)}).{hint}")
        return _read(shape, reply.data)

    def rest(self, page: Page[T], query: str, shape: type[Any], **variables: object) -> Iterator[T]:
        """A page's nodes and all after it. `shape` is that of `query`, and has a `page`."""
        for _ in range(_MOST_PAGES):
            yield from page.nodes
            if page.next is None:
                return
            page = self.ask(shape, query, after=page.next, **variables).page
        raise Unavailable("Shopify's pages did not come to an end.")

    @contextmanager
    def within_a_turn(self, clock: Callable[[], datetime]) -> Iterator[None]:
        """Rests the store after a time-out, or for as long as it asks. Jobs wait by themselves."""
        if self._resting_until and clock() < self._resting_until:
            raise Unavailable("Shopify failed a moment ago, and was not asked.")
        try:
            yield
        except TimeoutError:
            self._resting_until = clock() + _REST
            raise Unavailable(f"Shopify did not answer within {self.seconds:g} seconds.") from None
        except Unavailable as fault:
            if fault.retry_after:
                self._resting_until = clock() + fault.retry_after
            raise

    def _post(self, query: str, variables: dict[str, object]) -> Reply:
        def send(token: str) -> "Response":
            return self._service.call(
                "POST",
                f"{self.url}/admin/api/{VERSION}/graphql.json",
                headers={"X-Shopify-Access-Token": token},
                json={"query": query, "variables": variables},
            )

        answer = self._token.use(send) if self._token else send(self._secret)
        if not answer.is_success:
            hint = _HINTS.get(answer.status_code, "").format(secret=self._variable)
            raise Unavailable(f"Shopify answered {answer.status_code}. {hint}".strip())
        return _read(Reply, self._service.json(answer))


def _read(shape: type[T], body: object) -> T:
    try:
        return TypeAdapter(shape).validate_python(body)
    except ValidationError:
        raise Unavailable("Shopify answered, but not in the form that it documents.") from None
