/** Times as the home's clock shows them, wherever the browser is. */
import type { Hass, Period } from "./api";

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

// Swedish writes dates and times as the date and time fields want them.
export const dateField = (hass: Hass, time: number) => format(hass, "sv", { dateStyle: "short" }, time);
export const timeField = (hass: Hass, time: number) => format(hass, "sv", { timeStyle: "short" }, time);

/** The moment at which the clock shows `wanted`, on the day of `near`. The second round is for a change of clocks. */
export function atClock(hass: Hass, wanted: string, near: number): number {
  const onClock = (day: number, time: string) => seconds(`${dateField(hass, day)}T${time}Z`);
  const closer = (time: number) => time + onClock(near, wanted) - onClock(time, timeField(hass, time));
  return closer(closer(Math.floor(near / 60) * 60));
}

export const shiftDate = (date: string, days: number) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

export function length(span: number): string {
  const minutes = Math.floor(span / 60);
  if (minutes < 1) return "under a minute";
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
