"""A help centre on loopback, and the pages to fill it with."""

from urllib.parse import urlencode

from standins.server import Answer, StandIn

ARTICLES = {
    "/returns": ("Returning a bicycle", "You can return a bicycle within 45 days, if it is unridden."),
    "/delivery": ("Delivery times", "Parcels leave our warehouse on weekdays and arrive in three days."),
    "/warranty": ("Frame warranty", "Every frame is guaranteed against cracks for twelve years."),
    "/gift-cards": ("Gift cards", "Gift cards never expire, and can be spent online or in the shop."),
}


def links(*addresses):
    return "".join(f'<li><a href="{address}">Read more</a></li>' for address in addresses)


def page(title, text, *menu, head=""):
    return f"""<!doctype html><html lang="en"><head><title>{title} | Acme</title>{head}</head>
<body><nav><ul>{links(*menu)}</ul></nav><main><h1>{title}</h1><p>{text}</p></main>
<footer>Acme is a registered trade mark.</footer></body></html>"""


def home(*addresses):
    return f"<title>Acme</title><h1>Help</h1><ul>{links(*addresses)}</ul>"


def redirect(target, status=301):
    return Answer(status, headers={"Location": target})


def served(body, kind="text/html", **headers):
    return Answer(200, body.encode() if isinstance(body, str) else body, {"Content-Type": kind, **headers})


class Website(StandIn):
    """`pages` holds text or an `Answer` for each address, and `otherwise` gives the same for any other."""

    def __init__(self):
        super().__init__()
        self.pages, self.otherwise = {}, lambda address: Answer(404)

    def answer(self, request):
        address = f"{request.path}?{urlencode(request.query)}".removesuffix("?")
        found = self.pages.get(address) or self.otherwise(address)
        return served(found) if isinstance(found, str) else found

    def publish(self, articles):
        self.pages = {"/": home(*articles), **{path: page(*texts) for path, texts in articles.items()}}

    def sitemap(self, *paths, index=False):
        root, entry = ("sitemapindex", "sitemap") if index else ("urlset", "url")
        addresses = (path if "://" in path else self.url + path for path in paths)
        entries = "".join(f"<{entry}><loc>{address}</loc></{entry}>" for address in addresses)
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'

    @property
    def asked(self):
        return [request.path for request in self.requests]
