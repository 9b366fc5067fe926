"""The progress bar for requests to a model."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call after each answer, with the tokens so far. Draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _tokens: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (
        "Asking the model",
        BarColumn(),
        MofNCompleteColumn(),
        "{task.fields[tokens]:,} tokens",
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total, tokens=0)
        yield lambda tokens: bar.update(task, advance=1, tokens=tokens)
