/** What has been typed for a stretch and is not saved yet, and the stretch that it describes. */
import type { Bar, Day, Hass, Period, Stretch } from "./api";
import { overlap, present } from "./stretches";
import { atClock, dateField, DAY, HOUR, now, shiftDate, timeField } from "./time";

/** With no `bar`, it is a new stretch. */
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

/** Each moment at which the clock shows `wanted`, from the day before `near` to the day after. */
const around = (hass: Hass, wanted: string, near: number) =>
  [-1, 0, 1].flatMap((days) => atClock(hass, shiftDate(dateField(hass, near), days), wanted));

/** The periods that the two times could mean. An edge that was not typed stays, to the second. */
function readings(hass: Hass, draft: Draft, was: Period): Period[] {
  const before = draftOf(hass, draft.bar);
  const [keepsStart, keepsEnd] = [draft.from === before.from, draft.to === before.to];
  const starts = keepsStart ? [was.start] : around(hass, draft.from, was.start);
  const ends = keepsEnd ? [was.end] : around(hass, draft.to, was.end);
  // Two typed times mean less than a day, unless the stretch was longer already.
  const most = keepsStart || keepsEnd || lengthOf(was) >= DAY ? undefined : 1;
  return starts.flatMap((start) =>
    ends
      .filter((end) => end > start)
      .slice(0, most)
      .map((end) => ({ start, end })),
  );
}

/**
 * The reading that is nearest to where the stretch was, or to midday for a new one. Both times are read together, so
 * the order of typing does not matter. If there is no stretch yet, this gives the reason in words.
 */
export function stretchOf(hass: Hass, draft: Draft, day: Day): Stretch | string {
  const { activity, from, to } = draft;
  if (!activity || !from || !to) return "Choose an activity, and give both times.";
  const midday = (day.start + day.end) / 2;
  const was = draft.bar ?? { start: midday, end: midday };
  // A new night, on today's page, is last night.
  const isFuture = ({ end }: Period) => Number(!draft.bar && end > present(day));
  const distance = ({ start, end }: Period) => Math.abs(start - was.start) + Math.abs(end - was.end);
  const [nearest] = readings(hass, draft, was)
    .filter((one) => overlap(one, day) || overlap(one, was))
    .sort((one, other) => isFuture(one) - isFuture(other) || distance(one) - distance(other));
  // From 19:00 on 18:00 to 18:30 is half of a move, and not a stretch of 23 hours.
  const crossed = nearest && to <= from && to !== "00:00" && lengthOf(nearest) - lengthOf(was) > LONGEST_GROWTH;
  if (!nearest || crossed) return "From must be before To.";
  const latest = Math.max(now(), day.until, draft.bar?.end ?? 0);
  return nearest.end > latest ? "That is still in the future." : { activity, ...nearest };
}
