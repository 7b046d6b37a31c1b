"""The log in compact form: an entry for each record, from which its line is made again, byte for byte.

A round takes four bytes, since its salt and its commit can be worked out. Any other record is kept as the words in
which it differs from the last of its kind, so a record or field that a later version adds needs nothing new here.

Boxes keep entries in flash through upgrades, so how they are read never changes. docs/formats.md is the reference.
"""

import binascii

from .checksum import parse_fields
from .records import encode
from .rules import DRAW, RULES
from .seal import SALT_BYTES, Salts, commitment
from .ticks import Uptime

# An entry opens with a number, whose lowest two bits say what it is.
_SEAL = 0
_OPEN = 1
_TEXT = 2
SECRET = 3  # these three prepare for the `game` record that follows them, and have no line of their own
MEMORY = 7
MEMORY_DIGEST = 11

_WORD_ENDS = "=,:"


class EntryContext:
    """What the next entry is written against: the last line's place and time, and the last record of each kind."""

    def __init__(self, box: str, boot: str, sequence: int, uptime: Uptime, texts: list[str]) -> None:
        self.box = box
        self.boot = boot
        self.sequence = sequence
        self.uptime = uptime
        self.texts = texts

    def copy(self) -> "EntryContext":
        return EntryContext(self.box, self.boot, self.sequence, self.uptime, list(self.texts))


class RoundRecords:
    """One game's `seal` and `open` records, as its entries imply them. Raises KeyError for an unknown kind of game."""

    def __init__(self, context: EntryContext, game_record: str, secret: bytes) -> None:
        fields = parse_fields(game_record.split(" ", 3)[1:3])
        self.score = [0, 0]
        self._context = context
        self._game = int(fields["game"])
        self._names = RULES[fields["play"]].moves
        self._salts = Salts(secret)
        self._round = 0
        self._revealed = ""

    def seal(self, move: int, sample: int) -> str:
        self._round += 1
        context, salt = self._context, binascii.hexlify(self._salts.draw(SALT_BYTES)).decode()
        self._revealed = f"machine={self._names[move]} sample={sample} salt={salt}"
        commit = commitment(context.box, context.boot, self._game, self._round, move, sample, salt, self._names)
        return f"seal game={self._game} round={self._round} commit={commit}"

    def open(self, move: int, winner: int) -> str:
        if winner != DRAW:
            self.score[winner] += 1
        return (
            f"open game={self._game} round={self._round} {self._revealed} player={self._names[move]}"
            f" score={self.score[0]}-{self.score[1]}"
        )


class EntryWriter:
    """Gives each record's entry. A round that would not be read back exactly as `text` is kept as text instead."""

    def __init__(self, context: EntryContext) -> None:
        self.context = context
        self._rounds: RoundRecords | None = None

    def text(self, now: Uptime, text: str) -> bytes:
        texts, kind = self.context.texts, text.partition(" ")[0] + " "
        slot = 0
        while slot < len(texts) and not texts[slot].startswith(kind):
            slot += 1
        if slot == len(texts):
            texts.append("")
        earlier, words = _words(texts[slot]), _words(text)
        texts[slot] = text
        entry = _number(slot << 2 | _TEXT) + _number(self._advance(now)) + _number(len(words))
        for index in range(len(words)):
            if index >= len(earlier) or words[index] != earlier[index]:
                entry += _number(index + 1) + _sized(words[index].encode())
        return entry + _number(0)

    def game(self, now: Uptime, text: str, secret: bytes) -> bytes:
        self._rounds = RoundRecords(self.context, text, secret)
        return blob(SECRET, secret) + self.text(now, text)

    def seal(self, now: Uptime, text: str, move: int, sample: int) -> bytes:
        if self._rounds and self._rounds.seal(move, sample) == text:
            return _number(self._advance(now) << 4 | move << 2 | _SEAL) + bytes((sample,))
        return self._irregular(now, text)

    def open(self, now: Uptime, text: str, move: int, score: list[int]) -> bytes:
        if rounds := self._rounds:
            winner = 0 if score[0] > rounds.score[0] else 1 if score[1] > rounds.score[1] else DRAW
            if rounds.open(move, winner) == text:
                return _number(self._advance(now) << 6 | winner << 4 | move << 2 | _OPEN)
        return self._irregular(now, text)

    def leave_game(self) -> None:
        """Keeps any more of this game's rounds as text, which can be read without its secret."""
        self._rounds = None

    def _irregular(self, now: Uptime, text: str) -> bytes:
        self.leave_game()
        return self.text(now, text)

    def _advance(self, now: Uptime) -> int:
        steps, self.context.uptime = now.steps_since(self.context.uptime), now
        self.context.sequence += 1
        return steps


class EntryReader:
    """Makes the lines of entries that were written against `context`, which it moves on. `data` may grow."""

    def __init__(self, context: EntryContext, data: bytes | bytearray) -> None:
        self.context = context
        self._data = data
        self._position = 0
        self._secret = b""
        self._memory = b""
        self._rounds: RoundRecords | None = None

    def read(self) -> bytes | None:
        """The next line, without its ending."""
        context = self.context
        while self._position < len(self._data):
            head = self._number()
            if head & 3 == SECRET:
                self._prepare(head, self._sized())
                continue
            steps, text = self._text(head >> 2) if head & 3 == _TEXT else self._round(head)
            context.sequence += 1
            context.uptime = context.uptime.after(steps)
            return encode(context.box, context.boot, context.sequence, context.uptime.text(), text)
        return None

    def recall(self, digest: bytes) -> bytes:
        """The carried memory that has this digest. The box's own pages hold every memory whole."""
        raise NotImplementedError

    def _prepare(self, kind: int, content: bytes) -> None:
        if kind == SECRET:
            self._secret = content
        else:
            self._memory = content if kind == MEMORY else self.recall(content)

    def _round(self, head: int) -> tuple[int, str]:
        assert self._rounds
        move = head >> 2 & 3
        if head & 3 == _OPEN:
            return head >> 6, self._rounds.open(move, head >> 4 & 3)
        self._position += 1
        return head >> 4, self._rounds.seal(move, self._data[self._position - 1])

    def _text(self, slot: int) -> tuple[int, str]:
        texts = self.context.texts
        if slot == len(texts):
            texts.append("")
        steps, count = self._number(), self._number()
        words = (_words(texts[slot]) + [""] * count)[:count]
        while index := self._number():
            words[index - 1] = self._sized().decode()
        text = " ".join(words)
        for mark in _WORD_ENDS:
            text = text.replace(mark + " ", mark)
        texts[slot] = text
        if self._secret:
            self._rounds, self._secret = RoundRecords(self.context, text, self._secret), b""
        if self._memory:
            text, self._memory = text.replace(" memory=", " memory=" + binascii.hexlify(self._memory).decode()), b""
        return steps, text

    def _number(self) -> int:
        number = shift = 0
        while True:
            byte = self._data[self._position]
            self._position += 1
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
            shift += 7

    def _sized(self) -> bytes:
        size = self._number()
        self._position += size
        return bytes(self._data[self._position - size : self._position])


def blob(kind: int, content: bytes) -> bytes:
    """An entry that has no line: a SECRET, a MEMORY or a MEMORY_DIGEST."""
    return _number(kind) + _sized(content)


def _words(text: str) -> list[str]:
    for mark in _WORD_ENDS:
        text = text.replace(mark, mark + " ")
    return text.split(" ")


def _number(number: int) -> bytes:
    """Seven bits a byte, lowest first."""
    return bytes((number,)) if number < 0x80 else bytes((number & 0x7F | 0x80,)) + _number(number >> 7)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content
