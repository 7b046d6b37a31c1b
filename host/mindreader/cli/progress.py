"""A progress bar on standard error, for the commands that go through whole logs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mindreader.archive.logs import Progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """None when standard error is not a terminal. The bar is gone when the work is done."""
    if not sys.stderr.isatty():
        yield None
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)

        def show(description: str, done: int, total: int | None) -> None:
            if done < bar.tasks[0].completed:
                bar.reset(task)
            bar.update(task, description=description, completed=done, total=total)

        yield show
