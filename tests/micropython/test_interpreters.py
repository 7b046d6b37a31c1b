import json

import pytest

from mindreader_core.machines import ALL_NAMES
from mindreader_core.rules import RESULTS
from testkit.journals import cut_the_power
from testkit.records import decode
from testkit.small_ints import watch_integers
from testkit.unix_port import SCRIPTS


@pytest.fixture
def scripts(monkeypatch):
    """Imports a MicroPython script afresh on CPython, with every integer of the core watched."""
    monkeypatch.syspath_prepend(SCRIPTS)
    with watch_integers() as import_module:
        yield import_module


@pytest.mark.slow
def test_both_interpreters_write_the_same_log_with_small_integers(micropython, scripts):
    lines = []
    scripts("whole_log").whole_log(500, lines.append)
    assert micropython("whole_log.py", 500, heap="1M") == b"".join(lines)

    records = [decode(line.rstrip()) for line in lines]
    assert {record.fields["machine"] for record in records if record.kind == "game"} == set(ALL_NAMES)
    assert {record.fields["result"] for record in records if record.kind == "end"} == {*RESULTS, "abandoned"}
    assert any(record.kind == "answer" for record in records)


def test_the_watch_on_integers_sees_a_large_temporary(scripts):
    with pytest.raises(AssertionError, match="large integer"):
        scripts("mindreader_core.frame").dimmed(0xFFFFFF, 2**23)


@pytest.mark.slow
def test_the_heap_does_not_grow_across_wraps_and_idle_weeks(micropython, tmp_path):
    soak = json.loads(micropython("soak.py", 20_000, tmp_path, heap="230K"))
    assert soak["wraps"] > 5000
    assert max(soak["heap"][5:]) <= max(soak["heap"][:5])


@pytest.mark.slow
def test_a_power_cut_loses_at_most_the_game_being_saved(micropython):
    outcomes = cut_the_power(150)
    assert all(outcomes.values()), "cuts should fall on both sides of a save and in a boot, and the journal should fill"
