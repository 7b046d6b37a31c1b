import subprocess
import sys

import pytest

from mindreader.box.install.firmware import firmware_files
from mindreader_core.buttons import CENTRE
from mindreader_core.machines import ALL_NAMES, create, load
from testkit.workbench import Workbench


def test_an_unknown_name_or_version_is_explained():
    with pytest.raises(ValueError, match="choose from shannon, seer"):
        create("eliza")
    for version in (-1, 0, 99):
        with pytest.raises(ValueError, match=f"seer has no rules of version {version}"):
            create("seer", version)


@pytest.mark.parametrize("name", ["base", "this", "seer.Seer"])
def test_a_name_from_a_log_is_never_imported(name):
    with pytest.raises(ValueError, match="no machine is called"):
        create(name)


@pytest.mark.parametrize("name", ALL_NAMES)
def test_each_class_has_the_name_and_version_that_it_is_listed_under(name):
    for version in range(1, load(name).version + 1):
        rules = load(name, version)
        assert (rules.name, rules.version) == (name, version)


def test_a_box_starts_without_the_larger_machines():
    program = "import sys, mindreader_core.cabinet; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "machines.shannon" in modules and "ensemble" not in modules and "oracle" not in modules


@pytest.mark.slow
def test_micropython_lets_go_of_one_machines_code_for_the_next(micropython):
    ensemble, *_ = map(int, micropython("machine_loading.py", "ensemble").split())
    seer, oracle, then_ensemble, *_ = map(int, micropython("machine_loading.py", "seer", "oracle", "ensemble").split())
    assert oracle < 1.5 * seer and then_ensemble < ensemble + seer / 2


@pytest.mark.slow
def test_the_ensembles_english_stays_off_the_pico():
    firmware = b"".join(firmware_files().values())
    assert b"no machine is called" in firmware
    assert not any(words in firmware for words in (b"your last move", b"it has called", b"this side is ahead"))


def test_the_chosen_machine_is_loaded_before_its_game_begins(monkeypatch):
    loaded = []
    monkeypatch.setattr("mindreader_core.cabinet.load", lambda name: loaded.append(name) or load(name))
    box = Workbench(default="oracle")
    box.press(CENTRE)
    box.idle(1)
    assert (loaded, box.records("game")) == (["oracle", "ensemble"], [])
