"""The `[channels]` table of `desk.toml`."""

from typing import Literal

from deskhand.config.strict import Strict

Mode = Literal["on", "drafts", "off"]

EMAIL = "email"


class ChannelSettings(Strict):
    web: Mode = "on"
    chat: Mode = "on"
    email: Mode = "drafts"
