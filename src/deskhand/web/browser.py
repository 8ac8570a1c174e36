"""What a browser's own headers say of how it reached the desk. A proxy may have changed the rest."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request


def is_from_another_site(request: Request) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # A request with neither header is not a browser's, and so cannot be forged through one.
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def is_on_plain_loopback(request: Request) -> bool:
    scheme, host = _address_bar(request)
    return scheme == "http" and _is_loopback(host)


def is_unencrypted(request: Request) -> bool:
    """Whether the browser will refuse a Secure cookie, after the password has crossed a network bare."""
    scheme, host = _address_bar(request)
    # Browsers send Sec-Fetch headers only over HTTPS and to loopback.
    is_trusted = "sec-fetch-site" in request.headers or request.headers.get("x-forwarded-proto") == "https"
    return scheme == "http" and not _is_loopback(host) and not is_trusted


def _address_bar(request: Request) -> tuple[str, str]:
    origin = request.headers.get("origin", "")
    here = f"{request.scope['scheme']}://{request.headers.get('host', '')}"
    try:
        parts = urlsplit(origin if "://" in origin else here)
    except ValueError:
        return "", ""
    return parts.scheme, parts.hostname or ""


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
