"""The site's Python, on CPython."""

import json

import pytest

from mindreader.exhibit.site.visit import Choices, Site, Visit
from mindreader.logs.result_link import read_link, write_link
from mindreader_core.checksum import protect
from mindreader_core.ticks import SECOND
from testkit.site import play_link
from testkit.tools import CHECKOUT

SAMPLE = (CHECKOUT / "tests" / "samples" / "link-1.txt").read_text()


def replay(link):
    return json.loads(Site().answer(json.dumps(["replay", link])))


def rewritten(change):
    """A link with a good checksum, whose records have been changed."""
    lines = read_link(play_link([0, 0, 1], target=12))
    return write_link([protect(text) for text in change([line[:-10].decode() for line in lines])], [bytes(16)])


def test_a_link_of_format_1_shows_its_cards_and_its_challenge():
    shown = replay(SAMPLE)
    assert shown["choices"] == {"machine": "ensemble", "mode": "normal", "target": 12}
    assert (shown["cards"]["result"]["score"], shown["cards"]["audit"]["verdict"]) == ([9, 12], "fair")


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (list, None),
        (lambda texts: [*texts[:-1], texts[-1].partition("result=")[0] + "result=player score=12-0"], "impossible"),
        (
            lambda texts: [text.replace("ensemble rules=2", "coin rules=1") for text in texts],
            "impossible",
        ),
        (lambda texts: texts[:-1], "impossible"),
        (lambda texts: texts[:2], "impossible"),
        (lambda texts: [text.replace("rules=2", "rules=99") for text in texts], "newer"),
    ],
)
def test_the_score_is_worked_out_and_never_taken_from_the_link(change, refusal):
    assert replay(rewritten(change)).get("refused") == refusal


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["ensemble", "rps-votes"])
def test_the_longest_game_fits_in_a_link_that_offers_the_same_length(machine):
    link = play_link([0, 1, 1], machine=machine, rounds=1000, label="ż" * 24, memory="carried")
    shown = replay(link)
    assert len(link) < 6000
    assert shown["choices"] == {"machine": machine, "mode": "normal", "rounds": 1000}
    assert (shown["cards"]["result"]["rounds"], shown["cards"]["audit"]["verdict"]) == (1000, "fair")


def test_nothing_times_out():
    visit = Visit(Choices("shannon", "blind", target=1), {}, [], seed=1)
    screens = []
    for step in (lambda: visit.box.move(0), visit.box.wait_out_result, *[lambda: visit.box.move(0)] * 2):
        visit.scene()
        step()
        visit.box.wait(1200 * SECOND)
        scene = visit.step()["scene"]
        screens.append(scene.screen)
        assert (scene.wait.closing, scene.wait.still) == (None, False)
    assert screens == ["playing", "playing", "question", "after"]


@pytest.mark.parametrize(("leave", "left"), [("confirm", "again"), ("hold_centre", "afresh")])
def test_leaving_the_cards_ends_the_visit(leave, left):
    visit = Visit(Choices("shannon", "normal", target=1), {}, [], seed=1)
    visit.scene()
    visit.box.move(0)
    visit.box.wait_out_result()
    assert visit.step()["scene"].screen == "after"
    getattr(visit.box, leave)()
    assert visit.step() == {"left": left}
