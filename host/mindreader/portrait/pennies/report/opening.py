"""How the report opens: who won, what gave the player away, and what the game is, with no statistics."""

from collections.abc import Iterator

from mindreader.portrait.group import Group
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.played import opponents, results
from mindreader.text import counted

_GAME = (
    "In matching pennies you choose left or right, and the machine wins the round if it had already chosen the same "
    "side. Against a tossed coin it can expect only half the rounds. To win more, it must find a habit."
)
_BLIND_GAME = (
    "Each player met a machine that learns and a coin, in secret order, at matching pennies: you choose left or right, "
    "and your opponent wins the round if it had already chosen the same side. Then they said which was which."
)
_FEW_ROUNDS = 150


def opening(group: Group[Portrait]) -> list[str]:
    """Its paragraphs."""
    whole, games = group.whole, group.games
    met = " ".join(filter(None, [opponents(games), results(games)]))
    answers = [messages.blind(whole.blind)] if whole.blind else []
    if group.conditions:
        told = [f"{name or 'The rest'}: {_who_won(each)} {_giveaway(each)}" for name, each in group.conditions.items()]
        told.append(met)
    else:
        told = [f"{met} {_who_won(whole)}", _giveaway(whole)]
    return [*answers, _BLIND_GAME, *told] if is_blind(whole) else [*told, *answers, _GAME]


def is_blind(portrait: Portrait) -> bool:
    """Whether blind tests are the main part of it."""
    blind = portrait.blind
    return blind is not None and 2 * (blind.reader_wins.trials + blind.coin_wins.trials) >= portrait.rounds


def _who_won(portrait: Portrait) -> str:
    wins, blind = portrait.machine_wins, portrait.blind
    learner = "The machine that learns" if blind and blind.reader_wins.trials else "The machine"
    said = f"{learner} won {wins.hits:,} of {counted(wins.trials, 'round')} ({messages.percent(wins)})"
    said += f", and you won {wins.trials - wins.hits:,}."
    if blind and blind.coin_wins.trials and blind.reader_wins.trials:
        coin = blind.coin_wins
        said += f" The coin won {coin.hits:,} of its {coin.trials:,} ({messages.percent(coin)})."
    return said


def _giveaway(portrait: Portrait) -> str:
    if portrait.switches.evidence.verdict == "too_few":
        return "That is too short to tell from a coin."
    habits = list(_plain_habits(portrait)) or list(_subtle_habits(portrait))
    wins, tell = portrait.machine_wins, portrait.tell
    if tell and tell.condition == "always" and tell.action in ("switch", "stay") and "switches" in portrait.findings:
        tell = None  # it is the first of those habits
    hint = messages.hint(tell, portrait.rounds) if tell else ""
    if list(portrait.by_machine) == ["coin"]:
        lead = "A coin reads nobody, but a machine could have used this"
    elif wins.hits > wins.coin_high:
        lead = "What gave you away"
    else:
        lead = "The machine did not clearly profit, but you had habits"
    if habits:
        return f"{lead}: {'; and '.join(habits[:2])}." + (hint and f" Your strongest habit: {hint}")
    if wins.evidence.significant and wins.hits < wins.coin:
        said = "You beat the machine by more than luck."
    elif portrait.findings:
        said = "This was not how a coin plays, though no one habit stands out for certain."
    elif hint:
        said = "That is not proof: see whether it holds in another game."
    else:
        said = "None of the tests tells this play from a coin's."
        said += " A habit must be strong to show in so few rounds." * (portrait.rounds < _FEW_ROUNDS)
    return (hint and f"A hint of a habit: {hint} ") + said


def _plain_habits(portrait: Portrait) -> Iterator[str]:
    found, switches, runs = portrait.findings, portrait.switches, portrait.runs
    if "switches" in found:
        yield (
            f"you switched sides too {'often' if switches.hits > switches.coin else 'seldom'}, "
            f"{messages.times(switches.hits, switches.trials)} where a coin would switch about {round(switches.coin):,}"
        )
    if "runs" in found and round(runs.longest) != round(runs.coin_longest):
        yield (
            f"your longest run on one side {'averaged' if portrait.games > 1 else 'was'} {round(runs.longest):,}, "
            f"where a coin's is about {round(runs.coin_longest)}"
        )


def _subtle_habits(portrait: Portrait) -> Iterator[str]:
    """Nearly any plain habit shows in these tests too."""
    found = portrait.findings
    if "correlation" in found and (lag := portrait.correlation.strongest) and lag.r:
        yield f"you tended to {'repeat' if lag.r > 0 else 'avoid'} your move of {counted(lag.lag, 'round')} before"
    if "patterns" in found:
        first = portrait.patterns.ranked[0]
        yield f"you kept playing {first.moves} or {first.mirror} (L is left and R right)"
    if "entropy" in found:
        yield "your last two moves said much about your next"
