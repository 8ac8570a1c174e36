import pytest
from helpers import Chat, source

from deskhand import Desk
from deskhand.config import Settings
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.collection import Collection
from deskhand.knowledge.embedding import WordEmbedder
from deskhand.language.languages import Languages

RETURNS = "How long do I have for returns?"


@pytest.fixture
def articles(tmp_path):
    folder = tmp_path / "knowledge"
    (folder / "policy").mkdir(parents=True)
    (folder / "policy/returns.md").write_text("# Returns\n\nYou have 30 days to return an item.")
    (folder / "shipping.md").write_text("# Shipping\n\nParcels arrive within a week.")
    return folder


@pytest.fixture(params=["model", "words"])
async def desk(request, articles, cache):
    if request.param == "model":
        request.getfixturevalue("embedder")
    settings = {"knowledge": {"embedding_model": "words"}} if request.param == "words" else {}
    async with Desk(settings, articles=articles, cache=cache / request.param) as desk:
        yield desk


async def test_an_answer_names_its_source(desk):
    turn = await desk.chat(RETURNS)
    assert (source(turn), turn.sources[0].title) == ("policy/returns.md", "Returns")
    assert turn.reply.endswith("You have 30 days to return an item.\n\nSource: Returns")


async def test_changed_added_and_deleted_articles_take_effect_at_once(desk, articles):
    await desk.chat(RETURNS)
    (articles / "policy/returns.md").write_text("# Returns\n\nYou have 14 days to return an item.")
    assert "14 days" in (await desk.chat(RETURNS)).reply
    (articles / "policy/returns.md").unlink()
    assert source(await desk.chat(RETURNS)) is None
    (articles / "gifts.txt").write_text("Gift cards\n\nGift cards never expire.")
    assert source(await desk.chat("Do gift cards expire?")) == "gifts.txt"


async def test_an_unreadable_article_is_named_once_and_skipped(desk, articles, caplog):
    (articles / "broken.pdf").write_text("not a PDF")
    for _ in range(2):
        assert source(await desk.chat(RETURNS)) == "policy/returns.md"
    assert sum("Skipped broken.pdf" in message for message in caplog.messages) == 1


def test_only_changed_articles_are_embedded_again(articles, language, tmp_path):
    embedded = []

    class Watched(WordEmbedder):
        def compute(self, text):
            embedded.append(text)
            return super().compute(text)

    Collection(articles, Watched(language), Languages(Settings()), Cache(tmp_path / "cache"))
    (articles / "shipping.md").write_text("# Shipping\n\nParcels arrive within a day.")
    embedded.clear()
    Collection(articles, Watched(language), Languages(Settings()), Cache(tmp_path / "cache"))
    assert "within a day" in " ".join(embedded)
    assert "30 days" not in " ".join(embedded)


def test_a_damaged_cache_costs_only_time(articles, word_embedder, tmp_path):
    Collection(articles, word_embedder, Languages(Settings()), Cache(tmp_path / "cache"))
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:100])
    assert (
        len(
            Collection(articles, word_embedder, Languages(Settings()), Cache(tmp_path / "cache"))
            .wings["en"]
            .entries
        )
        == 2
    )


async def test_a_reply_is_the_part_that_answers_with_its_steps_intact(embedder, cache):
    steps = "\n".join(
        f"{n}. Hold button {n} until its light blinks twice, then let it go." for n in range(1, 13)
    )
    history = "Our founders began making kettles in a shed by the river. " * 30
    manual = f"# Kettle\n\n## History\n\n{history}\n\n## Descaling\n\nTo remove limescale:\n\n{steps}"
    async with Desk(articles={"kettle.md": manual}, cache=cache / "model") as desk:
        reply = (await Chat(desk)("how do I descale my kettle?")).reply
    assert steps in reply
    assert "founders" not in reply
