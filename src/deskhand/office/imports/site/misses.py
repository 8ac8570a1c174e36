"""Why an address gave no article, in the two kinds that decide what becomes of its file."""


class Miss(Exception):
    """Its text is the reason, as the report gives it."""


class NoArticle(Miss):
    """The site has answered, and there is no article here. One imported before is removed."""


class Unread(Miss):
    """There may be an article here. One imported before is kept."""


class Private(Unread):
    def __init__(self) -> None:
        super().__init__("needs a sign-in")


class Scripted(Unread):
    def __init__(self) -> None:
        super().__init__("needs JavaScript")


class Stop(Exception):
    """Nothing more may be fetched in this run. Its text says why."""
