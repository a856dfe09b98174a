"""What the commands say. Results go to standard output, and progress and notes to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

# Names come from users' files, so square brackets and colons in them are only text.
results = Console(markup=False, highlight=False, emoji=False)
_notes = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def note(text: str) -> None:
    _notes.print(text)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


@contextmanager
def progress() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal. In a log, a line for each stage."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=_notes, transient=True, disable=not _notes.is_terminal) as bar:
        task = bar.add_task("", total=1.001)

        def advance(stage: str, share: float) -> None:
            if bar.disable and stage != bar.tasks[0].description:
                note(f"{stage} ({share:.0%})")
            bar.update(task, description=stage, completed=share)

        yield advance
