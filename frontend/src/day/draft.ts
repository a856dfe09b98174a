/** The editor's unsaved field values, and the stretch that they describe. */
import type { Bar, Day, Hass, Period, Stretch } from "../api";
import { overlap, present } from "../stretches";
import { atClock, dateField, DAY, HOUR, now, shiftDate, timeField } from "../time";

/** A draft with no `bar` is a new stretch. */
export interface Draft {
  bar?: Bar;
  activity: string;
  from: string;
  to: string;
}

const FIELDS = ["activity", "from", "to"] as const;
const LONGEST_GROWTH = 20 * HOUR;

export const draftOf = (hass: Hass, bar?: Bar): Draft =>
  bar
    ? { bar, activity: bar.activity, from: timeField(hass, bar.start), to: timeField(hass, bar.end) }
    : { activity: "", from: "", to: "" };

export const isTyped = (hass: Hass, draft: Draft) =>
  FIELDS.some((field) => draft[field] !== draftOf(hass, draft.bar)[field]);

const lengthOf = ({ start, end }: Period) => end - start;

/** The times at which the clock shows `wanted`, from the day before `near` to the day after. */
const around = (hass: Hass, wanted: string, near: number) =>
  [-1, 0, 1].flatMap((days) => atClock(hass, shiftDate(dateField(hass, near), days), wanted));

/** The periods that the two times could mean. An edge that was not typed stays, to the second. */
function candidates(hass: Hass, draft: Draft, was: Period): Period[] {
  const before = draftOf(hass, draft.bar);
  const [keepsStart, keepsEnd] = [draft.from === before.from, draft.to === before.to];
  const starts = keepsStart ? [was.start] : around(hass, draft.from, was.start);
  const ends = keepsEnd ? [was.end] : around(hass, draft.to, was.end);
  // Two typed times mean less than a day, unless the stretch was longer already.
  const maxEnds = keepsStart || keepsEnd || lengthOf(was) >= DAY ? undefined : 1;
  return starts.flatMap((start) =>
    ends
      .filter((end) => end > start)
      .slice(0, maxEnds)
      .map((end) => ({ start, end })),
  );
}

/**
 * The candidate that is nearest to the old stretch, or to midday for a new stretch. Both times are read together, so
 * the order of typing does not matter. If the draft is not a valid stretch, this returns a message that says why.
 */
export function stretchOf(hass: Hass, draft: Draft, day: Day): Stretch | string {
  const { activity, from, to } = draft;
  if (!activity || !from || !to) return "Choose an activity, and give both times.";
  const midday = (day.start + day.end) / 2;
  const was = draft.bar ?? { start: midday, end: midday };
  // A new night, on today's page, is last night.
  const isFuture = ({ end }: Period) => Number(!draft.bar && end > present(day));
  const distance = ({ start, end }: Period) => Math.abs(start - was.start) + Math.abs(end - was.end);
  const [nearest] = candidates(hass, draft, was)
    .filter((period) => overlap(period, day) || overlap(period, was))
    .sort((a, b) => isFuture(a) - isFuture(b) || distance(a) - distance(b));
  // Typing From 19:00 for a stretch from 18:00 to 18:30 is the first half of a move, not a stretch of 23 hours.
  const crossed = nearest && to <= from && to !== "00:00" && lengthOf(nearest) - lengthOf(was) > LONGEST_GROWTH;
  if (!nearest || crossed) return "From must be before To.";
  const latest = Math.max(now(), day.until, draft.bar?.end ?? 0);
  return nearest.end > latest ? "That is still in the future." : { activity, ...nearest };
}
