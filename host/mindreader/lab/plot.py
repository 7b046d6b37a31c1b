"""An evaluation as a picture."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from mindreader.lab.evaluation import Row
from mindreader_core.machines import names_for

# Okabe and Ito's colours, and a shape for each so that the plot survives a photocopier.
_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#d55e00", "#777777", "#cc79a7", "#56b4e9", "#000000")
_MARKERS = "os^DxvP*<"


@rc_context({"text.parse_math": False})  # names are users' text
def plot_evaluation(rows: Sequence[Row], path: Path) -> None:
    """Saves a dot and a 95% interval for each machine against each player, in the format that the path names."""
    figure = Figure(figsize=(8, 1.3 + 0.7 * len(rows)), layout="constrained")
    axes = figure.subplots()
    machines, first = list(rows[0].scores), rows[0].first
    styles = list(dict.fromkeys([*names_for(first.rules), *machines]))  # ours look the same in every plot
    for order, machine in enumerate(machines):
        style = styles.index(machine)
        colour, marker = _COLOURS[style % len(_COLOURS)], _MARKERS[style % len(_MARKERS)]
        heights = [
            index + min(0.15, 0.8 / len(machines)) * (order - (len(machines) - 1) / 2) for index in range(len(rows))
        ]
        figures, lows, highs = zip(*(row.scores[machine].estimate for row in rows), strict=True)
        axes.hlines(heights, lows, highs, color=colour)
        axes.plot(figures, heights, marker, color=colour, markersize=5, label=machine)
    for index in range(0, len(rows), 2):
        axes.axhspan(index - 0.5, index + 0.5, color="#f3f3f3", zorder=0)
    axes.axvline(first.even, color="black", linewidth=0.8, linestyle=":", zorder=1)

    labels = [f"{row.player}\n{row.first.rounds:,} rounds" for row in rows]
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.xaxis.set_major_formatter("{x:g}" if first.rules.has_draws else "{x:g}%")
    axes.set_xlabel(f"{first.measure} by the machine, with 95% intervals")
    axes.tick_params(left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=min(len(machines), 6), frameon=False)
    figure.savefig(path, dpi=120)
