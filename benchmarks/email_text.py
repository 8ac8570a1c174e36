"""Whether a reply, as each mail client writes it, is told from the letter that it quotes."""

from benchmarks.desks import rows, share
from deskhand.channels.email import courtesies
from deskhand.channels.email.quotes import without_quotes
from deskhand.channels.email.reading import read
from deskhand.language import Language


def email_text(data, scratch):
    folder, unquoted, unsigned = data / "email_replies", [], []
    for row in rows(folder / "expected.jsonl"):
        mail = read((folder / row["file"]).read_bytes(), "help@example.com")
        own = without_quotes(mail.text)
        unquoted.append(own.split() == row["reply"].split())
        # The labels keep a signature, below the one line that was typed.
        request, _ = courtesies.split(own, [Language()], mail.name)
        unsigned.append(request == row["reply"].splitlines()[0].strip())
    yield f"without quotations: {share(unquoted)}"
    yield f"without signatures too: {share(unsigned)}"
