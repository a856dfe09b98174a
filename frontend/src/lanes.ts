/** A lane for each activity, with the inputs' lanes beneath. It fires `pick` and `reshape`. */
import { html, LitElement, nothing, svg } from "lit";
import { property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Activity, Bar, Day, Hass, InputLane, Period, Stretch } from "./api";
import { Gestures } from "./gestures";
import { laneStyles } from "./lane-styles";
import { define } from "./page";
import { clamp, keyOf, overlap, placeIn, type Reshape, sameBar } from "./stretches";
import { colorOf, common } from "./styles";
import { betweenOn, clock, HOUR, MINUTE } from "./time";

const TICK_PX = 64;

class Lanes extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) day!: Day;
  @property({ attribute: false }) bars: Bar[] = [];
  @property({ attribute: false }) picked?: Bar;
  /** Where the stretch that is being typed would lie. */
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
    (this.renderRoot.querySelector<HTMLElement>(".picked") ?? this.scroller).focus({ preventScroll: true });
  }

  override willUpdate() {
    this.hadFocus = !!this.shadowRoot?.activeElement;
  }

  override updated(changed: Map<string, unknown>) {
    // A bar that was changed is a new element.
    if (this.hadFocus && !this.shadowRoot?.activeElement) this.focus();
    const picked = this.renderRoot.querySelector(".picked");
    const opensEditor = changed.has("picked") && !changed.get("picked");
    if (opensEditor) picked?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const zoomBefore = changed.get("zoom") as number | undefined;
    if (!zoomBefore) return;
    const half = this.scroller.clientWidth / 2;
    this.scroller.scrollLeft = ((this.scroller.scrollLeft + half) * this.zoom) / zoomBefore - half;
    picked?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  timeAt(x: number) {
    const { left, width } = this.ruler.getBoundingClientRect();
    const time = this.day.start + clamp((x - left) / width, 0, 1) * (this.day.end - this.day.start);
    return Math.round(time / MINUTE) * MINUTE;
  }

  reshape(detail: Reshape) {
    this.dispatchEvent(new CustomEvent("reshape", { detail }));
  }

  private pick(detail?: Bar) {
    this.dispatchEvent(new CustomEvent("pick", { detail }));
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
    } else if (!(event.target instanceof HTMLButtonElement)) this.pick();
    this.gestures.finish();
  }

  private press(event: KeyboardEvent, bar?: Bar) {
    if (this.locked || !(bar ? this.gestures.press(event, bar) : event.key === "Escape" && this.gestures.cancel()))
      return;
    event.preventDefault();
    event.stopPropagation();
  }

  override render() {
    const { start, end, activities, inputs, gaps } = this.day;
    const hours = Math.round((end - start) / HOUR);
    const every = [1, 2, 3, 6].find((some) => (some / hours) * (this.width - 120) * this.zoom > TICK_PX) ?? 12;
    const ticks = Array.from({ length: Math.round(hours / every) }, (_, number) => start + number * every * HOUR);
    const grid = { "--zoom": String(this.zoom), "--tick": `${(100 * every) / hours}%` };
    return html`<div class="scroller" tabindex="0" role="group" aria-label="The day" @keydown=${this.press}>
      <div class="grid" style=${styleMap(grid)}>
        <span class="name"></span>
        <div class="ruler quiet">${ticks.map((time) => this.renderTick(time))}</div>
        <div class="gaps">${gaps.map(([start, end]) => this.renderGap({ start, end }))}</div>
        ${activities.map((activity, number) => this.renderActivity(activity, colorOf(number)))}
        ${inputs.map((input, number) => this.renderInput(input, input.area !== inputs[number - 1]?.area))}
      </div>
    </div>`;
  }

  private renderTick(time: number) {
    const { left } = placeIn(this.day, { start: time, end: time });
    return html`<span style=${styleMap({ left })}>${clock(this.hass, time)}</span>`;
  }

  private renderGap(gap: Period) {
    const words = `Nothing is known, ${this.between(gap)}`;
    return html`<div class="gap quiet small" role="img" aria-label=${words} style=${this.place(gap)}>
      <span>Unknown</span>
    </div>`;
  }

  private renderActivity({ id, name }: Activity, color: string) {
    const isHere = (one: Stretch) => one.activity === id && overlap(one, this.day) > 0;
    // Equal labels are drawn once.
    const bars = [...new Map(this.bars.filter(isHere).map((bar) => [keyOf(bar), bar])).values()];
    bars.sort((one, other) => one.start - other.start);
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
        ${this.day.pauses.filter(isHere).map((pause) => this.renderPause(pause))}
        ${repeat(bars, keyOf, (bar) => this.renderBar(bar, name))}
        ${draft && isHere(draft) ? this.renderDraft(draft) : nothing}
      </div>`;
  }

  private renderPause(pause: Period) {
    return html`<i class="pause" title="Paused, ${this.between(pause)}" style=${this.place(pause)}></i>`;
  }

  private renderBar(bar: Bar, name: string) {
    const what = `${name}, ${this.between(bar)}`;
    const words = { guess: `${what}, a guess`, label: `${what}, confirmed`, denial: `Did not happen: ${what}` }[
      bar.kind
    ];
    const classes = {
      picked: sameBar(bar, this.picked),
      lifted: sameBar(bar, this.gestures.draft?.bar ?? (this.typed && this.picked)),
      "from-before": bar.start < this.day.start,
      "goes-on": bar.end > this.day.end,
      guess: bar.kind === "guess",
      denial: bar.kind === "denial",
    };
    return html`<button
      class="bar ${classMap(classes)}"
      style=${this.place(bar)}
      title=${words}
      aria-label=${words}
      @pointerdown=${(event: PointerEvent) => this.grab(event, bar.activity, bar)}
      @click=${() => this.pick(bar)}
      @keydown=${(event: KeyboardEvent) => this.press(event, bar)}
      @blur=${() => this.gestures.leave()}
    ></button>`;
  }

  private renderDraft(draft: Period) {
    const late = draft.start > (this.day.start + this.day.end) / 2;
    return html`<i class="bar draft ${classMap({ late })}" style=${this.place(draft)}
      ><b>${this.between(draft)}</b></i
    >`;
  }

  private renderInput(input: InputLane, opensArea: boolean) {
    const { start, end } = this.day;
    const path = input.on.map(([from, to]) => `M${from - start} 0H${to - start}V1H${from - start}z`).join("");
    return html`${opensArea ? html`<b class="name area">${input.area || "No area"}</b><span></span>` : nothing}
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
