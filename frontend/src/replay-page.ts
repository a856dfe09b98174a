import { Page } from "./page";
import { subscribeToChanges, type Topic } from "./subscription";

const LABELS_DELAY_MS = 60_000;

/**
 * A page whose content can cost Home Assistant a replay of several days. The page reads its content again at once when
 * the model changes or learns, at most once a minute when labels change, and never for the timeline.
 */
export abstract class ReplayPage extends Page {
  private loaded = false;
  private running: Promise<unknown> = Promise.resolve();
  private queued?: Promise<void>;
  private labelsTimer?: number;

  constructor() {
    super();
    subscribeToChanges(this, (topics) => this.onChange(topics));
  }

  protected abstract read(): Promise<void>;

  override connectedCallback() {
    super.connectedCallback();
    void this.attempt(() => this.load());
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.cancelLabelsTimer();
  }

  /** Runs one read at a time. All calls that arrive during a read share the next read. */
  protected load(): Promise<void> {
    this.queued ??= this.running.then(async () => {
      this.queued = undefined;
      await this.read();
      this.loaded = true;
    });
    this.running = this.queued.catch(() => undefined);
    return this.queued;
  }

  private onChange(topics: readonly Topic[]) {
    if (topics.includes("model")) this.refresh();
    else if (topics.includes("labels")) this.labelsTimer ??= window.setTimeout(() => this.refresh(), LABELS_DELAY_MS);
  }

  /** Once there is content, a refresh neither shows an error nor clears the error of the user's last action. */
  private refresh() {
    this.cancelLabelsTimer();
    if (this.loaded) this.load().catch(() => undefined);
    else void this.attempt(() => this.load());
  }

  private cancelLabelsTimer() {
    window.clearTimeout(this.labelsTimer);
    this.labelsTimer = undefined;
  }
}
