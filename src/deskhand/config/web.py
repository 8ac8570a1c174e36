"""The `[web]` table of `desk.toml`."""

from pydantic import Field

from deskhand.config.strict import Strict


class WebSettings(Strict):
    origins: list[str] = []
    session_hours: float = Field(default=12, gt=0, le=24 * 90)
