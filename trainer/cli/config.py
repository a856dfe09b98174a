"""Reads options from a YAML file. One file can serve every command, and the command line takes precedence."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click


def read_config(context: click.Context, _option: click.Parameter, path: Path | None) -> None:
    """The callback of `--config`: make the file's values the command's defaults."""
    if path is None:
        return
    from ..io.table import FileError
    from ..io.yaml_file import key_of

    known = _all_option_names(context.find_root().command) - {"config"}
    options, defaults = _options(context.command), {}
    for line, name, value in _entries(path):
        key = key_of(name)
        if key not in known:
            hint = "".join(f"; did you mean '{near}'?" for near in get_close_matches(key, known, 1))
            raise FileError(path, line, f"'{name}' is not an option{hint}")
        if option := options.get(key):
            if option.multiple != isinstance(value, list):
                raise FileError(path, line, f"'{name}' takes {'a mapping' if option.multiple else 'one value'}")
            # Unlike pathlib's, this expanduser leaves the name of an unknown user as it is.
            is_path = isinstance(option.type, click.Path)
            defaults[str(option.name)] = path.parent / os.path.expanduser(value) if is_path else value  # noqa: PTH111
    context.default_map = defaults


def _options(command: click.Command) -> dict[str, click.Option]:
    return {
        parameter.opts[0].lstrip("-").replace("-", "_"): parameter
        for parameter in command.params
        if isinstance(parameter, click.Option)
    }


def _all_option_names(command: click.Command) -> set[str]:
    subcommands = command.commands.values() if isinstance(command, click.Group) else ()
    return {*_options(command)}.union(*map(_all_option_names, subcommands))


def _entries(path: Path) -> list[tuple[int, str, Any]]:
    """Each option's (line, name, value). Values stay text, and a mapping becomes ['key=value', ...]."""
    import yaml

    from ..io.table import FileError
    from ..io.yaml_file import line_of, read_yaml

    entries = []
    for name, value in read_yaml(path).value:
        line, nested = line_of(name), isinstance(value, yaml.MappingNode)
        nodes = [node for pair in value.value for node in pair] if nested else [value]
        if not all(isinstance(node, yaml.ScalarNode) for node in nodes):
            raise FileError(path, line, "an option takes one value, or a mapping of single values")
        if not all(" ".join(node.value.split()).isprintable() for node in nodes):
            raise FileError(path, line, "a value has a control character; in double quotes, a backslash makes one")
        if nested:
            entries.append((line, name.value, [f"{key.value}={item.value}" for key, item in value.value]))
        elif not value.tag.endswith(":null") and value.value:
            entries.append((line, name.value, value.value))
    return entries
