"""The bearer tokens that open a desk over HTTP. Each says which customer its holder acts for."""

import hashlib
import hmac
import re
from collections.abc import Mapping

from mcp.server.auth.provider import AccessToken

from deskhand.core.customers import Caller
from deskhand.errors import SetupError

ONE, MANY = "DESKHAND_MCP_TOKEN", "DESKHAND_MCP_TOKENS"

_SHORTEST = 16
_TO_MAKE_ONE = "`openssl rand -hex 24` makes one."


class Tokens:
    def __init__(self, secrets: Mapping[str, str | None], caller: Caller | None) -> None:
        """`caller` is whom the single token acts for."""
        self._callers: dict[str, Caller | None] = {}
        if token := (secrets.get(ONE) or "").strip():
            self._add(ONE, token, caller)
        elif caller:
            raise SetupError(f"Over HTTP, --user needs a token. Put one in .env as {ONE}. {_TO_MAKE_ONE}")
        for pair in (secrets.get(MANY) or "").replace(",", " ").split():
            customer, _, token = pair.rpartition(":")
            if not customer:
                raise SetupError(f"{MANY} must be pairs of CUSTOMER:TOKEN, with commas between them.")
            self._add(MANY, token, Caller(customer))
        if not self._callers:
            raise SetupError(f"Serving over HTTP needs a token. Put one in .env as {ONE}. {_TO_MAKE_ONE}")

    async def verify_token(self, token: str) -> AccessToken | None:
        # Digests are all of one length and all are compared, so the time taken says nothing of any token.
        given = _digest(token)
        matches = [known for known in self._callers if hmac.compare_digest(known, given)]
        return AccessToken(token=token, client_id=given, scopes=[]) if matches else None

    def caller(self, access: AccessToken) -> Caller | None:
        return self._callers[access.client_id]

    def _add(self, variable: str, token: str, caller: Caller | None) -> None:
        if len(token) < _SHORTEST or not re.fullmatch(r"[!-~]+", token):
            raise SetupError(
                f"{variable}: a token needs {_SHORTEST} or more ASCII characters, unspaced. {_TO_MAKE_ONE}"
            )
        if _digest(token) in self._callers:
            raise SetupError(
                f"{variable}: a token is given twice, so it would not say which customer it is for."
            )
        self._callers[_digest(token)] = caller


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
