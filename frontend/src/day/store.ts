/** One day as Home Assistant has it, and the edits that are not saved yet. Edits are sent one at a time. */
import { type Bar, causeOf, command, Conflict, type Day, type DayBars, type Guess, type Hass } from "../api";
import { asBar, type Reshape, sameBar } from "../stretches";
import type { Topic } from "../subscription";
import { DAY, now } from "../time";

export type Edit =
  ({ type: "replace" } & Reshape) | { type: "confirm"; bar: Bar } | { type: "review" | "unreview" | "undo" };

interface View {
  onChange(): void;
  onFailure(edit: Edit, cause: string): void;
  /** Whether the user is working on a guess, which must then not be replaced. */
  isUsingGuesses(): boolean;
}

// All days share this queue, because an edit can reach into the day that is read next.
let editQueue: Promise<unknown> = Promise.resolve();

export class DayStore {
  day?: Day;
  loading = false;
  /** Why the day could not be read. */
  problem = "";
  private pending: Edit[] = [];
  private undos: unknown[] = [];
  /** The guesses from before the timeline's start. They are costly, and only another model, or learning, changes them. */
  private replayed?: Guess[];
  private outdated = new Set<Topic>();
  private refreshing = false;
  /** Counts loads and edits, so that a refresh can tell that it was overtaken. */
  private version = 0;

  constructor(
    private readonly hass: Hass,
    readonly date: string,
    private readonly view: View,
  ) {}

  get editable() {
    return !!this.day && !this.loading && !this.problem;
  }

  get saving() {
    return this.pending.length > 0;
  }

  get reviewing() {
    return this.pending.some(({ type }) => type === "review" || type === "unreview");
  }

  get undoable() {
    return this.undos.length > 0 || this.pending.some((edit) => edit.type !== "undo");
  }

  /** The bars with the pending edits applied. */
  get bars(): Bar[] {
    return this.pending.reduce(
      (bars, edit) =>
        edit.type === "replace" ? [...bars.filter((bar) => !sameBar(bar, edit.bar)), ...edit.into.map(asBar)] : bars,
      this.day?.bars ?? [],
    );
  }

  /** Reads the whole day. No edit is possible meanwhile. */
  async load() {
    [this.loading, this.problem] = [true, ""];
    this.view.onChange();
    await editQueue;
    await this.reload();
  }

  /** Resolves to whether the edit was saved. */
  save(edit: Edit): Promise<boolean> {
    if (!this.editable) {
      this.view.onFailure(edit, "the day has not been loaded yet");
      return Promise.resolve(false);
    }
    this.version++;
    this.pending.push(edit);
    this.view.onChange();
    const saved = editQueue.then(() => this.pending.includes(edit) && this.sendOrFail(edit));
    editQueue = saved;
    return saved;
  }

  /** Notes changes in Home Assistant for the next `refresh`. The timeline changes only around the present. */
  markOutdated(topics: readonly Topic[]) {
    const isRecent = !this.day || this.day.end > now() - DAY / 2;
    for (const topic of topics)
      if (topic !== "learning" && (topic !== "timeline" || isRecent)) this.outdated.add(topic);
  }

  /** Reads what is outdated in the background, unless the store is busy. The view calls this after each render. */
  async refresh() {
    if (this.refreshing || this.loading || this.saving) return;
    const topics = [...this.outdated].filter((topic) => topic === "labels" || !this.view.isUsingGuesses());
    if (!topics.length) return;
    for (const topic of topics) this.outdated.delete(topic);
    if (topics.includes("model")) this.replayed = undefined;
    if (!this.day || this.problem) return this.load();

    const [version, newGuesses] = [this.version, topics.some((topic) => topic !== "labels")];
    this.refreshing = true;
    try {
      const day = await (newGuesses ? this.readDay() : this.withBars(this.day));
      // An edit that was made meanwhile must apply to the day that the user saw.
      if (version !== this.version || (newGuesses && this.view.isUsingGuesses())) this.markOutdated(topics);
      else this.accept(day);
    } catch {
      // The day stays as it is. A reconnection and a reload of the entry both cause another refresh.
    }
    this.refreshing = false;
    this.view.onChange();
  }

  private async reload() {
    [this.version, this.replayed] = [this.version + 1, undefined];
    this.outdated.clear();
    try {
      this.accept(await this.readDay());
    } catch (error) {
      this.problem = causeOf(error);
    }
    this.loading = false;
    this.view.onChange();
  }

  private async readDay(): Promise<Day> {
    const day = await command<Day>(this.hass, "day", { date: this.date });
    if (!day.replay) return day;
    this.day ??= day; // the inputs can be shown during the replay
    this.view.onChange();
    this.replayed ??= (await command<{ guesses: Guess[] }>(this.hass, "replay", { date: this.date })).guesses;
    return this.withBars({ ...day, guesses: [...this.replayed, ...day.guesses] });
  }

  private async withBars(day: Day): Promise<Day> {
    const { until, guesses } = day;
    return { ...day, ...(await command<DayBars>(this.hass, "bars", { date: this.date, until, guesses })) };
  }

  /** Undo is not offered across somebody else's change, which it could overwrite. */
  private accept(day: Day) {
    if (day.revision !== this.day?.revision) this.undos = [];
    this.day = day;
  }

  private async sendOrFail(edit: Edit): Promise<boolean> {
    try {
      await this.send(edit, this.day as Day);
      this.pending.shift();
      return true;
    } catch (error) {
      // The later edits depend on this edit, so they are dropped too.
      const [, ...later] = this.pending.splice(0);
      const stale = error instanceof Conflict;
      const cause = stale ? "The labels were changed elsewhere, so the day has been loaded anew" : causeOf(error);
      if (stale) {
        this.loading = true;
        this.view.onChange();
        await this.reload();
      }
      this.view.onFailure(edit, later.length ? `${cause}. What you changed after it was not saved either` : cause);
      return false;
    } finally {
      this.view.onChange();
    }
  }

  private async send(edit: Edit, day: Day) {
    const change = this.changeFor(edit, day);
    if (!change) return;
    const { until, guesses, revision } = day;
    const shown = { date: this.date, until, guesses, revision, activities: day.activities.map(({ id }) => id) };
    const { undo, ...bars } = await command<DayBars & { undo: unknown }>(this.hass, "edit", { ...shown, change });
    this.day = { ...day, ...bars };
    if (edit.type === "undo") this.undos.pop();
    else this.undos.push(undo);
  }

  /** The bar is looked up only when the edit is sent, because an earlier edit may have created the bar and its id. */
  private changeFor(edit: Edit, day: Day) {
    if (edit.type === "undo") return this.undos.at(-1);
    if (edit.type !== "replace" && edit.type !== "confirm") return edit;
    const bar = edit.bar ? day.bars.find((stored) => sameBar(stored, edit.bar)) : null;
    if (bar === undefined) throw new Error("the stretch has changed since you selected it");
    return { ...edit, bar };
  }
}
