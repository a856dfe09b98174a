"""What the dialogs say of a home, in Markdown."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ..const import PRIVATE_ACTIVITIES
from ..engine.activities import name_for
from ..engine.inputs import Input
from ..engine.senses import Sense, helper_for, senses
from ..engine.starter import usable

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
    by_sense: dict[Sense, list[str]] = {sense: [] for sense in Sense}
    for activity, sense in senses(usable(inputs)).items():
        name = name_for(activity)
        by_sense[sense].append(name if sense is Sense.WELL else f"- {name}: {helper_for(activity)}")
    unused = [text(source.name) for source in inputs if not usable([source])]
    return {
        "well": ", ".join(by_sense[Sense.WELL]) or "Nothing yet.",
        "roughly": "\n".join(by_sense[Sense.ROUGHLY]) or "Nothing.",
        "not": "\n".join(by_sense[Sense.NOT]) or "Nothing.",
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
