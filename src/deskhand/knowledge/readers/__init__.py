"""Reads help articles. Each kind of file is first turned into HTML, and `page` does the rest for all."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from deskhand.errors import InputError
from deskhand.knowledge.article import Article
from deskhand.knowledge.readers import markdown, plain, questions, word
from deskhand.knowledge.readers.page import Page, to_article
from deskhand.sheets import read_bytes, read_text

_MOST_TEXT_BYTES = 5_000_000
_MOST_DOCUMENT_BYTES = 50_000_000


def read_articles(file: Path, path: str, base_url: str = "") -> list[Article]:
    """The articles in a file, whose place within knowledge/ is `path`. A table holds many; a draft, none."""
    try:
        pages = _pages(file)
        articles = [article for page in pages if (article := to_article(page, path, base_url))]
    except InputError:
        raise
    except Exception as error:  # Each parser has its own ways to fail, and one file must not stop a desk.
        raise InputError(f"it is damaged or too deeply nested ({type(error).__name__}).") from error
    if pages and not articles:
        raise InputError("it has no text of its own, only pictures, links or nothing.")
    return [_with_file_name(articles[0])] if len(articles) == 1 else articles


def read_markdown(text: str, path: str, base_url: str = "") -> list[Article]:
    return [article for page in markdown.pages(text) if (article := to_article(page, path, base_url))]


def _with_file_name(article: Article) -> Article:
    """A file is often named for what its readers ask, as in forgot-your-password.md."""
    named = re.findall(r"[^\W\d_]+", PurePosixPath(article.source.path).stem)
    return replace(article, questions=(*article.questions, " ".join(named))) if len(named) > 1 else article


def _pages(file: Path) -> list[Page]:
    match file.suffix.lower():
        case ".md" | ".markdown" | ".mdx":
            return markdown.pages(read_text(file, _MOST_TEXT_BYTES))
        case ".html" | ".htm":
            return [Page(read_text(file, _MOST_TEXT_BYTES))]
        case ".txt" | ".text":
            return [Page(plain.html(read_text(file, _MOST_TEXT_BYTES)))]
        case ".pdf":
            from deskhand.knowledge.readers import pdf  # It loads PDFium, which most desks never need.

            return [pdf.page(read_bytes(file, _MOST_DOCUMENT_BYTES))]
        case ".docx":
            return [word.page(read_bytes(file, _MOST_DOCUMENT_BYTES))]
        case ".csv" | ".tsv" | ".xlsx" | ".json" | ".jsonl":
            return questions.pages(file)
    raise InputError("this kind of file cannot be read. Save it as Markdown, HTML, text, PDF or .docx.")
