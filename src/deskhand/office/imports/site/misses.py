"""Why an address gave no article, in the kinds that decide what becomes of its file."""


class Miss(Exception):
    """Its text is the reason, as the report gives it."""


class NoArticle(Miss):
    """The site has answered, and there is no article here. One imported before is removed."""


class Unread(Miss):
    """There may be an article here. One imported before is kept."""


class Private(Unread):
    def __init__(self) -> None:
        super().__init__("needs a sign-in")


class Blank(Miss):
    """A page with no text of its own. An article imported from it is kept, as the site may be at fault."""


class Stop(Exception):
    """Nothing more may be fetched in this run. Its text says why."""
