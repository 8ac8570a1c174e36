"""Stripe's signed events. One is only a cue to ask Stripe, so repeats and their order do not matter."""

import json

from sqlalchemy import Connection

from deskhand.config.stripe import StripeSettings
from deskhand.connectors.connector import Secrets
from deskhand.connectors.stripe.gateway import OUR_ID
from deskhand.core import jobs
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError, NotFound
from deskhand.skills.shop import ledger, payouts
from deskhand.skills.shop.tables import refunds


def signing_secret(settings: StripeSettings | None, secrets: Secrets) -> str:
    return (secrets.get(settings.webhook_secret_env) or "").strip() if settings else ""


async def receive(wiring: Wiring, secrets: Secrets, body: bytes, signature: str | None) -> None:
    """Once this returns the event is on the disk, and Stripe need not send it again."""
    if not (secret := signing_secret(wiring.settings.stripe, secrets)):
        raise NotFound("This desk takes no events from Stripe.")
    _verify(body, signature, secret)

    def note(db: Connection) -> None:
        # Another desk may share the account.
        if ledger.where(db, refunds.c.id == refund_id):
            jobs.add(db, payouts.CHECK_JOB, refund_id, wiring.clock())

    if refund_id := _our_id(body):
        await wiring.database.write(note)


def _verify(body: bytes, signature: str | None, secret: str) -> None:
    from stripe import SignatureVerificationError, Webhook, WebhookSignature

    try:
        WebhookSignature.verify_header(body, signature, secret, Webhook.DEFAULT_TOLERANCE)
    except (SignatureVerificationError, ValueError, TypeError):
        # The SDK's own message quotes the end of the secret.
        raise InputError("The signature is missing, wrong or over five minutes old.") from None


def _our_id(body: bytes) -> str:
    try:
        event = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("The body is not JSON.") from None
    match event:
        case {"data": {"object": {"object": "refund", "metadata": dict(metadata)}}}:
            return found if isinstance(found := metadata.get(OUR_ID), str) and found.isalnum() else ""
    return ""
