/** The Day page. Typed values are a draft until Save is pressed. Every other edit is saved when its gesture ends. */
import { css, html, type LitElement, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { type Bar, command, type Day, type Stretch } from "../api";
import { DayStore, type Edit } from "./store";
import { failureMessage, hint, isAllGap } from "./messages";
import { type Draft, draftOf, isTyped, stretchOf } from "./draft";
import "./editor";
import "./lanes";
import type { Lanes } from "./lanes";
import { define, Page, toast } from "../page";
import { asBar, type Reshape, same, sameBar } from "../stretches";
import { common } from "../styles";
import { subscribeToChanges } from "../subscription";
import { dateField, now, shiftDate } from "../time";

const ZOOMS = [1, 3, 8, 24];

/** Keeps a typed draft while another page is open. */
let keptDraft: { date: string; draft: Draft } | undefined;

class DayPage extends Page {
  @state() private store!: DayStore;
  @state() private selected?: Bar;
  @state() private draft?: Draft;
  @state() private savingDraft = false;
  @state() private reminding = false;
  /** A failed edit. It is shown until it is dismissed, or until an edit with the same `key` is saved. */
  @state() private failure?: { message: string; key: unknown };
  @state() private zoom = 0;
  @query("meanwhile-editor") private editor?: LitElement;
  @query("meanwhile-lanes") private lanes?: Lanes;

  constructor() {
    super();
    subscribeToChanges(this, (topics) => {
      this.store.markOutdated(topics);
      void this.store.refresh();
    });
  }

  override connectedCallback() {
    super.connectedCallback();
    this.addEventListener("keydown", this.onKeyDown);
    window.addEventListener("beforeunload", this.warnOfLoss);
    this.draft = undefined;
    this.open(keptDraft?.date ?? dateField(this.hass, now()));
    [this.draft, this.selected, keptDraft] = [keptDraft?.draft, keptDraft?.draft.bar, undefined];
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    window.removeEventListener("beforeunload", this.warnOfLoss);
    if (!this.typed || this.savingDraft) return;
    keptDraft = { date: this.store.date, draft: this.typed };
    toast("A stretch is not saved yet. It is waiting on Meanwhile's Day page.");
  }

  /** A refresh that had to wait for an edit or a selection can start now. */
  override updated() {
    void this.store.refresh();
  }

  private get selectedBar() {
    return this.store.bars.find((bar) => sameBar(bar, this.selected));
  }

  private get typed() {
    return this.draft && isTyped(this.hass, this.draft) ? this.draft : undefined;
  }

  private warnOfLoss = (event: Event) => {
    if (this.typed || this.store.saving) event.preventDefault();
  };

  private onKeyDown = (event: KeyboardEvent) => {
    const typing = event.composedPath()[0] instanceof HTMLInputElement;
    if (event.key === "Escape") this.close();
    else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing && !event.repeat) this.undo();
  };

  /** Drops an untouched draft. A typed draft would be lost, so then this shows a reminder and returns false. */
  private leaveDraft(): boolean {
    if (!this.typed) {
      this.draft = undefined;
      return true;
    }
    this.reminding = true;
    this.requestUpdate();
    void this.focusEditor();
    return false;
  }

  private async focusEditor() {
    await this.updateComplete;
    await this.editor?.updateComplete;
    this.editor?.focus();
  }

  /** Moves the focus to the lanes if the pressed button is gone, so that keys still reach the page. */
  private keepFocus() {
    window.setTimeout(() => document.activeElement === document.body && this.lanes?.focus());
  }

  private open(date: string) {
    if (!date || !this.leaveDraft()) return;
    const store = new DayStore(this.hass, date, {
      onChange: () => this.requestUpdate(),
      isUsingGuesses: () => this.selectedBar?.kind === "guess" || !!this.lanes?.inGesture,
      onFailure: (edit, cause) => {
        this.failure = {
          message: failureMessage(this.hass, edit, store.day as Day, cause),
          key: this.failureKey(edit),
        };
        if (!this.isConnected) toast(this.failure.message);
      },
    });
    [this.store, this.selected] = [store, undefined];
    void store.load();
  }

  private failureKey(edit: Edit) {
    return this.savingDraft ? "draft" : JSON.stringify([this.store.date, edit]);
  }

  private async save(edit: Edit) {
    const key = this.failureKey(edit);
    this.keepFocus();
    const saved = await this.store.save(edit);
    if (saved && this.failure?.key === key) this.failure = undefined;
    return saved;
  }

  private change(edit: Edit) {
    if (this.leaveDraft()) void this.save(edit);
  }

  private undo() {
    if (this.store.editable && this.store.undoable) this.change({ type: "undo" });
  }

  private select(bar?: Bar) {
    if (!(this.typed && sameBar(bar, this.selected)) && this.leaveDraft()) this.selected = bar;
  }

  private reshape({ bar, into }: Reshape) {
    if (!this.leaveDraft()) return;
    void this.save({ type: "replace", bar, into });
    this.selected = into.map(asBar)[0];
  }

  private addStretch() {
    if (!this.leaveDraft()) return;
    [this.draft, this.selected] = [draftOf(this.hass), undefined];
    void this.focusEditor();
  }

  private setDraft(draft: Draft) {
    [this.draft, this.reminding] = [draft, false];
  }

  /** If saving fails, the draft stays, so that it can be corrected or saved again. */
  private async saveDraft(draft: Draft, stretch: Stretch) {
    this.savingDraft = true;
    const saved = same(stretch, draft.bar) || (await this.save({ type: "replace", bar: draft.bar, into: [stretch] }));
    [this.savingDraft, this.reminding] = [false, false];
    if (!saved) return;
    this.selected = asBar(stretch);
    // Anything typed during the save becomes a draft of the saved stretch.
    this.draft = this.draft && this.draft !== draft ? { ...this.draft, bar: this.selected } : undefined;
    this.keepFocus();
  }

  /** Drops the draft, or else the selection. */
  private close() {
    if (this.savingDraft) return;
    if (!this.typed) this.selected = undefined;
    [this.draft, this.reminding] = [undefined, false];
    this.keepFocus();
  }

  private async addActivity(event: SubmitEvent) {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const name = new FormData(form).get("name");
    if (!(await this.attempt(() => command(this.hass, "add_activity", { name })))) return;
    form.reset();
    await this.store.load();
  }

  override render() {
    const { day, bars } = this.store;
    const selected = this.selectedBar;
    const draft = this.typed ?? (selected ? draftOf(this.hass, selected) : this.draft?.bar ? undefined : this.draft);
    return html`${this.renderTools(day)} ${this.renderProblem()} ${this.renderLoadProblem()}
      ${day ? this.renderDay(day, bars) : nothing}
      <div class="dock">${this.renderFailure()} ${day && draft ? this.renderEditor(day, draft) : nothing}</div>`;
  }

  private renderTools(day?: Day) {
    const [{ date, editable, undoable }, today] = [this.store, dateField(this.hass, now())];
    const step = (days: number) => () => this.open(shiftDate(date, days));
    return html`<div class="row tools">
      <button class="repeats" aria-label="The day before" @click=${step(-1)}>‹</button>
      <input
        type="date"
        aria-label="Day"
        max=${today}
        .value=${this.typed ? live(date) : date}
        @change=${(event: Event) => this.open((event.target as HTMLInputElement).value)}
      />
      <button class="repeats" aria-label="The day after" ?disabled=${date >= today} @click=${step(1)}>›</button>
      <button class="repeats" aria-label="Zoom out" ?disabled=${!this.zoom} @click=${() => this.zoom--}>−</button>
      <button
        class="repeats"
        aria-label="Zoom in"
        ?disabled=${this.zoom === ZOOMS.length - 1}
        @click=${() => this.zoom++}
      >
        +
      </button>
      <span class="grow"></span>
      <button ?disabled=${!editable || !undoable} @click=${this.undo}>Undo</button>
      ${day ? this.renderReview(day) : nothing}
    </div>`;
  }

  private renderReview(day: Day) {
    const busy = !this.store.editable || this.store.reviewing;
    return day.reviewed
      ? html`<button
          title="Press to take that back"
          ?disabled=${busy}
          @click=${() => this.change({ type: "unreview" })}
        >
          ✓ Reviewed
        </button>`
      : html`<button class="main" ?disabled=${busy || isAllGap(day)} @click=${() => this.change({ type: "review" })}>
          This day is right
        </button>`;
  }

  private renderDay(day: Day, bars: Bar[]) {
    const { editable, saving } = this.store;
    const typed = this.typed && stretchOf(this.hass, this.typed, day);
    return html`<ha-card aria-busy=${saving || this.store.loading ? "true" : "false"}>
      <form class="row" @submit=${this.addActivity}>
        <button type="button" ?disabled=${!editable || !day.activities.length} @click=${this.addStretch}>
          Add a stretch
        </button>
        <span class="grow"></span>
        <input name="name" required aria-label="A new activity's name" placeholder="A new activity" />
        <button>Add activity</button>
      </form>
      <p class="quiet" role="status">${hint(this.hass, this.store, day)}</p>
      <meanwhile-lanes
        .hass=${this.hass}
        .day=${day}
        .bars=${bars}
        .selected=${this.selected}
        .typed=${typeof typed === "object" ? typed : undefined}
        .locked=${!editable || !!this.typed}
        .zoom=${ZOOMS[this.zoom]}
        @select-bar=${(event: CustomEvent<Bar | null>) => this.select(event.detail ?? undefined)}
        @reshape=${(event: CustomEvent<Reshape>) => this.reshape(event.detail)}
      ></meanwhile-lanes>
    </ha-card>`;
  }

  private renderEditor(day: Day, draft: Draft) {
    return html`<ha-card>
      <meanwhile-editor
        .hass=${this.hass}
        .day=${day}
        .draft=${draft}
        .busy=${this.savingDraft || !this.store.editable}
        .reminding=${this.reminding}
        @draft=${(event: CustomEvent<Draft>) => this.setDraft(event.detail)}
        @save=${(event: CustomEvent<Stretch>) => this.saveDraft(draft, event.detail)}
        @reshape=${(event: CustomEvent<Reshape>) => this.reshape(event.detail)}
        @confirm=${(event: CustomEvent<Bar>) => this.change({ type: "confirm", bar: event.detail })}
        @close=${this.close}
      ></meanwhile-editor>
    </ha-card>`;
  }

  private renderLoadProblem() {
    if (!this.store.problem) return nothing;
    return html`<p class="row" role="alert">
      <span class="grow">The day could not be loaded: ${this.store.problem}.</span>
      <button @click=${() => this.store.load()}>Try again</button>
    </p>`;
  }

  private renderFailure() {
    if (!this.failure) return nothing;
    return html`<p class="row" role="alert">
      <span class="grow">${this.failure.message}</span>
      <button @click=${() => (this.failure = undefined)}>Dismiss</button>
    </p>`;
  }

  static override styles = [
    common,
    css`
      .tools {
        margin-bottom: 12px;
      }
      .dock {
        position: sticky;
        bottom: 0;
        z-index: 5;
      }
      .dock > * {
        box-shadow: 0 2px 12px rgb(0 0 0 / 30%);
      }
    `,
  ];
}

define("meanwhile-day", DayPage);
