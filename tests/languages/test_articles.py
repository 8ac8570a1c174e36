import pytest
from helpers import Chat, source

from deskhand import Desk
from deskhand.config import Settings
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.classifier import Classifier, Example
from deskhand.knowledge.collection import Collection
from deskhand.knowledge.embedding import Grasp, WordEmbedder
from deskhand.knowledge.library import Library
from deskhand.language.languages import Languages

RETURNS = {
    "en": "# Returns\n\nYou have 30 days to return an item, and we pay for the label.",
    "es": "# Devoluciones\n\nTiene 30 días para devolver un artículo, y nosotros pagamos la etiqueta.",
    "fr": "# Retours\n\nVous avez 30 jours pour retourner un article, et nous payons l'étiquette.",
    "de": "# Rückgabe\n\nSie können jeden Artikel innerhalb von 30 Tagen kostenlos zurückgeben, ohne Grund.",
}
ASKS = {
    "en": "How many days do I have to return an item?",
    "es": "¿Cuántos días tengo para devolver un artículo?",
    "fr": "Combien de jours est-ce que j'ai pour retourner un article ?",
}
TWINS = {f"{code}/returns.md": RETURNS[code] for code in ASKS}
WARRANTY = "# Zumbo X200 warranty\n\nThe Zumbo X200 has a warranty of two years."
GAZPACHO = "# Gazpacho\n\nEl gazpacho de la casa lleva tomate, pepino y un poco de ajo."
PRINTER = "# Printers\n\nTo add the office printer, open the settings and choose it from the list."
ITALIAN = (
    "# Resi\n\nPuoi restituire un articolo entro trenta giorni dalla consegna, e la spedizione è gratuita."
)
TERSE = "# Zumbo\n\nX200: 230 V."


def written(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def collect(articles, codes=("en", "es", "fr"), cache=None, embedder=None):
    languages = Languages(Settings(languages=list(codes)))
    return Collection(articles, embedder or WordEmbedder(languages.own), languages, Cache(cache)), languages


def found(articles, question, code, codes=("en", "es", "fr")):
    collection, languages = collect(articles, codes)
    passages = Library(collection, languages[code], 0.4).search(question, 3)
    return [passage.source.path for passage in passages if passage.score >= 0.4]


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        *((path, TERSE, "es") for path in ("es/a.md", "help/_es/a.md", "a.es.md", "a_es.md", "ES/a.md")),
        *((path, TERSE, "fr") for path in ("fr-CA/a.md", "fr_FR/a.md", "a.fr-CA.md", "it/fr/a.md")),
        *((path, TERSE, "en") for path in ("a.md", "notes/a.md", "it/a.md", "cafes.md")),
        *(("a.md", RETURNS[code], code) for code in ASKS),
        ("a.md", f"---\nlang: es-MX\n---\n{TERSE}", "es"),
        ("es/a.md", f"+++\nlanguage = 'fr'\n+++\n{RETURNS['en']}", "fr"),
        ("a.md", f"---\nlanguage: [python, 3]\n---\n{RETURNS['en']}", "en"),
        ("a.html", "<html lang='fr-CA'><h1>Zumbo</h1><p>X200: 230 V.</p></html>", "fr"),
        ("a.html", f"<html lang='en'><p>{RETURNS['es']}</p></html>", "es"),
        ("it/a.md", PRINTER, "en"),
        ("es/a.md", PRINTER, "en"),
        ("it/a.md", RETURNS["es"], "es"),
        ("de/a.md", RETURNS["de"], "de"),
        ("a.md", RETURNS["de"], "en"),
        ("it/a.md", ITALIAN, "it"),
        ("a.md", ITALIAN, "en"),
        ("a.md", "# Envíos\n\nEntregamos en 3 días.", "es"),
        ("a.md", "# Languages\n\nYou can read this site in Spanish, please see the menu.", "en"),
        ("it/set-up.md", "# Ports\n\n" + "Printer port 631, mail port 25. " * 3, "en"),
    ],
)
def test_an_articles_language_is_told(tmp_path, path, text, code):
    assert list(collect(written(tmp_path, {path: text}))[0].wings) == [code]


def test_a_tables_rows_are_in_its_language_unless_they_say_otherwise(tmp_path):
    table = (
        "question,answer,language\n¿Cuál es el horario de la tienda?,De lunes a viernes por la mañana.,\n"
        "¿Dónde está la tienda?,En el centro de la ciudad.,\nPayPal,Claro.,\nVisa,Oui.,fr\n"
    )
    collection, languages = collect(written(tmp_path, {"faq.csv": table}))
    assert Library(collection, languages.own, 0.4).counts == {"es": 3, "fr": 1}


@pytest.mark.parametrize("model", ["default", "words"])
async def test_each_customer_is_answered_from_the_article_in_their_language(request, cache, model):
    if model == "default":
        request.getfixturevalue("embedder")
    settings = {"knowledge": {"embedding_model": "words"}} if model == "words" else {}
    async with Desk(settings, articles=TWINS, cache=cache / f"languages-{model}") as desk:
        for code in ("es", "en", "fr"):
            turn = await Chat(desk, code)(ASKS[code])
            assert [each.path for each in turn.sources] == [f"{code}/returns.md"]


def test_an_article_in_the_desks_language_is_better_than_none():
    assert found(TWINS | {"en/warranty.md": WARRANTY}, "¿Y la warranty del Zumbo X200?", "es") == [
        "en/warranty.md"
    ]


