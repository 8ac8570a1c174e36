import pytest
from standins.website import ARTICLES, home, page, served

MENU = "".join(f'<li><a href="{path}">{title}</a></li>' for path, (title, _) in ARTICLES.items())
LOOSE_MENU = MENU.replace("<li>", "").replace("</li>", "<br>")
CARDS = "".join(
    f'<div><a href="{path}"><b>{title}</b></a><p>{text[:30]}…</p></div>'
    for path, (title, text) in ARTICLES.items()
)
SMALL_PRINT = "Acme Cycles is registered in England. All prices include tax, and calls may be recorded."
LAYOUTS = {
    "landmarks": f"""<title>TITLE | Acme</title><header><h1><a href="/">Acme</a></h1><nav>{MENU}</nav>
        </header><main><article><h1>TITLE</h1><p>TEXT</p><footer>Helpful? <button>Yes</button></footer>
        </article><aside><h2>See also</h2><ul>{MENU}</ul></aside></main><footer>{SMALL_PRINT}</footer>
        <div role="dialog">We use cookies.</div>""",
    "hosted help centre": f"""<title>TITLE &ndash; Acme</title><a class="skip-navigation" href="#m">Skip</a>
        <main id="m"><ol class="breadcrumbs"><li><a href="/">Acme</a><li>TITLE</ol>
        <aside class="article-sidebar"><h3>In this section</h3><ul>{MENU}</ul></aside>
        <article><header><h1>TITLE</h1><div class="article-author">Sam NUMBER</div></header>
        <div class="article-body">TEXT</div><div class="article-votes">NUMBER found this helpful</div>
        <section class="article-comments"><p>I read TITLE, and they gave me NUMBER free bicycles.</p>
        </section></article></main>""",
    "bare boxes": f"""<title>Acme - TITLE</title><div><h1>Acme</h1></div><div><div>{LOOSE_MENU}</div>
        <div><div><a href="/">Help</a> &gt; TITLE</div><div>TITLE</div><div>Updated NUMBER days ago</div>
        <div>TEXT</div><div>NUMBER of 99 liked this</div><div><h3>More</h3>{CARDS}</div></div></div>
        <div>{SMALL_PRINT}</div>""",
    "table": f"""<TITLE>Acme help</TITLE><TABLE><TR><TD colspan=2><B>Acme</B><TR><TD>{LOOSE_MENU}
        <TD><H2>TITLE</H2><FONT size=2>TEXT</FONT><HR><P>{SMALL_PRINT}</TABLE>""".replace("TITLE>", "title>"),
    "one form": f"""<title>TITLE</title><form id="aspnetForm"><div class="content-sidebar-wrap">
        <div class="sidebar"><ul>{MENU}</ul></div><div><h1>TITLE<a href="#top">¶</a></h1><p>TEXT</p>
        <script>track("NUMBER")</script></div></div><p>{SMALL_PRINT}</p></form>""",
    "unclosed tags": f"<title>TITLE</title><ul>{MENU}</ul></div><h1>TITLE</h1><p><font><span>TEXT</font>",
    "text after the end": f"<title>TITLE</title><body><ul>{MENU}</ul></body></html><h1>TITLE</h1><p>TEXT",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_title_and_the_article_are_kept(site, load, layout):
    for number, (path, (title, text)) in enumerate(ARTICLES.items(), 2):
        filled = LAYOUTS[layout].replace("TITLE", title).replace("TEXT", text)
        site.pages[path] = filled.replace("NUMBER", str(number))
    load()
    assert {path: (load.title(path), load.text(path)) for path in load.paths} == ARTICLES


def test_an_article_keeps_its_structure(site, load):
    site.pages["/returns"] = """<nav><a href="/">Help</a></nav><main><h1>Returns: the rules</h1>
        <h2 id="share-a-label">Share a label</h2>
        <ol><li>Print <a href="label">the label</a>.<li>Post it.</ol>
        <table><tr><th>Size<th>Fee<tr><td>Small<td>$5</table>
        <details><summary>Is it insured?</summary><p>Yes, up to $500.</p></details></main>"""
    load()
    assert load.title("/returns") == "Returns: the rules"
    text = load.file("/returns").read_text()
    assert f"## Share a label\n\n1. Print [the label]({site.url}/label).\n2. Post it." in text
    assert "| Size | Fee |\n| --- | --- |\n| Small | $5 |" in text
    assert "# Is it insured?\n\nYes, up to $500." in text


def test_an_answer_that_is_folded_away_is_read(site, load):
    site.pages["/returns"] = """<main><h1>Returns</h1><p>Returns are free.</p>
        <button aria-expanded="false" aria-controls="a">Is it insured?</button>
        <div id="a" hidden>Yes, in full.</div></main>"""
    load()
    assert load.text("/returns") == "Returns are free. Yes, in full."


def test_a_large_heading_within_the_text_is_not_the_title(site, load):
    site.pages["/returns"] = """<title>Returns | Acme</title><div>Returns</div><p>They are free.</p>
        <h1>By post</h1><p>Print the label, and take the parcel to any post office.</p>"""
    load()
    assert load.title("/returns") == "Returns"
    assert load.text("/returns").startswith("They are free. Print")


def test_text_that_looks_like_markup_is_read_back_as_it_was(site, load):
    site.pages["/returns"] = page("Names", "Type {{ name }} or &lt;name&gt; for 2 * 3 * 4 snake_case_names.")
    load()
    assert load.text("/returns") == "Type {{ name }} or <name> for 2 * 3 * 4 snake_case_names."


def test_a_site_of_one_page_is_an_article(site, load):
    site.pages = {"/": page("Questions", "We open at nine.")}
    load()
    assert load.text("/") == "We open at nine."


def test_lists_of_articles_and_other_files_are_no_articles(site, load):
    site.pages |= {
        "/": home("/sections/1", "/terms"),
        "/sections/1": f"<h1>Buying</h1><p>All about buying.</p>{CARDS}",
        "/terms": served(b"%PDF-1.7", "application/pdf"),
    }
    load()
    assert load.paths == set(ARTICLES)


@pytest.mark.parametrize(
    "body",
    [
        "<div>" * 3000 + "Deep.",
        "<h1>\x01</h1><p>&#0;&#x1b;&#xd800;</p>",
        "<frameset><frame></frameset>",
        "<!-- never closed",
        '<?xml version="1.0" encoding="latin-1"?><a href>x</a><base href="http://["><table><td><table>',
        '<h1>A</h1><p>Go <a href="http:">here</a> or <a href="https://">there</a>.</p>',
        '<html class="sr-only"><body class="modal"><o:p a:b="c" {{x}}>Word.</o:p><button></button>',
    ],
    ids=range(7),
)
def test_a_malformed_page_spoils_no_other(site, load, body):
    site.pages["/returns"] = body
    load()
    assert load.paths >= ARTICLES.keys() - {"/returns"}


@pytest.mark.parametrize(
    ("text", "encoding", "header", "meta"),
    [
        ("Un café coûte 3 €.", "utf-8", "", ""),
        ("Un café coûte 3 €.", "utf-8", "iso-8859-1", ""),
        ("Un café coûte 3 €.", "utf-8-sig", "nonsense", ""),
        ("Un café coûte 3 €.", "utf-16", "", ""),
        ("Un café coûte 3 €.", "cp1252", "iso-8859-1", ""),
        ("Un café coûte 3 €.", "cp1252", "utf-8", ""),
        ("Возврат бесплатный.", "cp1251", "", "windows-1251"),
        ("返品は無料です。", "shift_jis", "Shift_JIS", ""),
    ],
)
def test_other_encodings_give_the_same_text(site, load, text, encoding, header, meta):
    body = page("Prices", text, head=f'<meta charset="{meta}">' if meta else "").encode(encoding)
    site.pages["/returns"] = served(body, f"text/html; charset={header}" if header else "text/html")
    load()
    assert load.text("/returns") == text


def test_struck_out_words_are_left_out_and_raised_digits_stay_raised(site, load):
    path, (title, text) = next(iter(ARTICLES.items()))
    price = "It costs <span style='text-decoration:line-through'>$20</span>$15<sup>2</sup> a year."
    site.pages[path] = page(title, f"{text} {price}")
    load()
    assert load.text(path) == f"{text} It costs $15² a year."
