/** A corrected label leaves the calendar's state as it was, but Home Assistant tells those who subscribe. */
import type { Hass } from "./api";

// Only the news is wanted, so the period is one that has no events.
const EMPTY_PERIOD = { start: "2000-01-01T00:00:00Z", end: "2000-01-01T00:00:01Z" };

/** Calls `tell` until the connection is lost, or the function that this returns is called. */
export function onCalendarNews({ connection }: Hass, entity_id: string, tell: () => void): () => void {
  const message = { type: "calendar/event/subscribe", entity_id, ...EMPTY_PERIOD };
  const subscribed = connection.subscribeMessage(tell, message, { resubscribe: false });
  subscribed.catch(() => undefined);

  // On a new connection, the subscription's number may be somebody else's.
  let lost = false;
  const lose = () => (lost = true);
  connection.addEventListener("disconnected", lose);

  return () => {
    connection.removeEventListener("disconnected", lose);
    if (!lost) subscribed.then((unsubscribe) => unsubscribe()).catch(() => undefined);
  };
}
