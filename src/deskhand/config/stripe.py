"""The `[stripe]` table of `desk.toml`."""

from pydantic import Field

from deskhand.config.addresses import PrivateAddress
from deskhand.config.strict import Strict, Variable


class StripeSettings(Strict):
    key_env: Variable = "STRIPE_SECRET_KEY"
    webhook_secret_env: Variable = "STRIPE_WEBHOOK_SECRET"

    order_metadata: str | None = Field(None, pattern=r"^[A-Za-z0-9_ .-]{1,40}$")
    """The key under which payments carry their order's number, for orders that name no payment."""

    api_url: PrivateAddress = "https://api.stripe.com"
