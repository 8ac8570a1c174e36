"""The states that conversations, turns and actions can be in."""

from enum import StrEnum


class Outcome(StrEnum):
    """How a turn ended. Listed from weakest to strongest: a turn that did two things reports the stronger."""

    DECLINE = "decline"
    ANSWER = "answer"
    ROUTE = "route"
    ASK = "ask"
    ESCALATE = "escalate"
    SILENT = "silent"


class Status(StrEnum):
    """Who holds a conversation."""

    BOT = "bot"
    QUEUED = "queued"
    STAFF = "staff"
    RESOLVED = "resolved"


class Phase(StrEnum):
    GREET = "greet"
    CLASSIFY = "classify"
    RESOLVE = "resolve"
    ESCALATE = "escalate"


class Author(StrEnum):
    CUSTOMER = "customer"
    ASSISTANT = "assistant"
    STAFF = "staff"
    SYSTEM = "system"


class ActionStatus(StrEnum):
    AWAITING_CUSTOMER = "awaiting_customer"
    AWAITING_STAFF = "awaiting_staff"
    RUNNING = "running"
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    UNKNOWN = "unknown"


class Reason(StrEnum):
    """Why a conversation goes to a person."""

    PERSON = "person"
    ANGER = "anger"
    UNRESOLVED = "unresolved"
    UNKNOWN = "unknown"
    RULE = "rule"
