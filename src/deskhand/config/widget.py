"""The `[widget]` table of `desk.toml`."""

from pydantic import Field

from deskhand.config.strict import Strict


class WidgetSettings(Strict):
    colour: str = Field(default="#3451d1", pattern=r"^#[0-9a-fA-F]{6}$")
    greeting: str = ""
    suggestions: list[str] = Field(default=[], max_length=6)
