"""The chart, with its table, for each part of a portrait."""

from collections.abc import Iterable

from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.pennies.measures.blind import BlindTests
from mindreader.portrait.pennies.measures.change import Change
from mindreader.portrait.pennies.measures.correlation import Correlation
from mindreader.portrait.pennies.measures.entropy import ConditionalEntropy
from mindreader.portrait.pennies.measures.habits import Habit
from mindreader.portrait.pennies.measures.patterns import Patterns
from mindreader.portrait.pennies.measures.rates import Rate, rate_of
from mindreader.portrait.pennies.measures.reading import Reading
from mindreader.portrait.pennies.measures.runs import LONG, Runs
from mindreader.portrait.report.charts import Bar, Bars, Gauges


def wins(portrait: Portrait) -> Gauges:
    pooled = portrait.machine_wins not in portrait.by_machine.values()
    overall = {"all that learn" if portrait.blind else "all together": portrait.machine_wins} if pooled else {}
    return Gauges("Rounds won by the machine", "Machine", portrait.by_machine | overall)


def switches(rate: Rate) -> Gauges:
    return Gauges("Moves that changed sides", "Move", {"switched": rate})


def runs(measured: Runs) -> Bars:
    bars = [Bar(f"{run.length}{'+' * (run.length == LONG)}", run.count, run.coin) for run in measured.counts]
    return _counts("Runs of each length", "Length", bars)


def entropy(measured: ConditionalEntropy) -> Gauges:
    rates = {f"after {seen.moves}": rate_of(seen.right, seen.left + seen.right) for seen in measured.contexts}
    return Gauges("How often you chose the right-hand side, after each pair of moves", "Last two moves", rates)


def correlation(measured: Correlation) -> Bars:
    lags = [lag for lag in measured.lags if lag.pairs]
    return Bars(
        "Correlation with the move so many rounds before",
        [Bar(str(lag.lag), lag.r, 0, lag.coin_limit) for lag in lags],
        ("Back", "Pairs", "r", "A coin"),
        [
            (
                str(lag.lag),
                f"{lag.pairs:,}",
                coefficient(lag.r, lag.pairs),
                "±" + coefficient(lag.coin_limit, lag.pairs)[1:],
            )
            for lag in lags
        ],
    )


def patterns(measured: Patterns) -> Bars:
    ranked = sorted(measured.ranked, key=lambda pattern: -pattern.count) if measured.windows else []
    bars = [Bar(f"{pattern.moves} {pattern.mirror}", pattern.count, pattern.coin) for pattern in ranked]
    return _counts("Patterns of four moves", "Pattern", bars)


def habits(counted: Iterable[Habit]) -> Gauges:
    rates = {
        _name(habit): rate_of(habit.hits, habit.support) for habit in counted if habit.action in ("right", "switch")
    }
    return Gauges("The habits that were looked for", "Habit", rates)


def reading(measured: Reading) -> Gauges:
    scores = {"the machine": measured.machine_right, "the rival": measured.rival_right}
    rates = {name: rate_of(right, measured.forecasts) for name, right in scores.items()}
    return Gauges("Forecasts that were correct", "Forecaster", rates)


def change(found: Change) -> Gauges:
    stretches = {"before": found.before, "from then": found.after}
    rates = {name: rate_of(habit.hits, habit.support) for name, habit in stretches.items()}
    return Gauges(f"How often you {_name(found.before)}", "Stretch", rates)


def blind(tests: BlindTests) -> Gauges:
    rates = {f"named {machine} correctly": rate for machine, rate in tests.by_machine.items()}
    if len(rates) > 1:
        rates["all answers correct"] = tests.correct
    rates |= {"rounds the learner won": tests.reader_wins, "rounds the coin won": tests.coin_wins}
    return Gauges("The answers, and how the two blocks went", "Outcome", rates)


def coefficient(r: float | None, pairs: int) -> str:
    """Always with its sign."""
    return "none" if r is None else f"{r:+z.{2 if pairs < 10_000 else 4}f}"


def _counts(caption: str, heading: str, bars: list[Bar]) -> Bars:
    rows = [(bar.label, f"{bar.value:,}", f"{bar.coin:,.1f}") for bar in bars]
    return Bars(caption, bars, (heading, "You", "A coin"), rows)


def _name(habit: Habit) -> str:
    return f"{messages.ACTIONS[habit.action]} {messages.CONDITIONS[habit.condition]}".strip()
