import shutil

import pytest
from standins.server import DROP, HANG, Answer
from standins.website import ARTICLES, home, page, redirect, served

ALL = set(ARTICLES)
MANY = {f"/part-{name}": (f"Part {name}", f"Part {name} is sold singly.") for name in "abcdefghijklmn"}
NOTICE = page("Down for maintenance", "We will be back soon.")


def edit(file, old, new):
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


def test_it_adds_updates_and_removes_as_the_dry_run_says(site, load):
    load()
    before = load.snapshot()
    site.publish(ARTICLES | {"/returns": ("Returns", "You now have 60 days."), "/new": ("New", "It is new.")})
    del site.pages["/warranty"]
    dry = load(dry_run=True)
    assert load.snapshot() == before
    assert dry == f"{load()}\nThis was a dry run. Nothing was changed."
    assert dry.startswith("Articles: 1 added, 1 updated, 2 unchanged, 1 removed.")
    assert load.paths == ALL - {"/warranty"} | {"/new"}
    assert (load.title("/returns"), load.text("/returns")) == ("Returns", "You now have 60 days.")


@pytest.mark.parametrize(
    "change",
    [
        {"/returns": Answer(410)},
        {"/returns": redirect("/delivery")},
        {"/returns": page("Page not found", "Sorry, we cannot find that page.")},
        {"/robots.txt": "User-agent: *\nDisallow: /returns"},
    ],
    ids=["410", "merged", "404 in words", "robots"],
)
def test_an_article_that_is_gone_is_removed(site, load, change):
    load()
    site.pages |= change
    load()
    assert load.paths == ALL - {"/returns"}


def test_an_unlinked_article_stays_until_the_sitemap_drops_it(site, load):
    load()
    site.pages["/"] = home(*ALL - {"/returns"})
    load()
    assert load.paths == ALL
    site.pages["/sitemap.xml"] = site.sitemap(*ALL - {"/returns"})
    load()
    assert load.paths == ALL - {"/returns"}


def test_files_that_people_wrote_are_never_touched(site, load):
    folder = load.folder / site.url.removeprefix("http://").replace(":", "-")
    folder.mkdir(parents=True)
    (load.folder / "hours.md").write_text("# Hours\n\nNine to five.")
    (folder / "returns.md").write_text("# Our own returns\n\nAsk Sam.")
    (folder / "mine.md").write_text(f"---\nurl: {site.url}/gone\n---\n# Mine\n\nBy hand.")
    own = load.snapshot()
    load()
    assert load.paths == {*ALL, "/gone"}
    del site.pages["/returns"]
    assert "1 removed" in load(prune=True)
    assert own.items() <= load.snapshot().items()


def test_an_edited_or_renamed_file_becomes_the_owners(site, load):
    load()
    edit(load.file("/returns"), "45 days", "50 days")
    edit(load.file("/warranty"), "title: Frame warranty", "title: Our promise")
    load.file("/delivery").rename(load.file("/delivery").with_name("post.md"))
    before = load.snapshot()
    site.pages |= {"/returns": page("Returns", "Now 60 days."), "/delivery": page("Post", "Now a week.")}
    del site.pages["/warranty"]
    assert "kept as you edited it" in load()
    assert load.snapshot() == before


def test_added_questions_line_endings_and_a_copy_do_not_stop_an_update(site, load):
    load()
    file = load.file("/returns")
    edit(file, "title:", "questions: [Can I send it back]\ntitle:")
    edit(file, "\n", "\r\n")
    copy = shutil.copy(file, file.with_name("a-copy.md"))
    site.pages["/returns"] = page("Returns", "You now have 60 days.")
    assert "1 updated" in load()
    assert "60 days" in file.read_text() and "Can I send it back" in file.read_text()
    assert "45 days" in copy.read_text()


def test_two_parts_of_one_site_leave_each_other_alone(site, load):
    site.pages |= {"/a/": page("Bells", "Bells ring."), "/b/": page("Locks", "Locks lock.")}
    load("/a/")
    load("/b/")
    assert load.paths == {"/a/", "/b/"}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Answer(500), "answered 500"),
        (Answer(429), "answered 429"),
        (Answer(401), "needs a sign-in"),
        (Answer(403), "answered 403"),
        (Answer(302), "answered 302"),
        (redirect("/login?next=returns", 302), "needs a sign-in"),
        (redirect("/delivery", 302), "Kept as it was"),
        (HANG, "no answer within 1 seconds"),
        (DROP, "could not be fetched"),
        (served(""), "empty"),
        (served(page("Returning", "You can"), **{"Content-Length": 9999}), "could not be fetched"),
        (served("not gzip", **{"Content-Encoding": "gzip"}), "could not be fetched"),
        (served(bytes(range(256)) * 9), "not text"),
        (served('{"error": "busy"}', "application/json"), "not a web page"),
        (served("<div id=app>Loading…</div><script src=a.js></script>"), "needs JavaScript"),
        (served(NOTICE), "notice of a fault"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_that_fails_keeps_its_article(site, load, fault, cause):
    site.pages["/login?next=returns"] = '<h1>Sign in</h1><input type="password">'
    load()
    before = load.snapshot()
    site.script("GET /returns", fault, fault, fault)
    report = load(request_seconds=1 if fault is HANG else 20)
    assert report.startswith("Articles: 0 added, 0 updated, 3 unchanged, 0 removed, 1 kept.")
    assert cause in report
    assert load.snapshot() == before


@pytest.mark.parametrize(
    "everywhere",
    [Answer(503), Answer(404), NOTICE, page("Parked", "This domain is for sale."), redirect("/", 302)],
    ids=["503", "404", "notice", "parked", "loop"],
)
def test_an_outage_changes_nothing(site, load, everywhere):
    load()
    before = load.snapshot()
    site.pages, site.otherwise = {"/robots.txt": Answer(404)}, lambda address: everywhere
    assert "Nothing was changed." in load.refusal()
    assert load.snapshot() == before


def test_a_run_that_stops_early_removes_nothing(site, load):
    load()
    del site.pages["/returns"]
    assert "removes nothing" in load(pages=3)
    assert load.paths == ALL


def test_a_failing_part_of_the_sitemap_removes_nothing(site, load):
    load()
    site.pages |= {
        "/": home(),
        "/sitemap.xml": site.sitemap("/a.xml", "/b.xml", index=True),
        "/a.xml": site.sitemap("/returns"),
        "/b.xml": Answer(502),
    }
    assert "4 unchanged, 0 removed" in load()


def test_removing_most_articles_needs_prune(site, load):
    site.publish(ARTICLES | MANY)
    load()
    site.publish(ARTICLES)
    assert "14 articles seem gone" in load()
    assert load.paths == {*ALL, *MANY}
    load(prune=True)
    assert load.paths == ALL


def test_a_busy_site_is_asked_again_after_the_wait_that_it_names(site, load):
    site.script("GET /returns", Answer(429, headers={"Retry-After": "7"}), Answer(503))
    load()
    assert (load.paths, load.waits) == (ALL, [7, 2])


def test_a_long_wait_ends_the_run(site, load):
    site.script("GET /delivery", Answer(429, headers={"Retry-After": "3600"}))
    assert "asked for a wait of 3,600 seconds" in load()
    assert (site.asked[-1], load.paths, load.waits) == ("/delivery", {"/returns"}, [])


def test_a_site_that_keeps_failing_is_left_in_peace(site, load):
    site.pages["/"], site.otherwise = home("/returns", *MANY), lambda at: Answer(500 if at in MANY else 404)
    assert "failed 10 times in a row" in load()
    assert len(MANY.keys() & site.asked) == 10
