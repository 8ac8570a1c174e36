"""Finds whose PIN a visitor means, and whether they may try it."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from sqlalchemy import Connection

from deskhand.core.customers import Customer, Customers
from deskhand.core.identity import attempts, claims, pins
from deskhand.core.identity.proof import Proof, Trial, Verdict, Way
from deskhand.core.wiring import Wiring
from deskhand.language.text import words
from deskhand.language.values import emails

# One guess is tried on every namesake. Past this many, it takes the e-mail address.
_MOST_NAMESAKES = 4
_LONGEST_NAME = 7
_WORDS_SEARCHED = 80


def trial(
    db: Connection,
    wiring: Wiring,
    conversation_id: str,
    secret: str,
    texts: Sequence[str],
    known: Customer | None,
) -> Trial | Proof:
    """`texts` are the message and the few before it, newest first. `known` rules out anyone else."""
    texts = texts[:1] if claims.names_someone(texts[0], wiring.language) else texts
    named = [claims.claim(text, wiring.language) for text in texts]
    claim = known.id if known else next(filter(None, named), None)
    if claim is None:
        return Proof(Way.PIN, Verdict.UNNAMED)
    rules, now = wiring.settings.identity, wiring.clock()

    def is_locked(subject: str) -> bool:
        return attempts.are_spent(db, subject, rules.pin_tries, timedelta(minutes=rules.lock_minutes), now)

    # These locks go by what was typed, known or not, so the visitor can be told of them.
    told = [f"pin in {conversation_id}", f"pin as {claim}"]
    if any(map(is_locked, told)):
        return Proof(Way.PIN, Verdict.LOCKED)
    # A customer's own lock holds however their name is put, and looks like any wrong PIN.
    meant = [known] if known else _meant(db, wiring.customers, texts)
    open_ = [each for each in meant if not each.closed and not is_locked(f"pin of {each.id}")]
    open_ = open_ if len(open_) <= _MOST_NAMESAKES else []
    attempt = attempts.count(db, [*told, *(f"pin of {each.id}" for each in open_)], now)
    candidates = [(each.id, pins.hash_of(db, each.id)) for each in open_]
    return Trial(Way.PIN, secret, [*candidates, *[(None, None)] * (_MOST_NAMESAKES - len(open_))], attempt)


def _meant(db: Connection, customers: Customers, texts: Sequence[str]) -> Sequence[Customer]:
    for text in texts:
        if given := emails(text):
            return customers.with_email(db, given[-1].lower())
        said = words(text)[:_WORDS_SEARCHED]
        runs = {
            " ".join(said[at : at + size]) for size in range(1, _LONGEST_NAME + 1) for at in range(len(said))
        }
        runs |= {f"{given} {family}" for family, given in pairwise(said)}
        if found := customers.named(db, sorted(runs)):
            # "Mary Ann Lee" is not "Ann Lee".
            longest = max(len(words(each.name)) for each in found)
            return [each for each in found if len(words(each.name)) == longest]
    return []
