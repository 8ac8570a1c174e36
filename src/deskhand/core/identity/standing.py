"""Who a conversation's customer is taken to be, on what grounds, and until when."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from deskhand.core import audit
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller, Customer, identify
from deskhand.core.identity import attempts, codes
from deskhand.core.identity.proof import Proof, Way
from deskhand.core.wiring import Wiring


@dataclass(frozen=True)
class Identity:
    customer: Customer | None = None
    factors: Collection[str] = ()
    roles: Collection[str] = ()

    @property
    def has_two_factors(self) -> bool:
        return len(self.factors) >= 2


def signed_in(db: Connection, wiring: Wiring, caller: Caller | None) -> Identity:
    customer = identify(db, wiring.customers, caller)
    return Identity(customer, [Way.HOST], tuple(caller.roles)) if caller else Identity()


def identity_in(db: Connection, wiring: Wiring, conversation: Conversation, host: Identity) -> Identity:
    """What the host vouches for, with what has been proved in the conversation and has not lapsed."""
    if not (conversation.verified_as and _is_fresh(wiring, conversation)):
        return host
    customer = host.customer or wiring.customers.get(db, conversation.verified_as)
    if customer is None or customer.id != conversation.verified_as:
        return host
    return Identity(customer, [*host.factors, *conversation.factors], host.roles)


def hear(db: Connection, wiring: Wiring, conversation: Conversation, proof: Proof | None) -> None:
    """A message keeps a verification alive, and a right proof begins or strengthens one."""
    if not _is_fresh(wiring, conversation):
        conversation.verified_as, conversation.verified_until, conversation.factors = None, None, []
    if proof:
        audit.enter_proof(
            db, conversation.id, proof.customer_id, f"{proof.way}.{proof.verdict}", wiring.clock()
        )
    if proof and proof.customer_id:
        _accept(db, wiring, conversation, proof, proof.customer_id)
    if conversation.verified_as:
        conversation.verified_until = wiring.clock() + timedelta(
            minutes=wiring.settings.identity.idle_minutes
        )


def _accept(
    db: Connection, wiring: Wiring, conversation: Conversation, proof: Proof, customer_id: str
) -> None:
    earlier = conversation.factors if conversation.verified_as == customer_id else []
    conversation.verified_as, conversation.factors = customer_id, sorted({*earlier, proof.way})
    if customer := wiring.customers.get(db, customer_id):
        conversation.contact = customer.email or conversation.contact
    if proof.attempt:
        attempts.forgive(db, proof.attempt)
    codes.discard(db, conversation.id)


def _is_fresh(wiring: Wiring, conversation: Conversation) -> bool:
    return conversation.verified_until is not None and wiring.clock() < conversation.verified_until
