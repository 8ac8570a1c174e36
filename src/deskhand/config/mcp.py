"""The `[mcp.NAME]` tables of `desk.toml`: servers whose tools the desk uses."""

from deskhand.config.strict import Strict


class ServerSettings(Strict):
    command: list[str] | None = None
    url: str | None = None
