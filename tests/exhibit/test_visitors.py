"""Visitors at the page in Chromium. Keys and touches are real, and the test moves the clock."""

import pytest

from mindreader.exhibit.translations import load_words
from mindreader_core.buttons import CENTRE, RIGHT

pytestmark = pytest.mark.slow

BOXES = {
    "normal": {"target": 2},
    "ritual": {"target": 2, "mode": "ritual"},
    "glass": {"target": 2, "mode": "glass"},
    "blind": {"target": 2, "mode": "blind"},
    "rps": {"default": "rps-votes"},
}
PHONE = {"width": 390, "height": 700}


@pytest.fixture(autouse=True)
def small_screen(page):
    page.set_viewport_size({"width": 800, "height": 480})


def screen(theatre):
    return theatre.page.get_attribute("body", "data-screen")


def card(theatre):
    return theatre.page.get_attribute(".folder [aria-pressed=true]", "value")


def note(theatre):
    return theatre.text(".prompt .aside:visible")


def spot(theatre, selector):
    box = theatre.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(theatre, place, times=1, pace=0.3):
    for _ in range(times):
        theatre.page.touchscreen.tap(*place)
    theatre.obey(pace)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("normal", ".actions .left"),
        ("glass", ".actions .right"),
        ("blind", ".actions .right"),
        ("rps", ".actions .centre"),
        ("rps", ".object >> nth=2"),
    ],
)
def test_a_visitor_who_taps_one_spot_without_stopping_loses_nothing(theatre, name, target):
    show = theatre.rehearse(**BOXES[name]).wake()
    show.play(26 if name == "rps" else 0)
    theatre.settle()
    place = spot(theatre, target)
    for pace in (0.3, 2.7, 25):
        tap(theatre, place, 4, pace)
    assert (show.box.cabinet.game.number, show.box.cabinet.game.winner is None) == (1, False)
    assert screen(theatre) == ("playing" if name == "blind" else "after")
    assert "{} to {}".format(*sorted(show.scene["score"], reverse=True)) in theatre.text("h1")
    if name == "blind":
        show.finish()
        tap(theatre, place, 4, 2.7)
        assert (screen(theatre), show.scene["wait"]["choice"]) == ("question", 2)


@pytest.mark.parametrize("name", ["normal", "ritual", "blind"])
def test_a_visitor_who_double_taps_everything_that_is_asked_reaches_the_cards_and_keeps_them(theatre, name):
    show = theatre.rehearse(**BOXES[name])
    places = {button: spot(theatre, f".actions .{button}") for button in ("left", "centre", "right")}
    while screen(theatre) != "after":
        asked = theatre.page.evaluate("document.querySelector('.actions :not(.idle).centre') ? 'centre' : 'right'")
        rounds = show.box.cabinet.game and show.box.cabinet.game.rounds
        asked = "right" if screen(theatre) == "waiting" else asked
        tap(theatre, places[asked], 2)
        if name == "ritual" and asked == "centre":
            assert show.box.cabinet.game.rounds == rounds, "no side was played"
        theatre.wait(2 if show.box.state == "showing" else 0)
        assert places == {button: spot(theatre, f".actions .{button}") for button in places}
    games = show.box.cabinet.game.number
    for target in (".aside:visible", ".folder nav button >> nth=1", ".card:visible", "h1", ".actions .left"):
        theatre.wait(52)
        assert "Still reading?" in note(theatre)
        theatre.page.wait_for_timeout(250)  # the page tells of touches no more often than this
        tap(theatre, spot(theatre, target), 2)
    assert (screen(theatre), show.box.cabinet.game.number) == ("after", games)


def test_a_visitor_with_keys_reads_every_card_and_plays_the_same_opponent_again(theatre):
    show = theatre.rehearse(target=2)
    theatre.key("Space")
    show.wake().finish()
    for name in ("result", "habit", "memory", "audit"):
        theatre.wait(52)
        assert card(theatre) == name
        theatre.key("ArrowRight")
    theatre.key("ArrowLeft")
    theatre.page.reload()
    theatre.settle()
    assert card(theatre) == "audit"
    theatre.key("Space")
    assert (screen(theatre), show.box.cabinet.opponent) == ("playing", "seer")


