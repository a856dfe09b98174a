/** One day as Home Assistant has it, and the edits that are on their way there. They go one at a time. */
import { type Bar, causeOf, Conflict, type Day, get, type Hass, type Labelled, post } from "./api";
import { asBar, type Reshape, sameBar } from "./stretches";

export type Edit =
  ({ type: "replace" } & Reshape) | { type: "confirm"; bar: Bar } | { type: "review" | "unreview" | "undo" };

interface Listener {
  changed(): void;
  failed(edit: Edit, cause: string): void;
}

// Shared, so that the next day is read only after the edits of this one, which may reach into it.
let saved: Promise<unknown> = Promise.resolve();

export class DayStore {
  day?: Day;
  loading = false;
  /** Why the day could not be read. */
  problem = "";
  private waiting: Edit[] = [];
  private undos: unknown[] = [];

  constructor(
    private readonly hass: Hass,
    readonly date: string,
    private readonly listener: Listener,
  ) {}

  get editable() {
    return !!this.day && !this.loading && !this.problem;
  }

  get saving() {
    return this.waiting.length > 0;
  }

  get reviewing() {
    return this.waiting.some(({ type }) => type === "review" || type === "unreview");
  }

  get undoable() {
    return this.undos.length > 0 || this.waiting.some((edit) => edit.type !== "undo");
  }

  /** With each stretch where it was put, also while that is being saved. */
  get bars(): Bar[] {
    return this.waiting.reduce(
      (bars, edit) =>
        edit.type === "replace" ? [...bars.filter((bar) => !sameBar(bar, edit.bar)), ...edit.into.map(asBar)] : bars,
      this.day?.bars ?? [],
    );
  }

  async load() {
    [this.loading, this.problem] = [true, ""];
    this.listener.changed();
    await saved;
    await this.read();
  }

  /** Says whether it was saved. */
  save(edit: Edit): Promise<boolean> {
    if (!this.editable) {
      this.listener.failed(edit, "the day has not been loaded yet");
      return Promise.resolve(false);
    }
    this.waiting.push(edit);
    this.listener.changed();
    const done = saved.then(() => this.waiting.includes(edit) && this.send(edit));
    saved = done;
    return done;
  }

  private async read() {
    const [query, before] = [{ date: this.date }, this.day];
    try {
      let day = await get<Day>(this.hass, "day", query);
      if (day.replay) {
        this.day ??= day;
        this.listener.changed();
        day = { ...day, ...(await get<Partial<Day>>(this.hass, "replay", query)), replay: false };
      }
      if (day.revision !== before?.revision) this.undos = [];
      this.day = day;
    } catch (error) {
      this.problem = causeOf(error);
    }
    this.loading = false;
    this.listener.changed();
  }

  private async send(edit: Edit): Promise<boolean> {
    try {
      await this.post(edit, this.day as Day);
      this.waiting.shift();
      return true;
    } catch (error) {
      // The edits that wait behind it counted on it.
      const [, ...later] = this.waiting.splice(0);
      const stale = error instanceof Conflict;
      const cause = stale ? "The labels were changed elsewhere, so the day has been loaded anew" : causeOf(error);
      if (stale) {
        this.loading = true;
        this.listener.changed();
        await this.read();
      }
      this.listener.failed(edit, later.length ? `${cause}. What you changed after it was not saved either` : cause);
      return false;
    } finally {
      this.listener.changed();
    }
  }

  private async post(edit: Edit, day: Day) {
    const change = this.changeFor(edit, day);
    if (!change) return;
    const { until, guesses, revision } = day;
    const body = { date: this.date, until, guesses, revision, activities: day.activities.map(({ id }) => id), change };
    const { undo, ...labelled } = await post<Labelled & { undo: unknown }>(this.hass, "edit", body);
    this.day = { ...day, ...labelled };
    if (edit.type === "undo") this.undos.pop();
    else this.undos.push(undo);
  }

  /** The bar is looked up only now, because an earlier edit may have made it and given it its id. */
  private changeFor(edit: Edit, day: Day) {
    if (edit.type === "undo") return this.undos.at(-1);
    if (edit.type !== "replace" && edit.type !== "confirm") return edit;
    const bar = edit.bar ? day.bars.find((one) => sameBar(one, edit.bar)) : null;
    if (bar === undefined) throw new Error("the stretch has changed since you selected it");
    return { ...edit, bar };
  }
}
