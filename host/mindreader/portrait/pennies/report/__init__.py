"""The report on matching pennies, in words and charts."""

from dataclasses import asdict

from mindreader.pages.parts import Document
from mindreader.portrait.chance import LEVEL
from mindreader.portrait.group import Group, Portrayal
from mindreader.portrait.pennies import Portrait, portrait_of
from mindreader.portrait.pennies.measures.reading import judge_forecasts
from mindreader.portrait.pennies.report import classes, sections
from mindreader.portrait.pennies.report.opening import is_blind, opening
from mindreader.text import counted


def _report(group: Group[Portrait]) -> Document:
    tests = classes.tests(group) if group.conditions else sections.tests(group.whole)
    document = group.document(opening(group))._replace(preface=sections.CAUTION, tests=tests)
    if is_blind(group.whole):  # a log may hold a whole class's tests, so it is not called a person
        met = counted(len({game.blind_test for game in group.games} - {None}), "blind test")
        subject = f"{met}, with {counted(group.whole.rounds, 'round')} of matching pennies"
        return document._replace(title="Blind Tests", subject=subject, sections=classes.answers(group))
    if not group.members:
        return document
    return document._replace(picture=classes.picture(group), sections=classes.summaries(group))


PORTRAYAL = Portrayal(
    judge_forecasts, portrait_of, _report, lambda each: {"level": LEVEL, "findings": each.findings, **asdict(each)}
)
