"""Errors whose message is fit to show as it is, sorted by who can mend them."""

from collections.abc import Iterable
from difflib import get_close_matches


class DeskhandError(Exception):
    """The base of every error that Deskhand raises on purpose."""


class SetupError(DeskhandError):
    """The desk's settings or tools are wrong. Its developer can mend them."""


class InputError(DeskhandError):
    """A file, a message or an argument cannot be used. Whoever sent it can mend it."""


class UnusableMessage(InputError):
    """A message is empty or too long. It was not stored, and the error's text is a reply to its writer."""


class NotFound(InputError):
    """Nothing has that name or number."""


class Conflict(InputError):
    """Things have moved on, so it cannot be done as it was asked."""


class Denied(DeskhandError):
    """The conversation belongs to another caller."""


class StorageError(DeskhandError):
    """The database cannot be read or written. The operator can mend it."""


def nearest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name closest to a mistaken one, or lists them if none is close."""
    names = {each.lower(): each for each in sorted(valid)}
    # Too many to list: the least bad is more use than all of them.
    cutoff = 0.6 if len(names) <= 20 else 0
    if close := get_close_matches(name.lower(), names, n=1, cutoff=cutoff):
        return f"Did you mean '{names[close[0]]}'?"
    return f"Choose from: {', '.join(names.values())}." if names else "There are none to choose from."
