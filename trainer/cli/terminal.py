"""Terminal output. Results go to standard output, and progress and notes to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

_MAX_LISTED = 8

# Names come from users' files, so square brackets and colons in them are only text.
results = Console(markup=False, highlight=False, emoji=False)
_notes = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def note(text: str) -> None:
    _notes.print(text)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(names: list[str]) -> str:
    """The first few names, and how many more there are."""
    rest = len(names) - _MAX_LISTED
    return ", ".join(names[:_MAX_LISTED]) + (f" and {rest} more" if rest > 0 else "")


@contextmanager
def progress() -> Iterator[Callable[[str, float], None]]:
    """Yield a callback for (stage, share done). It draws a bar on a terminal, and writes a line per stage to a log."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=_notes, transient=True, disable=not _notes.is_terminal) as bar:
        task = bar.add_task("", total=1.001)

        def advance(stage: str, share: float) -> None:
            if bar.disable and stage != bar.tasks[0].description:
                note(f"{stage} ({share:.0%})")
            bar.update(task, description=stage, completed=share)

        yield advance
