"""An OAuth access token that is fetched when needed, and again when it lapses or is turned down."""

import math
import re
import threading
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from deskhand.connectors.http import Service
from deskhand.core.results import Unavailable

if TYPE_CHECKING:
    from httpx2 import Response

_MARGIN_SECONDS = 60


class Token:
    def __init__(self, service: Service, url: str, grant: Mapping[str, str]) -> None:
        """`grant` is the form to post, such as a client's id and secret with `client_credentials`."""
        self._service, self._url, self._grant = service, url, grant
        self._lock = threading.Lock()
        self._token, self._until = "", -math.inf

    def get(self) -> str:
        with self._lock:
            if time.monotonic() >= self._until:
                self._fetch()
            return self._token

    def forget(self) -> None:
        self._until = -math.inf

    def use(self, call: Callable[[str], "Response"]) -> "Response":
        """A token can be revoked before its time, so a 401 gets one more try with a new one."""
        answer = call(self.get())
        if answer.status_code != 401:
            return answer
        self.forget()
        return call(self.get())

    def _fetch(self) -> None:
        name, answer = self._service.name, self._service.call("POST", self._url, data=self._grant)
        if not answer.is_success:
            code = re.search(r'"error"\s*:\s*"(\w{1,40})"', answer.text)
            why = f"{answer.status_code}, {code[1]}" if code else answer.status_code
            raise Unavailable(f"{name} gave no access token ({why}). Check the client's id and secret.")
        body = self._service.json(answer)
        token, life = body.get("access_token"), str(body.get("expires_in"))
        if not (isinstance(token, str) and token):
            raise Unavailable(f"{name} answered without an access token.")
        seconds = int(life) - _MARGIN_SECONDS if life.isdecimal() else math.inf
        self._token, self._until = token, time.monotonic() + seconds
