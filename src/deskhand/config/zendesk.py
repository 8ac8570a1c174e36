"""The `[zendesk]` table of `desk.toml`."""

from typing import Self
from urllib.parse import urlsplit

from pydantic import PositiveInt, field_validator, model_validator

from deskhand.config.addresses import PrivateAddress
from deskhand.config.strict import Strict, Variable


class ZendeskSettings(Strict):
    url: PrivateAddress
    client_id: str | None = None
    email: str | None = None
    secret_env: Variable = "DESKHAND_ZENDESK_SECRET"
    groups: dict[str, PositiveInt] = {}

    @field_validator("url")
    @classmethod
    def _is_the_account(cls, url: str) -> str:
        """People paste the address of whatever page they have open."""
        parts = urlsplit(url.lower())
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"

    @model_validator(mode="after")
    def _signs_in_one_way(self) -> Self:
        if bool(self.client_id) == bool(self.email):
            raise ValueError("give either client_id, for OAuth, or email, for an API token.")
        return self
