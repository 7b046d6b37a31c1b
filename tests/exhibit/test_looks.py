"""Every state, on every screen. MINDREADER_SCREENSHOTS=FOLDER does every language too, and saves them to be seen."""

import json
import os
import re
from itertools import product
from pathlib import Path

import pytest

from mindreader.box.link import Connected, Disconnected
from mindreader.exhibit.house_style import HouseStyle
from mindreader.exhibit.translations import languages, load_words
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines import NAMES
from testkit.logs import rewritten
from testkit.rehearsal import Rehearsal

pytestmark = pytest.mark.slow

SCREENS = [(1920, 1080), (1080, 1920), (360, 740), (800, 480), (844, 390)]
# Spanish is nearly always the longer.
TIGHTEST = [*product(SCREENS[1:], ["es"]), (SCREENS[0], "en"), (SCREENS[-1], "en")]
FOLDER = os.environ.get("MINDREADER_SCREENSHOTS")
HOUSE = HouseStyle(
    {"paper": "#ffffff", "card": "#f4f1fa", "highlight": "#d9ccf0", "accent": "#5b2a86", "wall": "#8a7aa8"}
)
TURN_TO = """(card) => {
  document.querySelector(`nav [value=${card}]`).click();
  return document.querySelector(`.card.${card}`).textContent;
}"""
PLAIN = HouseStyle().topic()


def opponents(rehearse):
    for machine in NAMES[:5]:
        show = rehearse(default=machine, virtual=machine != "seer")
        if machine == "shannon":
            for _ in range(6):
                show.wake().finish()
            show.wait(120)
        yield f"waiting-{machine}"
        show.wake()
        if machine == "shannon":
            yield "first-round"
        show.play(27)
        yield f"playing-{machine}"
        show.finish()
        yield f"after-{machine}"


def comings_and_goings(rehearse):
    show = rehearse(default="ensemble", virtual=True, target=9).wake().play(4)
    show.press(CENTRE)
    yield "wrong-button"
    show.wait(6)
    yield "stood-still"
    show.wait(16)
    yield "timing-out"
    show.play(1).hold(CENTRE)
    yield "leaving"
    show.play(switching=0)
    yield "game-over"
    show.wait(55)
    yield "cards-closing"


def ways_to_play(rehearse):
    show = rehearse(memory="carried", virtual=True, target=9)
    yield "waiting-carried"
    show.wake().finish().wake().finish()
    yield "after-carried"

    show = rehearse(mode="ritual", default="ensemble", memory="carried", virtual=True)
    yield "waiting-ritual"
    show.wake().play(5)
    yield "ritual-call"
    show.press(LEFT)
    yield "ritual-wrong-button"
    show.press(CENTRE)
    yield "ritual-enter"
    show.finish()
    yield "after-ritual"

    show = rehearse(mode="glass", memory="carried", virtual=True)
    yield "waiting-glass"
    show.wake()
    for step in ("begin", "fill", "teach", "betray"):
        while show.scene["game"]["lesson"]["step"] != step:
            show.play(1)
        yield f"glass-{step}"
    show.finish()
    yield "after-glass"

    show = rehearse(mode="blind", memory="carried", virtual=True)
    yield "waiting-blind"
    show.wake().finish()
    yield "blind-between"
    show.finish()
    yield "blind-question"
    show.wait(22)
    yield "blind-timing-out"
    show.press(RIGHT)
    yield "blind-picked"
    show.confirm().wait(2)
    yield "after-blind"

    show = rehearse(languages=2, games="both", virtual=True)
    yield "choices"
    show.press(CENTRE)
    yield "rps-choices"


def troubles(rehearse):
    show = rehearse(target=5)
    show.tamper = lambda line: rewritten(line, salt="00") if b" open " in line else line
    show.wake().finish()
    yield "after-unfair"
    show = rehearse(target=5)
    show.tamper = lambda line: b"" if b" round=3 machine=" in line else line
    show.wake().play(3).wait(4)
    show.finish()
    yield "after-incomplete"
    show.handle(Disconnected("no_permission", ""))
    yield "absent"
    show.handle(Disconnected("lent", ""))
    yield "lent"
    show.handle(Connected(""))
    yield "connecting"


def rock_paper_scissors(rehearse):
    show = rehearse(default="rps-ensemble", virtual=True)
    for _ in range(3):
        show.wake().finish()
    show.wait(80)
    yield "rps-waiting"
    show.wake()
    yield "rps-first-round"
    show.play(12)
    for winner in ("player", "machine", "draw"):
        while show.scene["game"]["rounds"][-1]["winner"] != winner:
            show.press(show.random.choice([LEFT, CENTRE, RIGHT]))
        yield f"rps-{winner}"
    show.wait(22)
    yield "rps-timing-out"
    show.play()
    yield "rps-game-over"
    show.finish()
    yield "after-rps"

    show = rehearse(default="rps-votes", memory="carried")
    yield "rps-waiting-carried"
    show.tamper = lambda line: b"" if b" round=3 machine=" in line else line
    show.wake().play(3).wait(4)
    show.play(2)
    yield "rps-round-lost"
    show.finish()
    yield "after-rps-incomplete"


