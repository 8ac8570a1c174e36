"""Deskhand: a customer-service agent that keeps its rules in code.

The names below are the public API. Everything in a submodule is private, and may change in any release.
"""

from deskhand.brains.local.triage import Triage
from deskhand.brains.scripted import ScriptedBrain
from deskhand.config import Priority
from deskhand.connectors.help_desk.protocol import (
    AgentReply,
    HelpDesk,
    NewTicket,
    TicketChanges,
    TicketState,
    TicketUpdate,
)
from deskhand.core.cards import Card
from deskhand.core.context import Context, Tx
from deskhand.core.customers import Caller, Customer, Customers
from deskhand.core.events import Event
from deskhand.core.names import ActionStatus, Outcome, Status
from deskhand.core.parameters import OneOf, Question, Read, Recall
from deskhand.core.records import Turn
from deskhand.core.results import Ask, NeedsPerson, Plan, Refused, Result, Unavailable, Unverified
from deskhand.core.source import Source
from deskhand.core.steps import Brain, Call, Handoff, Reply, View
from deskhand.core.tools import Fit, action, tool
from deskhand.desk import Desk
from deskhand.errors import Denied, DeskhandError, InputError, SetupError, StorageError
from deskhand.guards.own import guard
from deskhand.knowledge.retriever import Passage, Retriever
from deskhand.language import Phrase
from deskhand.money import Money
from deskhand.office.approvals import Approvals
from deskhand.office.inbox import Inbox
from deskhand.office.kitchen import Kitchen
from deskhand.office.refunds import Refunds
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.orders import Bill, Dish, FoodOrder
from deskhand.skills.restaurant.point_of_sale import OrderEvent, PointOfSale
from deskhand.skills.restaurant.problems import Problem
from deskhand.skills.restaurant.steps import OrderSteps
from deskhand.skills.shop.ledger import Refund
from deskhand.skills.shop.orders import Line, Order, Orders
from deskhand.skills.shop.service import Payments, Payout, TraceablePayments
from deskhand.web import web_app

__all__ = [
    "ActionStatus",
    "AgentReply",
    "Approvals",
    "Ask",
    "Bill",
    "Brain",
    "Call",
    "Caller",
    "Card",
    "Cart",
    "Context",
    "Customer",
    "Customers",
    "Denied",
    "Desk",
    "DeskhandError",
    "Dish",
    "Event",
    "Fit",
    "FoodOrder",
    "Handoff",
    "HelpDesk",
    "Inbox",
    "InputError",
    "Kitchen",
    "Line",
    "Money",
    "NeedsPerson",
    "NewTicket",
    "OneOf",
    "Order",
    "OrderEvent",
    "OrderSteps",
    "Orders",
    "Outcome",
    "Passage",
    "Payments",
    "Payout",
    "Phrase",
    "Plan",
    "PointOfSale",
    "Priority",
    "Problem",
    "Question",
    "Read",
    "Recall",
    "Refund",
    "Refunds",
    "Refused",
    "Reply",
    "Result",
    "Retriever",
    "ScriptedBrain",
    "SetupError",
    "Source",
    "Status",
    "StorageError",
    "TicketChanges",
    "TicketState",
    "TicketUpdate",
    "TraceablePayments",
    "Triage",
    "Turn",
    "Tx",
    "Unavailable",
    "Unverified",
    "View",
    "action",
    "guard",
    "tool",
    "web_app",
]
