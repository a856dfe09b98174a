"""What the dialogs say of a home, in Markdown."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ..engine.core.activities import name_for
from ..engine.core.known_activities import PRIVATE_ACTIVITIES, traits_of
from ..engine.inputs.input import Input
from ..engine.model.coverage import Coverage, coverage_of
from ..engine.model.starter import usable

_SHADES = "·▂▄▆█"
_ROLE_NAMES = {"toilet": "flush", "cooker": "oven or microwave", "room": "room tracker", "air": "air quality"}


def text(words: str) -> str:
    """Users' words, so that they stay words."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(words.split()))


def role_name(role: str) -> str:
    return _ROLE_NAMES.get(role) or re.sub("^tv", "TV", role.replace("_", " "))


def inputs_by_area(inputs: Sequence[Input]) -> str:
    lines = []
    for area in sorted({source.area for source in inputs}, key=lambda area: (not area, area)):
        roles = Counter(role_name(source.role) for source in inputs if source.area == area)
        listed = ", ".join(role if count == 1 else f"{role} ({count})" for role, count in sorted(roles.items()))
        lines.append(f"- **{text(area) or 'No area'}**: {listed}")
    return "\n".join(lines)


def activities(inputs: Sequence[Input]) -> dict[str, str]:
    """Placeholders: what is sensed well, what roughly and what not, and the inputs that the starter cannot use."""
    by_sense: dict[Coverage, list[str]] = {sense: [] for sense in Coverage}
    for activity, sense in coverage_of(usable(inputs)).items():
        name = name_for(activity)
        by_sense[sense].append(name if sense is Coverage.WELL else f"- {name}: {traits_of(activity).best_sensor}")
    unused = [text(source.name) for source in inputs if not usable([source])]
    return {
        "well": ", ".join(by_sense[Coverage.WELL]) or "Nothing yet.",
        "roughly": "\n".join(by_sense[Coverage.ROUGHLY]) or "Nothing.",
        "not": "\n".join(by_sense[Coverage.NOT]) or "Nothing.",
        "unused": f"\n\nNot used until you give them a role under Configure: {', '.join(unused)}." if unused else "",
    }


def yesterday(preview: Mapping[str, Sequence[float]] | None) -> str:
    if preview is None:
        return "The recorder has no history of these inputs for yesterday."
    rows = [
        f"| {name_for(activity)} | `{_lane(by_hour)}` | {_length(sum(by_hour))} |"
        for activity, by_hour in preview.items()
        if activity not in PRIVATE_ACTIVITIES
    ]
    header = ["| | `0     6     12    18    ` | |".replace(" ", "\N{NO-BREAK SPACE}"), "|---|---|--:|"]
    return "\n".join(header + rows) if rows else "It would have seen no activity."


def _lane(by_hour: Sequence[float]) -> str:
    return "".join(_SHADES[min(-int(-seconds // 900), 4)] for seconds in by_hour)


def _length(seconds: float) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return (f"{hours} h {minutes} min" if hours else f"{minutes} min").replace(" ", "\N{NO-BREAK SPACE}")
