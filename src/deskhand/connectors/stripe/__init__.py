"""Stripe as the gateway that pays refunds."""

from functools import partial

from sqlalchemy import func, select

from deskhand.config import Settings
from deskhand.config.stripe import StripeSettings
from deskhand.connectors.connector import Connector, Secrets, secret
from deskhand.connectors.stripe.api import Api
from deskhand.connectors.stripe.events import signing_secret
from deskhand.connectors.stripe.gateway import PAYMENT_PREFIXES, Gateway
from deskhand.core.invoke import invoke
from deskhand.core.wiring import Wiring
from deskhand.errors import SetupError
from deskhand.skills.shop import payouts
from deskhand.skills.shop.tables import orders


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    if (own := settings.stripe) is None:
        return []
    if "shop" not in settings.skills:
        raise SetupError('[stripe] pays the refunds of a shop. Add "shop" to skills, or remove it.')
    key = secret(secrets, own.key_env, "a secret or restricted key of your Stripe account")
    if key.startswith(("pk_", "whsec_")) or not (key.isascii() and key.isprintable()):
        raise SetupError(f"{own.key_env} is not a secret key of Stripe's. Those start with sk_ or rk_.")
    api = Api(key, own, settings.limits.tool_seconds)
    return [
        Connector(
            "stripe",
            partial(_check, api, own, secrets),
            plugs={"payments": Gateway(api, own.order_metadata)},
            handlers={payouts.CHECK_JOB: payouts.check},
        )
    ]


async def _check(api: Api, own: StripeSettings, secrets: Secrets, wiring: Wiring) -> str:
    await invoke(api.try_reading, wiring.settings.limits.tool_seconds)
    found = [f"the key can read refunds and payments{', in test mode' if api.is_test else ''}"]
    if not signing_secret(own, secrets):
        found.append(
            f"without {own.webhook_secret_env}, a refund that fails after it was paid goes unnoticed"
        )
    payment = func.substr(func.coalesce(orders.c.payment, ""), 1, 3)
    unnamed = select(func.count()).where(orders.c.paid, payment.not_in(PAYMENT_PREFIXES))
    if not own.order_metadata and (count := await wiring.database.read(lambda db: db.scalar(unnamed))):
        found.append(f"orders that name no Stripe payment, and so are refunded by hand: {count:,}")
    return "; ".join(found)
