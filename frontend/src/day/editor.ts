/** The fields and buttons for the selected stretch or a new stretch. The editor fires events, and the Day page saves. */
import { css, html, LitElement, nothing } from "lit";
import { property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { Bar, Day, Hass, Stretch } from "../api";
import { type Draft, isTyped, stretchOf } from "./draft";
import { define } from "../page";
import { halves } from "../stretches";
import { common } from "../styles";
import { betweenOn, duration } from "../time";
import "./why";

const SOURCES: Record<string, string | undefined> = {
  panel: "Set in this panel.",
  guess: "A guess that was accepted.",
  question: "The answer to a question.",
  calendar: "From the labels calendar.",
  action: "From an action.",
  sure_sign: "From a sure sign.",
  file: "From a file.",
};

const originOf = (bar: Bar) => (bar.kind === "guess" ? "The model's guess." : (SOURCES[bar.source ?? ""] ?? ""));

/** Keeps letters from Home Assistant's keyboard shortcuts, which would take them even from an open list. */
const keepLetters = (event: KeyboardEvent) =>
  event.key.length === 1 && !event.ctrlKey && !event.metaKey && event.stopPropagation();

class Editor extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) day!: Day;
  @property({ attribute: false }) draft!: Draft;
  @property({ type: Boolean }) busy = false;
  /** Whether the user tried to do something else without saving or cancelling. */
  @property({ type: Boolean }) reminding = false;

  override focus() {
    this.renderRoot.querySelector<HTMLElement>(this.reminding ? ".main:enabled, .cancel" : "select")?.focus();
  }

  private fire(name: "draft" | "save" | "reshape" | "confirm" | "close", detail?: unknown) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  override render() {
    const { bar } = this.draft;
    if (bar?.kind === "denial") return this.renderDenial(bar);
    const stretch = stretchOf(this.hass, this.draft, this.day);
    const complete = typeof stretch !== "string";
    const untouched = isTyped(this.hass, this.draft) ? undefined : bar;
    const save = (event: Event) => {
      event.preventDefault();
      if (complete && !untouched && !this.busy) this.fire("save", stretch);
    };
    return html`<form class="row" novalidate @submit=${save}>
        ${this.renderActivity()}
        <span class="row">${this.renderTime("from", "From")} ${this.renderTime("to", "To")}</span>
        <span class="row buttons">${untouched ? this.renderActions(untouched) : this.renderSaving(complete)}</span>
      </form>
      <p role="status">
        ${untouched ? nothing : html`<b>${this.reminding ? "Save or cancel this first." : "Not saved yet."}</b>`}
        <span class="quiet">${complete ? this.describe(stretch) : stretch} ${untouched && originOf(untouched)}</span>
      </p>
      ${bar ? html`<meanwhile-why .hass=${this.hass} .stretch=${bar}></meanwhile-why>` : nothing}`;
  }

  private describe(stretch: Stretch) {
    return `${betweenOn(this.hass, stretch, this.day)}, ${duration(stretch.end - stretch.start)}.`;
  }

  private setField(field: keyof Draft, event: Event) {
    this.fire("draft", { ...this.draft, [field]: (event.target as HTMLInputElement).value });
  }

  private renderActivity() {
    const choices = [...(this.draft.bar ? [] : [{ id: "", name: "Choose…" }]), ...this.day.activities];
    return html`<select
      aria-label="Activity"
      @keydown=${keepLetters}
      @change=${(event: Event) => this.setField("activity", event)}
    >
      ${choices.map(({ id, name }) => html`<option value=${id} .selected=${live(id === this.draft.activity)}>${name}</option>`)}
    </select>`;
  }

  private renderTime(field: "from" | "to", name: string) {
    return html`<span class="time">
      <label class="quiet" for=${field}>${name}</label>
      <input
        id=${field}
        type="time"
        .value=${live(this.draft[field])}
        @input=${(event: Event) => this.setField(field, event)}
      />
    </span>`;
  }

  private renderSaving(complete: boolean) {
    return html`<button class="main" ?disabled=${!complete || this.busy}>Save</button>
      <button type="button" class="cancel" ?disabled=${this.busy} @click=${() => this.fire("close")}>Cancel</button>`;
  }

  private renderActions(bar: Bar) {
    return [
      bar.kind === "guess" ? this.renderButton("Confirm", () => this.fire("confirm", bar)) : nothing,
      this.renderButton("Split", () => this.fire("reshape", { bar, into: halves(bar) })),
      this.renderButton("Delete", () => this.fire("reshape", { bar, into: [] })),
      this.renderClose(),
    ];
  }

  private renderDenial(bar: Bar) {
    const name = this.day.activities.find(({ id }) => id === bar.activity)?.name;
    return html`<div class="row">
        <b>Did not happen: ${name}</b>
        <span class="row buttons">
          ${this.renderButton("Remove", () => this.fire("reshape", { bar, into: [] }))} ${this.renderClose()}
        </span>
      </div>
      <p class="quiet" role="status">${this.describe(bar)} ${originOf(bar)}</p>`;
  }

  private renderButton(name: string, click: () => void) {
    return html`<button type="button" ?disabled=${this.busy} @click=${click}>${name}</button>`;
  }

  private renderClose() {
    return html`<button type="button" aria-label="Close" @click=${() => this.fire("close")}>✕</button>`;
  }

  static override styles = [
    common,
    css`
      .buttons {
        margin-inline-start: auto;
      }
      .time {
        position: relative;
      }
      label {
        position: absolute;
        top: -8px;
        inset-inline-start: 9px;
        z-index: 1;
        padding: 0 4px;
        font-size: 12px;
        line-height: 14px;
        background: var(--card-background-color);
      }
      .row {
        row-gap: 12px;
      }
      b {
        font-weight: 500;
        overflow-wrap: anywhere;
      }
    `,
  ];
}

define("meanwhile-editor", Editor);
