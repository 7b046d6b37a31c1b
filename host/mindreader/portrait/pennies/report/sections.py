"""What the report says of each part of a portrait, with its chart and table."""

from collections.abc import Mapping

from mindreader.pages.parts import Bar, Bars, Count, Dots, Figure, Marked, Section, Table
from mindreader.portrait.chance import LEVEL, THRESHOLD, Evidence
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.pennies.measures.habits import Habit
from mindreader.portrait.pennies.measures.rates import Rate, rate_of
from mindreader.portrait.pennies.measures.runs import LONG
from mindreader.text import counted

CAUTION = (
    "Each test asks how often a fair coin would do something as extreme. That share is its p: "
    f'p = 0.01 means one time in 100. "Unlike a coin" needs p of {THRESHOLD} or less, so that over all the tests at '
    f'most one coin player in {1 / LEVEL:.0f} gets a finding. "Could be chance" is no proof of randomness: a slight '
    "habit needs hundreds of rounds to show. A 95% interval is the range in which the true rate probably lies."
)


def tests(portrait: Portrait) -> list[Section]:
    """A blind test was played to answer its own question, so that comes first."""
    parts = [_tell, _wins, _switches, runs, _entropy, _correlation, _patterns, _reading]
    return blind_tests(portrait) + [part(portrait) for part in parts + [_change] * portrait.one_player]


def blind_tests(portrait: Portrait) -> list[Section]:
    if not (blind := portrait.blind):
        return []
    rates = {f"named {machine} correctly": rate for machine, rate in blind.by_machine.items()}
    if len(rates) > 1:
        rates["all answers correct"] = blind.correct
    rates |= {"rounds the learner won": blind.reader_wins, "rounds the coin won": blind.coin_wins}
    figure = rates_figure("The answers, and how the two games went", "Outcome", rates)
    explanation = "Guessing is correct half the time. This question stands alone, so here p of 0.05 or less is enough."
    return [Section("Blind tests", messages.blind(blind, figures=True), explanation, figure)]


def _tell(portrait: Portrait) -> Section:
    habits = [habit for habit in portrait.habits if habit.action in ("right", "switch")]
    return Section(
        "The tell",
        messages.tell(portrait),
        "A tell is the strongest of the habits below, or of their opposites, that held at least 70% of the time in six "
        "chances or more. Among so many, luck often supplies one. See whether it holds in another game.",
        _habits_figure("The habits that were looked for", "Habit", {_name(habit): habit for habit in habits}),
    )


def _wins(portrait: Portrait) -> Section:
    wins, rates = portrait.machine_wins, dict(portrait.by_machine)
    if wins not in rates.values():
        rates["all that learn" if portrait.blind else "all together"] = wins
    return Section(
        "The machine's wins",
        f"{messages.machine_wins(wins)}. Against a coin it would usually win {messages.coin_range(wins)}.",
        "No machine can win more than half its rounds against a fair coin, except by luck.",
        rates_figure("Rounds won by the machine", "Machine", rates),
        _verdict(wins.evidence),
    )


def _switches(portrait: Portrait) -> Section:
    return Section(
        "Switching",
        messages.switches(portrait.switches),
        "A coin changes sides half the time. People who are trying to be random tend to change more often.",
        rates_figure("Moves that changed sides", "Move", {"switched": portrait.switches}),
        _verdict(portrait.switches.evidence),
    )


def runs(portrait: Portrait) -> Section:
    found = portrait.runs
    bars = [Bar(f"{run.length}{'+' * (run.length == LONG)}", run.count, run.coin) for run in found.counts]
    return Section(
        "Run lengths",
        messages.longest_run(portrait),
        "A run is a stretch on one side. Whenever yours equalled the game's longest so far, a coin would have gone "
        f"on half the time; you went on {messages.times(found.extended, found.chances)}. The longest of all was "
        f"{found.record:,}.",
        _counts_figure("Runs of each length", "Length", bars),
        _verdict(found.evidence),
    )


def _entropy(portrait: Portrait) -> Section:
    entropy = portrait.entropy
    statement = "No game had the three rounds that this needs."
    if entropy.trials:
        digits = 2 if entropy.trials < 1000 else 4
        statement = (
            f"Given the two before it, a move of yours held {entropy.bits:.{digits}f} bits of surprise, over "
            f"{counted(entropy.trials, 'move')}; a coin's would hold {entropy.coin:.{digits}f}."
        )
    rates = {f"after {seen.moves}": rate_of(seen.right, seen.left + seen.right) for seen in entropy.contexts}
    return Section(
        "Conditional entropy",
        statement,
        "One bit is a perfect surprise, and none is a certainty. A short sample looks more orderly than it is, so the "
        "figure is corrected, and can come out a little over one.",
        rates_figure("How often you chose the right-hand side, after each pair of moves", "Last two moves", rates),
        _verdict(entropy.evidence),
    )


