"""The exhibit's routes: the page, and a WebSocket that carries scenes to it and a visitor's touches back."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from importlib import resources
from math import inf
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket, WebSocketDisconnect

from mindreader.exhibit.broadcast import PULSE_SECONDS, Broadcast
from mindreader.exhibit.house_style import Logo

LOOPBACK = "127.0.0.1"
PAGE = Path(__file__).with_name("page")

_PAGE_HEADERS = {
    # No frames, or another site could steer a visitor's clicks onto the buttons.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
}


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_PAGE_HEADERS)
        if path.endswith(".js"):  # Windows' registry may call it plain text, which no browser will run as a module
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def application(broadcast: Broadcast, hear: Callable[[str], None], logo: Logo | None = None) -> Starlette:
    """`hear` is given what the exhibit's own pages say, in order."""
    kiosk_heard_at = -inf

    async def tell(page: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            async for topics in broadcast.changes():
                await page.send_text(topics)

    async def feed(page: WebSocket) -> None:
        nonlocal kiosk_heard_at
        if page.headers.get("origin") != f"http://{page.headers['host']}":
            return await page.close()
        await page.accept()
        telling, ups = asyncio.create_task(tell(page)), set[str]()
        try:
            async for message in page.iter_text():
                if message == "kiosk":
                    kiosk_heard_at = time.monotonic()
                    continue
                ups = ups | {f"up {message[5:]}"} if message.startswith("down ") else ups - {message}
                hear(message)
        finally:
            telling.cancel()
            for message in ups:  # a page that goes lets go of its buttons
                hear(message)

    async def kiosk(request: Request) -> Response:
        """Whether the kiosk's page is answering, for deploy/mindreader-kiosk."""
        return Response(status_code=204 if time.monotonic() - kiosk_heard_at < 2 * PULSE_SECONDS else 503)

    async def lettering(request: Request) -> Response:
        return FileResponse(str(resources.files("fontpkg_jost") / "files" / "Jost[wght].ttf"))

    routes: list[BaseRoute] = [
        WebSocketRoute("/feed", feed),
        Route("/kiosk", kiosk),
        Route("/lettering.ttf", lettering),
    ]
    if logo:
        # Opened by itself, an SVG is a page, and could run scripts as this one.
        headers = _PAGE_HEADERS | {"Content-Security-Policy": "sandbox"}
        routes.append(Route("/logo", Response(logo.content, headers=headers, media_type=logo.media_type)))
    routes.append(Mount("/", _PageFiles(directory=PAGE, html=True)))
    # A site that points its own name at this computer would pass the test of origins, but not this one.
    return Starlette(routes=routes, middleware=[Middleware(TrustedHostMiddleware, [LOOPBACK, "localhost"])])
