import { endpoint, type Hass, request } from "./api";

export const FILES = ["history.csv", "labels.csv", "entities.csv", "settings.yaml"];

/** The history comes in pages. */
export async function download(hass: Hass, name: string) {
  const pages: Blob[] = [];
  let query: Record<string, string> | undefined = {};
  while (query) {
    const answer = await request(hass, endpoint(name, query));
    const after = answer.headers.get("Meanwhile-Next");
    pages.push(await answer.blob());
    query = after ? { after } : undefined;
  }
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob(pages)),
    download: name,
  });
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
