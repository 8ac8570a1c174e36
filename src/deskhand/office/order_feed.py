"""Food orders that another system has taken. With no read-back, each is placed whole or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.core import actions, approvals, audit, conversations, events, notices, running
from deskhand.core.actions import Action
from deskhand.core.context import Tx
from deskhand.core.conversations import Conversation
from deskhand.core.names import ActionStatus, Status
from deskhand.core.planning import prepare_here
from deskhand.core.results import Stop, Unavailable, as_result
from deskhand.core.state import State
from deskhand.core.tools import Tool
from deskhand.errors import Conflict, DeskhandError, InputError
from deskhand.language import Phrase, Words
from deskhand.office.accounts import digest
from deskhand.office.staff import Staff
from deskhand.skills.restaurant import checkout, orders
from deskhand.skills.restaurant.cart import Cart, Line
from deskhand.skills.restaurant.keeping import PLACE_ORDER
from deskhand.skills.restaurant.menu import Entry, same
from deskhand.skills.restaurant.orders import FoodOrder
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.store import schema

CHANNEL = "order_feed"


@dataclass(frozen=True)
class Placement:
    action: Action

    order: FoodOrder | None
    """None while staff decide, and if they refuse."""


class OrderFeed(Staff):
    async def place(self, cart: Cart, key: str) -> Placement:
        """Sent again with the same `key`, it places nothing and says how the first now stands."""
        # An action belongs to a conversation. Naming that after the key is what makes a repeat find it.
        conversation = "order-" + digest(f"{self._staff}\n{key}")[:32]

        def work(db: Connection) -> Placement:
            new = Action(PLACE_ORDER, {"cart": cart.model_dump()}, conversation, None, self._wiring.clock())
            action = _sent_before(db, new) or self._place(db, new, cart)
            return Placement(action, orders.get(db, action.record) if action.record else None)

        try:
            return await self._wiring.database.write(work)
        except Unavailable as stop:
            raise DeskhandError(f"An order was not placed: {self._wiring.say(stop.say)}") from None
        except Stop as stop:
            raise _refusal([self._wiring.say(stop.say)]) from None

    def _place(self, db: Connection, action: Action, cart: Cart) -> Action:
        tx = self._wiring.context(action.conversation_id, None, State(), idempotency_key=action.id).within(db)
        _check(tx, cart)
        prepared = prepare_here(self._tool(), action, tx)
        prepared.write_into(action)
        self._record(tx, action)
        if prepared.why_approval:
            _ask_staff(tx, action, prepared.why_approval)
        else:
            running.complete(action, as_result(prepared.run()))
        actions.save(tx.db, action, tx.now)
        audit.enter(tx.db, action, action.status, audit.DESK, tx.now)
        return action

    def _tool(self) -> Tool:
        if PLACE_ORDER not in self._wiring.tools:
            raise Conflict(f"This desk takes no orders: none of its agents has the tool {PLACE_ORDER}.")
        return self._wiring.tools[PLACE_ORDER]

    def _record(self, tx: Tx, action: Action) -> None:
        conversation = Conversation(tx.conversation, None, CHANNEL, tx.now, tx.now, Status.RESOLVED)
        conversations.add(tx.db, conversation)
        events.note(tx.db, conversation, tx.note(Phrase("kitchen.sent_by", system=self._staff)), tx.now)
        conversations.save(tx.db, conversation)
        actions.add(tx.db, action, tx.now)
        audit.enter(tx.db, action, "asked", audit.staff(self._staff), tx.now)


def _sent_before(db: Connection, new: Action) -> Action | None:
    found = actions.where(db, schema.actions.c.conversation_id == new.conversation_id)
    if found and found[0].arguments != new.arguments:
        raise Conflict("That key has been used for a different order. Give each order a key of its own.")
    return found[0] if found else None


def _ask_staff(tx: Tx, action: Action, why: Words) -> None:
    if not tx.settings.staff.enabled:
        raise _refusal([tx.say(why, Phrase("approval.no_staff"))])
    action.status = ActionStatus.AWAITING_STAFF
    notices.alert_staff(tx.db, action.conversation_id, approvals.request(tx, action, why), tx.now)


def _check(tx: Tx, cart: Cart) -> None:
    _, problems = checkout.checked(tx, cart)
    guesses = (guess for line in cart.lines for guess in _guesses(line, lexicon_of(tx)))
    if found := [*(tx.say(each.say) for each in problems), *map(tx.say, guesses)]:
        raise _refusal(found)


def _guesses(line: Line, lexicon: Lexicon) -> Iterator[Phrase]:
    """What a chat would take for a slip or for part of a name, trusting its read-back to catch a mistake."""
    if len(items := lexicon.items(line.item)) != 1:
        return
    read = [(line.item, items[0])]
    for said in (*line.options, *line.without):
        amount, options = lexicon.options(items[0], said)
        read += [(said.removeprefix(amount), options[0])] if len(options) == 1 else []
    for said, entry in read:
        if not _is_called(entry, said, lexicon):
            yield Phrase("kitchen.not_its_name", said=said, name=entry.name)


def _is_called(entry: Entry, said: str, lexicon: Lexicon) -> bool:
    return same(said) == same(entry.name) or entry in lexicon.named(lexicon.spelling.plain_words(said))


def _refusal(problems: list[str]) -> InputError:
    return InputError("\n".join(["The order was not placed.", *dict.fromkeys(problems)]))
