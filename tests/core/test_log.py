import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader_core.buttons import LEFT
from mindreader_core.records import MAX_LINE, as_value, encode
from mindreader_core.ticks import SECOND, TICK_MASK, Clock
from testkit.records import decode
from testkit.workbench import Workbench

LINE = (
    b"MR1 virtual-ef589492284540b8 1-64d2c696 4 0.000 seal game=1 round=1 commit=57b6040ce98388659f760f2dadc1e617"
    b" *d9367b55"
)


def play_games(box, count):
    for _ in range(count):
        box.press(LEFT)
        box.play_out()
        box.idle(12)


def test_a_line_of_format_1():
    record = decode(LINE)
    assert (record.boot, record.sequence, record.kind, record.fields["round"]) == ("1-64d2c696", 4, "seal", "1")
    assert encode(record.box, record.boot, 4, "0.000", f"seal game=1 round=1 commit={record.fields['commit']}") == LINE


def test_any_damage_to_a_line_is_noticed():
    for at in range(len(LINE)):
        for damaged in (LINE[:at], LINE[:at] + LINE[at + 1 :], LINE[:at] + bytes([LINE[at] ^ 1]) + LINE[at + 1 :]):
            with pytest.raises(ValueError, match="checksum"):
                decode(damaged)


@given(st.text())
def test_free_text_stays_one_field(text):
    line = encode("box", "1-0", 1, "0.000", f"notice subject={as_value(text)} detail={as_value(text * 99)}")
    assert line.isascii()
    assert len(line) < MAX_LINE
    assert set(decode(line).fields) == {"subject", "detail"}


def test_uptime_is_in_steps_of_32_ms_and_outlives_the_wrap():
    clock, micros = Clock(TICK_MASK), 0
    for _ in range(5000):
        micros += 317 * SECOND + 12_345
        clock.advance((TICK_MASK + micros) & TICK_MASK)
        assert int(clock.reading().text().replace(".", "")) == micros // 32_000 * 32


def test_a_late_host_gets_the_previous_and_the_current_game():
    box = Workbench()
    play_games(box, 3)
    box.press(LEFT, LEFT)
    sent = [record.sequence for record in box.records()]
    box.cabinet.replay()
    box.run(1)
    again = box.records()[len(sent) :]
    assert (again[0].kind, again[0].fields["game"]) == ("game", "3")
    assert [record.sequence for record in again] == list(range(again[0].sequence, sent[-1] + 2))
    assert again[-1].fields["state"] == "move"
    assert not box.records("lost")


def test_a_stalled_port_never_stops_play_and_what_is_lost_is_counted():
    box = Workbench()
    box.reading = False
    play_games(box, 14)
    box.reading = True
    box.run(1)
    sequences = [record.sequence for record in box.records()]
    assert sequences == sorted(set(sequences))
    assert sum(int(fields["lines"]) for fields in box.fields("lost")) == sequences[-1] - len(sequences) > 0
    assert [fields["game"] for fields in box.fields("game")][-2:] == ["13", "14"]
