import time

import pytest

from deskhand.language.yes_no import yes_or_no


def each(listed):
    return pytest.mark.parametrize("text", [text.strip() for text in listed.split("|")])


@each("""yes | Yes please | go ahead | yep, thanks | OK! | that's right 👍 | sure, why not |
    yes, go ahead and do it please | please proceed | yes it is | Sure is. | that's it | you've got it right |
    all good | Everything looks good to me. | the details are totally correct | that's what I ordered |
    yep, no issues | looks good, no changes | yes, thanks for checking | yes, it's fine | yes, that's all |
    Let me see. Yes. | yes, and thank you | yess | yeahh | okey | looks goood | 👍 | 👍🏽 |
    no problem, go ahead""")
def test_a_plain_yes(language, text):
    assert yes_or_no(text, language) is True


@each("""no | not yet | yeah, no | no thanks | yes... wait | don't do it | please do not | nooo | I'm good |
    I am all good | it's fine, leave it | no, that's fine | do not go ahead""")
def test_a_plain_no(language, text):
    assert yes_or_no(text, language) is False


@each("""yes but only the charger | yes if it's free | ok what about the mouse | yes 2 | ok bye |
    yes, a latte | not sure | not correct | that's all wrong | it is a lot | yes, no, changes |
    no, that's right | no, all good | ok, I can do it | yes, cancel it |
    yes 👎 | 👍👎 | thanks | great, thanks | thanks for checking | no problem | .""")
def test_anything_more_or_less_is_neither(language, text):
    assert yes_or_no(text, language) is None


@each("did I say yes? | yes? | 👍? | is it correct | does that look right | that right | everything ok")
def test_a_question_is_no_yes_with_or_without_its_mark(language, text):
    assert yes_or_no(text, language) is None


@each("""yeah right | Yeahh, right. | please correct | correct it | ok... | yes and | ok let me check |
    it's fine | that's okay, thanks | all good now | ok, that's all | no changes""")
def test_what_may_mean_something_else_is_no_yes(language, text):
    assert yes_or_no(text, language) is None


@pytest.mark.parametrize(
    ("verb", "text", "answer"),
    [
        ("refund", "yes, refund it", True),
        ("refund", "refund it please", True),
        ("Refund", "yes please refund the order", True),
        ("refund", "go ahead with the refund", True),
        ("refund", "yes, process the refund", True),
        ("refund", "don't refund it", False),
        ("refund", "ok, no refund", False),
        ("refund", "refund", None),
        ("refund", "refund the mouse", None),
        ("refund", "refund it?", None),
        ("refund", "no, refund it", None),
        ("refund", "yes, cancel it", None),
        ("refund", "yes, return it", None),
        ("cancel", "yes, cancel it", True),
        ("cancel", "yes cancel the order", True),
        ("cancel", "go ahead and cancel it", True),
        ("cancel", "go ahead with the cancellation", True),
        ("cancel", "cancel", None),
        ("cancel", "cancel it", None),
        ("cancel", "cancel that please", None),
        ("cancel", "yes, cancel my account", None),
        ("close", "yes, close my account", True),
        ("close", "yes close it", True),
        ("change", "yes, change it", True),
        ("change", "change it", None),
        ("change", "looks good, change it", None),
        ("change", "sure, no changes", False),
        (".*", "yes, anything", None),
    ],
)
def test_the_questions_verb_may_be_repeated(language, verb, text, answer):
    assert yes_or_no(text, language, echoes={verb}) is answer


@pytest.mark.parametrize("unit", ["y ", "it is all ", "👍 ", "."])
@pytest.mark.parametrize("length", [190, 8000])
def test_a_long_message_is_soon_refused(language, unit, length):
    started = time.process_time()
    assert yes_or_no(unit * (length // len(unit)) + " but", language) is None
    assert time.process_time() - started < 1
