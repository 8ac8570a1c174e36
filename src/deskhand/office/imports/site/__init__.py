"""Keeps a copy of a public help centre under knowledge/. All of it is read before any file changes."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from deskhand.errors import InputError
from deskhand.knowledge.embedding import Progress, no_progress
from deskhand.office.imports.site.articles import Article, articles
from deskhand.office.imports.site.crawl import Crawl
from deskhand.office.imports.site.fetching import Fetcher
from deskhand.office.imports.site.files import Files, Imported
from deskhand.office.imports.site.limits import Limits
from deskhand.office.imports.site.misses import Miss, NoArticle, Unread
from deskhand.office.imports.site.report import SiteReport
from deskhand.office.imports.site.scope import Scope, first_address, is_sitemap

__all__ = ["Limits", "SiteReport", "import_site"]

_FEW_REMOVALS = 5
_MOST_REASONS = 12


def import_site(
    knowledge: Path,
    address: str,
    *,
    limits: Limits | None = None,
    skip: Iterable[str] = (),
    prune: bool = False,
    dry_run: bool = False,
    progress: Progress = no_progress,
    sleep: Callable[[float], None] = time.sleep,
) -> SiteReport:
    """Adds, updates and removes articles. If none can be read, it changes nothing and raises InputError."""
    start, limits = first_address(address), limits or Limits()
    with closing(Fetcher(limits, sleep)) as fetcher:
        crawl = Crawl(start, Scope.under(start, tuple(filter(None, skip))), fetcher, limits, progress)
        crawl.explore()
        files = Files(knowledge, crawl.scope)
        old = files.imported()
        unlisted = _unlisted(crawl, old)
        # Only the site's answer for the page itself can show that an article is gone.
        crawl.visit(url for url in old if crawl.scope.page(url))
    pages = {**crawl.misses, **articles(crawl, old, progress), **unlisted}
    found = {url: page for url, page in pages.items() if isinstance(page, Article)}
    report = _begin_report(crawl, pages, dry_run)
    if not found:
        raise InputError(
            "\n".join([f"No article was found at {start}. Nothing was changed.", *report.details()])
        )
    lost = {url: file for url, file in old.items() if url not in found}
    gone = [url for url in lost if not crawl.stopped and _is_gone(url, crawl, pages)]
    if lost and crawl.stopped:
        report.remarks.append("A run that stops early removes nothing.")
    if len(gone) > _FEW_REMOVALS and len(gone) - len(found.keys() - old.keys()) > len(old) / 2 and not prune:
        report.remarks.append(f"{len(gone):,} articles seem gone, which is over half. --prune removes them.")
        gone = []
    _save(found, old, files, report)
    _remove(lost, set(gone), files, report)
    return report


def _unlisted(crawl: Crawl, old: Iterable[str]) -> dict[str, Miss]:
    """Articles that a sound sitemap has dropped and no page links to, even if they are still served."""
    if not (crawl.is_whole and crawl.listing.pages):
        return {}
    met = {*crawl.listing.pages, *crawl.linked, *crawl.documents, *crawl.redirects, *crawl.misses}
    return {url: NoArticle("no longer in the sitemap or linked") for url in old if url not in met}


def _is_gone(url: str, crawl: Crawl, pages: Mapping[str, Article | Miss]) -> bool:
    if crawl.scope.page(url) is None:
        return True
    end = pages.get(crawl.destination(url))
    if url not in crawl.redirects or isinstance(pages.get(url), NoArticle):
        return isinstance(pages.get(url), NoArticle)
    # A temporary redirect may lead to a notice of an outage. One that only adds a slash does not.
    is_moved = crawl.redirects[url].is_permanent or crawl.destination(url).rstrip("/") == url.rstrip("/")
    return is_moved and end is not None and not isinstance(end, Unread)


def _save(
    found: Mapping[str, Article], old: Mapping[str, Imported], files: Files, report: SiteReport
) -> None:
    for url, article in sorted(found.items()):
        file = old.get(url)
        if file and not files.differs(article, file):
            report.counts["unchanged"] += 1
        elif file and file.is_edited:
            report.counts["kept"] += 1
            report.notes["Changed on the site, but kept as you edited it"].append(str(file.path))
        else:
            report.counts["updated" if file else "added"] += 1
            if not report.dry_run:
                files.write(article, file)


def _remove(lost: Mapping[str, Imported], gone: set[str], files: Files, report: SiteReport) -> None:
    for url, file in lost.items():
        if url in gone and not file.is_edited:
            report.counts["removed"] += 1
            report.notes["Removed"].append(url)
            if not report.dry_run:
                files.remove(file)
        else:
            report.counts["kept"] += 1
            why = "Gone from the site, but kept as you edited it" if url in gone else "Kept as it was"
            report.notes[why].append(str(file.path))


def _begin_report(crawl: Crawl, pages: Mapping[str, Article | Miss], dry_run: bool) -> SiteReport:
    report = SiteReport(dry_run)
    for url, fault in crawl.listing.faults.items():
        report.notes[f"Sitemap not read, {fault}"].append(url)
    for url, page in pages.items():
        if isinstance(page, Miss) and not is_sitemap(url):
            note = f"{'Not read' if isinstance(page, Unread) else 'Passed over'}, {page}"
            is_shown = note in report.notes or len(report.notes) < _MOST_REASONS
            report.notes[note if is_shown else "Not imported, for other reasons"].append(url)
    for url, why in crawl.passed_over.items():
        if url not in pages:
            report.notes[f"Not followed, {why}"].append(url)
    if len(crawl.documents) == 1 and crawl.scope.path != "/" and not crawl.stopped:
        report.remarks.append(f"Only pages under {crawl.scope} are read. For more, give a shorter address.")
    if crawl.stopped:
        report.remarks.append(f"It stopped early: {crawl.stopped}.")
    return report
