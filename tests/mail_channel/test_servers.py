import logging
import ssl
from base64 import b64decode
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from helpers import run
from standins.post_office import PASSWORD, PostOffice, free_port, letter
from standins.server import Answer, StandIn

from deskhand import Desk, SetupError
from deskhand.channels.email import collecting
from deskhand.connectors.mail import imap
from deskhand.store import schema


def failures(desk):
    with desk.wiring.database.reading() as db:
        return {job.kind: job.last_error for job in db.execute(schema.jobs.select()) if job.last_error}


async def test_a_mailboxs_past_is_left_alone_and_staff_reading_it_hides_nothing(mailroom, post, clock):
    post.drop(letter("Old", "a@example.org"), date=clock() - timedelta(days=9))
    post.drop(letter("Dealt with", "b@example.org"), r"(\Seen)", clock())
    post.drop(letter("Waiting", "c@example.org"), date=clock())
    await mailroom()()
    post.drop(letter("Opened on a phone", "d@example.org"), r"(\Seen)")
    await mailroom()()
    assert [mail["To"] for mail in post.sent] == ["c@example.org", "d@example.org"]


async def test_a_turn_that_was_cut_off_is_answered_once(mailroom, post, monkeypatch):
    room = mailroom()
    await room()

    def cut_off(*arguments):
        raise ConnectionResetError

    with monkeypatch.context() as patched:
        patched.setattr(imap.Folder, "mark_read", cut_off)
        await room(letter("order_history"))
    await mailroom()()
    assert (len(post.sent), len(room.log), post.unread()) == (1, 2, 0)


async def test_renumbered_mail_is_not_answered_again(mailroom, post):
    room, first = mailroom(), letter("Hello")
    with post.mailbox() as client:
        client.create("Support")
    settings = {"imap": post.settings["imap"] | {"folder": "Support"}}
    for mail in ([first], [letter("Hello", "jane@example.com"), first]):
        with post.mailbox() as client:
            client.delete("Support")
            client.create("Support")
            for each in mail:
                client.append("Support", None, room.clock(), bytes(each))
        await mailroom(mail=settings)()
    assert [mail["To"] for mail in post.sent] == ["john@example.com", "jane@example.com"]


async def test_the_job_looks_again_by_itself(mailroom, post, clock):
    room = mailroom()
    await room()
    post.drop(letter("Hello"))
    clock.advance(seconds=30)
    await room.desk.run_due()
    assert len(post.sent) == 1


async def test_mail_that_is_too_large_is_not_fetched(mailroom, monkeypatch):
    monkeypatch.setattr(imap, "MOST_BYTES", 1000)
    room = mailroom()
    assert await room(letter("Hello " * 200)) == []
    assert "too large" in room.conversations[0].alert


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password_env": "WRONG"}, "did not accept the password"),
        ({"port": free_port()}, "refused"),
        ({"folder": "Nowhere"}, "Nowhere"),
        ({"security": "starttls"}, "CERTIFICATE_VERIFY_FAILED"),
    ],
    ids=lambda each: "".join(each)[:12],
)
async def test_a_mailbox_that_cannot_be_opened_is_a_failing_job_and_loses_nothing(
    mailroom, post, change, cause
):
    await mailroom()()
    secrets = {"DESKHAND_MAIL_PASSWORD": PASSWORD, "WRONG": "hunter2"}
    room = mailroom(mail={"imap": post.settings["imap"] | change}, secrets=secrets)
    assert await room(letter("Hello")) == []
    assert cause in failures(room.desk)[collecting.JOB]
    assert len(await mailroom()()) == 1


async def test_a_reply_waits_out_an_outage_and_a_refusal_reaches_staff(mailroom, post, clock):
    room, post.answer = mailroom(), "451 Later"
    assert await room(letter("Hello")) == []
    post.answer = "250 OK"
    clock.advance(minutes=1)
    [reply] = await mailroom()()
    post.answer = "554 Spam"
    await room(letter("Hello again", answering=reply))
    assert "554" in room.conversations[0].alert


