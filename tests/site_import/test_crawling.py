import gzip

import pytest
from standins.server import Answer
from standins.website import ARTICLES, home, page, redirect, served

ALL = set(ARTICLES)
TYRES = ("Tyre pressure", "Pump road tyres to six bar before each ride.")


def test_links_are_followed_where_there_is_no_sitemap(site, load):
    site.pages["/returns"] = page(*ARTICLES["/returns"], "tyres#top", "/tyres?utm_source=x", "/logo.png")
    site.pages["/tyres"] = page(*TYRES, "/", "/returns", "mailto:help@example.com", "http://[broken")
    assert load().startswith("Articles: 5 added, 0 updated, 0 unchanged, 0 removed.")
    assert load.paths == {*ALL, "/tyres"}
    assert sorted(site.asked) == sorted([*ALL, "/tyres", "/", "/robots.txt", "/sitemap.xml"])
    assert {request.headers["User-Agent"] for request in site.requests} == {"Deskhand"}


@pytest.mark.parametrize("form", ["usual", "index", "gzip", "text", "given"])
def test_a_sitemap_finds_pages_that_nothing_links_to(site, load, form):
    site.pages["/"] = home()
    whole, (first, *rest) = site.sitemap(*ALL), ALL
    named = {"/robots.txt": f"Sitemap: {site.url}/map"}
    site.pages |= {
        "usual": {"/sitemap.xml": f'\ufeff\n<?xml version="1.0"?>{whole}'},
        "index": {
            "/sitemap.xml": site.sitemap("/a.xml", "/b.xml.gz", "/sitemap.xml", index=True),
            "/a.xml": site.sitemap(first),
            "/b.xml.gz": served(gzip.compress(site.sitemap(*rest).encode()), "application/gzip"),
        },
        "gzip": named | {"/map": served(gzip.compress(whole.encode()), **{"Content-Encoding": "gzip"})},
        "text": named | {"/map": served("\r\n".join(site.url + path for path in ALL), "text/plain")},
        "given": {"/all.xml": served(whole, "application/xml")},
    }[form]
    load("/all.xml" if form == "given" else "")
    assert load.paths == ALL


@pytest.mark.parametrize(
    "sitemap",
    ["<urlset><url><loc>", served(b"\x1f\x8bnonsense"), served(gzip.compress(b" " * 99_999)), Answer(500)],
    ids=["cut", "bad gzip", "huge", "failing"],
)
def test_links_stand_in_for_a_sitemap_that_cannot_be_read(site, load, sitemap):
    site.pages["/sitemap.xml"] = sitemap
    assert "Sitemap not read" in load(sitemap_bytes=5000)
    assert load.paths == ALL


def test_links_stand_in_for_a_stale_sitemap(site, load):
    site.pages["/sitemap.xml"] = site.sitemap("/returns")
    load()
    assert load.paths == ALL


def test_no_other_host_is_asked(site, elsewhere, load):
    away = f"{elsewhere.url}/returns"
    site.pages |= {
        "/": home(*ALL, away, away.removeprefix("http:"), "/moved", "/refreshed", "/copied"),
        "/robots.txt": f"Sitemap: {elsewhere.url}/sitemap.xml\nSitemap: {site.url}/index.xml",
        "/index.xml": site.sitemap(f"{elsewhere.url}/a.xml", "/b.xml", "/c.xml", index=True),
        "/b.xml": site.sitemap(away),
        "/c.xml": redirect(f"{elsewhere.url}/c.xml"),
        "/moved": redirect(away),
        "/refreshed": f'<meta http-equiv="refresh" content="0; url={away}">',
        "/copied": page(*TYRES, head=f'<link rel="canonical" href="{away}">'),
    }
    assert f"leads to {away}: {site.url}/moved, {site.url}/refreshed" in load()
    assert (load.paths, elsewhere.asked) == ({*ALL, "/copied"}, [])


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
def test_a_site_that_has_moved_says_where(site, elsewhere, load, path):
    site.pages[path] = redirect(elsewhere.url + path)
    assert f"leads to {elsewhere.url}{path}" in load.refusal()
    assert elsewhere.asked == []


@pytest.mark.parametrize("start", ["/help", "/help/", "/help/index.html"])
def test_only_pages_under_the_address_are_read(site, load, start):
    site.publish({f"/help{path}": texts for path, texts in ARTICLES.items()} | {"/helpers": TYRES})
    site.pages |= dict.fromkeys(["/help/", "/help/index.html"], site.pages["/"])
    site.pages["/help"] = redirect("/help/")
    load(start, skip=["gift"])
    assert load.paths == {"/help/returns", "/help/delivery", "/help/warranty"}
    assert not {"/", "/helpers", "/help/gift-cards"} & set(site.asked)


