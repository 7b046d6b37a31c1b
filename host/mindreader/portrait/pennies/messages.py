"""The portrait in English. A rate never goes without its count, nor a claim without its evidence."""

from mindreader.portrait.chance import Evidence
from mindreader.portrait.pennies import Portrait
from mindreader.portrait.pennies.luck import luck_of_tell
from mindreader.portrait.pennies.measures.blind import ENOUGH_ANSWERS, BlindTests
from mindreader.portrait.pennies.measures.habits import Action, Condition, Habit
from mindreader.portrait.pennies.measures.rates import Rate
from mindreader.portrait.played import LeftOut
from mindreader.text import counted

CONDITIONS: dict[Condition, str] = {
    "always": "",
    "after_win": "after winning ",
    "after_loss": "after losing ",
    "after_stay": "after two alike ",
    "after_switch": "after switching ",
    "after_two_wins": "after two wins ",
    "after_two_losses": "after two losses ",
    "after_three_alike": "after three alike ",
}
ACTIONS: dict[Action, str] = {
    "switch": "switched",
    "stay": "stayed",
    "left": "chose the left-hand side",
    "right": "chose the right-hand side",
}
BLIND_VERDICTS = {
    "better": "That is better than guessing",
    "worse": "That is worse than guessing",
    "chance": "That could be guessing",
    "too_few": f"With under {ENOUGH_ANSWERS} answers, that is too few to tell from guessing",
}


def short_form(portrait: Portrait) -> list[str]:
    """The few lines that end a game."""
    if not portrait.rounds:
        left_out = LeftOut(*(getattr(portrait, name) for name in LeftOut._fields))
        return [str(left_out) or "No rounds were played, so there is no portrait."]
    wins = portrait.machine_wins
    lines = [f"{machine_wins(wins)}: {verdict(wins.evidence)}."]
    if portrait.switches.evidence.verdict != "too_few":
        lines += [switches(portrait.switches), longest_run(portrait), tell(portrait)]
    if portrait.reading.evidence.significant:
        lines.append(reading(portrait))
    if portrait.change:
        lines.append(change(portrait))
    return lines


def machine_wins(wins: Rate) -> str:
    return f"The machine won {wins.hits:,} of {counted(wins.trials, 'round')} {estimate(wins)}"


def switches(rate: Rate) -> str:
    if not rate.trials:
        return "No game had a second round in which to switch."
    return (
        f"You switched sides {times(rate.hits, rate.trials)} ({percent(rate)}); "
        f"a coin would usually switch {coin_range(rate)} times."
    )


def longest_run(portrait: Portrait) -> str:
    runs = portrait.runs
    was = "on one side was" if portrait.games == 1 else f"in each of {portrait.games:,} games averaged"
    return f"Your longest run {was} {figure(runs.longest)}; a coin's would average {runs.coin_longest:.1f}."


def tell(portrait: Portrait) -> str:
    if portrait.tell is None:
        return "Your tell: nothing obvious."
    return f"A hint of a tell, not proof: {habit(portrait.tell)}."


def reading(portrait: Portrait) -> str:
    read = portrait.reading
    skipped = f" This leaves out {counted(read.unreplayed, 'game')} that this version cannot replay."
    skipped = skipped if read.unreplayed else ""
    if not read.forecasts:
        return f"The machine made no forecasts to judge.{skipped}"
    if read.evidence.significant:
        answer = "You were read" if read.machine_only > read.rival_only else "A simpler rival read you better"
    elif read.evidence.verdict == "too_few":
        answer = "Too short to tell whether you were read"
    else:
        answer = "No clear sign that you were read"
    return (
        f"{answer}: the machine got {read.machine_right:,} of {counted(read.forecasts, 'forecast')} correct, where "
        f"naming your commonest move so far got {read.rival_right:,}.{skipped}"
    )


def change(portrait: Portrait) -> str:
    found = portrait.change
    if found is None:
        too_short = portrait.change_evidence.verdict == "too_few"
        return "Too short to tell whether your play changed." if too_short else "No clear change of strategy."
    game = f" of game {found.game:,} of these {portrait.games:,}, unless someone else took over" * (portrait.games > 1)
    return (
        f"Your play changed at about round {found.round}{game}. Before it, {habit(found.before)}; "
        f"from then, {times(found.after.hits, found.after.support)}."
    )


def blind(tests: BlindTests, figures: bool = False) -> str:
    """With `figures`, it has the interval and the p too."""
    correct = tests.correct
    unanswered = f" {counted(tests.unanswered, 'test')} had no answer." if tests.unanswered else ""
    if not correct.trials:
        return f"No player said which opponent was the machine that learns.{unanswered}"
    interval, p = (f" {estimate(correct)}", f" ({p_value(correct.evidence)})") if figures else ("", "")
    return (
        f"Asked which opponent was learning their habits, players answered correctly in {correct.hits:,} of "
        f"{counted(correct.trials, 'blind test')}{interval}. {BLIND_VERDICTS[tests.verdict]}{p}.{unanswered}"
    )


def hint(tell: Habit, rounds: int) -> str:
    games = luck_of_tell(tell, rounds).in_100 or "fewer than 1"
    return f"{habit(tell)}. Someone tossing a coin would seem to have a habit this strong in {games} of 100 tries."


def verdict(evidence: Evidence) -> str:
    if evidence.verdict == "chance":
        return "could be chance"
    return "unlike a coin" if evidence.significant else "too short to tell"


def habit(seen: Habit) -> str:
    return f"{CONDITIONS[seen.condition]}you {ACTIONS[seen.action]} {times(seen.hits, seen.support)}"


def times(hits: int, trials: int) -> str:
    return f"{counted(hits, 'time')} in {trials:,}"


def figure(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def percent(rate: Rate) -> str:
    return "none" if rate.rate is None else _percent(rate.rate, rate.trials)


def interval(rate: Rate) -> str:
    return f"{_percent(rate.low, rate.trials).removesuffix('%')} to {_percent(rate.high, rate.trials)}"


def coin_range(rate: Rate) -> str:
    return f"{rate.coin_low:,} to {rate.coin_high:,}"


def p_value(evidence: Evidence) -> str:
    return "p < 0.0001" if evidence.p < 0.0001 else f"p = {evidence.p:.2g}"


def estimate(rate: Rate) -> str:
    return f"({percent(rate)}, 95% interval {interval(rate)})"


def _percent(share: float, trials: int) -> str:
    """With no more digits than the count can bear."""
    return f"{share:.{0 if trials < 1000 else 1 if trials < 100_000 else 2}%}"
