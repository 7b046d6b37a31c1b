"""A result link: one boot's log lines, as the journal's entries, in text that fits after an address's `#`.

    MG1.<the entries, deflated, in base64url>.<checksum>

People keep links, so how they are read never changes. docs/formats.md is the reference.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from itertools import islice

from mindreader.errors import UserError
from mindreader.logs.events import Opened, Sealed, Started, parse_event
from mindreader.logs.lines import RECORD, printable
from mindreader_core.checksum import digest
from mindreader_core.entries import EntryContext, EntryReader, EntryWriter
from mindreader_core.records import MAX_LINE
from mindreader_core.ticks import Uptime

LONGEST = 32_000  # characters, which a spreadsheet's cell holds. A game of 1,000 rounds takes about 5,000

_MARKER = "MG1"
_MOST_BYTES = 65_536
_MOST_LINES = 10_000
_STEP_SECONDS = 0.032
_LINK = re.compile(r"(?:^|#|%23)(MG[0-9]{1,4})\.([\w-]*)(?:\.([0-9a-f]{8}))?", re.ASCII)


class LinkError(UserError):
    """`reason` is one of the keys of `MESSAGES`."""

    def __init__(self, reason: str) -> None:
        super().__init__(MESSAGES[reason])
        self.reason = reason


MESSAGES = {
    "none": "This is not a result link: ask its player to copy the link from the end of their game.",
    "huge": f"This is over {LONGEST:,} characters, far too long for a result link: ask its player to copy it again.",
    "several": "These are several different result links: keep one.",
    "newer": "This result link was made by a newer mindreader: upgrade mindreader.",
    "cut": "This result link is cut off: ask its player to copy the whole of it again.",
    "altered": "This result link has been altered: ask its player to copy it again.",
}


def is_link(text: str) -> bool:
    """Whether this is meant as a result link, with or without its address. It may be a damaged one."""
    return bool(_LINK.search(text.strip()))


def write_link(lines: list[bytes], secrets: Iterable[bytes]) -> str:
    """What follows the `#`, for a boot's lines from its first. `secrets` has each game's, which gave its salts."""
    events, unused = [parse_event(line.rstrip()) for line in lines], iter(secrets)
    played = {(event.game, event.played.number): event.played for event in events if isinstance(event, Opened)}
    box, boot = events[0].box, events[0].boot
    writer, data = EntryWriter(_blank(box, boot)), f"{box} {boot}\n".encode()
    for event in events:
        now = Uptime(0, round(event.seconds / _STEP_SECONDS))
        text = " ".join(event.text.decode().split(" ")[5:-1])
        if isinstance(event, Started):
            data += writer.game(now, text, next(unused))
        elif isinstance(event, Sealed) and (opened := played.get((event.game, event.round))):
            data += writer.seal(now, text, opened.machine_move, opened.sample)
        elif isinstance(event, Opened):
            data += writer.open(now, text, event.played.player_move, list(event.score))
        else:
            data += writer.text(now, text)
    body = f"{_MARKER}.{urlsafe_b64encode(zlib.compress(data, 9, -zlib.MAX_WBITS)).decode().rstrip('=')}"
    return f"{body}.{digest(body.encode(), 4)}"


def read_link(text: str) -> list[bytes]:
    """The log lines, without endings, of the link in this text. Only an audit of them shows that they keep the rules.

    Raises LinkError. An address before the link, words after it, and the breaks that mail puts in it do no harm.
    """
    if len(text) > LONGEST:
        raise LinkError("huge")
    found = set(_LINK.findall("".join(text.split())))
    if len(found) != 1:
        raise LinkError("several" if found else "none")
    marker, packed, check = found.pop()
    if marker != _MARKER:
        raise LinkError("newer")
    if check != digest(f"{marker}.{packed}".encode(), 4):
        raise LinkError("altered" if re.search(r"\.[0-9a-f]{8}", text.rpartition(marker)[2]) else "cut")
    try:
        return _unpack(packed)
    except (ValueError, LookupError, AssertionError, NotImplementedError, zlib.error) as error:
        raise LinkError("altered") from error  # by someone who then mended its checksum


def _unpack(packed: str) -> list[bytes]:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    heading, _, entries = inflater.decompress(urlsafe_b64decode(packed + "=="), _MOST_BYTES).partition(b"\n")
    box, boot = heading.decode().split(" ")
    reader = _WaryReader(_blank(box, boot), entries)
    lines = list(islice(iter(reader.read, None), _MOST_LINES))
    if not (inflater.eof and 0 < len(lines) < _MOST_LINES):
        raise ValueError("empty, or larger than any game")
    return lines


def _blank(box: str, boot: str) -> EntryContext:
    return EntryContext(box, boot, 0, Uptime(0, 0), [])


class _WaryReader(EntryReader):
    """A box trusts its own entries, but anyone can write a link's."""

    def read(self) -> bytes | None:
        line = super().read()
        if line and not (len(line) <= MAX_LINE and RECORD.fullmatch(line) and printable(line)):
            raise ValueError("not a record")
        return line

    def _text(self, slot: int) -> tuple[int, str]:
        start, _, words = self._position, self._number(), self._number()
        if words > MAX_LINE:
            raise ValueError("more words than a line holds")
        self._position = start
        return super()._text(slot)
