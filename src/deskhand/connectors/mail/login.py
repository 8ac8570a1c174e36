"""How the desk signs in to its mail servers: with a password, or with an OAuth token."""

from dataclasses import dataclass, field

from deskhand.config import Settings
from deskhand.connectors.connector import Secrets, secret
from deskhand.connectors.http import Service
from deskhand.connectors.oauth import Token


@dataclass(frozen=True)
class Login:
    username: str
    key: str | Token = field(repr=False)

    def turned_down(self) -> None:
        """A token may have been revoked, so the next try gets a new one."""
        if isinstance(self.key, Token):
            self.key.forget()


def login(settings: Settings, secrets: Secrets, username: str, password_env: str) -> Login:
    oauth = settings.mail.oauth
    if oauth is None:
        return Login(username, secret(secrets, password_env, f"the mail password of {username}"))
    grant = {
        "grant_type": "refresh_token" if oauth.refresh_token_env else "client_credentials",
        "client_id": oauth.client_id,
        "client_secret": secret(secrets, oauth.client_secret_env, "the mail client's secret"),
    }
    if oauth.refresh_token_env:
        grant["refresh_token"] = secret(secrets, oauth.refresh_token_env, "the mailbox's refresh token")
    if oauth.scope:
        grant["scope"] = oauth.scope
    service = Service("The mail provider", settings.limits.tool_seconds)
    return Login(username, Token(service, oauth.token_url, grant))
