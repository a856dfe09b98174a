/** Formats and parses times in the home's time zone, which may differ from the browser's. */
import type { Hass, Period } from "./api";

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;

const formats = new Map<string, Intl.DateTimeFormat>();

function format(hass: Hass, language: string, options: Intl.DateTimeFormatOptions, time: number): string {
  const zoned = { ...options, timeZone: hass.config.time_zone };
  const key = JSON.stringify([language, zoned]);
  const formatter = formats.get(key) ?? new Intl.DateTimeFormat(language, zoned);
  formats.set(key, formatter);
  return formatter.format(time * 1000);
}

export function clock(hass: Hass, time: number): string {
  const hourCycle = ({ "12": "h12", "24": "h23" } as const)[hass.locale.time_format];
  return format(hass, hass.locale.language, { hour: "numeric", minute: "2-digit", hourCycle }, time);
}

export const between = (hass: Hass, { start, end }: Period) => `${clock(hass, start)} to ${clock(hass, end)}`;
export const weekday = (hass: Hass, time: number) => format(hass, hass.locale.language, { weekday: "long" }, time);
export const seconds = (text: string) => Date.parse(text) / 1000;
export const now = () => Date.now() / 1000;

// The Swedish locale gives the ISO formats that date and time inputs need.
export const dateField = (hass: Hass, time: number) => format(hass, "sv", { dateStyle: "short" }, time);
export const timeField = (hass: Hass, time: number) => format(hass, "sv", { timeStyle: "short" }, time);

/** "the day before" and the like, or nothing for a time on the day itself. */
export function otherDay(hass: Hass, time: number, day: Period): string {
  if (time >= day.start && time <= day.end) return "";
  const days = (seconds(dateField(hass, time)) - seconds(dateField(hass, day.start))) / DAY;
  if (Math.abs(days) === 1) return days < 0 ? "the day before" : "the day after";
  return `on ${format(hass, hass.locale.language, { month: "short", day: "numeric" }, time)}`;
}

/** Like `between`, but names the day of an edge that lies outside `day`. */
export const betweenOn = (hass: Hass, { start, end }: Period, day: Period) =>
  [start, end].map((time) => `${clock(hass, time)} ${otherDay(hass, time, day)}`.trim()).join(" to ");

/**
 * The times at which the clock shows `wanted` on a date: two in the hour that repeats when clocks go back.
 * A time that is skipped when clocks go forward is read with the earlier UTC offset.
 */
export function atClock(hass: Hass, date: string, wanted: string): number[] {
  const wall = seconds(`${date}T${wanted}Z`);
  const offsetAt = (time: number) => seconds(`${dateField(hass, time)}T${timeField(hass, time)}Z`) - time;
  const candidates = [...new Set([wall - DAY, wall + DAY].map((time) => wall - offsetAt(time)))];
  const shown = candidates.filter((time) => time + offsetAt(time) === wall);
  return shown.length ? shown : candidates.slice(0, 1);
}

export const shiftDate = (date: string, days: number) =>
  new Date(Date.parse(date) + days * DAY * 1000).toISOString().slice(0, 10);

export function duration(lengthInSeconds: number): string {
  const minutes = Math.floor(lengthInSeconds / MINUTE);
  if (minutes < 1) return "under a minute";
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
