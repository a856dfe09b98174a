/** Subscriptions to Home Assistant's events, which replace polling. */
import type { ReactiveController, ReactiveControllerHost } from "lit";
import type { Connection, Hass } from "./api";

const TOPICS = ["labels", "timeline", "model", "learning"] as const;
export type Topic = (typeof TOPICS)[number];

type Host = ReactiveControllerHost & { hass?: Hass; isConnected: boolean };

interface Handlers<Event> {
  onEvent(event: Event): void;
  /** The subscription was interrupted, so events may have been missed. */
  onResume?(): void;
}

/**
 * Keeps a subscription open while the host element is on the page.
 *
 * The connection's own resubscribing is not enough. After a restart, Home Assistant accepts connections before it has
 * loaded Meanwhile, and the command is unknown until then.
 */
export class Subscription<Event> implements ReactiveController {
  private connection?: Connection;
  private open: Promise<() => Promise<void>>[] = [];

  constructor(
    private readonly host: Host,
    private readonly command: string,
    private readonly handlers: Handlers<Event>,
  ) {
    host.addController(this);
  }

  hostConnected() {
    if (this.connection || !this.host.hass || !this.host.isConnected) return;
    this.connection = this.host.hass.connection;
    this.connection.addEventListener("ready", this.resume);
    this.connection.addEventListener("disconnected", this.forget);
    this.subscribe(this.connection);
  }

  /** A card can be put on the page before it is given `hass`. */
  hostUpdate() {
    this.hostConnected();
  }

  hostDisconnected() {
    this.connection?.removeEventListener("ready", this.resume);
    this.connection?.removeEventListener("disconnected", this.forget);
    this.connection = undefined;
    this.unsubscribe();
  }

  private subscribe(connection: Connection) {
    const once = { resubscribe: false };
    this.open = [
      connection.subscribeMessage<{ data: { component: string } }>(
        ({ data }) => data.component === "meanwhile" && this.resume(),
        { type: "subscribe_events", event_type: "component_loaded" },
        once,
      ),
      connection.subscribeMessage<Event>((event) => this.handlers.onEvent(event), { type: this.command }, once),
    ];
    for (const subscribed of this.open) subscribed.catch(() => undefined);
  }

  private unsubscribe() {
    for (const subscribed of this.open.splice(0)) subscribed.then((close) => close()).catch(() => undefined);
  }

  private resume = () => {
    if (!this.connection) return;
    this.unsubscribe();
    this.subscribe(this.connection);
    this.handlers.onResume?.();
  };

  /** Unsubscribing on the next connection could end another subscription that has the same id there. */
  private forget = () => {
    this.open = [];
  };
}

/** Calls `onChange` with the topics that changed, and with every topic after an interruption. */
export function subscribeToChanges(host: Host, onChange: (topics: readonly Topic[]) => void) {
  new Subscription<{ changed: Topic[] }>(host, "meanwhile/subscribe", {
    onEvent: ({ changed }) => onChange(changed),
    onResume: () => onChange(TOPICS),
  });
}
