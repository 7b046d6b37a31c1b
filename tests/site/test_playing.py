"""The built site, in Chromium. Loading Python is what costs, so most tests share one page."""

import json
import re
import zlib
from base64 import urlsafe_b64decode
from urllib.parse import urlencode

import pytest

from mindreader import read_games
from mindreader.exhibit.site.visit import Choices, SiteBox
from mindreader_core.buttons import RIGHT
from mindreader_core.seal import SECRET_BYTES, Salts
from mindreader_core.store import Files
from mindreader_core.transfer import transfer_line
from testkit.command import mindreader
from testkit.site import PHONE, Player
from testkit.tools import CHECKOUT

pytestmark = pytest.mark.slow

SAMPLES = CHECKOUT / "tests" / "samples"
SAMPLE_LINK = "#" + (SAMPLES / "link-1.txt").read_text().strip().partition("#")[2]
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("refused") } })"""


@pytest.fixture(scope="module")
def regular(lasting_profile, server):
    return lasting_profile(**PHONE).arrive(server.address)


@pytest.fixture
def player(regular):
    """With nothing stored."""
    regular.page.evaluate("localStorage.clear()")
    regular.go("?")
    return regular


def audited(log):
    report = json.loads(mindreader("audit", log, "--json").stdout)
    return report["verdict"], sum(box["games"] for box in report["boxes"])


def read_cards(player):
    """The text of each, turning them by the keyboard."""
    texts = []
    for _ in player.page.query_selector_all(".folder nav button"):
        texts.append(player.text(".card:not([hidden])"))
        player.press("R")
    assert len(set(texts)) == len(texts) >= 3
    assert not re.search(r"undefined|NaN|[{}]|[Ss]taff|\bsite\.", player.page.text_content("body"))
    return texts


def test_the_invitation_comes_before_python_and_says_so_if_that_never_comes(new_profile, server):
    player, held = new_profile(), []
    player.page.context.route("**/wasm.bin", lambda route: held.append(route))
    player.page.goto(server.address + "?machine=shannon")
    player.until("document.querySelector('progress')?.value > 0")
    assert player.text("h1") == "Can you outguess a machine from 1953?"
    assert player.text(".bar p") == "Loading the machine"
    held[0].fulfill(status=404)
    player.until("document.querySelector('#try_again')")
    assert player.text("h1") == "The machine could not run"


def test_it_has_the_museums_words_colours_and_logo(player):
    assert "<b>Our</b> museum" in player.page.text_content(".letterhead")
    assert player.page.evaluate("document.documentElement.style.getPropertyValue('--accent')") == "#5b2a86"
    player.until("document.querySelector('#logo').naturalWidth")


def test_the_choices_are_made_on_the_page_and_held_by_the_address(player):
    def choose(name):
        player.page.tap(f"#{name}")
        chosen = player.page.eval_on_selector_all(".chooser [aria-pressed=true]", "all => all.map((each) => each.id)")
        assert name in chosen
        return player.query().removeprefix("?")

    assert "the ensemble" in player.text("footer")
    assert choose("opponent-shannon") == "machine=shannon&mode=normal"
    assert choose("mode-glass") == "machine=shannon&mode=glass"
    assert choose("opponent-seer") == "machine=seer&mode=normal"
    assert choose("play-rps") == "machine=rps-ensemble&mode=normal"
    player.page.focus("#words-es")
    player.page.keyboard.press("Space")
    assert player.query() == "?machine=rps-ensemble&mode=normal&words=es" and "piedra" in player.text("#announcer")
    assert player.page.evaluate("[document.documentElement.lang, document.activeElement.id]") == ["es", "words-es"]
    player.page.evaluate("document.activeElement.blur()")


@pytest.mark.parametrize(
    ("query", "moves", "call", "said"),
    [
        ("target=3", "LLR", "", "It matched you in"),
        ("machine=seer&mode=ritual&target=2", "LR", "C", "A player can cheat in the ritual"),
        ("mode=glass&target=2", "RRL", "", "Its memory was on show"),
        ("machine=rps-ensemble&rounds=8", "LCRR", "", "Rounds: you won"),
    ],
)
def test_each_game_and_mode_is_played_to_its_cards(player, tmp_path, query, moves, call, said):
    player.go(f"?{query}")
    played = player.finish(moves, call)
    assert player.page.text_content(".stamp") == "Checked: fair"
    assert said in read_cards(player)[0]
    [game] = read_games(log := player.save_log(tmp_path / "log.txt"))
    assert [game.rules.buttons[each.player_move] for each in game.rounds] == ["LRC".index(move) for move in played]
    assert audited(log) == ("fair", 1)


def test_a_blind_test_is_played_by_touch_and_its_link_holds_both_games(player, tmp_path):
    def tap(button, then):
        player.page.wait_for_timeout(200)
        player.page.tap(f".actions .{button}")
        player.until(f"document.querySelector('main').textContent.includes('{then}')")

    player.go("?machine=oracle&mode=blind&target=1")
    tap("right", "First game")
    tap("left", "Press centre for the second game")
    tap("centre", "It has made its guess")
    tap("right", "Which one was reading you?")
    tap("left", "Confirm")
    tap("centre", "Play again")
    answer = read_cards(player)[0]
    player.go(player.link())
    player.until("document.querySelector('.after .extra')")
    assert player.text(".card:not([hidden])") == answer
    assert audited(player.save_log(tmp_path / "log.txt")) == ("fair", 2)


def test_its_log_is_cpythons_for_the_same_presses_and_samples(player, tmp_path):
    player.go("?target=7")
    player.finish("LLRLRRR")
    log = player.save_log(tmp_path / "log.txt")
    [game] = read_games(log)
    packed = zlib.decompress(urlsafe_b64decode(player.link().split(".")[-2] + "=="), -15)
    pieces = (packed[at : at + SECRET_BYTES] for at in range(len(packed)))
    secret = next(piece for piece in pieces if Salts(piece).draw(8).hex() == game.salts[1])

    class Twin(SiteBox):
        def _identity(self, files, label):
            return game.box

        def _entropy(self, count):
            return secret if count == SECRET_BYTES else bytes.fromhex(game.boot.partition("-")[2])

    twin = Twin(Choices("ensemble", "normal", target=7), Files())
    twin.send(transfer_line(0, "languages 1"))
    twin.press(RIGHT, game.rounds[0].sample)
    for played, following in zip(game.rounds, [*game.rounds[1:], game.rounds[0]], strict=True):
        twin.wait(round(float(played.uptime) * 1e6) + 5000 - twin.cabinet.console.clock.now)
        twin.press(played.player_move, following.sample)
    assert b"".join(twin.read()) == log.read_bytes()


def test_a_link_opens_in_a_fresh_profile_that_refuses_storage_and_offers_the_challenge(player, new_profile, tmp_path):
    player.go("?machine=seer&target=3")
    player.finish()
    player.page.context.grant_permissions(["clipboard-read"])
    address, score = player.link(), player.page.locator(".points").all_inner_texts()
    assert player.page.evaluate("navigator.clipboard.readText()") == address
    habit = read_cards(player)[1]

    friend = new_profile()
    friend.page.add_init_script(REFUSE_STORAGE)
    friend.arrive(address).see("after")
    assert friend.page.locator(".points").all_inner_texts() == score
    assert "a possible game, not proof of an honest one" in friend.text("#announcer")
    assert read_cards(friend)[1] == habit
    friend.press("C")
    friend.see("playing")
    assert friend.query() == "?machine=seer&mode=normal&target=3"
    friend.play("LR")
    friend.see("after")
    assert audited(friend.save_log(tmp_path / "log.txt")) == ("fair", 1)
    friend.page.click("#new_game")
    assert "not saving your games" in friend.text(".chooser") and "Your best" in friend.text(".chooser")


@pytest.mark.parametrize(
    ("address", "said"),
    [
        (SAMPLE_LINK[:-30], "cut off"),
        (SAMPLE_LINK[:40] + SAMPLE_LINK[41:], "altered"),
        (SAMPLE_LINK + "A" * 10**6, "far too long"),
        ("#<img src=x>", "not a result"),
        ("?machine=<img src=x>", "machine must be one of: ensemble,"),
        ("?rounds=1001", "from 1 to 1,000"),
        ("?rounds=10&target=5", "do not go together"),
        ("?parent=*", "the origin of the page"),
        ("?parent=javascript:alert(1)", "the origin of the page"),
        ("?screen=plain&mode=blind", "do not go together"),
        ("?target=1e1", "from 1 to 50"),
        ("?machine=rps-votes&mode=glass", "do not go together"),
        ("?machine=rps-votes&target=5", "do not go together"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_address_gets_a_message(player, address, said):
    player.go(address)
    player.until("document.querySelector('#play_anyway')")
    assert said in player.text("#announcer")
    assert not player.page.query_selector("main img")
    player.page.click("#play_anyway")
    player.see("waiting")


def test_a_label_stays_text_and_a_fixed_length_is_kept_apart_from_a_target(player, tmp_path):
    label = "<img src=x> Łu&{a}"
    player.go("?" + urlencode({"machine": "coin", "rounds": 2, "label": label}))
    assert f"labelled {label}." in player.text(".chooser")
    assert len(player.finish()) == 2
    [game] = read_games(player.save_log(tmp_path / "log.txt"))
    assert (game.label, game.fixed_length) == (label, True)
    for length, compared in (("rounds", True), ("target", False)):
        player.go(f"?machine=coin&{length}=2")
        assert ("Your best" in player.text(".chooser")) == compared
    player.go(f"?label={'x' * 49}")
    player.press("R")
    assert "at most 48 plain letters" in player.text("#announcer")


def test_games_stored_in_format_1_are_kept_and_their_machine_remembers(player, tmp_path):
    stored = json.loads((SAMPLES / "site-1.json").read_text())
    player.page.evaluate("(all) => Object.entries(all).forEach((pair) => localStorage.setItem(...pair))", stored)
    player.go("?machine=shannon&memory=carried&target=2")
    player.until("!document.querySelector('.chooser').textContent.includes('In this tab')")
    assert "Your best against it" in player.text(".chooser")
    player.finish()
    log = player.save_log(tmp_path / "log.txt")
    assert audited(log) == ("fair", len(stored) + 1)
    assert [bool(game.memory) for game in read_games(log) if game.machine == "shannon"] == [False, True, True]


def test_a_second_visit_plays_offline_beside_another_tab_and_can_erase_it_all(player, server, tmp_path):
    query, context = "?machine=ensemble&memory=carried&target=2", player.page.context
    player.go(query)
    player.finish()
    player.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    server.down = True
    try:
        player.arrive(server.address + query)
        other = Player(context.new_page()).arrive(server.address + query)
    finally:
        server.down = False
    assert "Your best against it" in player.text(".chooser")
    assert ["In this tab" in each.text(".chooser") for each in (player, other)] == [False, True]

    for each in (player, other):
        each.begin()
    for each in (other, player):
        each.play("LR")
        each.see("after")
    assert "This was your second game" in player.text(".card")
    player.press("C")  # a game that is left unfinished
    player.page.click("#new_game")
    player.finish()
    log = other.save_log(tmp_path / "log.txt")
    assert audited(log) == ("fair", 4)
    assert sorted(bool(game.memory) for game in read_games(log)) == [False, False, True, True]

    player.press("C")
    for button in ("games", "erase", "erase_now"):
        other.page.click(f"#{button}")
    player.until("localStorage.length === 0")
    player.play("LR")
    player.see("after")
    [kept] = player.page.evaluate("Object.values(localStorage).map(JSON.parse)")
    assert "files" not in kept
    other.page.close()

    assert context.cookies() == []
    assert {(method, url.removeprefix("blob:").startswith(server.address)) for method, url in context.asked} == {
        ("GET", True)
    }
