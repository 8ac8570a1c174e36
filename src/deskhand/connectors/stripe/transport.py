"""Carries the SDK's requests, so that an outage is met as every other connector's is."""

from collections.abc import Mapping
from typing import Any

from stripe import HTTPClient

from deskhand.connectors.http import Service

# The SDK's switch for telemetry is global, and belongs to the application that we may be part of.
_SENT = {"authorization", "content-type", "idempotency-key", "stripe-version"}


class Transport(HTTPClient):
    name = "deskhand"

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service

    def request(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str] | None,
        post_data: Any = None,
        *,
        _usage: list[str] | None = None,
    ) -> tuple[str, int, Mapping[str, str]]:
        needed = {name: value for name, value in (headers or {}).items() if name.lower() in _SENT}
        answer = self._service.call(method.upper(), url, headers=needed, content=post_data)
        return answer.text, answer.status_code, answer.headers
