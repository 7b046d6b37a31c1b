"""`mindreader config` at a stand-in for the box's files. The emulator's tests take it through mpremote."""

import json
from contextlib import nullcontext
from itertools import product

import pytest

from mindreader.box.install import repl
from mindreader.box.virtual import VirtualBox
from mindreader_core.rules import rules_of
from mindreader_core.settings import CHOICES, RANGES, Settings
from mindreader_core.store import Files, Store
from mindreader_core.tally import Tally
from testkit.command import assert_refused, mindreader
from testkit.stand_in_pico import StandInPico


@pytest.fixture
def box(monkeypatch):
    files = Files()
    Store(files).save_tally(Tally.decode("shannon:3507-5010"))
    monkeypatch.setattr(repl, "visit", lambda port: nullcontext(files))
    return files


def test_it_shows_the_settings_and_the_tally(box):
    output = mindreader("config").output
    assert "target          25" in output
    assert "3,507" in output


def test_a_change_keeps_the_other_settings(box):
    mindreader("config", "--set", "target=15", "--set", "Opponents = seer, shannon")
    shown = json.loads(mindreader("config", "--set", "default=seer", "--json").output)
    assert (shown["settings"]["target"], shown["settings"]["opponents"]) == (15, ["shannon", "seer"])
    assert shown["tally"] == {"shannon": {"player": 3507, "machine": 5010}}
    assert Store(box).load_settings().default == "seer"


@pytest.mark.parametrize("extreme", [0, 1])
def test_every_choice_of_settings_starts_a_game(extreme):
    """The heap is the emulator's to test."""
    numbers = {name: limits[extreme] for name, limits in RANGES.items()}
    names = ("default", "mode", "memory", "layout")
    for values in product(*(CHOICES[name] for name in names[:3]), ("cabinet", "desk")[extreme : extreme + 1]):
        chosen = dict(zip(names, values, strict=True))
        if rules_of(chosen["default"]).rounds and chosen["mode"] != "normal":
            continue
        virtual = VirtualBox(Settings(opponents=[chosen["default"]], **chosen, **numbers))
        virtual.make_ready()
        assert virtual.cabinet.game, chosen


@pytest.mark.parametrize(
    ("assignment", "words"),
    [
        ("target=0", "from 1 to 50"),
        ("target=2.5", "whole number"),
        ("idle=", "idle must be"),
        ("layout=wall", "desk, cabinet"),
        ("left_pin=none", "left_pin must be a GPIO number"),
        ("pixels_pin=25", "the board keeps the others"),
        ("left_pin=12", "left_pin and centre_pin are both GP12"),
        ("led_pins=2,3", "3 to 13"),
        ("led_pins=2,3,18", "16 apart"),
        ("layout=custom", "chain needs ready"),
        ("chain=left,rihgt", "chain has rihgt"),
        ("chain=left,ready,right,player60,machine60", "100 pixels at most"),
        ("opponents=", "one or more"),
        ("opponents=hal", "one or more"),
        ("opponents=seer", "the default, shannon, must be one of the opponents"),
        ("opponents=rps-votes", "the default, shannon, must be one of the opponents"),
        ("colour=red", "is not a setting"),
        ("target", "NAME=VALUE"),
    ],
)
def test_a_bad_value_is_refused_and_nothing_changes(box, assignment, words):
    assert_refused(mindreader("config", "--set", "brightness=50", "--set", assignment), words)
    assert box.read("settings.json") is None


@pytest.mark.parametrize(
    ("first", "then", "words"),
    [
        ("layout=leds", "default=rps-votes", "rock-paper-scissors, but layout leds cannot show it"),
        ("layout=leds", "games=both", "rock-paper-scissors, but layout leds cannot show it"),
        ("centre_pin=none", "default=rps-votes", "rock-paper-scissors, but centre_pin is none"),
        ("centre_pin=none", "mode=ritual", "ritual mode needs the centre button"),
        ("mode=glass", "layout=ring24", "memory cells, which layout ring24 does not have"),
        ("layout=leds", "right_pin=7", "right_pin and led_pins are both GP7"),
    ],
)
def test_what_a_build_cannot_do_is_refused_by_name(box, first, then, words):
    assert mindreader("config", "--set", first).exit_code == 0
    assert_refused(mindreader("config", "--set", then), words)


