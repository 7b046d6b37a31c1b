import errno
import json

import click

from mindreader.box.link import Link
from mindreader.cli.options import json_option, port_option
from mindreader.cli.verdict import keeping_1_for_unfair, say
from mindreader.errors import UserError
from mindreader.live.audit import LiveAudit
from mindreader.live.monitor import Monitor
from mindreader.live.narrator import LogNarrator, Message
from mindreader.logs.lines import newer_format_message
from mindreader.signals import stopping_on_signals

_COLOURS = {"finding": "red", "archive": "yellow", "disconnected": "yellow", "notice": "yellow", "lost": "yellow"}


@click.command("log")
@port_option
@click.option("--games", type=click.IntRange(min=1), help="Stop after this many games, resent ones included.")
@click.option("--collect", is_flag=True, help="Stop once the games that the archive lacks have been collected.")
@json_option
@keeping_1_for_unfair()
def command(port: str | None, games: int | None, as_json: bool, collect: bool = False) -> None:
    """Stream, archive and audit a box's games, live.

    Waits for a box, collects the games that it played meanwhile, and reconnects whenever it comes back. Every line
    goes into the archive in your data folder (or $MINDREADER_DATA), where `audit` and `report` find it.

    Stop it with Ctrl-C. The exit status is 1 if the box was seen to play unfairly. --json prints an object a line.
    """

    def tell(message: Message) -> None:
        text = json.dumps({"event": message.event, **message.data}) if as_json else message.text
        style = () if as_json else (_COLOURS.get(message.event), message.event in ("game_over", "summary"))
        try:
            if not say(text, *style):
                link.stop()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EIO):  # the output's disk is full, or its terminal was closed
                raise

    link, live, narrator = Link(port), LiveAudit(), LogNarrator()
    with stopping_on_signals(link.stop):
        try:
            for update in Monitor(link, live):
                if live.newer_format:
                    raise UserError(newer_format_message("The box", live.newer_format))
                for message in narrator.tell(update):
                    tell(message)
                    enough = message.event == "game_over" and games and narrator.games >= games
                    if enough or (message.event == "collected" and collect):
                        link.stop()
        finally:
            if unsaved := live.close():
                click.echo(unsaved, err=True)
    tell(narrator.summary())
    raise SystemExit(int(narrator.verdict == "unfair"))
