/** A lane for each activity, with the inputs' lanes beneath. It fires `select-bar` and `reshape`. */
import { html, LitElement, nothing, svg } from "lit";
import { property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Activity, Bar, Day, Hass, InputLane, Period, Stretch } from "../api";
import { Gestures } from "./gestures";
import { laneStyles } from "./lane-styles";
import { define } from "../page";
import { clamp, keyOf, overlap, placeIn, type Reshape, sameBar } from "../stretches";
import { colorOf, common } from "../styles";
import { betweenOn, clock, HOUR, MINUTE } from "../time";

const TICK_PX = 64;

export class Lanes extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) day!: Day;
  @property({ attribute: false }) bars: Bar[] = [];
  @property({ attribute: false }) selected?: Bar;
  /** The stretch that the editor's typed draft describes. */
  @property({ attribute: false }) typed?: Stretch;
  @property({ type: Boolean }) locked = false;
  @property({ type: Number }) zoom = 1;
  @query(".ruler") private ruler!: HTMLElement;
  @query(".scroller") private scroller!: HTMLElement;
  @state() private width = 0;
  private hadFocus = false;
  private gestures = new Gestures(this);
  private resizing = new ResizeObserver(() => (this.width = this.clientWidth));

  override connectedCallback() {
    super.connectedCallback();
    this.resizing.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.resizing.disconnect();
    this.gestures.leave();
  }

  override focus() {
    (this.renderRoot.querySelector<HTMLElement>(".selected") ?? this.scroller).focus({ preventScroll: true });
  }

  override willUpdate() {
    this.hadFocus = !!this.shadowRoot?.activeElement;
  }

  override updated(changed: Map<string, unknown>) {
    // An edited bar is rendered as a new element, which loses the focus.
    if (this.hadFocus && !this.shadowRoot?.activeElement) this.focus();
    const selected = this.renderRoot.querySelector(".selected");
    const opensEditor = changed.has("selected") && !changed.get("selected");
    if (opensEditor) selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const zoomBefore = changed.get("zoom") as number | undefined;
    if (!zoomBefore) return;
    const half = this.scroller.clientWidth / 2;
    this.scroller.scrollLeft = ((this.scroller.scrollLeft + half) * this.zoom) / zoomBefore - half;
    selected?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  get inGesture() {
    return this.gestures.active;
  }

  timeAt(x: number) {
    const { left, width } = this.ruler.getBoundingClientRect();
    const time = this.day.start + clamp((x - left) / width, 0, 1) * (this.day.end - this.day.start);
    return Math.round(time / MINUTE) * MINUTE;
  }

  reshape(detail: Reshape) {
    this.dispatchEvent(new CustomEvent("reshape", { detail }));
  }

  private select(detail?: Bar) {
    this.dispatchEvent(new CustomEvent("select-bar", { detail }));
  }

  private grab(event: PointerEvent, activity: string, bar?: Bar) {
    event.stopPropagation();
    if (event.button || this.locked) return;
    // A denial does not move, and a stretch can be drawn over it.
    this.gestures.grab(event, activity, bar?.kind === "denial" ? undefined : bar);
  }

  private drop(event: PointerEvent) {
    if (this.gestures.draft) {
      // The click that follows would select what was there before the drag.
      const ignore = (click: Event) => click.stopPropagation();
      this.addEventListener("click", ignore, true);
      window.setTimeout(() => this.removeEventListener("click", ignore, true));
    } else if (!(event.target instanceof HTMLButtonElement)) this.select();
    this.gestures.finish();
  }

  private onKeyDown(event: KeyboardEvent, bar?: Bar) {
    if (this.locked || !(bar ? this.gestures.press(event, bar) : event.key === "Escape" && this.gestures.cancel()))
      return;
    event.preventDefault();
    event.stopPropagation();
  }

  override render() {
    const { start, end, activities, inputs, gaps } = this.day;
    const hours = Math.round((end - start) / HOUR);
    const tickHours = [1, 2, 3, 6].find((step) => (step / hours) * (this.width - 120) * this.zoom > TICK_PX) ?? 12;
    const ticks = Array.from({ length: Math.round(hours / tickHours) }, (_, index) => start + index * tickHours * HOUR);
    const grid = { "--zoom": String(this.zoom), "--tick": `${(100 * tickHours) / hours}%` };
    return html`<div class="scroller" tabindex="0" role="group" aria-label="The day" @keydown=${this.onKeyDown}>
      <div class="grid" style=${styleMap(grid)}>
        <span class="name"></span>
        <div class="ruler quiet">${ticks.map((time) => this.renderTick(time))}</div>
        <div class="gaps">${gaps.map(([start, end]) => this.renderGap({ start, end }))}</div>
        ${activities.map((activity, index) => this.renderActivity(activity, colorOf(index)))}
        ${inputs.map((input, index) => this.renderInput(input, input.area !== inputs[index - 1]?.area))}
      </div>
    </div>`;
  }

  private renderTick(time: number) {
    const { left } = placeIn(this.day, { start: time, end: time });
    return html`<span style=${styleMap({ left })}>${clock(this.hass, time)}</span>`;
  }

  private renderGap(gap: Period) {
    const text = `Nothing is known, ${this.between(gap)}`;
    return html`<div class="gap quiet small" role="img" aria-label=${text} style=${this.place(gap)}>
      <span>Unknown</span>
    </div>`;
  }

  private renderActivity({ id, name }: Activity, color: string) {
    const isInLane = (stretch: Stretch) => stretch.activity === id && overlap(stretch, this.day) > 0;
    // Equal labels are drawn once.
    const bars = [...new Map(this.bars.filter(isInLane).map((bar) => [keyOf(bar), bar])).values()];
    bars.sort((a, b) => a.start - b.start);
    const draft = this.gestures.draft?.to ?? this.typed;
    return html`<span class="name" title=${name}>${name}</span>
      <div
        class="lane"
        role="group"
        aria-label=${name}
        style=${styleMap({ "--color": color })}
        @pointerdown=${(event: PointerEvent) => this.grab(event, id)}
        @pointermove=${(event: PointerEvent) => this.gestures.move(event)}
        @pointerup=${this.drop}
        @pointercancel=${() => this.gestures.cancel()}
      >
        ${this.day.pauses.filter(isInLane).map((pause) => this.renderPause(pause))}
        ${repeat(bars, keyOf, (bar) => this.renderBar(bar, name))}
        ${draft && isInLane(draft) ? this.renderDraft(draft) : nothing}
      </div>`;
  }

  private renderPause(pause: Period) {
    return html`<i class="pause" title="Paused, ${this.between(pause)}" style=${this.place(pause)}></i>`;
  }

  private renderBar(bar: Bar, name: string) {
    const what = `${name}, ${this.between(bar)}`;
    const text = { guess: `${what}, a guess`, label: `${what}, confirmed`, denial: `Did not happen: ${what}` }[
      bar.kind
    ];
    const classes = {
      selected: sameBar(bar, this.selected),
      lifted: sameBar(bar, this.gestures.draft?.bar ?? (this.typed && this.selected)),
      "from-before": bar.start < this.day.start,
      "goes-on": bar.end > this.day.end,
      guess: bar.kind === "guess",
      denial: bar.kind === "denial",
    };
    return html`<button
      class="bar ${classMap(classes)}"
      style=${this.place(bar)}
      title=${text}
      aria-label=${text}
      @pointerdown=${(event: PointerEvent) => this.grab(event, bar.activity, bar)}
      @click=${() => this.select(bar)}
      @keydown=${(event: KeyboardEvent) => this.onKeyDown(event, bar)}
      @blur=${() => this.gestures.leave()}
    ></button>`;
  }

  private renderDraft(draft: Period) {
    const late = draft.start > (this.day.start + this.day.end) / 2;
    return html`<i class="bar draft ${classMap({ late })}" style=${this.place(draft)}
      ><b>${this.between(draft)}</b></i
    >`;
  }

  private renderInput(input: InputLane, firstOfArea: boolean) {
    const { start, end } = this.day;
    const path = input.on.map(([from, to]) => `M${from - start} 0H${to - start}V1H${from - start}z`).join("");
    return html`${firstOfArea ? html`<b class="name area">${input.area || "No area"}</b><span></span>` : nothing}
      <span class="name quiet small" title=${input.name}>${input.name}</span>
      <svg viewBox="0 0 ${end - start} 1" preserveAspectRatio="none" aria-hidden="true">
        ${svg`<path d=${path}></path>`}
      </svg>`;
  }

  private between(period: Period) {
    return betweenOn(this.hass, period, this.day);
  }

  private place(period: Period) {
    return styleMap(placeIn(this.day, period));
  }

  static override styles = [common, laneStyles];
}

define("meanwhile-lanes", Lanes);
