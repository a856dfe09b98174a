"""Reads a YAML file as people type it, with one-line error messages."""

from pathlib import Path

import yaml

from .encoding import UNKNOWN_ENCODING, encoding_of
from .table import FileError

_MAX_BYTES = 2**20
_MAX_NODES = 100_000  # aliases can make a few lines stand for billions


def read_yaml(path: Path) -> yaml.MappingNode:
    """Return the document as nodes, which have line numbers and whose values are still text."""
    with path.open("rb") as file:
        content = file.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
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
    """Normalize a key: 'Time zone' and '--time-zone' become `time_zone`."""
    return name.strip("- ").lower().replace("-", "_").replace(" ", "_")


def _check_keys(document: yaml.Node, path: Path) -> None:
    """Refuse duplicate keys, of which PyYAML would silently keep the last."""
    nodes = [document]
    for node in nodes:
        if len(nodes) > _MAX_NODES:
            raise FileError(path, None, f"with its aliases written out it has more than {_MAX_NODES:,} values")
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
