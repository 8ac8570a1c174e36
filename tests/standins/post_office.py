"""Real mail servers on loopback: aiosmtpd takes all mail, and Dovecot holds the desk's."""

import email
import email.policy
import grp
import imaplib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

PASSWORD = "correct horse"
OURS = "help@acme.example"

_NEW_CERTIFICATE = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem
-out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"""
_CONFIGURATION = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
disable_plaintext_auth = no
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = passwd-file
  args = {home}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Dovecot:
    """With XOAUTH2, it takes a user's password as their token."""

    def __init__(self, home):
        self.home, self.port, self.tls_port = home, free_port(), free_port()
        self.certificate, self._unused = home / "cert.pem", [f"desk{number}" for number in range(200)]
        (home / "users").write_text("".join(f"{name}:{{PLAIN}}{PASSWORD}\n" for name in self._unused))

    def new_user(self):
        return self._unused.pop()

    def wait_until_up(self, process):
        for _ in range(600):
            assert process.poll() is None, (self.home / "log").read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        raise AssertionError("Dovecot did not start.")


@contextmanager
def dovecot_running():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Dovecot is missing; see .ci/run")
    # It will not read mail as root, and pytest's own folders are closed to any other user.
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        server, group = Dovecot(home), grp.getgrgid(user.pw_gid).gr_name
        (home / "mail").mkdir()
        for path in (home, home / "mail", home / "users"):
            os.chown(path, user.pw_uid, user.pw_gid)
        subprocess.run(_NEW_CERTIFICATE.split(), cwd=home, check=True, capture_output=True)
        (home / "conf").write_text(_CONFIGURATION.format(user=user.pw_name, group=group, **vars(server)))
        with subprocess.Popen([program, "-F", "-c", home / "conf"]) as process:
            try:
                server.wait_until_up(process)
                yield server
            finally:
                process.terminate()


class PostOffice:
    """Mail for the desk lands in its mailbox. The rest is kept in `sent`, each with its `recipients`."""

    def __init__(self, dovecot, **options):
        self.dovecot, self.user, self.port = dovecot, dovecot.new_user(), free_port()
        self.sent, self.answer = [], "250 OK"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos == [OURS]:
            self.drop(envelope.content)
        elif self.answer.startswith("250"):
            self.sent.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            self.sent[-1].recipients = envelope.rcpt_tos
        else:
            return self.answer
        return "250 OK"

    @property
    def settings(self):
        imap = {"host": "127.0.0.1", "port": self.dovecot.port, "security": "none", "username": self.user}
        return {"host": "127.0.0.1", "port": self.port, "security": "none", "sender": OURS, "imap": imap}

    @property
    def toml(self):
        def table(name, keys):
            return f"[{name}]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())

        mail = self.settings
        imap = mail.pop("imap") | {"every_seconds": 1}
        return table("mail", mail) + table("mail.imap", imap)

    @contextmanager
    def mailbox(self):
        with imaplib.IMAP4("127.0.0.1", self.dovecot.port) as client:
            client.login(self.user, PASSWORD)
            client.select()
            yield client

    def drop(self, raw, flags=None, date=None):
        with self.mailbox() as client:
            assert client.append("INBOX", flags, date, bytes(raw))[0] == "OK"

    def unread(self):
        with self.mailbox() as client:
            return len(client.search(None, "UNSEEN")[1][0].split())


def letter(text, sender="john@example.com", subject="Help", *, answering=None, **headers):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, OURS, subject
    message["Message-ID"] = make_msgid(uuid.uuid4().hex[:6], "example.com")
    if answering:
        message["In-Reply-To"] = answering["Message-ID"]
        quoted = "".join(f"> {line}\n" for line in answering.get_content().splitlines())
        text = f"{text}\n\nOn 3 March 2027 at 10:00, Acme <{OURS}> wrote:\n{quoted}"
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message
