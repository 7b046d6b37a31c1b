"""A class or a study: the plain screen, a frame, and the links that come back."""

import csv
import json
import re
from itertools import pairwise

import pytest

from mindreader.logs.events import Opened, parse_event
from mindreader.logs.result_link import read_link
from mindreader_core.rules import MACHINE
from testkit.command import mindreader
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
    assert (len(said), b" label=p01" in b"".join(read_link(link))) == (10, True)
    frame.click("#copy")
    frame.get_by_text("Copied.").wait_for()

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


def test_a_class_plays_from_one_link_and_its_form_gives_each_pupils_true_rounds(new_profile, server, tmp_path):
    pupils, scores, answers = {"Ann": "LLLLLR", "Łukasz": "RLRLRL", "Bo Li": "RRLLRR"}, {}, []
    for name, moves in pupils.items():
        pupil = new_profile(permissions=["clipboard-read"]).arrive(f"{server.address}?rounds=6&label=maths")
        assert pupil.finish(moves) == moves
        scores[name] = pupil.page.locator(".points").all_inner_texts()
        pupil.page.click("#copy_link")
        answers.append(["2026/10/01 9:05:00 AM", name, pupil.page.evaluate("navigator.clipboard.readText()")])
        pupil.page.close()
    with (form := tmp_path / "form.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["Timestamp", "Your name", "Paste your result link"], *answers])

    rows = list(csv.DictReader(mindreader("export", form).stdout.splitlines()))
    people = json.loads(mindreader("report", form, "--json", "--output", tmp_path / "class.html").stdout)["people"]
    assert sorted(person["name"] for person in people) == sorted(pupils)
    for person in people:
        name, own = person["name"], [row for row in rows if row["name"] == person["name"]]
        assert "".join(row["player_move"] for row in own) == pupils[name]
        assert [own[-1][column] for column in ("player_score", "machine_score", "label")] == [*scores[name], "maths"]
        assert (person["rounds"], person["machine_wins"]["hits"]) == (6, int(scores[name][1]))
        assert person["switches"]["hits"] == sum(one != other for one, other in pairwise(pupils[name]))
    assert mindreader("audit", form).exit_code == 0
