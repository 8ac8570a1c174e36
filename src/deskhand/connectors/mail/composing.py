"""A mail as it goes over the wire."""

from typing import TYPE_CHECKING

from deskhand.config import Settings
from deskhand.core.mail import Mail
from deskhand.core.results import Refused

if TYPE_CHECKING:
    from email.message import EmailMessage

_STAND_IN_SENDER = "deskhand@localhost"


def compose(mail: Mail, settings: Settings) -> "EmailMessage":
    from email import policy
    from email.errors import MessageError
    from email.headerregistry import Address
    from email.message import EmailMessage
    from email.utils import format_datetime

    sender = Address(" ".join(settings.name.split()), addr_spec=settings.mail.sender or _STAND_IN_SENDER)
    # A Message-ID that is folded like other text is no longer found, so lines are as long as is allowed.
    message = EmailMessage(policy.default.clone(max_line_length=998, cte_type="7bit"))
    try:
        # As one address, so that text in a customer's record cannot add a second.
        message["To"] = Address(addr_spec=mail.to)
    except (ValueError, IndexError, MessageError):
        raise Refused("The customer's e-mail address is not valid.") from None
    message["From"], message["Subject"] = sender, " ".join(mail.subject.split())
    message["Date"], message["Message-ID"] = format_datetime(mail.date), f"<{mail.id}@{sender.domain}>"
    if mail.answers:
        message["In-Reply-To"], message["References"] = mail.answers[-1], " ".join(mail.answers)
    if mail.is_automatic:
        # No out-of-office reply is wanted: RFC 3834 says so with the first, and Exchange heeds the second.
        message["Auto-Submitted"] = "auto-replied" if mail.answers else "auto-generated"
        message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    message.set_content(mail.text)
    return message
