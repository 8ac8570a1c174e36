"""Mail out, through an SMTP server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from deskhand.config import Settings
from deskhand.connectors.connector import Secrets
from deskhand.connectors.mail.composing import compose
from deskhand.connectors.mail.login import Login, login
from deskhand.core.mail import Mail
from deskhand.core.results import Refused, Unavailable

if TYPE_CHECKING:
    from smtplib import SMTP


class Smtp:
    delivers = True

    def __init__(self, settings: Settings, secrets: Secrets) -> None:
        self.settings, mail = settings, settings.mail
        username = mail.username or (mail.oauth and mail.sender)
        self._login = login(settings, secrets, username, mail.password_env) if username else None

    def send(self, mail: Mail) -> None:
        import smtplib

        message = compose(mail, self.settings)
        with self.connected() as server:
            try:
                server.send_message(message)
            except smtplib.SMTPRecipientsRefused as refusal:
                code = next(iter(refusal.recipients.values()))[0]
                raise (Refused if code >= 500 else Unavailable)(
                    f"The recipient got the answer {code}."
                ) from None
            except smtplib.SMTPDataError as refusal:
                # Retried for ever, one message that is too large or taken for spam would hold up the rest.
                if refusal.smtp_code >= 500:
                    raise Refused(f"The message got the answer {refusal.smtp_code}.") from None
                raise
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
                if self._login:
                    _sign_in(server, self._login)
                yield server
        except smtplib.SMTPAuthenticationError as error:
            raise Unavailable(f"{mail.host} did not accept the sign-in ({error.smtp_code}).") from None
        except (smtplib.SMTPConnectError, ssl.SSLError) as error:
            raise Unavailable(f"{mail.host}: {error}. Check mail.port and mail.security.") from None
        except smtplib.SMTPResponseException as error:
            raise Unavailable(f"{mail.host} answered {error.smtp_code} ({type(error).__name__}).") from None
        except (OSError, UnicodeError) as error:
            raise Unavailable(f"{mail.host}, port {mail.port}: {error}") from None


def _sign_in(server: "SMTP", login: Login) -> None:
    import smtplib

    if isinstance(login.key, str):
        server.login(login.username, login.key)
        return
    bearer = f"user={login.username}\1auth=Bearer {login.key.get()}\1\1"
    server.ehlo_or_helo_if_needed()
    try:
        # A challenge is the server's complaint, and it refuses properly only after an empty answer.
        server.auth("XOAUTH2", lambda challenge=None: bearer if challenge is None else "")
    except smtplib.SMTPAuthenticationError:
        login.turned_down()
        raise
