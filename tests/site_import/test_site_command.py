import socket

import pytest
from helpers import json_lines, run

from deskhand import InputError
from deskhand.office.imports.site import import_site


def test_an_answer_links_to_the_page_that_it_came_from(site, embedder, tmp_path):
    run("init", desk := tmp_path / "desk", "--template", "faq", "--empty")
    report = run("import", desk, "site", site.url, "--skip", "gift", "--max-pages", "9").stdout
    assert report.startswith("Articles: 3 added, 0 updated, 0 unchanged, 0 removed.")
    questions = "Can I return a bicycle?\nHow long is the frame warranty?"
    returns, warranty = json_lines(run("chat", desk, "--json", "--each", stdin=questions))
    assert "45 days" in returns["reply"] and "trade mark" not in returns["reply"]
    assert [(turn["sources"][0]["title"], turn["sources"][0]["url"]) for turn in (returns, warranty)] == [
        ("Returning a bicycle", f"{site.url}/returns"),
        ("Frame warranty", f"{site.url}/warranty"),
    ]


def test_a_folder_that_is_no_desk_is_refused_before_the_site_is_asked(site, tmp_path):
    assert "desk.toml" in run("import", tmp_path, "site", site.url, code=1).stderr
    assert site.asked == []


@pytest.mark.parametrize(
    "form", ["", "our help pages", "./pages", "ftp://{}", "http://sam:secret@{}", "http://", "http://{}99999"]
)
def test_what_is_no_web_address_is_refused(site, tmp_path, form):
    with pytest.raises(InputError, match="Give the address of a public help centre") as raised:
        import_site(tmp_path, form.format(site.url.removeprefix("http://")))
    assert "secret" not in str(raised.value)
    assert site.asked == []


def test_an_address_with_no_page_says_so(site, load):
    assert f"not found: {site.url}/hlep" in load.refusal("/hlep")
    assert not load.folder.exists()


def test_a_server_that_is_not_running_says_so(load):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        refusal = load.refusal(f"http://127.0.0.1:{unheard.getsockname()[1]}")
    assert "could not be fetched: no connection could be made" in refusal
