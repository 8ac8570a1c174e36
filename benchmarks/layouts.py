"""Page layouts to serve articles in. Each takes a title, the article's HTML, and the other pages."""

from html import escape

_COOKIES = "We use cookies to remember your password settings and to verify your identity when you sign in."
_CONTACT = "Still need help with your account? Call us at any hour, or send us a message by email."
_LEGAL = "An official website. Read our privacy policy before you create or delete an account."


def _links(pages, form):
    return "".join(
        form.format(url=page.path, title=escape(page.title), teaser=escape(page.teaser)) for page in pages
    )


def semantic(page, menu, related):
    item = '<li><a href="{url}">{title}</a></li>'
    return f"""<!doctype html><html lang="en"><title>{escape(page.title)} | Login.gov</title>
<header><a href="/">Login.gov</a><p>{_LEGAL}</p><nav><ul>{_links(menu, item)}</ul></nav></header>
<main><nav aria-label="Breadcrumb"><a href="/">Help</a> / {escape(page.title)}</nav>
<article><h1>{escape(page.title)}</h1>{page.html}
<footer>Was this article helpful? <button>Yes</button><button>No</button></footer></article>
<aside><h2>Related articles</h2><ul>{_links(related, item)}</ul></aside></main>
<footer><p>{_CONTACT}</p></footer><div role="dialog"><p>{_COOKIES}</p></div></html>"""


def divs(page, menu, related):
    """No tag or class says what anything is, and the only <h1> is the site's name."""
    card = '<div class="k"><div><a href="{url}">{title}</a></div><div>{teaser}</div></div>'
    return f"""<html><title>Login.gov - {escape(page.title)}</title>
<div class="a"><h1>Login.gov</h1>{_LEGAL}</div>
<div class="b"><div class="c">{_links(menu, '<div><a href="{url}">{title}</a></div>')}</div>
<div class="d"><div><a href="/">Help</a> &gt; {escape(page.title)}</div>
<div class="e">{escape(page.title)}</div>
<div>Updated {len(page.html) % 27 + 2} days ago</div><div class="f">{page.html}</div>
<div>{len(page.title)} of {len(page.html)} people found this helpful</div>
<div><h3>You may also like</h3>{_links(related, card)}</div><div>{_CONTACT}</div></div></div>
<div class="g">{_COOKIES}</div></html>"""


def tables(page, menu, related):
    """The article and the footer share one cell, and every page has the same <title>."""
    return f"""<html><title>Login.gov help</title>
<table><tr><td colspan="2"><b>Login.gov</b> {_LEGAL}</td></tr>
<tr><td>{_links(menu, '<a href="{url}">{title}</a><br>')}</td>
<td><h2>{escape(page.title)}</h2>{page.html}<hr>
<p>See also: {_links(related, '<a href="{url}">{title}</a> ')}</p>
<p>{_CONTACT}</p><p>{_COOKIES}</p></td></tr></table></html>"""