def test_an_article_that_only_reads_as_spanish_is_still_found():
    files = {
        "returns.md": RETURNS["en"],
        "menu.md": "# Tacos\n\nTacos de pollo con queso y tacos de la casa.",
    }
    assert found(files, "Do you have tacos?", "en") == ["menu.md"]


def test_a_files_name_is_not_taken_for_a_translations():
    files = {"es/sign-in.md": RETURNS["es"], "en/sign-up.md": WARRANTY}
    assert found(files, "¿Y la warranty del Zumbo X200?", "es") == ["en/sign-up.md"]


@pytest.mark.parametrize("codes", [("en", "es"), ("en",)])
@pytest.mark.parametrize("question", ["Zumbo X200", "Is there a Zumbo X200?", "What is 'Zumbo X200 roto'?"])
def test_an_english_customer_never_gets_the_spanish_twin(codes, question):
    spanish = "# Zumbo X200\n\nSi su Zumbo X200 está roto, llévelo a la tienda y se lo cambiamos por otro."
    files = {"en/zumbo.md": "# Repairs\n\nBring a broken Zumbo or X200 to the shop.", "es/zumbo.md": spanish}
    assert "es/zumbo.md" not in found(files, question, "en", codes)


@pytest.mark.parametrize("codes", [("en",), ("es",), ("fr", "en"), ("en", "es", "fr")])
@pytest.mark.parametrize("folder", ["", "es/"])
def test_articles_all_in_one_language_are_found_whatever_the_desk_speaks(codes, folder):
    files = {f"{folder}returns.md": RETURNS["es"], f"{folder}gazpacho.md": GAZPACHO}
    for code in codes:
        assert found(files, "gazpacho pepino", code, codes) == [f"{folder}gazpacho.md"]


def test_no_folders_name_loses_an_article():
    files = TWINS | {"it/printer.md": PRINTER, "de/returns.md": RETURNS["de"]}
    assert found(files, "How do I add the office printer?", "en") == ["it/printer.md"]
    assert found(files, "Artikel kostenlos zurückgeben", "en") == ["de/returns.md"]
    assert found(files, ASKS["en"], "en") == ["en/returns.md"]


async def test_each_article_is_learnt_once_and_changes_reach_every_language(tmp_path):
    folder, learnt = written(tmp_path / "knowledge", TWINS), []

    def progress(doing, done, total):
        learnt.extend([done] if doing == "Learning articles" else [])

    def desk():
        settings = {"knowledge": {"embedding_model": "words"}}
        return Desk(settings, articles=folder, cache=tmp_path / "cache", progress=progress)

    for order in (("es", "en", "fr"), ("fr", "en", "es")):
        async with desk() as opened:
            for code in order:
                assert source(await Chat(opened, code)(ASKS[code])) == f"{code}/returns.md"
    assert len(learnt) == 3
    async with desk() as opened:
        await Chat(opened, "before")(ASKS["es"])
        written(folder, {"es/returns.md": RETURNS["es"].replace("30", "14")})
        await Chat(opened, "en")(ASKS["en"])
        assert "14 días" in (await Chat(opened, "after")(ASKS["es"])).reply
    assert len(learnt) == 4


def test_a_change_of_languages_sorts_the_articles_again(tmp_path):
    files = {"a.md": RETURNS["es"]}
    assert list(collect(files, ["en"], tmp_path)[0].wings) == ["en"]
    assert list(collect(files, ["en", "es"], tmp_path)[0].wings) == ["es"]


def test_a_start_with_english_articles_loads_no_other_language(tmp_path, monkeypatch):
    collect({"a.md": RETURNS["en"]}, cache=tmp_path)
    asked, load = set(), Languages.__getitem__
    monkeypatch.setattr(Languages, "__getitem__", lambda self, code: asked.add(code) or load(self, code))
    collection, languages = collect({"a.md": RETURNS["en"]}, cache=tmp_path)
    assert Library(collection, languages.own, 0.4).search(ASKS["en"], 3)
    assert asked.isdisjoint({"es", "fr"})


async def test_typos_are_mended_within_the_customers_language(embedder, cache):
    articles = TWINS | {"en/tokens.md": "# Tokens\n\nA certificate or a dromedary is not a token."}
    examples = [("my thermostat is broken", "faults"), ("I want a catalogue", "sales")]
    async with Desk(articles=articles, examples=examples, cache=cache / "languages-default") as desk:
        spanish = await desk.engine.sorter(desk.wiring.languages["es"])
    assert spanish.mend("la etiqeuta") == "la etiqueta"
    for text in ("el certificado del termostato", "un dromedario", "el thermostato", "si pagamos o pagaron"):
        assert spanish.mend(text) == text


def test_the_default_model_is_known_to_read_only_english(embedder):
    languages = Languages(Settings())
    assert [embedder.grasp(languages[code]) for code in ASKS] == [Grasp.NATIVE, Grasp.FOREIGN, Grasp.FOREIGN]


def test_english_examples_are_not_sure_of_a_spanish_message(embedder):
    examples = [
        *(Example(text, "billing") for text in ("I was charged twice", "my invoice is wrong", "refund me")),
        *(Example(text, "security") for text in ("I was hacked", "someone is in my account", "a break-in")),
    ]
    topics = Classifier(examples, embedder, Cache(), 0.9)
    assert not any(topics.guess(text).sure for text in (ASKS["es"], "quiero cambiar mi dirección"))
