"""Running the exhibit: one thread follows the box, and uvicorn serves the pages."""

import errno
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import uvicorn
from starlette.applications import Starlette

from mindreader.box.link import Link
from mindreader.errors import UserError
from mindreader.exhibit.broadcast import Broadcast
from mindreader.exhibit.display import EDGES, request_for
from mindreader.exhibit.house_style import HouseStyle
from mindreader.exhibit.presenter import Presenter
from mindreader.exhibit.virtual_link import VirtualLink
from mindreader.exhibit.web import LOOPBACK, application
from mindreader.live.audit import LiveAudit
from mindreader.signals import stopping_on_signals
from mindreader_core import VERSION


def listen(port: int) -> socket.socket:
    """With port 0, on any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use, perhaps by another exhibit" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise UserError(f"Port {port} {cause}: choose another with --http-port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a seal waits 40 ms behind its opening
    return listener


def serve(
    listener: socket.socket,
    link: Link | VirtualLink,
    languages: list[dict[str, str]],
    say: Callable[[str], None],
    style: HouseStyle,
) -> None:
    """Serves until a signal. If following the box fails, so does this, and no page is left showing a stale game."""
    broadcast, live = Broadcast(), LiveAudit()
    broadcast.publish(version=VERSION, words=languages, house=style.topic())
    presenter = Presenter(link, live, say, len(languages), link.box if isinstance(link, VirtualLink) else None)

    def follow() -> None:
        try:
            for event in link:
                broadcast.publish(scene=presenter.handle(event, time.monotonic()))
        finally:
            server.should_exit = True
            if unsaved := live.close():
                say(unsaved)

    def hear(message: str) -> None:
        if message in EDGES and isinstance(link, VirtualLink):
            link.edge(*EDGES[message])
        elif request := request_for(message):
            link.send(request)

    server = web_server(application(broadcast, hear, style.logo))
    with stopping_on_signals(link.stop), ThreadPoolExecutor(1) as thread:
        following = thread.submit(follow)
        try:
            server.run([listener])
        finally:
            link.stop()
        following.result()


def web_server(routes: Starlette) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            routes,
            log_level="error",
            lifespan="off",
            ws="wsproto",
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
    )
