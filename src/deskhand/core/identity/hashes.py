"""Argon2 hashes of PINs and codes."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argon2 import PasswordHasher


def hashed(secret: str) -> str:
    return _hasher().hash(secret)


def matches(stored: str | None, secret: str) -> bool:
    """Takes as long without a hash as with one, so that the time tells nothing."""
    from argon2.exceptions import VerificationError

    if stored is None:
        hashed(secret)
        return False
    try:
        return _hasher().verify(stored, secret)
    except VerificationError:
        return False


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    # The least that OWASP advises for Argon2id. A chat waits for it, and the lockout does the rest.
    return PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)
