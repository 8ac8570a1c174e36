"""What every request passes through before any route."""

from fastapi import FastAPI

from deskhand.config.web import WebSettings
from deskhand.web.safety.body import BodyLimit
from deskhand.web.safety.headers import Headers
from deskhand.web.safety.origins import OtherOrigins
from deskhand.web.safety.proxies import Proxies


def guard(app: FastAPI, rules: WebSettings, shared_path: str) -> None:
    """`shared_path` is where the allowed origins' scripts may call. The last one added is met first."""
    app.add_middleware(BodyLimit)
    app.add_middleware(OtherOrigins, origins=rules.origins, path=shared_path)
    app.add_middleware(Headers)
    app.add_middleware(Proxies, trusted=rules.proxies)