def test_it_prints_what_is_wired_where(box):
    changes = ("layout=leds", "led_pins=2, 3, GP4", "centre_pin=none", "left_pin=26")
    output = mindreader("config", *(f"--set={change}" for change in changes)).output
    assert "GP3  pin 5   your-move LED" in output
    assert "GP26 pin 31  left button" in output
    assert "centre button, to" not in output
    assert "GP16" not in output


def test_a_stored_setting_that_is_not_accepted_is_named_and_costs_no_other(box):
    box.write("settings.json", b'{"format": 1, "default": "flip", "layout": "desk", "target": 7}')
    shown = json.loads(mindreader("config", "--json").output)
    assert (shown["settings"]["layout"], shown["settings"]["target"]) == ("desk", 7)
    assert "setting default was not accepted" in shown["notes"][0]


def test_choosing_an_rps_machine_chooses_the_game_and_going_back_loses_nothing(box):
    mindreader("config", "--set", "opponents=seer,shannon", "--set", "target=15")
    before = box.read("settings.json")
    output = mindreader("config", "--set", "default=RPS-votes").output
    assert "It plays rock-paper-scissors, and offers rps-votes, rps-ensemble." in output
    assert_refused(mindreader("config", "--set", "target=9"), "target is for matching pennies")
    assert_refused(mindreader("config", "--set", "mode=blind"), "blind mode is for matching pennies")
    mindreader("config", "--set", "default=shannon")
    assert box.read("settings.json") == before
    assert mindreader("config", "--set", "opponents=rps-votes,shannon", "--set", "mode=blind").exit_code == 0


def test_each_game_has_its_own_tally(box):
    Store(box).save_tally(Tally.decode("coin:1-2,rps-ensemble:100-200,rps-votes:1000-2000,seer:10-20"))
    totals = [line.split()[1:] for line in mindreader("config").output.splitlines() if line.startswith("all ")]
    assert totals == [["11", "22"], ["1,100", "2,200"]]


def test_forgetting_clears_the_memories_of_both_games(box):
    for name in ("memory-seer.txt", "memory-rps-votes.txt"):
        box.write(name, b"memory")
    mindreader("config", "--forget")
    assert (box.read("memory-seer.txt"), box.read("memory-rps-votes.txt")) == (None, None)


def test_firmware_that_predates_rock_paper_scissors_is_not_given_settings_that_it_cannot_read(tmp_path):
    with StandInPico(tmp_path) as pico:
        change = ("config", "--port", pico.port, "--set", "default=rps-votes")
        (core := pico.flash / "mindreader_core").mkdir()
        (core / "game.mpy").touch()
        assert_refused(mindreader(*change), "run `mindreader flash` first")
        assert not (pico.flash / "data" / "settings.json").exists()
        (core / "rules.mpy").touch()
        assert mindreader(*change).exit_code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_restores_and_the_tally_that_it_replaces_is_kept(box, tmp_path, data_folder, encoding):
    backup = tmp_path / "tally.txt"
    mindreader("config", "--backup", backup)
    backup.write_text(backup.read_text(), encoding, newline="\r\n")
    Store(box).save_tally(Tally.decode("coin:1-2"))
    replaced = box.read("tally.txt")
    assert_refused(mindreader("config", "--backup", backup), "holds rounds that the box does not")
    mindreader("config", "--restore", backup)
    assert Store(box).load_tally().scores == {"shannon": [3507, 5010]}
    assert [path.read_bytes() for path in data_folder.rglob("tally-*")] == [replaced]


def test_what_is_not_a_backup_is_neither_restored_nor_overwritten(box, tmp_path):
    other = tmp_path / "notes.txt"
    other.write_bytes(box.read("tally.txt").replace(b"5010", b"9010"))
    assert_refused(mindreader("config", "--restore", other), "not an intact backup")
    assert_refused(mindreader("config", "--backup", other), "already exists")
    assert b"9010" in other.read_bytes()
    assert Store(box).load_tally().scores == {"shannon": [3507, 5010]}


def test_a_damaged_tally_is_not_backed_up_as_an_empty_one(box, tmp_path):
    box.write("tally.txt", b"junk")
    assert_refused(mindreader("config", "--backup", tmp_path / "tally.txt"), "damaged")
    assert not (tmp_path / "tally.txt").exists()
