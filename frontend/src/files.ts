/** Downloads and uploads. Files travel over HTTP, because a WebSocket message holds at most 4 MiB. */
import type { Hass } from "./api";

export const EXPORTS = ["history.csv", "labels.csv", "entities.csv", "settings.yaml"];

async function request(hass: Hass, path: string, init?: RequestInit): Promise<Response> {
  const response = await hass.fetchWithAuth(`/api/meanwhile/${path}`, init);
  if (response.ok) return response;
  const body = (await response.json().catch(() => undefined)) as { message?: string } | undefined;
  throw new Error(body?.message ?? `Home Assistant answered ${response.status} ${response.statusText}`);
}

/** Joins the file's pages and saves the file. Only the history has more than one page. */
export async function download(hass: Hass, name: string) {
  const pages: Blob[] = [];
  let path: string | undefined = name;
  while (path) {
    const response = await request(hass, path);
    const after = response.headers.get("Meanwhile-Next");
    pages.push(await response.blob());
    path = after ? `${name}?after=${after}` : undefined;
  }
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob(pages)),
    download: name,
  });
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Installs a model, and resolves to the ids of its inputs that this home lacks. */
export async function uploadModel(hass: Hass, file: Blob): Promise<string[]> {
  const response = await request(hass, "model.meanwhile", { method: "POST", body: file });
  return ((await response.json()) as { missing: string[] }).missing;
}
