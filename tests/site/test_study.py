"""A class or a study: the plain screen, a frame, and the links that come back."""

import re

import pytest

from mindreader.logs.events import Opened, parse_event
from mindreader.logs.result_link import read_link
from mindreader_core.rules import MACHINE
from testkit.site import KEYS, serving
from testkit.tools import CHECKOUT

pytestmark = pytest.mark.slow

OUTCOMES = {True: "You lost the round", False: "You won the round"}


def play_plain(frame, moves):
    """By the keyboard, once Begin has been clicked. Gives what the screen said after each round."""

    def reach(number):
        frame.get_by_text(re.compile(rf"^(Round {number}\b|That was the last)")).wait_for()

    said = []
    frame.click("text=Begin")
    reach(1)
    while not frame.is_visible("#copy"):
        frame.wait_for_timeout(200)
        frame.page.keyboard.press(KEYS[moves[len(said)]])
        reach(len(said) + 2)
        said.append(frame.inner_text("body"))
    return said


def rounds_in(link):
    return [event.played for event in map(parse_event, read_link(link)) if isinstance(event, Opened)]


def test_the_example_page_hears_the_result_of_its_frame_and_no_other_origin_does(new_profile, server, tmp_path):
    example = (CHECKOUT / "docs" / "study.html").read_text().replace("https://example.org/play/", server.address)
    (tmp_path / "index.html").write_text(example)
    page = new_profile().page
    with serving(tmp_path) as survey:
        page.goto(f"{survey.origin}/?participant=p01")
    page.evaluate("window.heard = []; addEventListener('message', ({ data }) => heard.push(data))")
    frame = page.query_selector("iframe").content_frame()
    said = play_plain(frame, "LLRLRRRLLR")
    page.wait_for_selector("form button:enabled")
    link = page.input_value("[name=link]")
    assert link == frame.input_value("textarea")
    assert [text.splitlines()[0] for text in said] == [OUTCOMES[each.winner == MACHINE] for each in rounds_in(link)]
    assert not re.search("ensemble|seal|guess|habit|read", " ".join([*said, frame.title()]), re.IGNORECASE)

    for query in ("", f"&parent={server.origin}"):
        frame.evaluate(
            "(to) => { history.pushState(null, '', to); dispatchEvent(new HashChangeEvent('hashchange')) }",
            f"?screen=plain&target=1{query}",
        )
        assert len(play_plain(frame, "L")) == 1
    frame.evaluate("parent.postMessage('last', '*')")
    page.wait_for_function("heard.includes('last')")
    lost = sum(each.winner == MACHINE for each in rounds_in(link))
    assert page.evaluate("heard") == [
        {"type": "mindreader-result", "link": link, "score": [len(said) - lost, lost]},
        "last",
    ]
