"""Tells the talk that any assistant makes from statements, which need a source."""

from deskhand.language import Language


def is_chatter(sentence: str, language: Language) -> bool:
    """Whether it is a question, a courtesy or a personal word, and tells nothing of the business."""
    if sentence.endswith("?"):
        return not language.has("rhetorical", sentence)
    if language.starts_with("offers_help", sentence):
        return True
    if language.starts_with("verdict", sentence):
        return False
    return all(_is_idle(clause, language) for clause in sentence.split(","))


def _is_idle(clause: str, language: Language) -> bool:
    if language.has("civility", clause):
        return True
    is_personal = language.starts_with("personal", clause) or len(language.terms(clause)) <= 1
    return is_personal and not language.has("at_stake", clause)
