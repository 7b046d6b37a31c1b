"""The page in Chromium, as a visitor and a curator meet it."""

import hashlib
import signal

import pytest

from mindreader.archive.store import Archive, archive_path
from mindreader.exhibit.house_style import HouseStyle, Logo
from mindreader.exhibit.translations import load_words
from mindreader_core.buttons import CENTRE
from testkit.gallery import Exhibit, until_shown
from testkit.rehearsal import Rehearsal

pytestmark = pytest.mark.slow

BETWEEN_PRESSES_MS = 300


def lit(page, part):
    return page.locator(f"{part} .lit").count()


def test_the_virtual_box_is_played_by_keys_and_touch_and_keeps_its_tally(page, data_folder):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with Exhibit(data_folder, "--virtual", "--target", "9") as exhibit:
        page.goto(exhibit.address)
        until_shown(page, "waiting")
        page.keyboard.press("Space")
        page.wait_for_selector(".prompt :text('SEER')")
        page.wait_for_timeout(BETWEEN_PRESSES_MS)
        page.keyboard.press("ArrowRight")
        until_shown(page, "playing", [0, 0])

        presses = [
            lambda: page.keyboard.press("ArrowLeft"),
            lambda: page.tap(".push.right"),
            lambda: page.click(".push.left"),
            lambda: page.keyboard.press("R"),
            lambda: page.keyboard.press("d"),
            lambda: page.keyboard.press("F"),
        ]
        for number, press in enumerate(presses, 1):
            page.wait_for_timeout(BETWEEN_PRESSES_MS)
            press()
            page.wait_for_selector(f"text=Round {number + 1}: sealed")
        moves = page.eval_on_selector_all(".tape .player .icon", "(icons) => icons.map((icon) => icon.ariaLabel)")
        assert moves == ["Left", "Right"] * 3
        score = [int(points) for points in page.locator(".points").all_text_contents()]
        assert [lit(page, f".score-row:nth-child({row})") for row in (1, 2)] == score

        exhibit.process.send_signal(signal.SIGINT)
        assert exhibit.wait() == 0
        assert "Traceback" not in "".join(exhibit.said)
        until_shown(page, "offline")
        exhibit.start()
        until_shown(page, "waiting")
        counters = page.eval_on_selector_all(".counter", "(all) => all.map((counter) => Number(counter.textContent))")
        assert counters == [*score, 3507, 5010]

    assert all(url.startswith(exhibit.address) for url in requests)
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
    assert page.evaluate("[document.cookie, localStorage.length]") == ["", 0]
    with Archive(archive_path()) as archive:
        assert sum(line.kind == "open" for line in archive.lines()) == 6


def test_beside_a_real_box_whatever_looks_like_a_button_says_where_the_real_ones_are(theatre):
    show = theatre.rehearse(virtual=False, default="rps-votes").wake()
    theatre.settle()
    assert not theatre.page.is_visible(".keys")
    for button in (".actions .left", ".push.centre", ".object >> nth=2"):
        theatre.page.evaluate("document.body.classList.remove('reminding')")
        assert set(theatre.touch(button)) <= {"reading on"}
        assert theatre.text(".prompt .aside:visible") == "Please use the buttons on the box."
    assert show.scene["game"]["rounds"] == []


def test_a_long_press_opens_no_menu_anywhere(theatre):
    theatre.rehearse(target=1).wake().finish()
    theatre.settle()
    opens = """[...document.body.querySelectorAll("*")].filter((part) =>
        part.dispatchEvent(new Event("contextmenu", {bubbles: true, cancelable: true})) ||
        getComputedStyle(part).userSelect !== "none").length"""
    assert theatre.page.evaluate(opens) == 0


def test_the_buttons_work_with_many_tabs_open(theatre):
    theatre.page.set_viewport_size({"width": 360, "height": 740})
    show = theatre.rehearse()
    theatre.page.evaluate("(count) => (window.tabs = Array.from({length: count}, () => open(location.href)))", 6)
    theatre.page.wait_for_function("() => tabs.every((tab) => tab.document.body?.dataset.screen)")
    theatre.page.bring_to_front()
    theatre.key("ArrowLeft")
    assert show.scene["screen"] == "playing"


def test_the_tape_keeps_up_from_round_to_round_and_game_to_game(theatre):
    show = Rehearsal(onward=theatre).wake()
    for step in (lambda: show.play(11), lambda: show.play(3), lambda: show.finish().wake().play(2)):
        rounds = step().scene["game"]["rounds"]
        theatre.settle()
        on_tape = theatre.page.eval_on_selector_all(".tape td .icon", "(all) => all.map((icon) => icon.classList[1])")
        assert on_tape == [played[row] for row in ("player", "machine", "by") for played in rounds]


