"""The parts of the dialogs' descriptions that depend on the home, in Markdown."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ..config.translator import Translate
from ..engine.core.activities import name_for
from ..engine.core.known_activities import PRIVATE_ACTIVITIES
from ..engine.inputs.input import Input
from ..engine.model.coverage import Coverage, coverage_of
from ..engine.model.starter import usable

_BARS = "·▂▄▆█"  # by the number of quarters of an hour, rounded up
_QUARTER_S = 900


def escape_markdown(text: str) -> str:
    """Put a user's text on one line and escape all ASCII punctuation, so that it cannot become markup."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def role_name(role: str, translate: Translate) -> str:
    """The role's short name, for use inside a line. The role selector has longer labels."""
    return translate(f"role_{role}")


def inputs_by_area(inputs: Collection[Input], translate: Translate) -> str:
    """A list with one item for each area, which names the roles there."""
    lines = []
    for area in sorted({source.area for source in inputs}, key=lambda area: (not area, area)):
        roles = Counter(role_name(source.role, translate) for source in inputs if source.area == area)
        listed = ", ".join(role if count == 1 else f"{role} ({count})" for role, count in sorted(roles.items()))
        lines.append(f"- **{escape_markdown(area) or translate('no_area')}**: {listed}")
    return "\n".join(lines)


def coverage_placeholders(inputs: Collection[Input], translate: Translate) -> dict[str, str]:
    """Which activities the starter senses well, roughly and not at all, and which inputs it cannot use."""
    coverage = coverage_of(usable([*inputs]))

    def recommendations(level: Coverage) -> str:
        activities = (activity for activity in coverage if coverage[activity] is level)
        lines = (f"- {name_for(activity)}: {translate(f'best_sensor_{activity}')}" for activity in activities)
        return "\n".join(lines) or translate("nothing")

    well = ", ".join(name_for(activity) for activity in coverage if coverage[activity] is Coverage.WELL)
    unused = ", ".join(escape_markdown(source.name) for source in inputs if not usable([source]))
    return {
        "well": well or translate("nothing_yet"),
        "roughly": recommendations(Coverage.ROUGHLY),
        "not": recommendations(Coverage.NOT),
        "unused": f"\n\n{translate('unused_inputs', inputs=unused)}" if unused else "",
    }


def preview_table(preview: Mapping[str, Sequence[float]] | None, translate: Translate) -> str:
    """A table with a bar for each activity and hour, from the result of `async_preview`."""
    if preview is None:
        return translate("preview_no_history")
    rows = [
        f"| {name_for(activity)} | `{_bars(by_hour)}` | {_duration(sum(by_hour), translate)} |"
        for activity, by_hour in preview.items()
        if activity not in PRIVATE_ACTIVITIES
    ]
    header = [_non_breaking("| | `0     6     12    18    ` | |"), "|---|---|--:|"]
    return "\n".join(header + rows) if rows else translate("preview_no_activity")


def _bars(seconds_by_hour: Sequence[float]) -> str:
    return "".join(_BARS[min(math.ceil(seconds / _QUARTER_S), len(_BARS) - 1)] for seconds in seconds_by_hour)


def _duration(seconds: float, translate: Translate) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return _non_breaking(translate("hours_and_minutes" if hours else "minutes", hours=hours, minutes=minutes))


def _non_breaking(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