class Provider(StandIn):
    def __init__(self, *tokens):
        super().__init__()
        self.tokens = list(tokens)

    def answer(self, request):
        return Answer(200, {"access_token": self.tokens.pop(0), "expires_in": 3599})


class OAuthOffice(PostOffice):
    async def auth_XOAUTH2(self, server, arguments):
        is_right = b64decode(arguments[1]) == f"user={self.user}\1auth=Bearer {PASSWORD}\1\1".encode()
        if not is_right:
            await server.challenge_auth('{"status": "401"}')
        return AuthResult(success=is_right, handled=False)


@pytest.mark.parametrize("grant", ["client_credentials", "refresh_token"])
async def test_oauth_over_tls_gets_a_new_token_when_one_is_turned_down(
    mailroom, dovecot, clock, monkeypatch, caplog, grant
):
    caplog.set_level(logging.DEBUG, "deskhand")
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(dovecot.certificate, dovecot.home / "key.pem")
    office = OAuthOffice(dovecot, tls_context=tls, require_starttls=True, auth_required=True)
    with office, Provider("revoked", PASSWORD, "revoked", PASSWORD) as provider:
        oauth = {"token_url": provider.url, "client_id": "app", "scope": "mail"}
        mail = office.settings | {"security": "starttls", "username": office.user, "oauth": oauth}
        mail["imap"] |= {"security": "tls", "port": dovecot.tls_port}
        oauth |= {"refresh_token_env": "REFRESH"} if grant == "refresh_token" else {}
        desk = mailroom(mail=mail, secrets={"DESKHAND_MAIL_CLIENT_SECRET": "s3cret", "REFRESH": "r1"}).desk
        office.drop(letter("Hello"), date=clock())
        await collecting.watch(desk)
        for failing in (["mailbox"], ["reply"], []):
            await desk.run_due()
            assert list(failures(desk)) == failing
            clock.advance(minutes=1)
    assert len(office.sent) == 1
    assert provider.requests[0].form.items() >= {"grant_type": grant, "client_secret": "s3cret"}.items()
    assert PASSWORD not in caplog.text


async def test_an_expired_client_secret_is_named_as_the_cause(mailroom):
    with Provider() as provider:
        provider.script("POST", Answer(401, {"error": "invalid_client"}))
        oauth = {"token_url": provider.url, "client_id": "app"}
        room = mailroom(mail={"oauth": oauth}, secrets={"DESKHAND_MAIL_CLIENT_SECRET": "old"})
        await room()
    assert "invalid_client" in failures(room.desk)["mailbox"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "web.url"),
        ({"web": {"url": "http://help.acme.example"}}, "https://"),
        ({"web": {"url": "https://help.acme.example"}, "staff": {"enabled": False}}, 'email = "on"'),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(SetupError, match=message):
        Desk(settings | {"mail": {"sender": "a@acme.example", "imap": {"host": "127.0.0.1"}}})


def test_the_commands_check_and_read_the_mailbox(embedder, starter, post):
    folder = starter("shop")
    with (folder / "desk.toml").open("a") as file:
        file.write(f'\n{post.toml}[web]\nurl = "https://help.acme.example"\n[channels]\nemail = "on"\n')
    (folder / ".env").write_text("DESKHAND_MAIL_PASSWORD=wrong")
    assert "did not accept" in run("doctor", folder, code=1).stdout
    (folder / ".env").write_text(f"DESKHAND_MAIL_PASSWORD={PASSWORD}")
    post.drop(
        letter("Hi,\n\nHope you're well! Where is my laptop?\n\nThanks,\nJohn Doe\nCEO | +1 555 123 4567")
    )
    run("mail", folder)
    [reply] = post.sent
    assert "ORD-5003" in reply.get_content() and "TKT-" not in reply.get_content()
