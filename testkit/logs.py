"""Making logs, editing them as a lying box would, and auditing them."""

import tempfile
from hashlib import sha256
from pathlib import Path
from random import Random

from click.testing import CliRunner

from mindreader.archive.auditing import audit_logs
from mindreader.audit.results import Report
from mindreader.box.virtual import VirtualBox
from mindreader.cli import main
from mindreader.lab.rigged.box import HonestBox
from mindreader_core.console import QUESTION
from mindreader_core.records import LINE_END, encode
from mindreader_core.rules import RPS
from mindreader_core.settings import Settings
from testkit.records import decode


def play(box, games=1, seed=0):
    """A random player's games, and the lines that they gave. A blind test is two games."""
    rng = Random(seed)
    for _ in range(games):
        box.make_ready()
        while (game := box.cabinet.game).winner is None:
            box.move(rng.randrange(3) if game.rules is RPS else rng.getrandbits(1))
        box.wait_out_result()
        if box.state == QUESTION:
            box.press(rng.getrandbits(1))
            box.wait_out_result()
    return box.read()


def honest_log(games=3, seed=0, files=None, target=5, **settings):
    return play(VirtualBox(Settings(target=target, **settings), seed=seed, files=files), games, seed)


def turns_to(cheat, after, machine, **options):
    """A box that plays so many honest games, which are still to be read, and is that cheat from then on."""
    box = HonestBox(machine, **options)
    for _ in range(after):
        box.play_game()
    box.__class__ = cheat
    return box


def record(line):
    return decode(line.strip())


def where(lines, kind, **fields):
    """The position of the first such line."""
    wanted = {name: str(value) for name, value in fields.items()}.items()
    return next(
        at for at, line in enumerate(lines) if record(line).kind == kind and wanted <= record(line).fields.items()
    )


def count(lines, kind="open"):
    return sum(record(line).kind == kind for line in lines)


def rewritten(line, *, sequence=None, uptime=None, as_kind=None, **fields):
    """The line with other values, or with None for none, under a good checksum."""
    old = record(line)
    words = [f"{name}={value}" for name, value in (old.fields | fields).items() if value is not None]
    entry = " ".join([as_kind or old.kind, *words])
    return encode(old.box, old.boot, sequence or old.sequence, uptime or old.uptime, entry) + LINE_END


def edited(lines, at, **changes):
    return [*lines[:at], rewritten(lines[at], **changes), *lines[at + 1 :]]


def resealed(lines, at, **changes):
    """With an opening changed, and the seal before it made to fit."""
    new = record(rewritten(lines[at], **changes))
    text = " ".join([new.box, new.boot, *(new.fields[name] for name in ("game", "round", "machine", "sample", "salt"))])
    return edited(edited(lines, at, **changes), at - 1, commit=sha256(text.encode()).hexdigest()[:32])


def renumbered(lines):
    return [rewritten(line, sequence=number) for number, line in enumerate(lines, 1)]


def audit(*captures: bytes | list[bytes]) -> Report:
    """Each capture is a file's bytes, or its lines."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.log") for number in range(len(captures))]
        for path, capture in zip(paths, captures, strict=True):
            path.write_bytes(capture if isinstance(capture, bytes) else b"".join(capture))
        return audit_logs(paths)


def reasons(report):
    return [finding.reason for box in report.boxes for finding in box.findings]


def check(report, name):
    """Of a game's report, or the first box in a whole one."""
    return next(check for check in getattr(report, "boxes", [report])[0].checks if check.id == name)


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], input=stdin, catch_exceptions=False)
