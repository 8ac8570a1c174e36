"""The `[channels]` table of `desk.toml`."""

from typing import Literal

Mode = Literal["on", "drafts", "off"]
