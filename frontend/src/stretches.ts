/** The geometry of stretches: comparing, placing and moving them. The server decides what a move does to the labels. */
import type { Bar, Day, Period, Stretch } from "./api";
import { MINUTE, now } from "./time";

export type Handle = "start" | "end" | "whole";

/** Replaces `bar` with `into`. No `bar` means an addition, and an empty `into` means a deletion. */
export interface Reshape {
  bar?: Bar;
  into: Stretch[];
}

export const same = (a?: Stretch, b?: Stretch) =>
  !!a && a.activity === b?.activity && a.start === b.start && a.end === b.end;

/** A guess keeps its key when it becomes a label, so that it stays selected. */
export const keyOf = (bar: Bar) => JSON.stringify([bar.activity, bar.start, bar.end, bar.kind === "denial"]);

export const sameBar = (a?: Bar, b?: Bar) => !!a && !!b && keyOf(a) === keyOf(b);

/** How a stretch is drawn until the server has answered. */
export const asBar = (stretch: Stretch): Bar => ({ ...stretch, kind: "label", id: null, source: null });

export const overlap = (a: Period, b: Period) => Math.max(Math.min(a.end, b.end) - Math.max(a.start, b.start), 0);

export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

/** The present time. For a past day, `until` is that day's end, so the browser's clock is used. */
export const present = (day: Day) => (day.until < day.end ? day.until : Math.max(now(), day.end));

/** The CSS that puts a period in a lane, clipped to the day. */
export function placeIn(day: Period, period: Period) {
  const share = (span: number) => `${(100 * span) / (day.end - day.start)}%`;
  return { left: share(clamp(period.start, day.start, day.end) - day.start), width: share(overlap(day, period)) };
}

/** Moves a stretch or its edge. The result goes no further into the future, and keeps at min a minute on the day. */
export function shifted({ activity, start, end }: Stretch, handle: Handle, by: number, day: Day): Stretch {
  const [movesStart, movesEnd] = [handle !== "end", handle !== "start"];
  const earliest = movesEnd ? Math.max(day.start, movesStart ? -Infinity : start) + MINUTE - end : -Infinity;
  const latest = Math.min(
    movesStart ? Math.min(day.end, movesEnd ? Infinity : end) - MINUTE - start : Infinity,
    movesEnd ? present(day) - end : Infinity,
  );
  const step = clamp(by, Math.min(earliest, 0), Math.max(latest, 0));
  return { activity, start: movesStart ? start + step : start, end: movesEnd ? end + step : end };
}

export function halves({ activity, start, end }: Stretch): Stretch[] {
  const middle = (start + end) / 2;
  const apart = Math.min(MINUTE, (end - start) / 6);
  return [
    { activity, start, end: middle - apart },
    { activity, start: middle + apart, end },
  ];
}
