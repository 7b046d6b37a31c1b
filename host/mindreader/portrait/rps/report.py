"""The report on rock-paper-scissors, in words and charts."""

from dataclasses import asdict
from math import sqrt

from mindreader.pages.parts import Bar, Bars, Count, Document, Figure, Section, Table
from mindreader.portrait.group import Group, Portrayal
from mindreader.portrait.played import opponents, results
from mindreader.portrait.rps import RpsPortrait, messages, portrait_of
from mindreader.portrait.rps.forecast import judge_forecasts
from mindreader.text import counted
from mindreader_core.rules import RPS

_GAME = (
    "In rock-paper-scissors, paper beats rock, scissors beat paper, and rock beats scissors. The score is your wins "
    "less your losses. Against dice, no machine can expect to lead. To do better, it must find a habit."
)
_FIGURES = ("Rounds", "Won", "Lost", "Drawn", "Score", "Moves guessed", "Better than")


def _report(group: Group[RpsPortrait]) -> Document:
    whole, one_player = group.whole, not group.members
    parts = [] if one_player else _class(group)
    if whole.forecast.trials:
        said = " ".join(filter(None, [messages.forecast(whole), messages.noticed(whole) * one_player]))
        parts.append(Section("Its guesses", said, "Before each round it names the move that it thinks most likely."))
    chosen = "You chose rock {:,} times, paper {:,} and scissors {:,}.".format(*whole.moves)
    parts.append(Section("Your moves", chosen, "The line is what dice would do.", _moves(whole)))
    if one_player and whole.place:
        explanation = "They are the finished games that come before yours in the same logs."
        parts.append(Section("Earlier players", messages.place(whole), explanation))
    together = "" if one_player else "These are everyone's rounds together."
    met = " ".join(filter(None, [opponents(group.games), results(group.games), together, messages.score(whole)]))
    picture = None if one_player else _picture(group)
    return group.document([met, messages.tell(whole), _GAME])._replace(sections=parts, picture=picture)


def _moves(portrait: RpsPortrait) -> Figure:
    bars = [Bar(move, count, portrait.rounds / 3) for move, count in zip(RPS.moves, portrait.moves, strict=True)]
    rows = [(bar.label, f"{bar.value:,}", f"{bar.luck:,.0f}") for bar in bars]
    return Figure("How often you chose each move", Table(("Move", "You", "Dice"), rows), Bars(bars))


def _picture(group: Group[RpsPortrait]) -> Section:
    def guessed(portrait: RpsPortrait) -> Count:
        trials = portrait.forecast.trials
        margin = 1.96 * sqrt(trials * 2 / 9)
        return Count(portrait.forecast.hits, trials, max(0, trials / 3 - margin), min(trials, trials / 3 + margin))

    chart = Figure("How many of each person's moves it guessed", None, group.dots(guessed, 1 / 3, "dice"))
    return Section("Whom did the machine read?", "Luck alone guesses a third of the moves.", figure=chart)


def _class(group: Group[RpsPortrait]) -> list[Section]:
    everyone = [each for own in group.members.values() for each in own.values()]
    columns = _FIGURES if any(each.place for each in everyone) else _FIGURES[:-1]
    ahead, behind = sum(each.lead > 0 for each in everyone), sum(each.lead < 0 for each in everyone)
    people = Figure("", group.table("Person", columns, lambda each: _figures(each)[: len(columns)]))
    said = f"{counted(ahead, 'score was', 'scores were')} ahead of the machine, and {behind:,} behind."
    rows = [[name or "The rest", *_figures(each)[:-1]] for name, each in group.conditions.items()]
    conditions = Section("The class", figure=Figure("", Table(("", *_FIGURES[:-1]), rows)))
    return [conditions] * bool(rows) + [Section("Each person", said, figure=people)]


def _figures(portrait: RpsPortrait) -> list[str]:
    counts = [f"{count:,}" for count in (portrait.rounds, portrait.wins, portrait.losses, portrait.draws)]
    rate, place = portrait.forecast.rate, portrait.place
    earlier = f"{place.beaten:,} of {place.games:,}" if place and place.games else ""
    return [*counts, f"{portrait.lead:+,}" if portrait.lead else "0", "-" if rate is None else f"{rate:.0%}", earlier]


def _as_json(portrait: RpsPortrait) -> dict[str, object]:
    return {name: each._asdict() if hasattr(each, "_asdict") else each for name, each in asdict(portrait).items()}


PORTRAYAL = Portrayal(judge_forecasts, portrait_of, _report, _as_json, audited=True)
