"""The `[[webhooks]]` and `[slack]` tables of `desk.toml`."""

import hashlib
from typing import Literal, get_args
from urllib.parse import urlsplit

from pydantic import Field

from deskhand.config.addresses import WebAddress
from deskhand.config.strict import Strict, Variable

EventType = Literal[
    "conversation.escalated",
    "ticket.created",
    "ticket.updated",
    "ticket.resolved",
    "approval.requested",
    "approval.decided",
    "refund.created",
    "refund.paid",
    "refund.failed",
    "order.placed",
    "order.cancelled",
    "feedback.received",
]


class WebhookSettings(Strict):
    url: WebAddress
    secret_env: Variable
    events: list[EventType] = Field(default=list(get_args(EventType)), min_length=1)
    name: str | None = Field(default=None, pattern=r"^\S{1,300}$")

    @property
    def label(self) -> str:
        """What its deliveries wait under. The path stays out of it, since many hold a token."""
        return (
            self.name or f"{urlsplit(self.url).hostname}-{hashlib.sha256(self.url.encode()).hexdigest()[:8]}"
        )


class SlackSettings(Strict):
    url_env: Variable = "DESKHAND_SLACK_URL"
