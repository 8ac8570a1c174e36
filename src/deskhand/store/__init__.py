"""The database: its tables, its migrations and its transactions."""

from deskhand.store.database import IN_MEMORY, Database, open_database

__all__ = ["IN_MEMORY", "Database", "open_database"]
