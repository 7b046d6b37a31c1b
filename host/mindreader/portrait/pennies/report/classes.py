"""What the report says of a class: one picture, its conditions side by side, and a row for each person."""

from mindreader.pages.parts import Count, Figure, Marked, Section, Table
from mindreader.portrait.chance import LEVEL, binomial_p
from mindreader.portrait.group import Group
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.pennies.measures.rates import Rate
from mindreader.portrait.pennies.report import sections
from mindreader.text import counted

_FIGURES = ("Switches", "Longest run", "Machine won")


def picture(group: Group[Portrait]) -> Section:
    def switches(portrait: Portrait) -> Count:
        rate = portrait.switches
        return Count(rate.hits, rate.trials, rate.coin_low, rate.coin_high)

    said = []
    for name in dict.fromkeys(game.condition for game in group.games):
        rates = [own[name].switches for own in group.members.values() if name in own and own[name].switches.trials]
        often = sum(rate.hits > rate.coin_high for rate in rates)
        seldom = sum(rate.hits < rate.coin_low for rate in rates)
        outside = f"{often:,} of {len(rates):,} switched more often than a coin would, and {seldom:,} less often."
        said.append((name and f"{name}: ") + outside)
    chart = Figure("Each person's switches from one side to the other", None, group.dots(switches, 0.5, "a coin"))
    return Section("Who switched like a coin?", " ".join(said), figure=chart)


def summaries(group: Group[Portrait]) -> list[Section]:
    """The tables that follow the opening, which need no statistics to be read."""
    conditions = group.conditions or {"": group.whole}
    rows = [
        [
            name or ("The rest" if group.conditions else "All"),
            f"{sum(name in own or not group.conditions for own in group.members.values()):,}",
            messages.percent(each.switches),
            f"{each.runs.longest:.1f}",
            messages.percent(each.machine_wins),
            Marked("no") if each.findings else "could be",
        ]
        for name, each in conditions.items()
    ]
    coin = ["A fair coin", "", "50%", f"{next(iter(conditions.values())).runs.coin_longest:.1f}", "50%", ""]
    together = Figure("", Table(("", "People", *_FIGURES, "Like a coin?"), [*rows, coin]))
    people = Figure("", group.table("Person", _FIGURES, _figures))
    star = "A star marks a count outside what a coin gives 19 times in 20, so luck alone earns one now and then."
    return [
        Section("The class", _comparison(group), "A longest run is one game's, averaged over the games.", together),
        Section("Each person", star, figure=people),
    ]


def answers(group: Group[Portrait]) -> list[Section]:
    """To blind tests, for each log or player, if there are several."""

    def cells(portrait: Portrait) -> list[str]:
        blind = portrait.blind
        return [_of(rate) for rate in (blind.correct, blind.reader_wins, blind.coin_wins)] if blind else ["-"] * 3

    table = group.table("", ("Correct answers", "Learner won", "Coin won"), cells)
    return [Section("The answers", figure=Figure("", table))] if group.members else []


def tests(group: Group[Portrait]) -> list[Section]:
    """Each test has the conditions side by side."""
    conditions = {name or "the rest": each for name, each in group.conditions.items() if each.rounds}
    told = [{part.title: part.verdict for part in sections.tests(each) if part.verdict} for each in conditions.values()]
    rows = [[title, *(verdicts.get(title, "-") for verdicts in told)] for title in told[0]]
    every = Figure("", Table(("Test", *conditions), rows))
    return [
        *sections.blind_tests(group.whole),
        _side_by_side("The machine's wins", {name: each.machine_wins for name, each in conditions.items()}),
        _side_by_side("Switching", {name: each.switches for name, each in conditions.items()}),
        *(sections.runs(each)._replace(title=f"Run lengths: {name}") for name, each in conditions.items()),
        Section("Every test", "Each asks whether all these people could have been coins.", figure=every),
    ]


def _side_by_side(title: str, rates: dict[str, Rate]) -> Section:
    said = " ".join(
        f"{name}: {rate.hits:,} of {rate.trials:,} {messages.estimate(rate)}." for name, rate in rates.items()
    )
    explanation = "The interval allows for the differences between people."
    return Section(title, said, explanation, sections.rates_figure(title, "Condition", rates))


def _figures(portrait: Portrait) -> list[str]:
    return [_of(portrait.switches), messages.figure(portrait.runs.longest), _of(portrait.machine_wins)]


def _of(rate: Rate) -> str:
    count = f"{rate.hits:,}/{rate.trials:,}"
    return count if rate.coin_low <= rate.hits <= rate.coin_high else Marked(f"*{count}")


def _comparison(group: Group[Portrait]) -> str:
    """Of two conditions, which the machine did better against, person by person."""
    said = f"{counted(len(group.members), 'person', 'people')} played."
    if len(group.conditions) != 2:
        return said
    first, second = group.conditions
    both = [own for own in group.members.values() if len(own) == 2]
    rates = [[own[each].machine_wins.rate or 0 for each in (first, second)] for own in both]
    ahead, behind = sum(one > other for one, other in rates), sum(one < other for one, other in rates)
    if not ahead + behind:
        return said
    luck = "That is too lopsided for luck" if binomial_p(ahead, ahead + behind) <= LEVEL else "That could be luck"
    better = f"against {first} for {ahead:,} of them, and against {second} for {behind:,}"
    return f"{said} The machine did better {better}. {luck}."
