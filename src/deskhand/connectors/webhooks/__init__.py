"""Tells other systems what has happened, in messages signed to the Standard Webhooks specification."""

from collections import Counter

from deskhand.config import Settings
from deskhand.connectors.connector import Connector, Secrets
from deskhand.connectors.webhooks.endpoint import Endpoint
from deskhand.errors import SetupError


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    for label, count in Counter(each.label for each in settings.webhooks).items():
        if count > 1:
            raise SetupError(f"webhooks: {count} tables are for '{label}'. Give each a `name` of its own.")
    endpoints = [Endpoint(each, secrets, settings.limits.tool_seconds) for each in settings.webhooks]
    return [
        Connector("webhook", each.check, handlers={each.job: each.deliver}, listener=each.hear)
        for each in endpoints
    ]
