"""Options from a YAML file. One file can serve every command, and the command line outranks it."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click


def read_config(context: click.Context, _option: click.Parameter, path: Path | None) -> None:
    if path is None:
        return
    from ..files.table import FileError

    known = _every_option(context.find_root().command) - {"config"}
    options, defaults = _options(context.command), {}
    for line, name, value in _entries(path):
        key = _key(name)
        if key not in known:
            hint = "".join(f"; did you mean '{near}'?" for near in get_close_matches(key, known, 1))
            raise FileError(path, line, f"'{name}' is not an option{hint}")
        if option := options.get(key):
            if option.name in defaults:
                raise FileError(path, line, f"'{name}' is given twice")
            if option.multiple != isinstance(value, list):
                raise FileError(path, line, f"'{name}' takes {'a mapping' if option.multiple else 'one value'}")
            is_path = isinstance(option.type, click.Path)
            defaults[str(option.name)] = path.parent / Path(value).expanduser() if is_path else value
    context.default_map = defaults


def _key(name: str) -> str:
    return name.strip("- ").lower().replace("-", "_").replace(" ", "_")


def _options(command: click.Command) -> dict[str, click.Option]:
    return {_key(option.opts[0]): option for option in command.params if isinstance(option, click.Option)}


def _every_option(command: click.Command) -> set[str]:
    below = command.commands.values() if isinstance(command, click.Group) else ()
    return {*_options(command)}.union(*map(_every_option, below))


def _entries(path: Path) -> list[tuple[int, str, Any]]:
    """Line, name and value. Values stay text, as on the command line, and a mapping becomes ['key=value', ...]."""
    import yaml

    from ..files.table import FileError

    try:
        document = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise FileError(path, mark and mark.line + 1, f"not valid YAML ({getattr(error, 'problem', error)})") from error
    if document is None:
        return []
    if not isinstance(document, yaml.MappingNode):
        raise FileError(path, document.start_mark.line + 1, "write one option a line, like 'history: history.csv'")
    entries = []
    for name, value in document.value:
        line, nested = name.start_mark.line + 1, isinstance(value, yaml.MappingNode)
        nodes = [name, *(node for pair in value.value for node in pair)] if nested else [name, value]
        if not all(isinstance(node, yaml.ScalarNode) for node in nodes):
            raise FileError(path, line, "an option takes one value, or a mapping of single values")
        if value.value:
            entries.append(
                (line, name.value, [f"{a.value}={b.value}" for a, b in value.value] if nested else value.value)
            )
    return entries
