"""The `[monitoring]` table of `desk.toml`."""

from typing import Literal

from deskhand.config.addresses import WebAddress
from deskhand.config.strict import Strict


class MonitoringSettings(Strict):
    log_level: Literal["warning", "info"] = "warning"
    traces_url: WebAddress | None = None
