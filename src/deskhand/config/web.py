"""The `[web]` table of `desk.toml`."""

import re
from ipaddress import ip_network
from typing import Annotated

from pydantic import AfterValidator, Field

from deskhand.config.addresses import PrivateAddress
from deskhand.config.strict import Strict

_ORIGIN = re.compile(r"(https?)://([^\s/:*@;,'\"?#\\[\]]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


def _origin(given: str) -> str:
    """As a browser spells it."""
    found = _ORIGIN.fullmatch(given.strip().lower())
    if found is None:
        raise ValueError(
            f"'{given}' is not an origin. Write each in full and with no path: https://example.com"
        )
    scheme, host, port = found.groups()
    ending = "" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{host.encode('idna').decode()}{ending}"


def _network(given: str) -> str:
    try:
        return str(ip_network(given.strip(), strict=False))
    except ValueError:
        raise ValueError(f"'{given}' is not an IP address, or a network such as 10.0.0.0/8.") from None


class WebSettings(Strict):
    url: PrivateAddress | None = None
    origins: list[Annotated[str, AfterValidator(_origin)]] = []
    proxies: list[Annotated[str, AfterValidator(_network)]] = []
    session_hours: float = Field(default=12, gt=0, le=24 * 90)
    visitor_days: float = Field(default=30, gt=0, le=3650)
    conversation_requests: int = Field(default=30, ge=1)
    address_requests: int = Field(default=600, ge=1)
    requests_at_once: int = Field(default=200, ge=1)
