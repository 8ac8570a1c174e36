"""Tells a plain yes and a plain no from everything else."""

import re

from deskhand.language.language import Language, plain


def yes_or_no(text: str, language: Language) -> bool | None:
    """True for an unqualified yes, False for a plain no, and None for a message that says anything more.

    Every word must be on a list. Looking for a "but" or an "if" instead would pass
    each qualification that nobody thought of, and here a wrong yes moves money.
    """
    yes, no, polite = (language.marker(name) for name in ("yes", "no", "polite"))
    # "No" comes first, so that "not sure" and "dont do it" are never taken apart into a yes.
    left, noes = re.subn(no, " ", plain(text))
    left, yeses = re.subn(yes, " ", left)
    if re.sub(polite, " ", left).strip():
        return None
    if noes:
        return False
    return True if yeses and not re.search(r"[^\w\s.,!'’:;)\-–—👍🙏🙂😊✅]", text) else None
