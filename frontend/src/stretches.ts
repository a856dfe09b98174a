/** Where stretches lie, and where a drag or a key puts them. What that means for the labels is up to the server. */
import type { Bar, Day, Period, Stretch } from "./api";
import { MINUTE, now } from "./time";

export type Grip = "start" | "end" | "whole";

/** With no `bar` it adds, and with nothing in `into` it deletes. */
export interface Reshape {
  bar?: Bar;
  into: Stretch[];
}

export const same = (one?: Stretch, other?: Stretch) =>
  !!one && one.activity === other?.activity && one.start === other.start && one.end === other.end;

/** A guess that becomes a label is still the same bar to whoever has selected it. */
export const keyOf = (bar: Bar) => JSON.stringify([bar.activity, bar.start, bar.end, bar.kind === "denial"]);

export const sameBar = (one?: Bar, other?: Bar) => !!one && !!other && keyOf(one) === keyOf(other);

/** How a stretch is drawn until the server has answered. */
export const asBar = (stretch: Stretch): Bar => ({ ...stretch, kind: "label", id: null, source: null });

export const overlap = (one: Period, other: Period) =>
  Math.max(Math.min(one.end, other.end) - Math.max(one.start, other.start), 0);

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Where the future begins. On a day that is over, `until` is only that day's end. */
export const present = (day: Day) => (day.until < day.end ? day.until : Math.max(now(), day.end));

/** The CSS that puts a period in a lane, clipped to the day. */
export function placeIn(day: Period, period: Period) {
  const share = (span: number) => `${(100 * span) / (day.end - day.start)}%`;
  return { left: share(clamp(period.start, day.start, day.end) - day.start), width: share(overlap(day, period)) };
}

/** It goes no further into the future, keeps a minute on the day, and is not turned inside out. */
export function shifted({ activity, start, end }: Stretch, grip: Grip, by: number, day: Day): Stretch {
  const [movesStart, movesEnd] = [grip !== "end", grip !== "start"];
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
