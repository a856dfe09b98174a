"""What an owner says about the starter's mistakes holds from then on, with no other step."""

import pytest
from homeassistant.util import dt as dt_util

from custom_components.meanwhile.storage.rows import JournalRow
from tests.learning_scenes import END, LAST_DAY, SCENES, WEEK


async def delete_in_the_panel(home, activity, start, end):
    """Delete the guess that the Day page shows at that time, if there still is one. Return the edits that undo that."""
    date = str(dt_util.utc_from_timestamp(start).date())
    day = await home.ask("day", date=date)
    replayed = (await home.ask("replay", date=date))["guesses"] if day["replay"] else []
    shown = {"date": date, "until": day["until"], "guesses": replayed + day["guesses"]}
    day, undos = await home.ask("bars", **shown), []
    for bar in [
        bar for bar in day["bars"] if bar["activity"] == activity and bar["start"] < end and bar["end"] > start
    ]:
        change = {"type": "replace", "bar": bar, "into": []}
        day = await home.ask("edit", **shown, activities=[activity], revision=day["revision"], change=change)
        undos.append(shown | {"activities": [activity], "revision": day["revision"], "change": day["undo"]})
    await home.let_it_learn()
    return undos


@pytest.mark.parametrize("name", SCENES)
async def test_a_mistake_stays_corrected_and_what_was_right_stays_right(home, name):
    scene = SCENES[name]
    await home.start_at(scene.mended.start - 300)
    if name == "no_cue":
        await home.add_the_plug()
    if scene.added:
        await home.ask("add_activity", name=scene.added)
    await home.say(scene.labels)
    assert await home.shows(scene.mended)
    # A replay of the rest of the day gives what living through it would, in far less time.
    home.entry.runtime_data.journal.add([JournalRow(*row) for row in WEEK.rows if row.time > home.now], [], 0)
    stretches = await home.stretches(scene.mended.activity, LAST_DAY, END)
    assert [check for check in scene.kept if not check.holds(stretches)] == []


async def test_tea_is_no_longer_cooking_in_any_view_until_the_edits_are_undone(home):
    scene = SCENES["tea"]
    tea, when = scene.mended, {"activity": "cooking", "start": scene.mended.start, "end": scene.mended.end}
    await home.start_at(tea.start - 300)
    undos = [undo for said in scene.labels for undo in await delete_in_the_panel(home, *said[:3])]
    assert (await home.shows(tea), home.changes("cooking"), await home.learned()) == (True, [], ["Cooking"])
    await home.play(home.now + 300)
    settled = await home.entry.runtime_data.coordinator.async_settled_events(tea.start, home.now)
    assert [event for event in settled if event.episode.activity == "cooking" and event.time > tea.start - 60] == []
    corrected = sum(source["weight"] for source in (await home.ask("why", **when))["inputs"])

    for undo in reversed(undos):
        await home.ask("edit", **undo)
    await home.let_it_learn()
    assert (await home.would_show(tea), await home.learned(), home.adapters) == (False, [], "[]")
    assert corrected < 0.5 < sum(source["weight"] for source in (await home.ask("why", **when))["inputs"])
