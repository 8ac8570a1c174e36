"""Addresses of outside services, as settings give them."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator


def web_address(given: str) -> str:
    try:
        parts = urlsplit(given.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or len(given.split()) > 1:
        raise ValueError("give an address that starts with https://.")
    return given.strip()


def _private_address(given: str) -> str:
    parts = urlsplit(web_address(given))
    if parts.scheme == "http" and not _is_this_machine(parts.hostname or ""):
        raise ValueError("a secret is sent to this address, so it must start with https://.")
    return given.strip().rstrip("/")


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


WebAddress = Annotated[str, AfterValidator(web_address)]

PrivateAddress = Annotated[str, AfterValidator(_private_address)]
"""Nothing sent to it can be read on the way. It has no slash at its end."""
