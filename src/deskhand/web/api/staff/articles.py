"""Help articles."""

from fastapi import APIRouter

from deskhand.office.articles import Articles
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/articles", tags=["Articles"])


class ArticleText(Given):
    text: str
    """Markdown."""


class ArticlePath(Shown):
    path: str


class ArticleList(Shown):
    items: list[ArticlePath]


@router.get("")
async def list_articles(desk: TheDesk, holder: KeyHolder) -> ArticleList:
    """The Markdown files in knowledge/."""
    return ArticleList(items=[ArticlePath(path=each) for each in await Articles(desk, holder.name).paths()])


@router.put("/{path:path}", status_code=204)
async def save_article(desk: TheDesk, holder: KeyHolder, path: str, article: ArticleText) -> None:
    """Adds or replaces one, such as billing/refunds.md. The next message is answered from it."""
    await Articles(desk, holder.name).save(path, article.text)


@router.delete("/{path:path}", status_code=204)
async def delete_article(desk: TheDesk, holder: KeyHolder, path: str) -> None:
    await Articles(desk, holder.name).delete(path)
