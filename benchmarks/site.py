"""Whether articles that are imported from a site answer as well as the files that the site was made of."""

import re
import threading
from collections import Counter
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from benchmarks import layouts
from benchmarks.answers import marks
from benchmarks.desks import OWN_DATA, empty_desk, logingov_desk, rows, run
from deskhand.knowledge.excerpts import prose
from deskhand.knowledge.readers import markdown, read_articles, read_markdown

# Each layout, and whether its site has a sitemap.
_SITES = {layouts.semantic: True, layouts.divs: False, layouts.tables: False}


class Page(NamedTuple):
    file: str
    path: str
    title: str
    html: str
    teaser: str


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def site(data, scratch, sets=("test", "dev")):
    files = logingov_desk(data, scratch / "files")
    pages = [_page(file, files / "knowledge") for file in sorted((files / "knowledge").rglob("*.md"))]
    # One page holds only a search form.
    articles = [page.file for page in pages if page.teaser]
    for name in sets:
        yield f"files, {name}: {_marks(files, name, {})}"
    for layout, has_sitemap in _SITES.items():
        desk, root = empty_desk(scratch / layout.__name__, "faq"), scratch / f"{layout.__name__}-site"
        with _served(root) as url:
            _publish(pages, layout, root, url if has_sitemap else None)
            run("import", desk, "site", url)
        origins = _origins(desk, {url + page.path: page.file for page in pages})
        fidelity = _fidelity(desk, files, articles, origins)
        yield f"{layout.__name__}: {len(origins)} articles of {len(articles)}; {fidelity}"
        for name in sets:
            yield f"{layout.__name__}, {name}: {_marks(desk, name, origins)}"


def _page(file, knowledge):
    """At the address that the real site gives it."""
    text, path = file.read_text(encoding="utf-8"), file.relative_to(knowledge).as_posix()
    [page] = markdown.pages(text)
    teaser = "".join(prose(article.sections[0].blocks[0])[:140] for article in read_markdown(text, path))
    address = f"/{markdown.front_matter(text)[0]['permalink'].strip('/')}/"
    return Page(path, address, page.title, page.html, teaser)


def _publish(pages, layout, root, url):
    home = Page("", "/", "Help center", "<p>Choose a topic.</p>", "")
    for page in [home, *pages]:
        section = [other for other in pages if other.file.split("/")[0] == page.file.split("/")[0]]
        tops = list({other.file.split("/")[0]: other for other in pages}.values())
        related = [other for other in section or pages if other != page][:3]
        (folder := root / page.path.strip("/")).mkdir(parents=True, exist_ok=True)
        (folder / "index.html").write_text(layout(page, tops + section, related), encoding="utf-8")
    if url:
        entries = "".join(f"<url><loc>{url}{page.path}</loc></url>" for page in pages)
        (root / "sitemap.xml").write_text(f"<urlset>{entries}</urlset>", encoding="utf-8")


@contextmanager
def _served(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _origins(desk, files_by_url):
    """For each imported article, the file that its page was made of."""
    paths = [file.relative_to(desk / "knowledge").as_posix() for file in (desk / "knowledge").rglob("*.md")]
    return {path: files_by_url.get(_article(desk, path).source.url, "") for path in paths}


def _article(desk, path):
    return read_articles(desk / "knowledge" / path, path)[0]


def _words(article):
    texts = [
        article.source.title,
        *(text for part in article.sections for text in (*part.headings, *part.blocks)),
    ]
    return Counter(re.findall(r"\w+", prose("\n".join(texts))))


def _fidelity(desk, files, articles, origins):
    pairs = [
        (_words(_article(desk, path)), _words(_article(files, origin)) if origin in articles else Counter())
        for path, origin in origins.items()
    ]
    whole = sum(_words(_article(files, path)).total() for path in articles)
    kept, added = (
        sum((got & had).total() for got, had in pairs),
        sum((got - had).total() for got, had in pairs),
    )
    return f"{kept / whole:.1%} of the files' words kept, and {added / whole:.1%} added"


def _marks(desk, name, origins):
    return marks(desk, rows(OWN_DATA / f"logingov_{name}.jsonl"), origins)