def test_a_curators_markup_stays_text(theatre, tmp_path):
    markup = "<img src=x onerror=alert(1)> R&amp;D <b>$&</b>"
    (tmp_path / "ours.toml").write_text(f'waiting.story = "{markup}"')
    Rehearsal(onward=theatre)
    theatre.publish(words=[load_words(str(tmp_path / "ours.toml"))])
    theatre.settle()
    assert theatre.page.text_content(".story") == markup
    assert theatre.page.locator(".story *").count() == 0


def test_a_visitor_can_check_the_seal_on_the_fair_play_card(theatre):
    theatre.rehearse(target=2).wake().finish()
    theatre.settle()
    theatre.touch("nav [value=audit]")
    assert hashlib.sha256(theatre.page.text_content("code.text").encode()).hexdigest()[:32] == theatre.text(
        "code.commit"
    )


def test_a_seal_is_said_to_have_come_before_the_press_only_if_the_computer_saw_that(theatre):
    show = theatre.rehearse(target=2).wake().finish()
    theatre.settle()
    assert "Before you pressed" in theatre.page.text_content(".specimen")
    show.wake()
    while show.box.cabinet.game.winner is None:
        show.box.move(0)
    theatre.wait(2)
    assert "Before you pressed" not in theatre.page.text_content(".specimen")


def test_a_phrase_for_one_game_is_shown_in_that_game_only(theatre):
    theatre.publish(words=[load_words() | {"rps.buttons.start": "Shoot"}])
    for machine, label in (("rps-votes", "Shoot"), ("shannon", "Begin")):
        theatre.rehearse(default=machine)
        assert theatre.text(".actions .right") == label


def test_a_museums_colours_and_logo_are_shown(theatre):
    theatre.publish(house=HouseStyle({"paper": "#102030"}, Logo("", b"")).topic())
    theatre.rehearse()
    page = theatre.page
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(16, 32, 48)"
    page.wait_for_function("() => document.getElementById('logo').naturalWidth > 0")
    assert page.is_visible("#logo")


# Stands in for the speakers: each note struck is kept, as its pitch.
_LISTEN = """
window.notes = [];
window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 1, 44100); }
  get state() { return "running"; }
};
OscillatorNode.prototype.start = function () { notes.push(this.frequency.value); };
OscillatorNode.prototype.stop = () => {};
"""
# Renders a round's sound, and gives its peak and how often it crosses zero a second while it is audible.
_MEASURE = """async (winner) => {
  const audio = new OfflineAudioContext(1, 22050, 44100);
  (await import("./scripts/sound.js")).soundRound(audio, winner, false);
  const wave = (await audio.startRendering()).getChannelData(0).slice(1700).filter((level) => level);
  const crossings = wave.filter((level, at) => at && level * wave[at - 1] < 0).length;
  return [wave.reduce((peak, level) => Math.max(peak, level)), (crossings * 44100) / wave.length];
}"""


def test_sound_is_off_until_asked_for_and_then_says_only_who_won_the_round(theatre):
    def notes(step):
        step()
        theatre.settle()
        return tuple(theatre.page.evaluate("notes.splice(0)"))

    theatre.page.add_init_script(_LISTEN)
    theatre.publish(house=HouseStyle().topic())
    show = theatre.rehearse(mode="ritual")
    assert notes(show.wake) == notes(lambda: show.play(1)) == ()
    assert notes(lambda: theatre.publish(house=HouseStyle(sound=True).topic())) == ()
    heard = {True: set(), False: set()}
    for _ in range(8):
        assert notes(lambda: show.press(CENTRE)) == ()
        sound = notes(lambda: show.play(1))
        played = show.scene["game"]["rounds"][-1]
        heard[played["player"] == played["machine"]].add(sound)
    (loss,), (win,) = heard.values()
    assert loss and win and loss != win


def test_a_win_sounds_far_higher_than_a_loss(theatre):
    theatre.rehearse()
    (win_peak, win), (loss_peak, loss) = (theatre.page.evaluate(_MEASURE, who) for who in ("player", "machine"))
    assert win > 4 * loss > 1600
    assert 0.2 < win_peak < 1 and 0.2 < loss_peak < 1


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_honoured(theatre, preference, moves):
    theatre.page.emulate_media(reduced_motion=preference)
    Rehearsal(onward=theatre, default="ensemble").wake().play(3)
    theatre.settle()
    moving = """[...document.querySelectorAll("*")].map((part) => getComputedStyle(part))
        .some((style) => style.animationName !== "none" || style.transitionDuration !== "0s")"""
    assert theatre.page.evaluate(moving) == moves


def test_the_check_of_looks_can_fail(theatre):
    Rehearsal(onward=theatre)
    theatre.publish(words=[load_words() | {"waiting.story": "Far too long. " * 200}])
    theatre.settle()
    theatre.page.evaluate("Object.assign(document.querySelector('h1').style, {color: '#999', fontSize: '1rem'})")
    assert {fault.split(":")[0] for fault in theatre.faults()} >= {"overfull", "too faint", "too small"}