def _correlation(portrait: Portrait) -> Section:
    lags, clearest = [lag for lag in portrait.correlation.lags if lag.pairs], portrait.correlation.strongest
    places = 2 if portrait.rounds < 10_000 else 4
    r = {lag: "none" if lag.r is None else f"{lag.r:+z.{places}f}" for lag in lags}
    statement = "Your moves did not vary enough to have a correlation."
    if clearest:
        statement = (
            f"The clearest link was with the move {counted(clearest.lag, 'round')} before: r = {r[clearest]} over "
            f"{counted(clearest.pairs, 'pair')}. At any one distance, a coin's is usually within "
            f"{clearest.coin_limit:.{places}f} of zero."
        )
    rows = [(str(lag.lag), f"{lag.pairs:,}", r[lag], f"±{lag.coin_limit:.{places}f}") for lag in lags]
    bars = Bars([Bar(str(lag.lag), lag.r, 0, lag.coin_limit) for lag in lags])
    return Section(
        "Serial correlation",
        statement,
        "Above zero, you echoed the earlier move; below, you avoided it. With twelve distances to try, a coin often "
        "strays outside its band at one of them.",
        Figure("Correlation with the move so many rounds before", Table(("Back", "Pairs", "r", "A coin"), rows), bars),
        _verdict(portrait.correlation.evidence),
    )


def _patterns(portrait: Portrait) -> Section:
    patterns, first = portrait.patterns, portrait.patterns.ranked[0]
    statement, ranked = "No game had the four rounds that this needs.", []
    if patterns.windows:
        ranked = sorted(patterns.ranked, key=lambda pattern: -pattern.count)
        statement = (
            f"Your most overproduced was {first.moves} or {first.mirror}, "
            f"{messages.times(first.count, patterns.windows)}; a coin would average {messages.figure(first.coin)}."
        )
    bars = [Bar(f"{pattern.moves} {pattern.mirror}", pattern.count, pattern.coin) for pattern in ranked]
    return Section(
        "Patterns",
        statement,
        "Every four moves in a row make one of eight patterns, or its mirror image. A coin has no favourite.",
        _counts_figure("Patterns of four moves", "Pattern", bars),
        _verdict(patterns.evidence),
    )


def _reading(portrait: Portrait) -> Section:
    reading = portrait.reading
    scores = {"the machine": reading.machine_right, "the rival": reading.rival_right}
    rates = {name: rate_of(right, reading.forecasts) for name, right in scores.items()}
    return Section(
        "Whether it read you",
        messages.reading(portrait),
        "The rival knows only which side you have favoured. Rounds that the machine left to the commutator are set "
        "aside. McNemar's exact test weighs the forecasts on which the two disagreed: "
        f"{reading.machine_only:,} went to the machine and {reading.rival_only:,} to the rival.",
        rates_figure("Forecasts that were correct", "Forecaster", rates),
        _verdict(reading.evidence),
    )


def _change(portrait: Portrait) -> Section:
    figure = None
    if found := portrait.change:
        stretches = {"before": found.before, "from then": found.after}
        figure = _habits_figure(f"How often you {_name(found.before)}", "Stretch", stretches)
    explanation = "Neighbouring stretches are compared, for the side that you favoured and for how you switched."
    verdict = _verdict(portrait.change_evidence)
    return Section("A change of strategy", messages.change(portrait), explanation, figure, verdict)


def rates_figure(caption: str, heading: str, rates: Mapping[str, Rate]) -> Figure:
    """Each with its interval, over the band where a coin falls."""
    rows, dots = [], []
    for name, rate in rates.items():
        if rate.trials:
            estimate = messages.percent(rate), messages.interval(rate), messages.coin_range(rate)
            rows.append((name, f"{rate.hits:,}", f"{rate.trials:,}", *estimate))
            dots.append((name, [Count(rate.hits, rate.trials, rate.coin_low, rate.coin_high, (rate.low, rate.high))]))
    columns = heading, "Count", "Out of", "Rate", "95% interval", "A coin's count"
    return Figure(caption, Table(columns, rows), Dots(dots))


def _habits_figure(caption: str, heading: str, habits: Mapping[str, Habit]) -> Figure:
    return rates_figure(caption, heading, {name: rate_of(each.hits, each.support) for name, each in habits.items()})


def _counts_figure(caption: str, heading: str, bars: list[Bar]) -> Figure:
    rows = [(bar.label, f"{bar.value:,}", f"{bar.luck:,.1f}") for bar in bars]
    return Figure(caption, Table((heading, "You", "A coin"), rows), Bars(bars))


def _name(habit: Habit) -> str:
    return f"{messages.ACTIONS[habit.action]} {messages.CONDITIONS[habit.condition]}".strip()


def _verdict(evidence: Evidence) -> str:
    said = messages.verdict(evidence) + f", {messages.p_value(evidence)}" * (evidence.verdict != "too_few")
    return Marked(said) if evidence.significant else said