def test_a_visitor_who_walks_away_is_warned_and_leaves_nothing_for_the_next(theatre):
    show = theatre.rehearse(**BOXES["blind"])
    invitation = theatre.text(".matter .stack"), note(theatre)

    def walk_away(patience, warning):
        theatre.wait(patience - 9)
        assert warning in note(theatre)
        assert theatre.text(".seconds") in ("8", "9", "10")
        theatre.wait(10.5)
        assert (theatre.text(".matter .stack"), note(theatre)) == invitation

    show.press(CENTRE)
    show.wake().play(1)
    walk_away(30, "this game will end")
    show.wake().finish()
    walk_away(30, "this game will end")
    show.wake().finish().finish()
    walk_away(30, "this test will end")
    show.wake().finish().finish().press(RIGHT)
    show.confirm().wait(2)
    walk_away(60, "they will close")


def test_one_touch_ends_no_game_but_holding_the_foots_centre_does(theatre):
    show = theatre.rehearse().wake().play(3)
    theatre.wait(6)
    assert note(theatre).startswith("Not your game? Hold centre")
    theatre.touch(".aside:visible")
    assert screen(theatre) == "playing"
    theatre.hold(".actions .centre")
    assert show.scene["screen"] == "waiting"


def test_rock_paper_scissors_is_played_on_its_big_objects_with_a_ball_a_point(theatre):
    show = theatre.rehearse(**BOXES["rps"])
    assert "left" not in theatre.text("#sheet").lower()
    theatre.touch(".object >> nth=1")
    for place in range(3):
        theatre.touch(f".object >> nth={place}")
    for key in "rps":
        theatre.key(key)
    assert [played["player"] for played in show.scene["game"]["rounds"]] == ["rock", "paper", "scissors"] * 2
    show.finish()
    theatre.settle()
    assert [theatre.page.locator(f".ball.{who}").count() for who in ("player", "machine")] == show.scene["score"]
    theatre.hold(".actions .right")
    assert (screen(theatre), show.box.cabinet.game.number) == ("playing", 2)


def test_the_rituals_instruction_stays_until_it_is_followed(theatre):
    theatre.rehearse(mode="ritual").wake()
    for wrong, right, step in [("ArrowLeft", "Space", "then press centre"), ("Space", "r", "side that you said")]:
        theatre.key(wrong)
        assert theatre.page.is_visible(".aside:visible .urgent")
        theatre.wait(25)
        assert step in theatre.text(".heading:visible")
        theatre.key(right)


def test_scrolling_counts_as_reading_and_each_card_starts_at_its_top(theatre):
    theatre.page.set_viewport_size(PHONE)
    theatre.rehearse(virtual=False).wake().finish()
    theatre.settle()
    theatre.touch("nav [value=memory]")
    theatre.wait(55)
    theatre.page.wait_for_timeout(250)
    scroll = "(to) => new Promise((done) => { addEventListener('scroll', done, true); matter.scrollTop = to; })"
    theatre.page.evaluate("window.matter = document.querySelector('.matter')")
    theatre.page.evaluate(scroll, 200)
    theatre.obey()
    theatre.wait(55)
    assert card(theatre) == "memory"
    theatre.touch(".actions .right")
    assert (card(theatre), theatre.page.evaluate("matter.scrollTop")) == ("audit", 0)


def test_a_visitor_picks_a_language_and_a_game_by_touch_and_the_next_gets_the_defaults(theatre):
    theatre.publish(words=[load_words("en"), load_words("es")])
    show = theatre.rehearse(virtual=False, languages=2, games="both")
    theatre.touch(".choices >> text=Español")
    assert (theatre.text(".actions .left"), theatre.text(".actions .right")) == ("English", "Empezar")
    theatre.touch(".choices >> text=Piedra")
    show.wake().finish()
    theatre.settle()
    assert (theatre.text(".folder [aria-pressed=true]"), show.scene["setup"]["play"]) == ("Resultado", "rps")
    theatre.wait(61)
    assert (theatre.text(".actions .left"), theatre.text(".actions .right")) == ("Español", "Begin")
    assert theatre.text(".choices nav:last-child [aria-pressed=true]") == "Left or right"
