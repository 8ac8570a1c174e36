"""Whether the assistant is on, off or only drafting on a channel. What staff choose overrides desk.toml."""

from sqlalchemy import Connection, bindparam, select

from deskhand.config import Settings
from deskhand.config.channels import Mode
from deskhand.store.tables.channels import modes

_CHOSEN = select(modes.c.mode).where(modes.c.channel == bindparam("channel"))


def of(db: Connection, settings: Settings, channel: str) -> Mode:
    mode: Mode = db.scalar(_CHOSEN, {"channel": channel}) or getattr(settings.channels, channel, "on")
    return mode


def choose(db: Connection, settings: Settings, channel: str, mode: Mode) -> None:
    """Choosing what desk.toml says puts that in charge again."""
    db.execute(modes.delete().where(modes.c.channel == channel))
    if mode != of(db, settings, channel):
        db.execute(modes.insert(), {"channel": channel, "mode": mode})
