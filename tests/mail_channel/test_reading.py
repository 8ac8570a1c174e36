import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.channels.email import courtesies
from deskhand.channels.email.quotes import without_quotes
from deskhand.channels.email.reading import read
from deskhand.language import Language

LANGUAGES = [Language(code) for code in ("en", "es", "fr")]
OWN = "It came broken."


@pytest.mark.parametrize(
    "text",
    [
        f"{OWN}\n\nOn Tue, 2 Mar 2027 at 09:15, Acme <help@acme.example> wrote:\n\n> Shall I?\n>\n> > Refund",
        f"{OWN}\n\nOn Tue, 2 Mar 2027 at 09:15 Acme Store\n<help@acme.example>\nwrote:\n\n> Shall I?",
        f"{OWN}\n2027年3月2日 9:15 Acme <help@acme.example>:\n> Shall I?",
        f"Le 02/03/2027 à 09:15, Acme a écrit :\n> Shall I?\n{OWN}",
        f"{OWN}\n\nEl 2 mar 2027, a las 9:15, Acme <help@acme.example> escribió:\n\nShall I?",
        f"{OWN}\n> On 2 Mar 2027, at 09:15, Acme wrote:\n>\n> Shall I?",
        f"{OWN}\n\n-----Original Message-----\nFrom: Acme\nTo: Ann\nSent: 2 March 2027 09:15\n\nShall I?",
        f"{OWN}\n________\n*Von:* Acme\n*Gesendet:* Dienstag, 2. März 2027\n*An:* Ann\n\nShall I?",
        f"{OWN}\n\nDe : Acme\nEnvoyé : mardi 2 mars 2027 09:15\nÀ : Ann\nObjet : Re\n\nShall I?",
    ],
)
def test_a_quotation_goes(text):
    assert without_quotes(text) == OWN


@pytest.mark.parametrize(
    "text",
    [
        "From: Ann <ann@example.com>\nSubject: Help\n\nMessage Body:\nIt came broken.",
        "I ordered on 2 March 2027 and got these:\n- a mug\n- a lamp",
        "On 2 March 2027 your driver wrote:\nleft with a neighbour. Which one?",
        "It is late by\n>5 days",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert without_quotes(text) == text


def test_answers_between_quotations_stay():
    assert without_quotes("> Which order?\n5003\n> Why?\nBroken") == "5003\nBroken"


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        (f"Hi team,\n\n{OWN}\n\nKind regards,\n\nAnn Lee\nHead of Sales\n+1 555 0100", OWN),
        (f"{OWN}\n-- \nAsk me about our offers, which are the best in town", OWN),
        (f"{OWN}\n\nSent from my iPhone", OWN),
        (f"{OWN}\nThanks, Ann Lee", OWN),
        (f"Dear Sir or Madam,\nI hope this email finds you well. {OWN} Please advise.\nAnn", OWN),
        (f"{OWN}\n\nThis email and any files sent with it are confidential.", OWN),
        ("Bonjour,\n\nIl est cassé.\n\nCordialement,\nAnne", "Il est cassé."),
        ("Hola,\nLlegó roto.\nUn saludo,\nAna\nEnviado desde mi iPhone", "Llegó roto."),
        (f"{OWN}\n\nThanks,\nAnn\n\nP.S. It is order 5003.", f"{OWN}\n\nP.S. It is order 5003."),
        (f"{OWN}\nThanks\nOrder 5003", f"{OWN}\nThanks\nOrder 5003"),
        (
            f"{OWN}\nThanks\nAlso, can you send me a new one?",
            f"{OWN}\nThanks\nAlso, can you send me a new one?",
        ),
        ("Hi, cancel it\nplease", "Hi, cancel it\nplease"),
        ("Hello\n\nSent from my iPhone", "Hello"),
        ("Thanks!", "Thanks!"),
        (f"{'word ' * 13}and\nmore\n- one\n- two", f"{'word ' * 13}and more\n- one\n- two"),
    ],
)
def test_the_request_is_parted_from_its_courtesies(text, request_):
    assert courtesies.split(text, LANGUAGES, "Ann Lee <ann@example.com>")[0] == request_


@pytest.mark.parametrize(
    "raw",
    [
        "Subject: Café\n\nCafé is cold".encode(),
        "Subject: Café\nContent-Type: text/plain; charset=US-ASCII\n\nCafé is cold".encode(),
        b"Subject: =?latin1?q?Caf=E9?=\nContent-Type: text/plain; charset=windows-1252\n\nCaf\xe9 is cold",
        b"Subject: AW: =?utf-8?b?Q2Fmw6k=?=\nContent-Type: text/html\n\n<title>x</title><style>p{}</style>"
        b"<p>Caf&eacute;\n<b>is</b>&nbsp;cold</p>"
        b"<div>On 2 Mar 2027, Acme wrote:</div><blockquote>Hi</blockquote>",
    ],
)
def test_any_encoding_reads_the_same(raw):
    mail = read(raw, "help@acme.example")
    assert (mail.subject, without_quotes(mail.text)) == ("Café", "Café is cold")


HEADERS = ["From", "Reply-To", "Subject", "Message-ID", "References", "Content-Type", "Auto-Submitted"]
PIECES = [
    b"<",
    b">",
    b"@",
    b"a",
    b'"',
    b"(",
    b",",
    b";",
    b"\xff",
    b"=?utf-8?b?",
    b"?=",
    b"\n ",
    b"\0",
    b"*0*=",
]


@given(
    st.dictionaries(st.sampled_from(HEADERS), st.lists(st.sampled_from(PIECES)).map(b"".join)), st.binary()
)
def test_nothing_breaks_the_reader_or_gives_an_address_that_is_two(headers, body):
    mail = read(
        b"".join(b"%b: %b\n" % (k.encode(), v) for k, v in headers.items()) + b"\n" + body, "h@a.example"
    )
    courtesies.split(without_quotes(mail.text or ""), LANGUAGES, mail.name)
    assert mail.sender is None or (mail.sender.count("@") == 1 and mail.sender.isprintable())
    assert b"\n" not in mail.subject.encode()
