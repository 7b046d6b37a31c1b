"""What is wrong with a box or its computer, and what to do. It only listens, so play is not disturbed."""

import contextlib
import shutil
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from mindreader.archive.presence import Presence, boot_clocks, presences
from mindreader.archive.running import RunningAudit
from mindreader.archive.store import Archive, ArchiveError, archive_path
from mindreader.audit.messages import CHECKS, describe_effect
from mindreader.audit.results import COMMUTATOR_CHECKS, FAILED, PASSED, Check
from mindreader.box.ports import PortError, find_port, open_port
from mindreader.errors import UserError
from mindreader.folders import data_folder
from mindreader.logs.events import Booted, Event, Notice, Status, parse_event
from mindreader.logs.lines import Scanner
from mindreader_core import VERSION
from mindreader_core.records import REPLAY_REQUEST

_ANSWER_SECONDS = 8  # a box that has just been plugged in or restarted needs a few
_QUIET_SECONDS = 0.4
_RECENT_SECONDS = 7 * 24 * 3600
_LEAST_FREE_BYTES = 10**9  # about a busy year's archive

# By the cause of a reset or the kind of a notice.
_REMEDIES = {
    "crash": "For a crash, run `mindreader flash`.",
    "watchdog": "For the watchdog, check the power and run `mindreader flash`.",
    "interrupt": "For an interrupt, close serial terminals and install the udev rule.",
    "defaults": "The box gave up its settings to be able to start: choose others with `mindreader config`.",
    "damaged": "For a damaged file, set or restore it with `mindreader config`.",
    "unsaved": "For an unsaved file, remove any files of your own from the Pico.",
}


@dataclass(frozen=True)
class Diagnosis:
    check: str
    status: Literal["ok", "problem", "unknown"]
    finding: str
    remedy: str = ""


@dataclass
class _Evidence:
    events: list[Event] = field(default_factory=list)  # from the box just now, and its recent history in the archive
    status: Status | None = None
    newer_format: bool = False
    chance: list[Check] = field(default_factory=list)
    boxes: dict[str, Presence] = field(default_factory=dict)  # those in the archive, if there are several
    answered: set[str] = field(default_factory=set)  # the box that spoke just now


def examine(port: str | None) -> list[Diagnosis]:
    evidence = _Evidence()
    found = _ask_box(port, evidence)
    archive = _read_archive(evidence)
    found += [_versions(evidence), _buttons(evidence), _resets(evidence), _commutator(evidence), archive]
    return [*found, *_boxes(evidence), _disk()]


def _problem(check: str, error: UserError) -> Diagnosis:
    finding, _, remedy = str(error).rpartition(": ")
    return Diagnosis(check, "problem", f"{finding}.", remedy[:1].upper() + remedy[1:])


def _ask_box(requested: str | None, evidence: _Evidence) -> list[Diagnosis]:
    try:
        name = find_port(requested)
        _listen(name, evidence)
        port = Diagnosis("port", "ok", f"A box answers at {name}.")
        if not (evidence.status or evidence.newer_format):
            remedy = "Plug it in again without holding the service button. If it stays silent, run `mindreader flash`."
            port = Diagnosis("port", "problem", f"{name} opens, but no box answers.", remedy)
    except UserError as error:
        cause = error.cause if isinstance(error, PortError) else None
        if cause == "no_permission":
            return [Diagnosis("port", "ok", f"There is a device at {name}."), _problem("permission", error)]
        if cause != "busy":
            return [_problem("port", error), Diagnosis("permission", "unknown", "There is no port to try.")]
        remedy = "That is normal while the exhibit runs. If not, close what has it."
        port = Diagnosis("port", "unknown", f"{name} is in use, so what follows is from the archive.", remedy)
    return [port, Diagnosis("permission", "ok", f"You may open {name}.")]


def _listen(name: str, evidence: _Evidence) -> None:
    heard = b""
    deadline = time.monotonic() + _ANSWER_SECONDS
    with open_port(name, _QUIET_SECONDS) as port, contextlib.suppress(OSError):
        port.write(REPLAY_REQUEST)
        while time.monotonic() < deadline:
            data = port.read(4096)
            heard += data
            if not data and b" status " in heard:
                break
    scanner = Scanner()
    evidence.events = [parse_event(line.text, line.arrived) for line in scanner.scan(heard, time.time())]
    evidence.status = _first_status(reversed(evidence.events))
    evidence.answered = {event.box for event in evidence.events}
    evidence.newer_format = scanner.newer_format is not None


def _first_status(events: Iterable[Event]) -> Status | None:
    return next((event for event in events if isinstance(event, Status)), None)


