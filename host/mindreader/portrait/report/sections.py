"""What the report says of each part of a portrait."""

from dataclasses import dataclass

from mindreader.portrait.chance import LEVEL, TESTS, THRESHOLD, Evidence
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.report import figures
from mindreader.portrait.report.charts import Chart
from mindreader.portrait.rps import RpsPortrait
from mindreader.text import counted

CAUTION = (
    "Each test asks how often a fair coin would do something as extreme. That share is its p: "
    f'p = 0.01 means one time in 100. "Unlike a coin" needs p of {THRESHOLD} or less, so that over all the tests at '
    f'most one coin player in {1 / LEVEL:.0f} gets a finding. "Could be chance" is no proof of randomness: a slight '
    "habit needs hundreds of rounds to show. A 95% interval is the range in which the true rate probably lies."
)


@dataclass(frozen=True)
class Section:
    title: str
    statement: str
    explanation: str
    chart: Chart | None
    evidence: Evidence | None = None

    @property
    def verdict(self) -> str:
        if self.evidence is None:
            return ""
        said = messages.verdict(self.evidence)
        return said if self.evidence.verdict == "too_few" else f"{said}, {messages.p_value(self.evidence)}"


def subject(portrait: Portrait | RpsPortrait) -> str:
    return f"{counted(portrait.rounds, 'round')} in {counted(portrait.games, 'game')}"


def abstract(portrait: Portrait) -> str:
    if not portrait.rounds:
        return "There are no rounds to portray."
    tests = TESTS - (not portrait.one_player)
    if portrait.findings:
        return f"This play is unlike a coin's on {len(portrait.findings)} of {tests} tests."
    if portrait.switches.evidence.verdict == "too_few":
        return "This is too short to tell from a coin."
    more = " A habit must be strong to show in so few rounds: play a few more games." if portrait.rounds < 150 else ""
    return f"None of the {tests} tests tells this play from a coin's.{more}"


def sections(portrait: Portrait) -> list[Section]:
    """A blind test was played to answer its own question, so that comes first."""
    parts = [_wins, _switches, _runs, _entropy, _correlation, _patterns, _reading, _change, _tell]
    if not portrait.one_player:
        parts.remove(_change)
    return blind_sections(portrait) + ([part(portrait) for part in parts] if portrait.rounds else [])


def blind_sections(portrait: Portrait) -> list[Section]:
    if not portrait.blind:
        return []
    explanation = "Guessing is correct half the time. This question stands alone, so here p of 0.05 or less is enough."
    return [Section("Blind tests", messages.blind(portrait.blind), explanation, figures.blind(portrait.blind))]


def _wins(portrait: Portrait) -> Section:
    wins = portrait.machine_wins
    return Section(
        "The machine's wins",
        f"{messages.machine_wins(wins)}. Against a coin it would usually win {messages.coin_range(wins)}.",
        "No machine can win more than half its rounds against a fair coin, except by luck.",
        figures.wins(portrait),
        wins.evidence,
    )


def _switches(portrait: Portrait) -> Section:
    return Section(
        "Switching",
        messages.switches(portrait.switches),
        "A coin changes sides half the time. People who are trying to be random tend to change more often.",
        figures.switches(portrait.switches),
        portrait.switches.evidence,
    )


def _runs(portrait: Portrait) -> Section:
    runs = portrait.runs
    return Section(
        "Run lengths",
        messages.longest_run(portrait),
        "A run is a stretch on one side. Whenever yours equalled the game's longest so far, a coin would have gone "
        f"on half the time; you went on {messages.times(runs.extended, runs.chances)}. The longest of all was "
        f"{runs.record:,}.",
        figures.runs(runs),
        runs.evidence,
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
    return Section(
        "Conditional entropy",
        statement,
        "One bit is a perfect surprise, and none is a certainty. A short sample looks more orderly than it is, so the "
        "figure is corrected, and can come out a little over one.",
        figures.entropy(entropy),
        entropy.evidence,
    )


def _correlation(portrait: Portrait) -> Section:
    lag = portrait.correlation.strongest
    statement = "Your moves did not vary enough to have a correlation."
    if lag:
        statement = (
            f"The clearest link was with the move {counted(lag.lag, 'round')} before: "
            f"r = {figures.coefficient(lag.r, lag.pairs)} over {counted(lag.pairs, 'pair')}. At any one "
            f"distance, a coin's is usually within {figures.coefficient(lag.coin_limit, lag.pairs)[1:]} of zero."
        )
    return Section(
        "Serial correlation",
        statement,
        "Above zero, you echoed the earlier move; below, you avoided it. With twelve distances to try, a coin often "
        "strays outside its band at one of them.",
        figures.correlation(portrait.correlation),
        portrait.correlation.evidence,
    )


def _patterns(portrait: Portrait) -> Section:
    patterns, first = portrait.patterns, portrait.patterns.ranked[0]
    statement = "No game had the four rounds that this needs."
    if patterns.windows:
        statement = (
            f"Your most overproduced was {first.moves} or {first.mirror}, "
            f"{messages.times(first.count, patterns.windows)}; a coin would average {messages.figure(first.coin)}."
        )
    return Section(
        "Patterns",
        statement,
        "Every four moves in a row make one of eight patterns, or its mirror image. A coin has no favourite.",
        figures.patterns(patterns),
        patterns.evidence,
    )


def _tell(portrait: Portrait) -> Section:
    return Section(
        "The tell",
        messages.tell(portrait),
        "A tell is the strongest of the habits below, or of their opposites, that held at least 70% of the time in six "
        "chances or more. Among so many, luck often supplies one. See whether it holds in another game.",
        figures.habits(portrait.habits),
    )


def _reading(portrait: Portrait) -> Section:
    reading = portrait.reading
    return Section(
        "Whether it read you",
        messages.reading(portrait),
        "The rival knows only which side you have favoured. Rounds that the machine left to the commutator are set "
        "aside. McNemar's exact test weighs the forecasts on which the two disagreed: "
        f"{reading.machine_only:,} went to the machine and {reading.rival_only:,} to the rival.",
        figures.reading(reading),
        reading.evidence,
    )


def _change(portrait: Portrait) -> Section:
    return Section(
        "A change of strategy",
        messages.change(portrait),
        "Neighbouring stretches of play are compared, for the side that you favoured and for how you answered a win "
        "and a loss.",
        figures.change(portrait.change) if portrait.change else None,
        portrait.change_evidence,
    )
