"""How often a coin would do as much as a player of matching pennies did."""

from mindreader.portrait.chance import heads_at_most
from mindreader.portrait.luck import Luck, chance_of_tell, luck_of
from mindreader.portrait.pennies.measures.habits import Habit
from mindreader_core.rules import PENNIES


def luck_of_score(score: tuple[int, int]) -> Luck:
    """How often a coin would win by as much as the winner did."""
    return luck_of(heads_at_most(min(score), sum(score)), sum(score))


def luck_of_tell(tell: Habit, rounds: int) -> Luck:
    """How often a player who tossed a coin for as many rounds would have some tell that is as strong."""
    return luck_of(chance_of_tell(PENNIES.name, tell.strength, rounds), rounds)
