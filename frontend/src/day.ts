/** Correcting a day. Each change is saved at once. */
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { type Activity, type Day, get, post, type Stretch } from "./api";
import * as corrections from "./corrections";
import { type Reshape, same } from "./lanes";
import { define, Page } from "./page";
import { common } from "./styles";
import { atClock, dateField, length, now, shiftDate, timeField } from "./time";
import "./why";

const ZOOMS = [1, 3, 8, 24];
const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

class DayPage extends Page {
  @state() private date = "";
  @state() private day?: Day;
  @state() private replaying = false;
  @state() private picked?: Stretch;
  @state() private zoom = 0;
  @state() private undoable: corrections.Change[] = [];
  private saving = Promise.resolve();

  override connectedCallback() {
    super.connectedCallback();
    this.addEventListener("keydown", this.press);
    void this.open(dateField(this.hass, now()));
  }

  private press = (event: KeyboardEvent) => {
    const typing = event.composedPath()[0] instanceof HTMLInputElement;
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing) this.undo();
  };

  private async open(date: string) {
    if (!date) return;
    [this.date, this.day, this.picked, this.undoable] = [date, undefined, undefined, []];
    await this.attempt(async () => {
      await this.saving;
      const day = await get<Day>(this.hass, "day", { date });
      if (date !== this.date) return;
      [this.day, this.replaying] = [day, day.replay];
      if (!day.replay) return;
      const shown = await get<Stretch[]>(this.hass, "replay", { date });
      if (date === this.date && this.day) [this.day, this.replaying] = [{ ...this.day, shown }, false];
    });
  }

  /** Shown at once and saved in order. If saving fails, the day is shown as it is on disk. */
  private apply(change: corrections.Change) {
    if (!this.day) return;
    const date = this.date;
    this.day = { ...this.day, labels: corrections.applied(this.day.labels, change) };
    const save = () => post(this.hass, "labels", { add: change.add, remove: change.remove.map(({ id }) => id) });
    const before = this.saving;
    const saved = this.attempt(() => before.then(save));
    this.saving = saved.then(async (worked) => {
      if (worked) return;
      const stored = await get<Day>(this.hass, "day", { date }).catch(() => undefined);
      if (date === this.date)
        [this.day, this.undoable] = [stored && this.day && { ...this.day, labels: stored.labels }, []];
    });
  }

  private change(change: corrections.Change) {
    this.undoable = [...this.undoable, change];
    this.apply(change);
  }

  private undo() {
    const last = this.undoable.at(-1);
    this.undoable = this.undoable.slice(0, -1);
    if (last) this.apply(corrections.inverse(last));
  }

  private reshape({ bar, into }: Reshape) {
    this.change(corrections.replaced(bar, into));
    this.picked = into[0];
  }

  private addStretch(day: Day) {
    const end = Math.min(day.until, (day.start + day.end) / 2);
    this.reshape({ into: [{ activity: day.activities[0].id, start: Math.max(end - 900, day.start), end }] });
  }

  private async addActivity(event: SubmitEvent) {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    await this.attempt(async () => {
      const added = await post<Activity>(this.hass, "activity", { name: new FormData(form).get("name") });
      this.day &&= { ...this.day, activities: [...this.day.activities, added] };
      form.reset();
    });
  }

  override render() {
    const [day, today] = [this.day, dateField(this.hass, now())];
    const picked = day && corrections.barsOf(day).find((bar) => same(bar, this.picked));
    return html`<div class="row tools">
        <button aria-label="The day before" @click=${() => this.open(shiftDate(this.date, -1))}>‹</button>
        <input
          type="date"
          aria-label="Day"
          max=${today}
          .value=${this.date}
          @change=${(event: Event) => this.open(valueOf(event))}
        />
        <button
          aria-label="The day after"
          ?disabled=${this.date >= today}
          @click=${() => this.open(shiftDate(this.date, 1))}
        >
          ›
        </button>
        <button aria-label="Zoom out" ?disabled=${!this.zoom} @click=${() => this.zoom--}>−</button>
        <button aria-label="Zoom in" ?disabled=${this.zoom === ZOOMS.length - 1} @click=${() => this.zoom++}>+</button>
        <span class="grow"></span>
        <button ?disabled=${!this.undoable.length} @click=${this.undo}>Undo</button>
        ${day ? this.renderReview(day) : nothing}
      </div>
      ${this.renderProblem()} ${day ? this.renderDay(day) : nothing}
      ${day && picked ? this.renderPicked(day, picked) : nothing}`;
  }

  private renderReview(day: Day) {
    return corrections.isReviewed(day)
      ? html`<button title="Press to take that back" @click=${() => this.change(corrections.unconfirmed(day))}>
          ✓ Reviewed
        </button>`
      : html`<button
          class="main"
          ?disabled=${this.replaying || !day.inputs.length}
          @click=${() => this.change(corrections.confirmed(day))}
        >
          This day is right
        </button>`;
  }

  private renderDay(day: Day) {
    const hint = this.replaying
      ? this.problem
        ? "This day could not be worked out. Open it again to try once more."
        : "Working out this day from the journal…"
      : day.inputs.length
        ? "Pale stretches are guesses, solid ones are confirmed, and hatching is a pause. Drag to add or move one."
        : "The journal has nothing of this day.";
    return html`<ha-card>
      <form class="row" @submit=${this.addActivity}>
        <button type="button" ?disabled=${!day.activities.length} @click=${() => this.addStretch(day)}>
          Add a stretch
        </button>
        <span class="grow"></span>
        <input name="name" required aria-label="A new activity's name" placeholder="A new activity" />
        <button>Add activity</button>
      </form>
      <p class="quiet" role="status">${hint}</p>
      <meanwhile-lanes
        .hass=${this.hass}
        .day=${day}
        .picked=${this.picked}
        .zoom=${ZOOMS[this.zoom]}
        @pick=${(event: CustomEvent<Stretch | null>) => (this.picked = event.detail ?? undefined)}
        @reshape=${(event: CustomEvent<Reshape>) => this.reshape(event.detail)}
      ></meanwhile-lanes>
    </ha-card>`;
  }

  private renderPicked(day: Day, bar: corrections.Bar) {
    const into = (...stretches: Stretch[]) => this.reshape({ bar, into: stretches });
    const lasts = bar.end - bar.start;
    const edge = (which: "start" | "end") => {
      const retime = (event: Event) => {
        if (!valueOf(event)) return;
        const typed = atClock(this.hass, valueOf(event), (day.start + day.end) / 2);
        const time = Math.min(which === "end" && typed === day.start ? day.end : typed, day.until);
        const moved = { ...bar, [which]: time };
        // An edge that is put past the other takes the stretch along.
        const along =
          which === "start"
            ? { start: time, end: Math.min(time + lasts, day.until) }
            : { start: time - lasts, end: time };
        const wanted = moved.end > moved.start ? moved : { ...bar, ...along };
        if (wanted.end > wanted.start) into(wanted);
      };
      const name = which === "start" ? "From" : "To";
      return html`<input
        type="time"
        aria-label=${name}
        .value=${live(timeField(this.hass, bar[which]))}
        @blur=${(event: Event) => valueOf(event) !== timeField(this.hass, bar[which]) && retime(event)}
      />`;
    };
    return html`<ha-card class="picked">
      <div class="row">
        <select aria-label="Activity" @change=${(event: Event) => into({ ...bar, activity: valueOf(event) })}>
          ${day.activities.map(({ id, name }) => html`<option value=${id} .selected=${live(id === bar.activity)}>${name}</option>`)}
        </select>
        ${edge("start")} ${edge("end")}
        <span class="quiet grow">${length(lasts)}</span>
        ${bar.label ? nothing : html`<button @click=${() => into(bar)}>Confirm</button>`}
        <button @click=${() => into(...corrections.halves(bar))}>Split</button>
        <button @click=${() => into()}>Delete</button>
        <button aria-label="Close" @click=${() => (this.picked = undefined)}>✕</button>
      </div>
      <meanwhile-why .hass=${this.hass} .stretch=${bar}></meanwhile-why>
    </ha-card>`;
  }

  static override styles = [
    common,
    css`
      .tools {
        margin-bottom: 12px;
      }
      .picked {
        position: sticky;
        bottom: 8px;
        z-index: 5;
        box-shadow: 0 2px 12px rgb(0 0 0 / 30%);
      }
    `,
  ];
}

define("meanwhile-day", DayPage);
