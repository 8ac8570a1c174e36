"""The `[shopify]` table of `desk.toml`."""

from deskhand.config.strict import Strict


class ShopifySettings(Strict):
    pass
