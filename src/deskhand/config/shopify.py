"""The `[shopify]` table of `desk.toml`."""

from urllib.parse import urlsplit

from pydantic import field_validator

from deskhand.config.addresses import PrivateAddress
from deskhand.config.strict import Strict, Variable


class ShopifySettings(Strict):
    url: PrivateAddress

    client_id: str | None = None
    """Without one, the secret is the permanent token of an older custom app."""

    secret_env: Variable = "DESKHAND_SHOPIFY_SECRET"

    @field_validator("url")
    @classmethod
    def _is_the_store(cls, url: str) -> str:
        """Neither the storefront's domain nor the admin's serves the API. Plain http is only on loopback."""
        parts = urlsplit(url.lower())
        if parts.scheme == "https" and not (parts.hostname or "").endswith(".myshopify.com"):
            raise ValueError("give the store's own address, such as https://acme.myshopify.com.")
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
