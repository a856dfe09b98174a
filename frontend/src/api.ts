/** What the panel and the card need of Home Assistant, and Meanwhile's endpoints. Times are seconds since 1970. */

export interface EntityState {
  entity_id: string;
  state: string;
  last_changed: string;
  attributes: { friendly_name?: string; started?: string; area?: string | null };
}

interface Connection {
  subscribeMessage(tell: () => void, message: object, options: object): Promise<() => Promise<void>>;
  addEventListener(name: "disconnected", listener: () => void): void;
  removeEventListener(name: "disconnected", listener: () => void): void;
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

/** What is drawn in a lane. A denial says that the activity did not happen. */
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

/** The part of a day that an edit changes. Bars may reach into other days. */
export interface Labelled {
  bars: Bar[];
  pauses: Stretch[];
  reviewed: boolean;
  revision: string;
}

export interface Day extends Period, Labelled {
  until: number;
  activities: Activity[];
  inputs: InputLane[];
  gaps: [number, number][];
  replay: boolean;
  /** Only Home Assistant reads these; they go back with each edit. */
  guesses: unknown;
}

/** What the request was based on has been changed elsewhere, and nothing was saved. */
export class Conflict extends Error {}

export const causeOf = (error: unknown) =>
  error instanceof Error && !(error instanceof TypeError) ? error.message : "Home Assistant cannot be reached";

export async function request(hass: Hass, path: string, init?: RequestInit): Promise<Response> {
  const response = await hass.fetchWithAuth(path, init);
  if (response.ok) return response;
  const said = (await response.json().catch(() => undefined)) as { message?: string } | undefined;
  const message = said?.message ?? `Home Assistant answered ${response.status} ${response.statusText}`;
  throw response.status === 409 ? new Conflict(message) : new Error(message);
}

export const endpoint = (what: string, query: Record<string, string> = {}) =>
  `/api/meanwhile/${what}?${new URLSearchParams(query).toString()}`;

export async function get<Answer>(hass: Hass, what: string, query?: Record<string, string>): Promise<Answer> {
  return (await (await request(hass, endpoint(what, query))).json()) as Answer;
}

export async function post<Answer>(hass: Hass, what: string, content: object = {}): Promise<Answer> {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  return (await (await request(hass, endpoint(what), { method: "POST", body })).json()) as Answer;
}
