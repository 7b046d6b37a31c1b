import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader.box.virtual import VirtualBox
from mindreader.logs.result_link import LinkError, is_link, read_link, write_link
from mindreader_core.checksum import digest
from mindreader_core.seal import SECRET_BYTES
from mindreader_core.settings import Settings
from testkit.tools import CHECKOUT

SAMPLES = CHECKOUT / "tests" / "samples"
ADDRESS = (SAMPLES / "link-1.txt").read_text().strip()
LINK = ADDRESS.partition("#")[2]
LINES = (SAMPLES / "link-1-log.txt").read_bytes().splitlines()


def reason(text):
    with pytest.raises(LinkError) as caught:
        read_link(text)
    return caught.value.reason


def forged(data):
    body = "MG1." + urlsafe_b64encode(zlib.compress(data, 9, -15)).decode().rstrip("=")
    return f"{body}.{digest(body.encode(), 4)}"


def test_a_link_of_format_1_gives_its_lines_for_ever():
    assert read_link(ADDRESS) == LINES


@pytest.mark.parametrize(
    "settings", [{}, {"default": "rps-votes"}, {"mode": "blind", "default": "ensemble", "memory": "carried"}]
)
def test_a_link_gives_back_every_line_in_a_few_characters_a_round(settings):
    secrets, random = [], Random(1)

    class Box(VirtualBox):
        def _entropy(self, count):
            drawn = super()._entropy(count)
            secrets.extend([drawn] * (count == SECRET_BYTES))
            return drawn

    box = Box(Settings(**settings), seed=1)
    for _ in range(200):
        box.wait(random.randrange(2_000_000))
        box.move(random.randrange(2))
    box.finish()
    lines = [line.rstrip() for line in box.read()]
    link = write_link(lines, secrets)
    assert read_link(link) == lines
    assert len(link) < 3000


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f" Mine is <{ADDRESS}>, thanks.\n",
        f"{ADDRESS[:70]}\r\n{ADDRESS[70:]}",
        ADDRESS.replace("#", "%23"),
        ADDRESS + ADDRESS,
    ],
)
def test_a_link_is_read_as_people_paste_it(pasted):
    assert is_link(pasted)
    assert read_link(pasted) == LINES


def test_every_cut_and_every_changed_character_is_named():
    assert {reason(LINK[:end]) for end in range(4, len(LINK))} == {"cut"}
    for typo in ("0", "!"):
        changed = [LINK[:at] + typo + LINK[at + 1 :] for at in range(4, len(LINK) - 9) if LINK[at] != typo]
        assert set(map(reason, changed)) == {"altered"}


def test_other_refusals_name_their_cause():
    assert not any(map(is_link, ["LRLRLLR", "https://example.org/IMG1.png", ""]))
    assert reason("https://example.org/play/") == "none"
    assert reason(LINK.replace("MG1", "MG2")) == "newer"
    assert reason(LINK + "A" * 10**7) == "huge"
    assert reason(f"{ADDRESS} #{forged(b'')}") == "several"


@pytest.mark.parametrize(
    "entries",
    [
        b"",
        b"\x02\x00\x01\x01\x01x\x00" + b"\x02\x00\x01\x00" * 12_000,  # too many lines
        b"\x03\x00" * 5_000_000,  # too many bytes
        b"\x02\x00\xff\xff\xff\xff\xff\x7f\x00",  # too many words
        b"\x02\x00\x01\x01\x03a\nb\x00",
    ],
    ids=len,
)
def test_a_link_with_a_good_checksum_cannot_unpack_to_more_than_a_log(entries):
    assert reason(forged(b"box 1-a\n" + entries)) == "altered"


@given(st.binary(max_size=30))
def test_any_entries_give_lines_or_a_message(entries):
    try:
        assert read_link(forged(b"box 1-a\n" + entries))
    except LinkError as error:
        assert error.reason == "altered"
