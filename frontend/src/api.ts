/** What the panel and the card need of Home Assistant, and Meanwhile's endpoints. Times are seconds since 1970. */

export interface EntityState {
  entity_id: string;
  state: string;
  last_changed: string;
  attributes: { friendly_name?: string; started?: string; area?: string | null };
}

export interface Hass {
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

export interface Label extends Stretch {
  id: string;
  happened: boolean;
  source: string;
}

export interface Activity {
  id: string;
  name: string;
  max_pause: number;
}

export interface InputLane {
  name: string;
  area: string;
  on: [number, number][];
}

export interface Day extends Period {
  until: number;
  activities: Activity[];
  shown: Stretch[];
  replay: boolean;
  labels: Label[];
  inputs: InputLane[];
}

export async function request(hass: Hass, path: string, init?: RequestInit): Promise<Response> {
  const response = await hass.fetchWithAuth(path, init);
  if (response.ok) return response;
  const said = (await response.json().catch(() => undefined)) as { message?: string } | undefined;
  throw new Error(said?.message ?? `Home Assistant answered ${response.status} ${response.statusText}`);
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

export function newLabel({ activity, start, end }: Stretch, happened = true): Label {
  // randomUUID needs HTTPS, which many homes do not have.
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  return { id, activity, start, end, happened, source: "panel" };
}
