"""Serves a customer's file so that it can do nothing in the browser that opens it."""

from urllib.parse import quote

from fastapi import Response

from deskhand.core import attachments
from deskhand.desk import Desk


async def download(desk: Desk, conversation: str, attachment: str) -> Response:
    file = await desk.wiring.database.read(lambda db: attachments.get(db, conversation, attachment))
    way = "inline" if file.media_type.startswith("image/") else "attachment"
    headers = {
        "Content-Disposition": f"{way}; filename*=UTF-8''{quote(file.name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
    }
    return Response(file.content, media_type=file.media_type, headers=headers)
