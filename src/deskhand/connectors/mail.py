"""Mail out: to files in a folder, or through an SMTP server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from deskhand.config import Settings
from deskhand.core.mail import Mail
from deskhand.core.results import Refused, Unavailable

if TYPE_CHECKING:
    from email.message import EmailMessage
    from smtplib import SMTP

_STAND_IN_SENDER = "deskhand@localhost"


@dataclass(frozen=True)
class Outbox:
    folder: Path
    settings: Settings
    delivers = False

    def send(self, mail: Mail) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = self.folder / f".{mail.id}"
        unfinished.write_bytes(bytes(_compose(mail, self.settings)))
        unfinished.replace(self.folder / f"{mail.date:%Y%m%d-%H%M%S-%f}-{mail.id[:8]}.eml")


@dataclass(frozen=True)
class Smtp:
    settings: Settings
    password: str = field(repr=False)
    delivers = True

    def send(self, mail: Mail) -> None:
        import smtplib

        message = _compose(mail, self.settings)
        with self.connected() as server:
            try:
                server.send_message(message)
            except smtplib.SMTPRecipientsRefused as refusal:
                code = next(iter(refusal.recipients.values()))[0]
                raise (Refused if code >= 500 else Unavailable)(
                    f"The recipient got the answer {code}."
                ) from None
            except smtplib.SMTPNotSupportedError:
                raise Refused("The mail server does not take addresses with letters outside ASCII.") from None

    @contextmanager
    def connected(self) -> Iterator["SMTP"]:
        """A session that is signed in. Whatever goes wrong with it may pass, or be mended in the settings."""
        import smtplib
        import ssl

        mail, seconds = self.settings.mail, self.settings.limits.tool_seconds
        # smtplib's own default checks no certificate.
        tls, place = ssl.create_default_context(), (mail.host or "", mail.port)
        try:
            with (
                smtplib.SMTP_SSL(*place, timeout=seconds, context=tls)
                if mail.security == "tls"
                else smtplib.SMTP(*place, timeout=seconds)
            ) as server:
                if mail.security == "starttls":
                    server.starttls(context=tls)
                if mail.username:
                    server.login(mail.username, self.password)
                yield server
        except smtplib.SMTPResponseException as error:
            raise Unavailable(f"{mail.host} answered {error.smtp_code} ({type(error).__name__}).") from None
        except (OSError, UnicodeError) as error:
            raise Unavailable(f"{mail.host}, port {mail.port}: {error}") from None


def _compose(mail: Mail, settings: Settings) -> "EmailMessage":
    from email.errors import MessageError
    from email.headerregistry import Address
    from email.message import EmailMessage
    from email.utils import format_datetime

    sender = Address(" ".join(settings.name.split()), addr_spec=settings.mail.sender or _STAND_IN_SENDER)
    message = EmailMessage()
    try:
        # As one address, so that text in a customer's record cannot add a second.
        message["To"] = Address(addr_spec=mail.to)
    except (ValueError, IndexError, MessageError):
        raise Refused("The customer's e-mail address is not valid.") from None
    message["From"], message["Subject"] = sender, " ".join(mail.subject.split())
    message["Date"], message["Message-ID"] = format_datetime(mail.date), f"<{mail.id}@{sender.domain}>"
    message["Auto-Submitted"] = "auto-generated"  # RFC 3834: no out-of-office reply is wanted.
    message.set_content(mail.text)
    return message
