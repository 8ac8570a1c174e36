"""How faults and events are written to standard error: for a person, or for a log that is kept."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime

from deskhand.language.text import printable

_OURS = ("deskhand", "mcp", "uvicorn")


def show_briefly() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(BriefFormatter())
    for name in _OURS:
        logging.getLogger(name).addHandler(handler)


def keep(level: str) -> None:
    """For a server. Unless a person is watching, what it writes will be stored."""
    logging.getLogger("deskhand").setLevel(level.upper())
    if not sys.stderr.isatty():
        for name in _OURS:
            logging.getLogger(name).handlers.clear()
        handler = logging.StreamHandler()
        handler.setFormatter(JsonFormatter())
        logging.basicConfig(handlers=[handler], force=True)


class BriefFormatter(logging.Formatter):
    """One line for each fault: the error and where it was raised, in place of a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if error is None or isinstance(error, TimeoutError):
            return printable(record.getMessage())
        places = [
            f" ({frame.filename}, line {frame.lineno})" for frame in traceback.extract_tb(error.__traceback__)
        ]
        return printable(f"{record.getMessage()} {error}{''.join(places[-1:])}")


class JsonFormatter(logging.Formatter):
    """Leaves out whatever might quote a customer: an error's words, and the values in others' messages."""

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] == "deskhand"
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage() if is_ours else str(record.msg).partition("\n")[0],
            **getattr(record, "facts", {}),
        }
        if error := record.exc_info[1] if record.exc_info else None:
            frames = traceback.extract_tb(error.__traceback__)
            entry |= {
                "error": type(error).__name__,
                "at": [f"{each.filename}:{each.lineno}" for each in frames],
            }
        return json.dumps(entry)
