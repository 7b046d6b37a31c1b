"""The whole report in words and charts, ready for a page or a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass

from mindreader.portrait.group import GroupPortrait
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.report import group_sections, rps_sections
from mindreader.portrait.report.opening import is_blind, opening
from mindreader.portrait.report.sections import CAUTION, Section, abstract, subject
from mindreader.portrait.rps.group import RpsGroupPortrait
from mindreader.text import counted
from mindreader_core.rules import RPS

AnyPortrait = Portrait | GroupPortrait | RpsGroupPortrait


@dataclass(frozen=True)
class Document:
    title: str
    subject: str
    opening: list[str]  # paragraphs, in plain words
    summaries: list[Section]  # of a class
    preface: str  # to the tests
    tests: list[Section]


def compose(portrait: AnyPortrait, remarks: Sequence[str] = ()) -> Document:
    """`remarks` say what was dropped before the portrait was made."""
    if isinstance(portrait, RpsGroupPortrait):
        return _compose_rps(portrait, remarks)
    group = portrait if isinstance(portrait, GroupPortrait) else GroupPortrait(portrait, {}, [])
    whole = group.whole
    players = f", by {counted(len(group.members), 'person', 'people')}" if group.members else ""
    dropped = " ".join(filter(None, [messages.left_out(whole), *remarks]))
    return Document(
        "Blind Tests"
        if is_blind(whole)
        else "Portrait of a Class"
        if len(group.members) > 1
        else "Portrait of a Player",
        f"{subject(whole)} of matching pennies{players}",
        opening(group) + [dropped] * bool(dropped),
        group_sections.summaries(group),
        (CAUTION if group.conditions else f"{abstract(whole)} {CAUTION}") if whole.rounds else "",
        group_sections.tests(group),
    )


def _compose_rps(group: RpsGroupPortrait, remarks: Sequence[str]) -> Document:
    people = len({member.name for member in group.members})
    return Document(
        "Portrait of a Class" if people > 1 else "Portrait of a Player",
        f"{subject(group.whole)} of {RPS.title}" + f", by {people:,} people" * (people > 1),
        rps_sections.opening(group) + [" ".join(remarks)] * bool(remarks),
        rps_sections.summaries(group),
        preface="",
        tests=[],
    )
