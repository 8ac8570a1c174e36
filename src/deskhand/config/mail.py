"""The `[mail]` table of `desk.toml`."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from deskhand.config.addresses import PrivateAddress
from deskhand.config.strict import Strict, Variable

Security = Literal["starttls", "tls", "none"]


def _is_an_address(given: str) -> str:
    if not re.fullmatch(r"[^\s@<>]+@[^\s@<>]+", given):
        raise ValueError("give an e-mail address alone, such as help@example.com.")
    return given


class ImapSettings(Strict):
    host: str
    port: int = Field(default=993, ge=1, le=65535)
    security: Security = "tls"
    username: str | None = None
    password_env: Variable | None = None
    folder: str = "INBOX"
    every_seconds: float = Field(default=30, ge=1, le=3600)


class OAuthSettings(Strict):
    token_url: PrivateAddress
    client_id: str
    client_secret_env: Variable = "DESKHAND_MAIL_CLIENT_SECRET"
    scope: str | None = None
    refresh_token_env: Variable | None = None


class MailSettings(Strict):
    host: str | None = None
    port: int = Field(default=587, ge=1, le=65535)
    security: Security = "starttls"
    username: str | None = None
    password_env: Variable = "DESKHAND_MAIL_PASSWORD"
    sender: Annotated[str, AfterValidator(_is_an_address)] | None = None
    imap: ImapSettings | None = None
    oauth: OAuthSettings | None = None
    confirm_hours: float = Field(default=48, gt=0, le=24 * 30)
    strangers_per_hour: int = Field(default=60, ge=1)

    @model_validator(mode="after")
    def _has_a_sender(self) -> Self:
        if (self.host or self.imap) and not self.sender:
            raise ValueError("with a host, give the sender's address too.")
        return self
