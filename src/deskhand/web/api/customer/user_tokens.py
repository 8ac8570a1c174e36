"""The signed token with which a site vouches for one of its customers."""

from datetime import timedelta

import jwt
from fastapi import HTTPException
from pydantic import BaseModel, Field, ValidationError

from deskhand.core.customers import Caller
from deskhand.desk import Desk
from deskhand.errors import SetupError

SECRET = "DESKHAND_SIGNING_SECRET"

# RFC 7518 asks for a key as long as the hash.
_SHORTEST_SECRET = 32
_LONGEST_LIFE = timedelta(hours=1)
_CLOCK_DRIFT = timedelta(minutes=1)


class _Claims(BaseModel):
    sub: str = Field(max_length=320, pattern=r"^[^\x00-\x1f]*[^\s\x00-\x1f][^\x00-\x1f]*$")
    exp: float = Field(allow_inf_nan=False)
    roles: list[str] = Field(default=[], max_length=50)


def signing_secret(desk: Desk) -> str | None:
    secret = desk.engine.secrets.get(SECRET)
    if secret and len(secret) < _SHORTEST_SECRET:
        raise SetupError(f"{SECRET} needs {_SHORTEST_SECRET} characters or more. Try `openssl rand -hex 32`.")
    return secret or None


def caller_in(token: str, desk: Desk) -> Caller:
    claims = _claims(token, desk)
    seconds_left = claims.exp - desk.wiring.clock().timestamp()
    if seconds_left < -_CLOCK_DRIFT.total_seconds():
        raise _refusal("It has expired.")
    if seconds_left > (_LONGEST_LIFE + _CLOCK_DRIFT).total_seconds():
        raise _refusal("Its exp, in seconds, must be within the next hour.")
    return Caller(claims.sub, tuple(claims.roles))


def _claims(token: str, desk: Desk) -> _Claims:
    secret = signing_secret(desk)
    if secret is None:
        raise _refusal(f"This desk has no {SECRET} to check it with.")
    try:
        # Expiry goes by the desk's own clock.
        signed = jwt.decode(token, secret, ["HS256"], {"verify_exp": False}, leeway=_CLOCK_DRIFT)
        return _Claims.model_validate(signed)
    except jwt.InvalidTokenError as error:
        raise _refusal(f"{str(error).rstrip('.')}.") from None
    except ValidationError:
        raise _refusal("It needs sub (text) and exp (a number), and any roles must be a list.") from None


def _refusal(why: str) -> HTTPException:
    return HTTPException(401, f"The user token was refused. {why}", {"WWW-Authenticate": "Bearer"})
