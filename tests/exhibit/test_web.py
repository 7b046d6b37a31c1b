"""Who may ask the server for what."""

import asyncio
import json
import socket

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from mindreader.exhibit.broadcast import Broadcast
from mindreader.exhibit.display import request_for
from mindreader.exhibit.server import listen
from mindreader.exhibit.web import application
from testkit.command import assert_refused, mindreader

HOME = "http://127.0.0.1:1953"
FEED = "ws://127.0.0.1:1953/feed"


def client(hear=print):
    broadcast = Broadcast()
    broadcast.publish(scene=1)
    return TestClient(application(broadcast, hear), HOME)


def test_its_own_page_is_heard_in_order_and_lets_go_of_its_buttons_when_it_goes():
    heard, said = [], ["down left", "up left", "card 2", "down centre"]
    with client(heard.append).websocket_connect(FEED, headers={"origin": HOME}) as page:
        assert page.receive_json() == {"scene": 1}
        for message in said:
            page.send_text(message)
    assert heard == [*said, "up centre"]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"origin": "null"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:8000"},
        {"origin": "http://other.example:1953", "host": "other.example:1953"},
    ],
)
def test_another_site_may_neither_listen_nor_press(headers):
    with pytest.raises(WebSocketDisconnect), client().websocket_connect(FEED, headers=headers):
        pass


def test_the_page_cannot_be_framed():
    assert "frame-ancestors 'none'" in client().get("/").headers["content-security-policy"]


@pytest.mark.parametrize("message", ["down left", "list", "read 1 0 9", "card 1\n\x03", "card ?", "languages 9"])
def test_a_page_cannot_say_anything_else_to_a_real_box(message):
    assert request_for(message) == b""


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_slow_page_is_sent_only_what_is_current():
    async def read_slowly():
        broadcast = Broadcast()
        broadcast.publish(words="once", scene=0)
        events = broadcast.changes()
        first = await anext(events)
        for scene in range(1, 1000):
            broadcast.publish(scene=scene)
        return [first, await anext(events)]

    events = [json.loads(event) for event in asyncio.run(read_slowly())]
    assert events == [{"words": "once", "scene": 0}, {"scene": 999}]


def test_a_busy_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert_refused(
            mindreader("exhibit", "--virtual", "--http-port", other.getsockname()[1]), "in use", "--http-port"
        )


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["--mode", "glass"], "mindreader config"),
        (["--virtual", "--port", "8000"], "--http-port"),
        (["--virtual", "--mode", "glass", "--machine", "seer"], "leave out --machine"),
        (["--words", "fr"], "en, es"),
    ],
)
def test_options_that_cannot_work_are_refused(arguments, remedy):
    assert_refused(mindreader("exhibit", *arguments), remedy)