def _read_archive(evidence: _Evidence) -> Diagnosis:
    if not archive_path().exists():
        return Diagnosis("archive", "ok", "There is none yet.")
    try:
        with Archive(archive_path()) as archive:
            evidence.status = evidence.status or _first_status(archive.recent("status"))
            if evidence.status:
                box, since = evidence.status.box, time.time() - _RECENT_SECONDS
                history = archive.recent("boot", 200) + archive.recent("notice", 200)
                evidence.events += (event for event in history if event.box == box and (event.arrived or 0) > since)
                evidence.chance = RunningAudit(archive, box).to_the_end().checks
            if len(archive.boxes()) > 1:
                evidence.boxes = presences(archive, boot_clocks(archive), datetime.now())
            archive.check()
    except ArchiveError as error:
        return _problem("archive", error)
    return Diagnosis("archive", "ok", f"{archive_path()} opens.")


def _versions(evidence: _Evidence) -> Diagnosis:
    if evidence.newer_format:
        return Diagnosis("versions", "problem", "The box writes a newer log format.", "Upgrade mindreader here.")
    if not evidence.status:
        return Diagnosis("versions", "unknown", f"This is mindreader {VERSION}; no box has been heard.")
    firmware = evidence.status.firmware
    if firmware == VERSION:
        return Diagnosis("versions", "ok", f"The firmware and this program are both {VERSION}.")
    finding = f"The firmware is {firmware} and this program is {VERSION}."
    return Diagnosis("versions", "problem", finding, "Upgrade mindreader if it is the older; then `mindreader flash`.")


def _buttons(evidence: _Evidence) -> Diagnosis:
    if not evidence.status:
        return Diagnosis("buttons", "unknown", "No box has been heard.")
    if stuck := evidence.status.stuck:
        remedy = "Free the button, or look for a short to ground in its wires. The self-test shows each one."
        return Diagnosis("buttons", "problem", f"Held down for over 10 seconds: {stuck}.", remedy)
    return Diagnosis("buttons", "ok", "None is stuck.")


def _resets(evidence: _Evidence) -> Diagnosis:
    if not evidence.status:
        return Diagnosis("resets", "unknown", "No box has been heard.")
    starts = (event for event in evidence.events if isinstance(event, Booted | Status))
    resets = {start.boot: start.reset for start in starts if start.reset in _REMEDIES}
    notices = [event for event in evidence.events if isinstance(event, Notice)]
    if not resets and not notices:
        return Diagnosis("resets", "ok", "No crash, hang, Ctrl-C or damaged file is on record for the last week.")
    causes = ", ".join(sorted(set(resets.values()))) or "none"
    said = sorted({f"{notice.problem} {notice.subject} {notice.detail}".strip() for notice in notices})
    finding = "; ".join([f"Unplanned restarts in the last week: {len(resets)} ({causes})", *said[:3]]) + "."
    troubles = {*resets.values(), *(notice.problem for notice in notices)}
    remedy = " ".join(text for trouble, text in _REMEDIES.items() if trouble in troubles) or "Run `mindreader flash`."
    return Diagnosis("resets", "problem", finding, remedy)


def _commutator(evidence: _Evidence) -> Diagnosis:
    checks = [check for check in evidence.chance if check.id in COMMUTATOR_CHECKS]
    if failed := next((check for check in checks if check.status == FAILED), None):
        finding = f"It failed the check '{CHECKS[failed.id][0]}': {describe_effect(failed)}."
        return Diagnosis("commutator", "problem", finding, "See `mindreader audit`, and run `mindreader flash`.")
    if checks and all(check.status == PASSED for check in checks):
        return Diagnosis("commutator", "ok", f"It has passed its tests: {describe_effect(checks[0])}.")
    return Diagnosis("commutator", "unknown", "Too few rounds are archived.", "Play on with `mindreader log` running.")


def _boxes(evidence: _Evidence) -> Iterator[Diagnosis]:
    """The other checks are of one box, which could hide another's silence."""
    silent = {
        box: each for box, each in evidence.boxes.items() if each.state == "silent" and box not in evidence.answered
    }
    if silent:
        finding = " ".join(f"The box {box} was last heard {each.silence}." for box, each in silent.items())
        yield Diagnosis("boxes", "problem", finding, "Check its power and cable, and that its logger is running.")
    elif evidence.boxes:
        yield Diagnosis("boxes", "ok", f"None of the {len(evidence.boxes)} in the archive has fallen silent.")


def _disk() -> Diagnosis:
    folder = next(folder for folder in (data_folder(), *data_folder().absolute().parents) if folder.exists())
    free = shutil.disk_usage(folder).free
    finding = f"{free / 10**9:,.1f} GB is free for {data_folder()}."
    if free < _LEAST_FREE_BYTES:
        return Diagnosis("disk", "problem", finding, "Free at least 1 GB, or point MINDREADER_DATA at a larger disk.")
    return Diagnosis("disk", "ok", finding)
