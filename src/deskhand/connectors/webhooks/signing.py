"""The headers by which a receiver knows that a message is ours, and new."""

import base64
from datetime import datetime

from deskhand.connectors.connector import Secrets, secret
from deskhand.errors import SetupError

_SHORTEST_KEY = 24


class Signer:
    def __init__(self, secrets: Secrets, variable: str) -> None:
        """The variable holds two secrets while a receiver moves from one to the other."""
        written = secret(secrets, variable, "the webhook's secret, which is whsec_ and some base64,")
        self._keys = [_key(each, variable) for each in written.split()]

    @property
    def is_weak(self) -> bool:
        return any(len(key) < _SHORTEST_KEY for key in self._keys)

    def headers(self, message_id: str, body: str, at: datetime) -> dict[str, str]:
        from standardwebhooks import Webhook

        return {
            "webhook-id": message_id,
            "webhook-timestamp": str(int(at.timestamp())),
            "webhook-signature": " ".join(Webhook(key).sign(message_id, at, body) for key in self._keys),
        }


def _key(written: str, variable: str) -> bytes:
    # The library skips whatever is not base64, and so would sign with a key that the receiver lacks.
    digits = written.removeprefix("whsec_").rstrip("=")
    try:
        key = base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    except ValueError:
        key = b""
    if not key:
        raise SetupError(
            f"{variable} must be whsec_ and some base64, such as `openssl rand -base64 32` gives."
        )
    return key