def changed(topics, setup=None, **scene):
    return topics | {"scene": topics["scene"] | scene | {"setup": topics["scene"]["setup"] | (setup or {})}}


def with_cards(topics, **cards):
    """With other cards, or with others of its game's own measures."""
    before = topics["scene"]["cards"]
    measures = before["measures"] | {name: cards.pop(name) for name in ("luck", "habit", "forecast") if name in cards}
    return changed(topics, cards=before | cards | {"measures": measures})


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    """The topics that make each."""
    shows, states = [], {}

    def rehearse(**settings):
        shows.append(Rehearsal(seed=len(shows), archive=tmp_path_factory.mktemp("show") / "archive", **settings))
        return shows[-1]

    for script in (opponents, comings_and_goings, ways_to_play, troubles, rock_paper_scissors):
        for name in script(rehearse):
            states[name] = {"house": PLAIN, "scene": shows[-1].scene}
    states["decade"] = changed(states["waiting-shannon"], {"tally": [7_000_000, 9_000_000]}, recording=False)
    for name in ("blind-between", "blind-question", "after-blind"):
        states[f"{name}-two-buttons"] = changed(states[name], {"buttons": 2, "centre_confirms": False})
    house = {"house": HOUSE.topic() | {"logo": "logo"}}
    states["house-waiting"], states["house-choices"] = states["waiting-ritual"] | house, states["rps-choices"] | house
    states["house-playing"], states["after-house"] = states["playing-ensemble"] | house, states["after-shannon"] | house
    states["after-no-habit"] = with_cards(states["after-shannon"], habit={"tell": None, "run": 5, "coin_run": 6})
    tell = {"condition": "after_three_alike", "action": "switch", "hits": 10, "support": 12}
    states["after-fullest"] = with_cards(
        states["after-blind"],
        earlier=states["after-shannon"]["scene"]["cards"]["earlier"],
        habit={"tell": tell, "luck": {"in_100": 0, "verdict": "hint"}, "run": 10, "coin_run": 6},
        audit=states["after-incomplete"]["scene"]["cards"]["audit"],
        reveal={"scores": [[25, 24], [24, 25]], "reader": 2, "answer": 1},
        result=states["after-seer"]["scene"]["cards"]["result"],
    )
    cards, hint = states["after-rps"]["scene"]["cards"], {"in_100": 0, "verdict": "hint"}
    rps = cards["measures"]
    tell = {"when": "after_machine_scissors", "then": "down", "matches": 10, "observations": 12}
    noticed = {"kind": "outcomes", "hits": 15, "calls": 27}
    states["after-rps-fullest"] = with_cards(
        states["after-rps"],
        result=cards["result"] | {"score": [16, 4]},
        luck=hint,
        memory=cards["memory"] | {"inherited": True},
        forecast=rps["forecast"] | {"luck": hint, "noticed": noticed},
        habit=rps["habit"] | {"tell": tell, "luck": hint},
    )
    states["after-rps-level"] = with_cards(
        states["after-rps"],
        result=cards["result"] | {"score": [10, 10]},
        luck=0,
        forecast=rps["forecast"] | {"noticed": {"kind": "nothing", "hits": 0, "calls": 0}},
        habit=rps["habit"] | {"tell": None, "luck": None},
    )
    sixth = json.dumps(states["after-oracle"]).replace('"oracle"', '"sibyl"')
    states["after-sixth-machine"] = json.loads(sixth)
    return states


@pytest.mark.parametrize(("size", "language"), [*product(SCREENS, languages())] if FOLDER else TIGHTEST, ids=str)
def test_every_state_can_be_read(theatre, states, language, size):
    page, (width, height), faults, seen = theatre.page, size, [], set()
    page.set_viewport_size({"width": width, "height": height})
    words = [load_words(language), *(load_words(other) for other in languages() if other != language)]

    def inspect(name):
        faults.extend(f"{name}: {fault}" for fault in theatre.faults())
        if FOLDER:
            page.screenshot(path=Path(FOLDER, f"{language}-{width}-{name}.jpg"), quality=85, full_page=True)

    for name, topics in states.items():
        theatre.publish(**topics, words=words if "choices" in name else words[:1])
        theatre.settle()
        cards = page.eval_on_selector_all(".folder nav button", "(tabs) => tabs.map((tab) => tab.value)")
        for card in cards if name.startswith("after-") else ():
            shape = re.sub(r"[0-9a-f]*[0-9][0-9a-f]*|\b[LR]\b", "", page.evaluate(TURN_TO, card))
            if FOLDER or shape not in seen:  # the same words with other figures are not worth the time
                seen.add(shape)
                inspect(f"{name}-{card}")
        if not name.startswith("after-"):
            inspect(name)
    theatre.server.should_exit = True
    page.wait_for_selector("[data-screen=offline]")
    inspect("offline")
    assert not faults, "\n".join(faults)
