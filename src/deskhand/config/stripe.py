"""The `[stripe]` table of `desk.toml`."""

from deskhand.config.strict import Strict


class StripeSettings(Strict):
    pass
