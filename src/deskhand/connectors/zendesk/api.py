"""Signed-in calls to one Zendesk account, and the shapes of its answers."""

import re
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from deskhand.config.zendesk import ZendeskSettings
from deskhand.connectors.connector import Secrets, secret
from deskhand.connectors.http import Service
from deskhand.connectors.oauth import Token
from deskhand.core.results import Refused, Unavailable

if TYPE_CHECKING:
    from httpx2 import Response

Shape = TypeVar("Shape", bound=BaseModel)


class Numbered(BaseModel):
    id: int


class Ticket(Numbered):
    status: Literal["new", "open", "pending", "hold", "solved", "closed", "deleted"]
    updated_at: str
    external_id: str | None = None


class User(BaseModel):
    id: int | None
    name: str
    role: str
    alias: str | None = None


class Attachment(BaseModel):
    file_name: str
    content_url: str


class Comment(Numbered):
    author_id: int
    public: bool
    body: str = ""
    attachments: list[Attachment] = []


class Paging(BaseModel):
    has_more: bool
    after_cursor: str | None = None


class OneTicket(BaseModel):
    ticket: Ticket


class Tickets(BaseModel):
    tickets: list[Ticket]


class OneUser(BaseModel):
    user: User


class Comments(BaseModel):
    comments: list[Comment]
    users: list[User] = []
    meta: Paging


class Export(BaseModel):
    tickets: list[Numbered]
    after_cursor: str | None = None
    end_of_stream: bool


class Api:
    def __init__(self, settings: ZendeskSettings, secrets: Secrets, seconds: float) -> None:
        self._settings, self._service = settings, Service("Zendesk", seconds)
        what = "the secret of Zendesk's OAuth client" if settings.client_id else "Zendesk's API token"
        self._secret, self._token = secret(secrets, settings.secret_env, what), None
        if settings.client_id:
            client = {"client_id": settings.client_id, "client_secret": self._secret}
            grant = {"grant_type": "client_credentials", "scope": "read write", **client}
            self._token = Token(self._service, f"{settings.url}/oauth/tokens", grant)

    def call(
        self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any
    ) -> "Response":
        def send(token: str | None = None) -> "Response":
            sent = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
            auth = None if token else (f"{self._settings.email}/token", self._secret)
            url = f"{self._settings.url}/api/v2/{path}.json"
            return self._service.call(method, url, headers=sent, auth=auth, **options)

        return self._token.use(send) if self._token else send()

    def get(self, shape: type[Shape], path: str, query: dict[str, str] | None = None) -> Shape:
        return self.read(shape, self.call("GET", path, params=query))

    def read(self, shape: type[Shape], answer: "Response") -> Shape:
        """Errors quote Zendesk's codes and field names, and never its words, which may hold an address."""
        status = answer.status_code
        if status in (401, 403):
            variable = self._settings.secret_env
            raise Unavailable(f"Zendesk answered {status}. Check {variable}, and that it is an admin's.")
        if not answer.is_success:
            code = error_code(answer)
            fields = re.findall(r'"(\w{1,40})"\s*:\s*\[', answer.text)[:5]
            why = f" ({', '.join([code, *fields])})" if code else ""
            is_final = status in (400, 422) and code != "IdempotentRequestError"
            raise (Refused if is_final else Unavailable)(f"Zendesk answered {status}{why}.")
        try:
            return shape.model_validate_json(answer.content)
        except ValidationError:
            raise Unavailable(f"Zendesk answered {status}, but not in the form that it documents.") from None


def error_code(answer: "Response") -> str | None:
    found = re.search(r'"error"\s*:\s*"(\w{1,40})"', answer.text)
    return found[1] if found else None
