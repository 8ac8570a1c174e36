"""The `[webhooks]` table of `desk.toml`."""

from deskhand.config.strict import Strict


class WebhookSettings(Strict):
    pass


class SlackSettings(Strict):
    pass
