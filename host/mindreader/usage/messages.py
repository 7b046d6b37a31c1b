"""The figures as sentences."""

from datetime import date, datetime

from mindreader.text import counted
from mindreader.usage.figures import Totals, Usage

_CAUSES = {
    "power": "at switch-on",
    "host": "for an update or a setting",
    "interrupt": "by Ctrl-C",
    "watchdog": "after a hang",
    "crash": "after a crash",
}
_RESULTS = {
    "player": "the visitor won",
    "machine": "the machine won",
    "draw": "a draw at",
    "abandoned": "the visitor left at",
    None: "cut short at",
}


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def days(first: date, last: date) -> str:
    start = day(first).removesuffix(f" {last.year}").removesuffix(f" {last:%B}")
    return day(last) if first == last else f"{start} to {day(last)}"


def moment(when: datetime) -> str:
    return f"{day(when)} at {when:%H:%M}"


def length(seconds: float) -> str:
    """A time to the nearest unit that matters."""
    if seconds < 120:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours:,} h" if hours >= 1000 else f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


def summary(total: Totals) -> str:
    return (
        f"{counted(total.games, 'game')}, of which {total.finished:,} ({total.finished / total.games:.0%}) finished. "
        f"{counted(total.rounds, 'round')} in {length(total.seconds)} at the box, "
        f"or {length(total.seconds / total.games)} a game."
    )


def health(usage: Usage) -> list[str]:
    causes = ", ".join(f"{times:,} {_CAUSES.get(cause, cause)}" for cause, times in usage.restarts_by_cause.items())
    last_game = f"The period's last game: {_last_game(usage)}."
    return [last_game, f"Restarts: {causes or 'none'}.", f"Never logged: {_unlogged(usage)}."]


def notes(usage: Usage) -> list[str]:
    """What the figures leave out, or may have wrong."""
    undated = sum(play.undated_games for play in usage.plays.values())
    templates = [
        (usage.wakes, "start", "Not counted as games: {} with no round played."),
        (undated, "game", "With no date, so in the totals but on no day or hour: {} that no computer saw live."),
        (usage.undated_left_out, "game", "Left out {} with no date."),
        (usage.unknown_games, "game", "Left out {} of a kind that this version does not know."),
        (usage.unlogged.rounds_before_log, "round", "The box had already counted {} before this log began."),
        (usage.clock_set_back, "jump", "The computer's clock made {} backwards, so some days and hours are wrong."),
    ]
    return [template.format(counted(number, noun)) for number, noun, template in templates if number]


def _last_game(usage: Usage) -> str:
    if not (game := usage.last_game):
        return "none"
    high, low = game.score[::-1] if game.result == "machine" else game.score
    return f"{moment(game.began) if game.began else 'date unknown'}; {_RESULTS[game.result]} {high}-{low}"


def _unlogged(usage: Usage) -> str:
    unlogged = usage.unlogged
    parts = [
        (unlogged.rounds, f"at least {counted(unlogged.rounds, 'round')}, by the box's own tally"),
        (unlogged.games, f"{counted(unlogged.games, 'game')} missing from its numbering"),
        (unlogged.boots, f"{counted(unlogged.boots, 'restart')} that nobody saw"),
    ]
    return "; ".join(part for number, part in parts if number) or "nothing, as far as the box's own counts show"