def test_a_page_is_imported_once_under_the_address_that_it_ends_at(site, load):
    canonical = page(*TYRES, head='<link rel="canonical" href="/tyre-pressure">')
    site.pages |= {"/old": redirect("/returns"), "/t": canonical, "/tyre-pressure": canonical}
    site.pages |= {"/": home("/old", "/t", "/a", *ALL), "/a": redirect("/b"), "/b": redirect("/a")}
    assert "too many redirects" in load()
    assert load.paths == {*ALL, "/tyre-pressure"}


@pytest.mark.parametrize(
    "rules",
    [
        "User-agent: *\nDisallow: /warranty",
        "\ufeffuser-agent: *\r\ndisallow: /*anty$\r\n",
        "User-agent: *\nDisallow: /\n\nUser-agent: deskhand\nDisallow: /w",
        "User-agent: *\nDisallow: /warranty\nDisallow: /re\nAllow: /returns",
    ],
)
def test_what_robots_may_not_read_is_never_asked_for(site, load, rules):
    site.pages |= {"/robots.txt": rules, "/": home(*ALL, "/old"), "/old": redirect("/warranty")}
    assert f"forbidden by robots.txt: {site.url}/warranty" in load()
    assert load.paths == ALL - {"/warranty"}
    assert "/warranty" not in site.asked


@pytest.mark.parametrize("rules", ["User-agent: *\nDisallow: /", Answer(503)])
def test_nothing_is_read_without_leave(site, load, rules):
    site.pages["/robots.txt"] = rules
    assert "robots.txt" in load.refusal()
    assert set(site.asked) == {"/robots.txt"}


def test_the_crawl_delay_comes_before_each_request(site, load):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 3"
    load()
    assert load.waits == [3] * (len(site.asked) - 1)


def test_a_page_can_turn_robots_away_itself(site, load):
    site.pages |= {
        "/returns": page(*ARTICLES["/returns"], head='<meta name="ROBOTS" content="NOINDEX">'),
        "/delivery": served(site.pages["/delivery"], **{"X-Robots-Tag": "noindex"}),
        "/warranty": served(site.pages["/warranty"], **{"X-Robots-Tag": "otherbot: noindex"}),
        "/gift-cards": page(*ARTICLES["/gift-cards"], "/tyres", head="<meta name=robots content=nofollow>"),
    }
    load()
    assert load.paths == {"/warranty", "/gift-cards"}
    assert "/tyres" not in site.asked


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"pages": 3}, "3 pages was reached, which --max-pages"), ({"total_bytes": 600}, "MB in all")],
)
def test_it_stops_at_a_limit_and_keeps_what_it_has(load, limit, cause):
    assert cause in load(**limit)
    assert load.paths == {"/returns", "/delivery"}


def test_a_wait_past_the_time_limit_is_not_begun(site, load):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 600"
    assert "--max-minutes" in load.refusal(minutes=5)
    assert load.waits == []


def test_size_is_measured_after_decompression(site, load):
    packed = gzip.compress(page("Long", "Word. " * 200_000).encode())
    site.pages["/returns"] = served(packed, **{"Content-Encoding": "gzip"})
    assert f"larger than 1 MB: {site.url}/returns" in load(page_bytes=1_000_000)
    assert load.paths == ALL - {"/returns"}


@pytest.mark.parametrize("form", ["more/", "/list/?page={}", "/list/2027-{}"])
def test_an_endless_series_ends(site, load, form):
    site.pages["/"] = home(*ALL, "/list/")
    site.otherwise = lambda at: page("List", "Nothing here.", form.format(len(site.asked)))
    assert "stopped early" not in load()
    assert len(site.asked) < 25


def test_every_address_gives_a_file_of_its_own_within_the_folder(site, load):
    paths = ["/a-b", "/a_b", "/A-B", "/a.php?id=1", "/a.php?id=2", "/caf%C3%A9", "/a(b)", "/" + "x" * 400]
    site.publish({path: (f"Part {n}", f"It is {'very ' * n}good.") for n, path in enumerate(paths)})
    assert load().startswith("Articles: 8 added")
    assert len(load.snapshot()) == 8
    assert load().startswith("Articles: 0 added, 0 updated, 8 unchanged, 0 removed.")
