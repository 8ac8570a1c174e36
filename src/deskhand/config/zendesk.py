"""The `[zendesk]` table of `desk.toml`."""

from deskhand.config.strict import Strict


class ZendeskSettings(Strict):
    pass
