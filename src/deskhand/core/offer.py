"""The answer to "Would you like me to pass you to a person?"."""

from deskhand.core.draft import Draft
from deskhand.core.handoff import hand_over
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Handoff
from deskhand.language import Language, Phrase
from deskhand.language.text import clauses
from deskhand.language.yes_no import leaning, yes_or_no


async def settle_offer(draft: Draft) -> bool:
    text, language = draft.text, draft.wiring.language
    answer = yes_or_no(text, language)
    # "All good" agrees to a read-back, but turns down an offer of help.
    if answer and language.has("content", text) and not language.has("yes", text):
        answer = False
    if answer is None:
        draft.closing.wants_person = leaning(text, language)
        if not (draft.closing.wants_person and _only_explains(text, language)):
            return False
        draft.state.case.hear(text, language)
    if answer is False:
        draft.say(Phrase("chat.acknowledged"), Outcome.ANSWER)
    else:
        await hand_over(draft, Handoff(Reason.PERSON))
    return True


def _only_explains(text: str, language: Language) -> bool:
    """Whether the yes stands by itself and nothing else is asked for, as it is in "yes, cancel my order"."""
    said = clauses(text)
    return any(yes_or_no(each, language) for each in said) and not any(
        language.starts_with("request", each) and not language.starts_with("own", each)
        for each in said
        if not yes_or_no(each, language)
    )
