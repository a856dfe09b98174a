/** The Day page's hint about a day, and its message about a failed edit. */
import type { Day, Hass } from "../api";
import type { DayStore, Edit } from "./store";
import { overlap } from "../stretches";
import { betweenOn } from "../time";

const MAX_GAPS_NAMED = 3;

const gapsOf = (day: Day) => day.gaps.map(([start, end]) => ({ start, end }));

export const isAllGap = (day: Day) =>
  gapsOf(day).reduce((known, gap) => known - overlap(gap, day), day.until - day.start) < 1;

export function hint(hass: Hass, store: DayStore, day: Day): string {
  if (store.problem) return "This day could not be worked out.";
  if (store.loading) return "Working out this day from the journal…";
  if (isAllGap(day)) return "Nothing is known of this day: Meanwhile was not recording.";
  const gaps = gapsOf(day).map((gap) => betweenOn(hass, gap, day));
  const named = gaps.length > MAX_GAPS_NAMED ? `in ${gaps.length} dotted gaps` : `from ${gaps.join(", or from ")}`;
  return [
    "Pale stretches are guesses, solid ones are confirmed, hatching is a pause, and what is crossed out did not happen.",
    "Drag to add or move one.",
    gaps.length ? `Nothing is known ${named}.` : "",
  ].join(" ");
}

export function failureMessage(hass: Hass, edit: Edit, day: Day, cause: string): string {
  return `Not saved: ${describe(hass, edit, day)}. ${cause[0].toUpperCase()}${cause.slice(1)}.`;
}

function describe(hass: Hass, edit: Edit, day: Day): string {
  if (edit.type !== "replace" && edit.type !== "confirm")
    return { review: "the review", unreview: "taking back the review", undo: "Undo" }[edit.type];
  const stretch = edit.bar ?? (edit.type === "replace" ? edit.into[0] : edit.bar);
  const name = day.activities.find(({ id }) => id === stretch.activity)?.name;
  return `${edit.bar ? "the change to " : ""}${name}, ${betweenOn(hass, stretch, day)}`;
}
