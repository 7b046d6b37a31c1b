import json

import pytest

from mindreader_core.settings import SETTING_NAMES, Settings
from mindreader_core.settings_file import decode_settings
from mindreader_core.store import Files, Store
from testkit.tools import CHECKOUT
from testkit.workbench import Workbench

SAMPLES = CHECKOUT / "tests" / "samples"
STORED = (SAMPLES / "box-3" / "settings.json").read_text()
MEANT = decode_settings(STORED.encode())[0].values()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_format_opens_whole(version):
    data = (SAMPLES / f"box-{version}" / "settings.json").read_bytes()
    settings, refused = decode_settings(data)
    assert (json.loads(settings.encode()), refused) == (json.loads(data), [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"ensemble",\n', "ensemble\n"),
        ('"target": 15', '"Target" 15'),
        ('"left_pin": 2', "left_pin = GP2"),
        ('"pixels_pin": 0}', '"pixels_pin": "0",'),
        ("null", "None"),
        ('{"format": 3,', "\ufeff"),
        ('"', "'"),
        ("\n", "\r\n"),
    ],
)
def test_a_slip_of_punctuation_costs_nothing(old, new):
    settings, refused = decode_settings(STORED.replace(old, new).encode())
    assert (settings.values(), refused) == (MEANT, [])


@pytest.mark.parametrize(
    ("old", "new", "name", "lost"),
    [
        ('"default": "ensemble"', '"default": "flip"', "default", {"default": "shannon"}),
        ("15", "1 5", "target", {"target": 25}),
        ("15", "15.0", "target", {"target": 25}),
        ('"target"', '"tagret"', "tagret", {"target": 25}),
        ('"left_pin": 2', '"left_pin": 25', "left_pin", {"left_pin": 10}),
        ('"left_pin": 2', '"left_pin": 11', "left_pin", {"left_pin": 10}),
        ('"mode": "normal"', '"mode": "glass"', "mode", {}),
        ('"pixels_pin": 0', '"pixels_pin": 2', "pixels_pin", {"pixels_pin": 16}),
    ],
)
def test_a_bad_value_costs_only_its_own_setting(old, new, name, lost):
    settings, refused = decode_settings(STORED.replace(old, new).encode())
    assert (settings.values(), [each for each, _ in refused]) == (MEANT | lost, [name])


def test_a_pin_that_falls_back_does_not_take_anothers():
    settings, refused = decode_settings(b'{"left_pin": 20, "player_win_pin": 99}')
    assert (settings.left_pin, settings.player_win_pin, len(refused)) == (20, None, 1)


@pytest.mark.parametrize("name", [name for name in SETTING_NAMES if name != "chain"])
def test_every_setting_refuses_nonsense_by_name(name):
    for value in (True, -1, 10**12, "what", [], [[]], 2.5):
        _, refused = decode_settings(json.dumps({"format": 1, name: value}).encode())
        assert [(each, name in why) for each, why in refused] == [(name, True)]


def test_the_log_names_a_refused_setting_and_the_file_is_left_as_it_is():
    files, stored = Files(), b'{"format": 1, "default": "flip", "layout": "desk", "target": 7}'
    files.write("settings.json", stored)
    store = Store(files)
    settings = store.load_settings()
    box = Workbench(store=store, **settings.values())
    assert [(notice["kind"], notice["subject"]) for notice in box.fields("notice")] == [("setting", "default")]
    assert (box.fields("status")[0]["layout"], box.fields("status")[0]["target"]) == ("desk", "7")
    assert files.read("settings.json") == stored


@pytest.mark.parametrize("data", [b"", b"{", b"[]", b'{"format": 4}', b"\xff\xfe", b"target: 5 " * 1000])
def test_a_file_that_holds_no_settings_is_damaged(data):
    files = Files()
    files.write("settings.json", data)
    store = Store(files)
    assert store.load_settings().encode() == Settings().encode()
    assert [problem[:2] for problem in store.problems] == [("damaged", "settings.json")]
