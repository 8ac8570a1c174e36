"""The database: its tables, its migrations and its transactions."""

from deskhand.store.database import IN_MEMORY, Database

__all__ = ["IN_MEMORY", "Database"]
