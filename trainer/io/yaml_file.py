"""Reads a YAML file as people type it, and says in one line what is wrong with it."""

from pathlib import Path

import yaml

from .encoding import UNKNOWN_ENCODING, encoding_of
from .table import FileError

_MOST_BYTES = 2**20
_MOST_NODES = 100_000  # aliases can make a few lines stand for billions


def read_yaml(path: Path) -> yaml.MappingNode:
    """Nodes know their lines, and their values are still text."""
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise FileError(path, None, "the file is larger than the limit of 1 MiB")
    try:
        # Text that was copied from a web page has no-break spaces.
        document = yaml.compose(content.decode(encoding_of(path)).replace("\xa0", " "), yaml.SafeLoader)
    except UnicodeDecodeError as error:
        raise FileError(path, None, UNKNOWN_ENCODING) from error
    except RecursionError as error:
        raise FileError(path, None, "not valid YAML (it is nested too deeply)") from error
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", str(error).splitlines()[0])
        advice = "; use spaces, not tabs" if "'\\t'" in problem else ""
        raise FileError(path, mark and mark.line + 1, f"not valid YAML ({problem}){advice}") from error
    if document is None:
        return yaml.MappingNode("tag:yaml.org,2002:map", [])
    if not isinstance(document, yaml.MappingNode):
        raise FileError(path, line_of(document), "write one setting a line, like 'name: value'")
    _check_keys(document, path)
    return document


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def key_of(name: str) -> str:
    """'Time zone' and '--time-zone' are `time_zone`."""
    return name.strip("- ").lower().replace("-", "_").replace(" ", "_")


def _check_keys(document: yaml.Node, path: Path) -> None:
    """PyYAML would silently keep the last of two."""
    nodes = [document]
    for node in nodes:
        if len(nodes) > _MOST_NODES:
            raise FileError(path, None, f"with its aliases written out it has more than {_MOST_NODES:,} values")
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set[str]()
            for name, value in node.value:
                if not isinstance(name, yaml.ScalarNode):
                    raise FileError(path, line_of(name), "a name must be plain text")
                if key_of(name.value) in seen:
                    raise FileError(path, line_of(name), f"'{name.value}' is given twice")
                seen.add(key_of(name.value))
                nodes.append(value)
