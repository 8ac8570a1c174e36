"""Ends a loop with an auto-responder that does not say what it is. One reply withheld is enough for that."""

import re
from datetime import timedelta

from sqlalchemy import Connection

from deskhand.core.identity import attempts
from deskhand.core.wiring import Wiring
from deskhand.language.text import words

_LONGEST_RALLY = 12
_FROM_ONE_ADDRESS = 8
_OF_ONE_TEXT = 3
_HOUR = timedelta(hours=1)


def allow_reply(
    db: Connection, wiring: Wiring, sender: str, text: str, rally: int, *, is_stranger: bool
) -> bool:
    """Counts the reply if so. `is_stranger`: it begins a thread, from an address that is no customer's."""
    caps = {f"mail from {sender}": _FROM_ONE_ADDRESS}
    if is_stranger:
        # A responder that changes its address still says the same, but for a ticket number or a date.
        wording = " ".join(words(" ".join(each for each in text.split() if not re.search(r"[\d@]", each))))
        caps[f"mail saying {wording}"] = _OF_ONE_TEXT
        caps["mail from strangers"] = wiring.settings.mail.strangers_per_hour
    now = wiring.clock()
    if rally >= _LONGEST_RALLY or any(attempts.are_spent(db, *cap, _HOUR, now) for cap in caps.items()):
        return False
    attempts.count(db, caps, now)
    return True
