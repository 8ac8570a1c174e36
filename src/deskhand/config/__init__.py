"""A desk's settings: what they are, and how they are read."""

from deskhand.config.loading import check, read_environment, read_settings
from deskhand.config.settings import Priority, Settings
from deskhand.config.strict import Strict

__all__ = ["Priority", "Settings", "Strict", "check", "read_environment", "read_settings"]
