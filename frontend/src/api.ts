/** The types of Home Assistant's and Meanwhile's data, and how to send a command. Times are seconds since 1970. */

export interface EntityState {
  entity_id: string;
  state: string;
  last_changed: string;
  attributes: { friendly_name?: string; started?: string; area?: string | null };
}

type ConnectionEvent = "ready" | "disconnected";

export interface Connection {
  sendMessagePromise<Result>(message: object): Promise<Result>;
  subscribeMessage<Event>(
    onEvent: (event: Event) => void,
    message: object,
    options: object,
  ): Promise<() => Promise<void>>;
  addEventListener(name: ConnectionEvent, listener: () => void): void;
  removeEventListener(name: ConnectionEvent, listener: () => void): void;
}

export interface Hass {
  connection: Connection;
  states: Record<string, EntityState | undefined>;
  entities: Record<string, { entity_id: string; platform?: string; translation_key?: string; name?: string }>;
  config: { time_zone: string };
  locale: { language: string; time_format: string };
  fetchWithAuth(path: string, init?: RequestInit): Promise<Response>;
}

export interface Period {
  start: number;
  end: number;
}

export interface Stretch extends Period {
  activity: string;
}

/** A bar in an activity's lane. A denial says that the activity did not happen. */
export interface Bar extends Stretch {
  kind: "guess" | "label" | "denial";
  id: string | null;
  source: string | null;
}

export interface Activity {
  id: string;
  name: string;
}

export interface InputLane {
  name: string;
  area: string;
  on: [number, number][];
}

/** The part of a day that depends on the labels. Bars may reach into other days. */
export interface DayBars {
  bars: Bar[];
  pauses: Stretch[];
  reviewed: boolean;
  revision: string;
}

/** An active span of the timeline. The panel does not read a guess, but sends it back with each edit. */
export type Guess = readonly unknown[];

export interface Day extends Period, DayBars {
  until: number;
  activities: Activity[];
  inputs: InputLane[];
  gaps: [number, number][];
  /** Whether the journal covers a part of the day that the timeline lacks. */
  replay: boolean;
  guesses: Guess[];
}

/** The command was based on data that has been changed elsewhere, so nothing was saved. */
export class Conflict extends Error {}

/** A lost connection gives a TypeError from `fetch`, and no Error object at all from the WebSocket. */
export const causeOf = (error: unknown) =>
  error instanceof Error && !(error instanceof TypeError) ? error.message : "Home Assistant cannot be reached";

/** Sends the WebSocket command `meanwhile/<name>`. The fields `id` and `type` are reserved. */
export async function command<Result>(hass: Hass, name: string, fields: object = {}): Promise<Result> {
  try {
    return await hass.connection.sendMessagePromise<Result>({ ...fields, type: `meanwhile/${name}` });
  } catch (error) {
    const { code, message } = error as { code?: unknown; message?: string };
    if (typeof code !== "string") throw error;
    if (code === "unknown_command") throw new Error("Meanwhile has not started yet");
    throw code === "conflict" ? new Conflict(message) : new Error(message);
  }
}
