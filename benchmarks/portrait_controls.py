"""How often the portrait accuses a coin, and how often it finds a habit that was planted."""

from mindreader.portrait.chance import LEVEL
from testkit.experiments.portraits import count_outcomes, portraits

# The player, the machine, the target score, the games in a portrait, and how many portraits.
CASES = (
    ("coin", "shannon", 5, 1, 4000),
    ("coin", "shannon", 10, 1, 4000),
    ("coin", "shannon", 25, 1, 4000),
    ("coin", "ensemble", 25, 1, 2000),
    ("coin", "seer", 25, 5, 2000),
    ("coin", "oracle", 4, 1000, 300),
    ("coin", "shannon", 25, 100, 400),
    ("alternate", "shannon", 25, 1, 400),
    ("win-stay", "shannon", 25, 1, 400),
    ("loop", "shannon", 25, 1, 400),
    ("switcher", "shannon", 25, 1, 400),
    ("switcher", "shannon", 25, 10, 400),
    ("changer", "seer", 50, 1, 400),
)


def main() -> None:
    print(f"A coin may get a finding {LEVEL:.0%} of the time.")
    print("Player     Machine   Target  Games  Portraits  Any finding  Change  A tell")
    for player, machine, target, games, runs in CASES:
        outcomes = count_outcomes(portraits(player, machine, target, games, runs))
        found, change, tell = (outcomes[name] / runs for name in ("any", "change", "tell"))
        print(f"{player:10} {machine:9} {target:6} {games:6} {runs:10} {found:12.1%} {change:7.1%} {tell:7.1%}")


if __name__ == "__main__":
    main()
