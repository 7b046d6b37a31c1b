"""How the report opens: what the game is, who won, and what gave the player away, with no statistics."""

from collections.abc import Iterator

from mindreader.portrait.chance import binomial_p, weigh
from mindreader.portrait.group import GroupPortrait
from mindreader.portrait.pennies import Portrait, messages
from mindreader.portrait.pennies.measures.blind import BlindTests
from mindreader.portrait.pennies.measures.habits import Habit
from mindreader.portrait.pennies.measures.rates import Rate
from mindreader.text import counted, listed

_GAME = (
    "In matching pennies you choose left or right, and the machine wins the round if it had already chosen the same "
    "side. Against a tossed coin it can expect only half the rounds. To win more, it must find a habit."
)
_BLIND_GAME = (
    "Each player met a machine that learns and a coin, in secret order, at matching pennies: you choose left or right, "
    "and your opponent wins the round if it had already chosen the same side. Then they said which was which."
)
_FEW_ROUNDS = 150


def opening(group: GroupPortrait) -> list[str]:
    """Its paragraphs."""
    whole = group.whole
    if not whole.rounds:
        return ["There are no rounds to portray."]
    answers = [_answers(whole.blind)] if whole.blind else []
    paragraphs, ending = ([*answers, _BLIND_GAME], []) if is_blind(whole) else ([_GAME], answers)
    if whole.replayed_games:
        machines = listed(list(whole.by_machine))
        paragraphs[-1] += (
            f" Moves from a table were replayed to the machine ({machines}), which guessed each before it saw it."
        )
    if not group.conditions:
        return [*paragraphs, _who_won(whole), _giveaway(whole), *ending]
    return [
        *paragraphs,
        *(f"{name or 'The rest'}: {_who_won(each)} {_giveaway(each)}" for name, each in group.conditions.items()),
        *ending,
    ]


def is_blind(portrait: Portrait) -> bool:
    """Whether blind tests are the main part of it."""
    blind = portrait.blind
    return blind is not None and 2 * (blind.reader_wins.trials + blind.coin_wins.trials) >= portrait.rounds


def _answers(tests: BlindTests) -> str:
    correct = tests.correct
    unanswered = f" {counted(tests.unanswered, 'test')} had no answer." if tests.unanswered else ""
    if not correct.trials:
        return f"No player said which opponent was the machine that learns.{unanswered}"
    return (
        f"Asked which opponent was learning their habits, players answered correctly in {correct.hits:,} of "
        f"{counted(correct.trials, 'blind test')}. {messages.BLIND_VERDICTS[tests.verdict]}.{unanswered}"
    )


def _who_won(portrait: Portrait) -> str:
    wins, blind = portrait.machine_wins, portrait.blind
    learner = "The machine that learns" if blind and blind.reader_wins.trials else "The machine"
    said = f"{learner} won {wins.hits:,} of {counted(wins.trials, 'round')} ({messages.percent(wins)})"
    said += f", and you won {wins.trials - wins.hits:,}."
    if blind and blind.coin_wins.trials and blind.reader_wins.trials:
        coin = blind.coin_wins
        said += f" The coin won {coin.hits:,} of its {coin.trials:,} ({messages.percent(coin)})."
    machine, player = portrait.results.get("machine", 0), portrait.results.get("player", 0)
    if machine + player == portrait.games == 1:
        return f"{said} So {'the machine' if machine else 'you'} won the game."
    if machine + player and not blind:
        games = counted(machine + player, "finished game")
        return f"{said} Of {games}, the machine won {machine:,} and you won {player:,}."
    return said


def _giveaway(portrait: Portrait) -> str:
    if portrait.switches.evidence.verdict == "too_few":
        return "That is too short to tell from a coin."
    habits = list(_plain_habits(portrait)) or list(_subtle_habits(portrait))
    wins = portrait.machine_wins
    beaten = wins.evidence.significant and wins.hits < wins.coin
    if habits:
        lead = "What gave you away" if wins.hits > wins.coin else "The machine did not profit, but you had habits"
        return f"{lead}: {'; and '.join(habits[:2])}."
    if beaten:
        return "You beat the machine by more than luck."
    if portrait.findings:
        hint = f" The likeliest is that {messages.habit(portrait.tell)}." if portrait.tell else ""
        return f"This was not how a coin plays, though no one habit stands out for certain.{hint}"
    more = " A habit must be strong to show in so few rounds." if portrait.rounds < _FEW_ROUNDS else ""
    return f"Nothing clearly gave you away: a coin could have played like this.{more}"


def _is_beyond_doubt(tell: Habit) -> bool:
    """Whether it would be a finding, allowing for every habit that was looked for."""
    return weigh(binomial_p(tell.hits, tell.support), tell.support, searched=len(messages.CONDITIONS) + 1).significant


def _follows_from(tell: Habit, switches: Rate) -> bool:
    """Whether a player who switches at this rate would have it anyway."""
    rate = switches.hits / switches.trials
    return tell.action in ("switch", "stay") and tell.hits / tell.support < 0.1 + (
        rate if tell.action == "switch" else 1 - rate
    )


def _plain_habits(portrait: Portrait) -> Iterator[str]:
    found, switches, runs, tell = portrait.findings, portrait.switches, portrait.runs, portrait.tell
    if "switches" in found:
        yield (
            f"you switched sides too {'often' if switches.hits > switches.coin else 'seldom'}, "
            f"{messages.times(switches.hits, switches.trials)} where a coin would switch about {round(switches.coin):,}"
        )
    # A tell alone is only a hint, and one that says no more than the rate of switching is not said twice.
    if found and tell and _is_beyond_doubt(tell) and not ("switches" in found and _follows_from(tell, switches)):
        yield messages.habit(tell)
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
