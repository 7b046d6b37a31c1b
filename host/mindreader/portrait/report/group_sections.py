"""What the report says of a class: its conditions side by side, and a row for each person."""

from collections.abc import Sequence

from mindreader.portrait.chance import LEVEL, binomial_p
from mindreader.portrait.group import GroupPortrait
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.report import figures
from mindreader.portrait.report.charts import Gauges, Listing
from mindreader.portrait.report.sections import Section, blind_sections, sections
from mindreader.text import counted

_FIGURES = ("Machine won", "Switched", "Longest run", "Like a coin?")


def summaries(group: GroupPortrait) -> list[Section]:
    """The tables that follow the opening, which need no statistics to be read."""
    if not group.members:
        return []
    conditions = group.conditions or {"": group.whole}
    rows = [
        [
            name or "All",
            f"{sum(name in own or not group.conditions for _, own in group.members):,}",
            *_figures(each, False),
        ]
        for name, each in conditions.items()
    ]
    coin = ["A fair coin", "", "50%", "50%", f"{next(iter(conditions.values())).runs.coin_longest:.1f}", ""]
    together = Listing("The class", ("", "People", *_FIGURES), [*rows, coin])

    names = list(group.conditions) or list(group.members[0].portraits)
    people = Listing(
        "Each person",
        ("Person", *_FIGURES * len(names)),
        [[name, *(cell for each in names for cell in _figures(own.get(each), True))] for name, own in group.members],
        [("", 1), *((name, len(_FIGURES)) for name in names)] if group.conditions else (),
    )
    luck = f'Up to one coin in {1 / LEVEL:.0f} is marked "no" by luck, and a slight habit is often marked "maybe".'
    return [
        Section("The class", _comparison(group), "A longest run is one game's, averaged over the games.", together),
        Section("Each person", _highlights(group), luck, people),
    ]


def tests(group: GroupPortrait) -> list[Section]:
    """With several conditions, each test has them side by side."""
    if not group.conditions:
        return sections(group.whole)
    conditions = {name or "the rest": each for name, each in group.conditions.items()}
    told = {
        name: [part for part in sections(each) if part.evidence] for name, each in conditions.items() if each.rounds
    }
    rows = [[parts[0].title, *(part.verdict for part in parts)] for parts in zip(*told.values(), strict=True)]
    wins = Gauges(
        "Rounds won by the machine", "Condition", {name: each.machine_wins for name, each in conditions.items()}
    )
    switches = Gauges(
        "Moves that changed sides", "Condition", {name: each.switches for name, each in conditions.items()}
    )
    by_person = "The interval allows for the differences between people."
    return [
        *blind_sections(group.whole),
        Section("The machine's wins", _each(wins), by_person, wins),
        Section("Switching", _each(switches), "People who are trying to be random tend to switch too often.", switches),
        *(
            Section(
                f"Run lengths: {name}",
                messages.longest_run(each),
                "A run is a stretch on one side.",
                figures.runs(each.runs),
            )
            for name, each in conditions.items()
        ),
        Section(
            "Every test",
            "Each asks whether all these people could have been coins.",
            "",
            Listing("Every test", ("Test", *told), rows),
        ),
    ]


def _figures(portrait: Portrait | None, one_person: bool) -> Sequence[str]:
    if portrait is None or not portrait.rounds:
        return ["-"] * len(_FIGURES)
    wins = portrait.machine_wins
    too_short = portrait.switches.evidence.verdict == "too_few"
    return [
        f"{wins.hits:,}/{wins.trials:,}" + f" ({wins.rate:.0%})" * (not one_person),
        "-" if portrait.switches.rate is None else f"{portrait.switches.rate:.0%}",
        messages.figure(portrait.runs.longest) if one_person else f"{portrait.runs.longest:.1f}",
        "no" if portrait.findings else "too short" if too_short else "maybe",
    ]


def _comparison(group: GroupPortrait) -> str:
    """Of two conditions, which the machine did better against, person by person."""
    said = f"{counted(len(group.members), 'person', 'people')} played."
    if len(group.conditions) != 2:
        return said
    first, second = group.conditions
    rates = [
        [own[each].machine_wins.rate or 0 for each in (first, second)] for _, own in group.members if len(own) == 2
    ]
    ahead, behind = sum(one > other for one, other in rates), sum(one < other for one, other in rates)
    if not ahead + behind:
        return said
    luck = "That is too lopsided for luck" if binomial_p(ahead, ahead + behind) <= LEVEL else "That could be luck"
    better = f"against {first} for {ahead:,} of them, and against {second} for {behind:,}"
    return f"{said} The machine did better {better}. {luck}."


def _highlights(group: GroupPortrait) -> str:
    said = []
    for name in group.conditions or group.members[0].portraits:
        people = [own[name] for _, own in group.members if name in own]
        switchers = [each.switches for each in people if "switches" in each.findings]
        often = sum(each.hits > each.coin for each in switchers)
        how = f" ({often:,} switched too often, and {len(switchers) - often:,} too seldom)" * bool(switchers)
        caught = sum(bool(each.findings) for each in people)
        said.append(f"{name}: " * bool(group.conditions) + f"{caught:,} of {len(people):,} played unlike a coin{how}.")
    return " ".join(said)


def _each(chart: Gauges) -> str:
    return " ".join(
        f"{name}: {rate.hits:,} of {rate.trials:,} ({messages.percent(rate)}, 95% interval {messages.interval(rate)})."
        for name, rate in chart.rates.items()
    )
