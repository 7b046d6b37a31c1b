"""The one door to the logs that a command is given: files, standard input, or the archive if there are none."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext, suppress
from functools import lru_cache, partial
from itertools import starmap
from pathlib import Path

from mindreader.archive.connection import has_content
from mindreader.archive.files import read_texts
from mindreader.archive.links import Links
from mindreader.archive.logs import Logs, Progress, with_progress
from mindreader.archive.salvage import open_archive
from mindreader.archive.sorting import SortedLogs
from mindreader.archive.store import archive_path
from mindreader.errors import UserError
from mindreader.logs.events import parse_event
from mindreader.logs.games import LoggedGame
from mindreader.logs.tracker import track_games
from mindreader.tables.options import TableOptions
from mindreader.tables.rows import kind_of

Name = str | os.PathLike[str]  # a file's path, or - for standard input

_SQLITE = b"SQLite format 3\0"


def open_logs(
    files: Sequence[Name] = (), progress: Progress | None = None, options: TableOptions | None = None
) -> Logs:
    """Raises UserError if any file has no records. Close what it gives, as by `with`.

    A table or a list of result links is a log too, and `options` choose its columns.
    """
    names = [os.fspath(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
    if not names or (len(names) == 1 and _is_archive(names[0])):
        return _filled_archive(Path(names[0]) if names else archive_path(), "".join(names))
    with ExitStack() as on_failure:
        logs = on_failure.enter_context(SortedLogs())
        logs.links = Links(options)
        for name in names:
            if _is_archive(name):
                with _filled_archive(Path(name), name) as archive:
                    logs.add_archived(archive.lines(), name)
                    logs.marks = dict(sorted([*logs.marks.items(), *archive.repairs().items()]))
                    logs.heard |= archive.heartbeats()
            elif name != "-" and kind_of(Path(name)) == "links":
                for done, texts in enumerate(logs.links.read(Path(name))):
                    logs.add(texts, name)
                    if progress:
                        progress("Checking links", done, None)
            else:
                for texts in _texts_of(name, progress):
                    logs.add(texts, name)
        if not logs.boxes():
            raise UserError("\n  ".join(["There is no result link that can be read: mend one.", *logs.links.notes]))
        on_failure.pop_all()
    return logs


def read_games(files: Sequence[Name] = (), partial: bool = False) -> Iterator[LoggedGame]:
    """Each game in the logs once, box by box, in the order played. With no files, the archive is read.

    With `partial`, games whose start was not seen come too.
    """
    with open_logs(files) as logs:
        for fault in logs.links.faults:
            logging.getLogger(__name__).warning("Left out %s", fault.text)
        yield from games_of(logs, partial, None)


def games_of(logs: Logs, unstarted_too: bool, progress: Progress | None) -> Iterator[LoggedGame]:
    clock = lru_cache(1)(logs.clock)
    for box in logs.boxes():
        rows = with_progress(logs.box_rows(box), progress, "Studying", partial(logs.count, box))
        for game in track_games(starmap(parse_event, rows), unstarted_too):
            game.began = clock(box, game.boot).date(game.first_uptime, game.arrived)
            game.source, *game.repeated_in = logs.sources(game)
            logs.links.complete(game)
            yield game


def _is_archive(name: str) -> bool:
    """Its suffix tells too, since damage may have taken its first bytes."""
    with suppress(OSError):
        if name != "-" and has_content(path := Path(name)):
            with path.open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE or path.suffix == ".sqlite"
    return False


def _filled_archive(path: Path, source: str) -> Logs:
    if has_content(path):
        archive = open_archive(path, source)
        if archive.boxes():
            return archive
        archive.close()
    if path != archive_path():
        raise UserError(f"{path} is an archive with no records: give one that a logger has written to.")
    raise UserError("The archive is empty: name a log file, or fill it with `mindreader log` or `mindreader import`.")


def _texts_of(name: str, progress: Progress | None) -> Iterator[list[bytes]]:
    path, piped = Path(name), name == "-"
    try:
        opened = nullcontext(sys.stdin.buffer) if piped else path.open("rb")
    except OSError as error:
        raise UserError(f"{name} cannot be read ({error.strerror}): give the path of a log file.") from error
    size, records = path.stat().st_size if path.is_file() and not piped else None, 0
    with opened as file:
        for texts in read_texts(file, "Standard input" if piped else name):
            records += len(texts)
            if progress:
                progress("Reading", file.tell() if size else records, size)
            yield texts
