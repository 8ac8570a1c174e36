"""How often a chat answers from the right article, and how often from a wrong one."""

import os

from benchmarks.desks import (
    OWN_DATA,
    chat,
    empty_desk,
    has_model,
    logingov_desk,
    multilingual_desk,
    rows,
    share,
)

_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def stackfaq(data, scratch):
    desk = empty_desk(scratch, "faq")
    for faq in rows(data / "stackfaq/faqs.jsonl"):
        article = "\n\n".join([f"# {faq['question']}", *faq["answers"]])
        (desk / "knowledge" / f"{faq['id']}.md").write_text(article, encoding="utf-8")
    queries = rows(data / "stackfaq/queries.jsonl")
    sources = _first_sources(desk, queries)
    marked = [
        (query["faq_id"], source == f"{query['faq_id']}.md")
        for query, source in zip(queries, sources, strict=True)
    ]
    yield f"all: {share(right for _, right in marked)} first source right"
    yield f"odd ids, never tuned on: {share(right for number, right in marked if number % 2)}"


def logingov(data, scratch):
    desk = logingov_desk(data, scratch)
    for name in ("test", "dev"):
        yield f"{name}: {marks(desk, rows(OWN_DATA / f'logingov_{name}.jsonl'))}"


def logingov_languages(data, scratch):
    """The same questions in three languages, put to one desk that holds the articles in all three."""
    models = {
        "default model": None,
        "multilingual model": os.environ.get("MULTILINGUAL_MODEL", _MULTILINGUAL),
    }
    for title, model in models.items():
        desk = multilingual_desk(data, scratch / title, model)
        if not has_model(desk):
            yield f"{title}: it could not be fetched. Set MULTILINGUAL_MODEL to another name, or to a folder."
            continue
        for name in ("test", "dev"):
            for code, questions in _translations(name).items():
                yield f"{title}, {name}, {code}: {marks(desk, questions)}"


def _translations(name):
    """For each language, the questions that were translated, with the right sources in that language."""
    english = rows(OWN_DATA / f"logingov_{name}.jsonl")
    asked = {code: rows(OWN_DATA / f"logingov_{code}_{name}.jsonl") for code in ("es", "fr")}
    original = [{"row": each["row"], "text": english[each["row"]]["text"]} for each in asked["es"]]
    return {
        code: [
            {"text": each["text"], "sources": [f"{code}/{path}" for path in english[each["row"]]["sources"]]}
            for each in questions
        ]
        for code, questions in {"en": original, **asked}.items()
    }


def marks(desk, questions, origins=None):
    """`origins` gives the path that the questions know an article by, where the desk has it under another."""
    sources = [(origins or {}).get(source, source) for source in _first_sources(desk, questions)]
    pairs = list(zip(sources, (each["sources"] for each in questions), strict=True))
    right = share(source in wanted for source, wanted in pairs if wanted)
    wrong = share(source is not None and source not in wanted for source, wanted in pairs)
    return f"{right} of the answerable get the right source; {wrong} of all get a wrong answer"


def _first_sources(desk, questions):
    turns = chat(desk, [question["text"] for question in questions])
    return [turn["sources"][0]["path"] if turn["sources"] else None for turn in turns]
