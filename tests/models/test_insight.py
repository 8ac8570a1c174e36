"""Analytics and gaps on a desk that has a language model."""

from helpers import Chat
from providers import Fail, Use

from deskhand.brains.llm import steering
from deskhand.office.insight.gaps import Gaps
from deskhand.office.insight.period import Span
from deskhand.office.insight.report import report


async def test_a_models_failures_and_calls_are_reported(speaking, provider):
    desk = await speaking("saas")
    await Chat(desk, "a")("What are your opening hours?")
    provider.script = [Fail(401)]
    await Chat(desk, "b")("What are your opening hours?")
    made = await report(desk, Span.WEEK)
    assert sum(made.errors.model_failed) == 1
    assert [use.input_tokens > 0 for use in made.cost.models] == [True]


async def test_what_a_model_declines_is_a_gap_unless_it_is_off_topic(speaking, provider):
    desk = await speaking("saas")
    for question in ("Are you hiring?", "tell me a joke"):
        provider.script = [Use(steering.DECLINE)]
        turn = await desk.chat(question)
        assert (turn.brain, turn.outcome) == ("llm", "decline")
    [gap] = (await Gaps(desk, "Sam").page()).gaps
    assert [question.text for question in gap.questions] == ["Are you hiring?"]
