"""The box writes its records as f-strings. These tie them to the host's events, and to the format's table."""

import re
from dataclasses import fields

import pytest

from mindreader.box.virtual import VirtualBox
from mindreader.logs.events import Malformed, Opened, Started, Status, Unknown, parse_event
from mindreader.logs.tracker import GameTracker, track_games
from mindreader_core.settings import Settings
from testkit.logs import honest_log, rewritten, where
from testkit.records import decode
from testkit.tools import CHECKOUT


def events_of(lines):
    return [parse_event(line.rstrip()) for line in lines]


def everything_that_a_box_writes():
    box = VirtualBox(Settings(), seed=0)
    box.move(0)
    box.wait(6_000_000)
    box.hold_centre()
    old = (CHECKOUT / "tests" / "samples" / "log-1.txt").read_bytes().splitlines()
    return events_of(old + box.read() + honest_log(4, mode="blind", memory="carried"))


def test_every_field_that_a_box_writes_is_read_back_and_is_in_the_formats_table():
    table = dict(re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", (CHECKOUT / "docs" / "formats.md").read_text(), re.M))
    for event in everything_that_a_box_writes():
        assert not isinstance(event, (Malformed, Unknown))
        written = decode(event.text).fields
        assert [name for name in written if f"`{name}" not in table[event.kind]] == []
        for name in written.keys() & {field.name for field in fields(event)} - {"kind"}:
            value = getattr(event, name)
            spell = {tuple: "%d-%d".__mod__, bytes: bytes.hex, str: str, int: str}.get(type(value))
            assert (spell(value) if spell else value.encode()) == written[name]


@pytest.mark.parametrize(
    ("kind", "change", "read_as"),
    [
        ("open", {"colour": "red"}, Opened),
        ("open", {"sample": 256}, Malformed),
        ("open", {"salt": None}, Malformed),
        ("game", {"timeout": None}, Started),
        ("game", {"block": 3}, Malformed),
        ("status", {"layout": None}, Status),
        ("status", {"as_kind": "weather"}, Unknown),
    ],
)
def test_what_a_record_may_lack_or_add(kind, change, read_as):
    log = honest_log(1)
    assert type(parse_event(rewritten(log[where(log, kind)], **change).rstrip())) is read_as


def test_rounds_after_a_lost_one_are_kept_apart():
    log = honest_log(1)
    (whole,), lost = track_games(events_of(log)), where(log, "open", round=3)
    (game,) = track_games(events_of(log[:lost] + log[lost + 1 :]))
    assert (game.rounds, game.loose_rounds) == (whole.rounds[:2], whole.rounds[3:])
    assert (game.result, game.logged_result, game.logged_score) == (None, whole.result, whole.score)


def test_a_game_that_is_sent_again_starts_again():
    events, tracker = events_of(honest_log(1)), GameTracker()
    for event in events[:9] + events:
        tracker.feed(event)
    assert ([tracker.game], tracker.previous) == (list(track_games(events)), None)
